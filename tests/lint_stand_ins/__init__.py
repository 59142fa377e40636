"""Stand-ins for macros/dbt_only, which look at the database and so cannot run under sqlfluff."""

from collections import defaultdict
from json import dumps


def column_mapping():
    cells = defaultdict(lambda: ["listed.cell"])
    tables = {"judged": "judgments", "listed": "items", "rated": "judgments"}
    tables |= {"counted": "judgments", "unused": ["error"], "dated": ["judgments"]}
    tables |= {"steps": [("unwanted_row", "judgments", "kept")]}
    return {"cells": cells, "judged_id": "judged.item", "listed_id": "listed.item", **tables}


def item_fields(cells):
    return {"gold": cells["gold"]}


def input(key):
    return {"rows": key}


def input_parts(key):
    return [{"relation": key, "name": key, "is_seed": True}]


def named_cells(table, alias):
    return {"item_id": f"{alias}.item_id", "gold": f"{alias}.gold"}


def study():
    return {}


def study_names(key):
    return [key]


def slice_names():
    return ["domain"]


def applies(topic):
    return "true"


def is_split():
    return "false"


def saw_enough(seen, most, column=None):
    return f"{seen} = {most}"


def is_unseen():
    return "false"


def are_spoken_for(is_unseen):
    return f"bool_or({is_unseen})"


def battles_are_spoken_for():
    return "true"


def catch_term(name):
    return name


def heaviest_label():
    return "1"


def panel_items():
    return "panel_items"


def chosen_verdicts(votes):
    return f"select * from {votes}"


def scored_verdicts(verdicts, key, probability="null"):
    return f"select * from {verdicts}"


def bucket_sums(verdicts, key):
    return f"select * from {verdicts}"


def is_described():
    return "true"


def check_vars():
    return ""


def jurybox_version():
    return "1"


def tojson(value):
    return dumps(str(value))


def shown_names():
    return ["text"]


def default_name():
    return "study"


invocation_id = "1"


def all_calls():
    return "calls"


def judgments_of(calls):
    return "select 1 as judgment"


def vote_sizes():
    return "[3]"


def with_fewest_repeats(options, figure):
    return options
