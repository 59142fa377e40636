"""Choosing the items for the page, and writing it."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import jinja2

from jurybox.errors import InputError
from jurybox.files import write_text
from jurybox.findings import names
from jurybox.findings.subject import (
    has_only_scores,
    recommended,
    recommended_in_full,
    recommended_judges,
)
from jurybox.mistakes.answers import FAR_OFF, load_answers
from jurybox.mistakes.changes import changes
from jurybox.results.criteria import CriteriaFile, parts_of
from jurybox.results.file import ResultsFile
from jurybox.review.shown import study_texts
from jurybox.sql import quoted

_MAX_CHARACTERS, _MAX_CELLS = 30_000_000, 200
File = ResultsFile | CriteriaFile


def write_mistakes(
    file: File, out: Path, *, against: File | None = None, hold_out: float = 0, top: int = 1000
) -> tuple[int, int]:
    """Write the page. Return how many items with a mistake are on it, and how many it had no room for."""
    if not 0 <= hold_out < 1:
        raise InputError(
            f"--hold-out is a share from 0 to below 1, such as 0.3, and not {hold_out:g}."
        )
    file.check_output(out, *([against.path] if against else []))
    if not (parts := [part for part in parts_of(file) if part.info.n_scored_items]):
        raise InputError(
            f"{file.path}: no item has gold, so no mistake is known. `jurybox sample` picks items to label."
        )
    olds = [_earlier(part, against, is_alone=len(parts) == 1) for part in parts]
    if against and not any(olds):
        raise InputError(f"{against.path}: it shares no criterion with {file.path}.")
    studies = [
        _study(part, old, hold_out, top, _MAX_CHARACTERS // len(parts))
        for part, old in zip(parts, olds, strict=True)
    ]
    if against and not any(
        study["sides"][each["a"]]["isOld"] for study in studies for each in study["changes"]
    ):
        raise InputError(f"{against.path}: it answered none of the labelled items of {file.path}.")
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("jurybox.mistakes", "."), autoescape=True
    )
    page = templates.get_template("page.html").render(
        title=file.name, studies=studies, is_simulated=parts[0].info.is_simulated
    )
    write_text(out, page)
    return sum(len(study["items"]) for study in studies), sum(
        study["nLeftOff"] for study in studies
    )


def _earlier(results: ResultsFile, against: File | None, *, is_alone: bool) -> ResultsFile | None:
    for old in parts_of(against) if against else []:
        mine, its = (str(each.study.criterion_name or "").lower() for each in (results, old))
        if mine == its or (is_alone and not its):
            kinds = {(has_only_scores(each), each.info.has_labels) for each in (results, old)}
            if len(kinds) > 1:
                raise InputError(
                    f"{old.path}: it is another kind of study. Compare two runs of one study."
                )
            return old
    return None


def _study(
    results: ResultsFile, old: ResultsFile | None, hold_out: float, top: int, room: int
) -> dict[str, Any]:
    n_sides_left_off = load_answers(results, old, hold_out)
    ids, n_wrong = _ranked(results, top)
    items = []
    for item in _items(results, ids):
        if (room := room - len(json.dumps(item))) < 0:
            break
        items.append(item)
    (n_held_out,) = results.column("select count(*) from graded where is_held_out")
    low, high = results.study.range or (0, 0)
    return {
        "criterion": results.study.criterion_name,
        "noun": results.noun,
        "sides": _sides(results, old),
        "changes": [vars(each) for each in changes(results, has_hold_out=hold_out > 0)],
        "items": items,
        "farOff": float(f"{FAR_OFF * (high - low):g}") if has_only_scores(results) else None,
        "toCatch": results.column("select label from labels where is_to_catch"),
        "order": results.column("select label from labels order by label_position"),
        "nHeldOut": n_held_out,
        "nLeftOff": n_wrong - len(items),
        "nSidesLeftOff": n_sides_left_off,
    }


def _sides(results: ResultsFile, old: ResultsFile | None) -> list[dict[str, Any]]:
    """Return each side's names, and its confusion table over all the items that may be read."""
    cells = defaultdict(list)
    for row in results.rows(
        f"""
        select side, gold_kind, kind, is_right, count(*) as n from answers join graded using (item_id)
        where not is_held_out group by side, gold_kind, kind, is_right
        qualify row_number() over (partition by side order by n desc, gold_kind, kind) <= {_MAX_CELLS}
        order by n desc, gold_kind, kind
        """
    ):
        cells[row.side].append([row.gold_kind, row.kind or "", row.is_right, row.n])
    sides, members = (
        [],
        {(recommended(results).condition, name) for name in recommended_judges(results)},
    )
    for row in results.rows(
        """
        select side, is_old, condition, decider, count(*) filter (not is_held_out) as n_items,
            count(*) filter (not is_held_out and not is_right) as n_wrong
        from sides join answers using (side) join graded using (item_id) group by all order by side
        """
    ):
        run = old if row.is_old and old else results
        sides.append(
            {
                "judge": names.judge(run, row.decider) if row.decider else "the recommendation",
                "prompt": names.condition(run, row.condition)
                if row.decider and run.info.n_conditions > 1
                else "",
                "about": "" if row.decider else recommended_in_full(run),
                "isOld": row.is_old,
                "isMember": not row.is_old and (row.condition, row.decider) in members,
                "nItems": row.n_items,
                "nWrong": row.n_wrong,
                "cells": cells[row.side],
            }
        )
    return sides


