"""Stand-ins for macros/dbt_only, which look at the database and so cannot run under sqlfluff."""

from collections import defaultdict
from json import dumps


def column_mapping():
    cells = defaultdict(lambda: ["listed.cell"])
    return {"cells": cells, "judged_key": "judged.item", "listed_key": "listed.item"}


def raw_columns(relation, alias):
    return {"item_id": f"{alias}.item_id", "gold": f"{alias}.gold"}


def study_columns(key):
    return [key]


def slice_names():
    return ["domain"]


def tojson(value):
    return dumps(str(value))
