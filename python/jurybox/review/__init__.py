"""The review page, on which a person settles suspect gold and the review queue."""

import hashlib
import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import jinja2

from jurybox.errors import InputError
from jurybox.findings import names
from jurybox.findings.gold import SUSPECTS
from jurybox.intake.sheet import column_form
from jurybox.output.publish import write_text
from jurybox.results.file import ResultsFile

_MAX_ANSWERS, _MAX_CHARACTERS = 200, 20_000


def write_review(results: ResultsFile, out: Path, top: int) -> tuple[int, int]:
    """Write the page with the `top` suspects and the `top` of the queue. Return the items on it and left off."""
    if not results.info.has_labels or results.info.kind == "filing" or results.study.range:
        raise InputError(
            f"{results.path}: only a study of judges' labels can be reviewed, not one of "
            "scores, of right and wrong, or of filing."
        )
    candidates = f"""
        select item_id, suggested_label as suggested, 'Suspect gold' as why, 0 as queue, suspicion_rank as place
        from ({SUSPECTS})
        union all
        select
            item_id, verdict, if(is_audit, 'Audit of an accepted verdict', 'To review: ' || reason), 1,
            row_number() over (order by is_audit desc, score_value nulls first, share, item_id)
        from routed_items where route = 'review' or is_audit
    """
    results.connection.execute(
        "create or replace temporary table unsettled as "
        f"select *, row_number() over (partition by queue order by place) <= ? as is_listed from ({candidates}) "
        "anti join (from items where is_gold_corrected) using (item_id)",
        [top],
    )
    items = _items(results)
    (left,) = results.rows("select count(*) as n from unsettled where not is_listed")
    data = {
        "labels": [row.label for row in results.rows("from labels")],
        "spellings": _spellings(results),
        "earlier": [
            [row.item_id, row.gold]
            for row in results.rows("from items where is_gold_corrected and gold is not null")
        ],
        "items": items,
    }
    # Decisions are kept under the study's name and data, so a page made again finds them and no other does.
    store = hashlib.sha256(
        json.dumps([results.name, results.info.input_hashes]).encode()
    ).hexdigest()
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("jurybox.review", "."), autoescape=True
    )
    page = templates.get_template("page.html").render(
        title=results.name,
        data=data | {"store": store},
        n_left_off=left.n,
        has_text=bool(results.study.show),
    )
    write_text(out, page)
    return len(items), left.n


def _items(results: ResultsFile) -> list[dict[str, Any]]:
    conditions = {
        row.condition: names.condition(results, row.condition)
        if results.info.n_conditions > 1
        else "Answer"
        for row in results.rows("select distinct condition from jury_diagnostics")
    }
    answers = defaultdict(list)
    for row in results.rows(
        "select item_id, judge, condition, label, is_failed, left(failed_text, 200) as "
        "failed_text from judgment_details "
        "semi join (from unsettled where is_listed) using (item_id) "
        "qualify row_number() over (partition by item_id order by judge, condition) <= "
        f"{_MAX_ANSWERS} order by all"
    ):
        answer = (
            row.label
            or "(the two orders disagree)" * (not row.is_failed)
            or f"(unreadable{': ' + row.failed_text if row.failed_text else ''})"
        )
        answers[row.item_id].append([row.judge, conditions[row.condition], answer])
    cells = {
        row.item_id: list(vars(row).values())
        for row in results.rows(
            "from items semi join (from unsettled where is_listed) using (item_id)"
        )
    }
    shown = results.study.show
    return [
        {
            "id": row.item_id,
            "why": row.why,
            "gold": row.gold,
            "suggested": row.suggested,
            # The `show` columns come last.
            "texts": [
                [names.plain(name), _cut(text or "")]
                for name, text in zip(shown, cells[row.item_id][-len(shown) :], strict=False)
            ],
            "answers": answers[row.item_id],
        }
        for row in results.rows(
            "select unsettled.*, items.gold from unsettled join items using (item_id) where "
            "is_listed order by queue, unsettled.place"
        )
    ]


def _cut(text: str) -> str:
    return text if len(text) <= _MAX_CHARACTERS else f"{text[:_MAX_CHARACTERS]} … (cut short)"


def _spellings(results: ResultsFile) -> list[tuple[str, str]]:
    """Return what to write for a label that `recode` would turn into another when the file is read."""
    recode = results.study.recode
    moved = {
        column_form(text)
        for text, label in recode.items()
        if column_form(text) != column_form(label)
    }
    return [(label, text) for text, label in recode.items() if column_form(label) in moved]