def _ranked(results: ResultsFile, top: int) -> tuple[list[str], int]:
    """Return the ids for the page in order, and how many items anyone got wrong.

    The recommendation's mistakes come first: misses before false alarms, then the surest. Of the other
    items, those that an old run's recommendation got wrong lead. Each of the three lists gets `top` places.
    """
    rows = results.rows(
        f"""
        with own as (from answers semi join (from sides where decider = '' and not is_old) using (side)),
        wrong as (
            select
                item_id,
                coalesce(any_value(not own.is_right), false) as is_own,
                any_value(own.error) as error,
                bool_or(not answers.is_right and sides.is_old and sides.decider = '') as was_own,
                avg((answers.kind is not distinct from own.kind)::integer) as backing
            from answers join sides using (side) left join own using (item_id)
            group by all having not bool_and(answers.is_right)
        )
        select
            item_id,
            count(*) over () as n_wrong,
            row_number() over (
                partition by is_own, is_own and is_to_catch
                order by if(is_own, (coalesce(sureness, 0), error, backing), null) desc, was_own desc, md5(item_id)
            ) as place
        from wrong join graded using (item_id)
        left join (select item_id, sureness from recommended_verdicts) using (item_id)
        where not is_held_out
        qualify place <= {top:d}
        order by is_own desc, is_own and is_to_catch desc, place
        """
    )
    return [row.item_id for row in rows], rows[0].n_wrong if rows else 0


def _items(results: ResultsFile, ids: list[str]) -> list[dict[str, Any]]:
    listed = "semi join (select unnest(?::varchar[]) as item_id) using (item_id)"
    columns = results.connection.sql("from judgment_details").columns
    slices = [name for name in columns if name.startswith("slice_")]
    kinds = "".join(f", min({quoted(name)})::varchar" for name in slices)
    values = {
        item: own
        for item, *own in results.connection.execute(
            f"select item_id {kinds} from judgment_details {listed} group by all", [ids]
        ).fetchall()
    }
    texts = study_texts(results, ids)
    items = {
        row.item_id: {
            "id": row.item_id,
            "gold": row.gold_text,
            "goldKind": row.gold_kind,
            "texts": texts.get(row.item_id, []),
            "kinds": [
                f"{names.plain(name.removeprefix('slice_'))}: {value}"
                for name, value in zip(slices, values[row.item_id], strict=True)
            ],
            "answers": {},
        }
        for row in results.rows(f"from graded {listed}", ids)
    }
    for row in results.rows(f"from answers {listed}", ids):
        score = (
            f"{round(row.score, 2):g}" if row.score is not None and results.study.range else None
        )
        shown = f"{row.label} ({score})" if row.label and score else row.label or score
        missing = f"(unreadable: {row.failed_text})" if row.failed_text else "(no answer)"
        answer = [shown or missing, row.kind or "", row.is_right, row.reasoning or ""]
        items[row.item_id]["answers"][row.side] = answer
    return [items[item] for item in ids]
