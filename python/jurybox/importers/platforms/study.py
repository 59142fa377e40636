"""Several exports as one study."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from jurybox.errors import InputError
from jurybox.importers.platforms.counting import rows_that_count
from jurybox.importers.platforms.exports import Export
from jurybox.importers.platforms.formats import HOW_TO_EXPORT, PHOENIX
from jurybox.importers.platforms.link import link_tasks
from jurybox.importers.platforms.loading import load_scores
from jurybox.importers.platforms.options import Options
from jurybox.importers.platforms.scales import on_one_scale
from jurybox.importers.rows import Output
from jurybox.importers.writing import check_outputs, next_step, text_cell, write
from jurybox.study import limits

_TEXTS = ("input", "output")


def import_exports(exports: Sequence[Export], out: Path, options: Options, *, force: bool) -> str:
    """Write a study of the exports into the folder `out`. Return what was read and chosen."""
    check_outputs(out, [export.path for export in exports], force)
    rows, lines = load_scores(exports, options)
    answered = rows.loc[(rows["kind"] == "judge") & rows["label"].notna(), "criterion"].unique()
    if not len(answered):
        advice = dict.fromkeys(HOW_TO_EXPORT[export.format.tool] for export in exports)
        raise InputError("\n".join([*lines, f"There are no judges' answers. {' '.join(advice)}"]))
    if len(answered) > limits.MAX_CRITERIA:
        raise InputError(
            f"There are {len(answered):,} criteria, past the limit of {limits.MAX_CRITERIA}. "
            "Name those to keep with --metric."
        )
    rows, link_lines = link_tasks(_with_failures_named(rows), options.link)
    lines += [*link_lines, *_describe_unjudged(rows, answered)]
    _check_labels_match(rows, answered)
    _check_recodes(rows, options)

    tables, keys, uses_threshold = [], {}, False
    for criterion, own in rows[rows["criterion"].isin(answered)].groupby("criterion"):
        counted, notes = rows_that_count(own, trust_overrides=options.trust_overrides)
        scaled = on_one_scale(counted, options)
        table = counted.assign(label=scaled.labels)
        tables.append(table[(table["kind"] == "judge") | table["label"].notna()])
        keys[criterion] = scaled.keys
        uses_threshold |= scaled.uses_threshold
        lines.append(_describe(tables[-1], scaled.keys))
        lines += [f"  {line}" for line in (*notes, *scaled.lines)]
    if options.threshold is not None and not uses_threshold:
        raise InputError(
            "--threshold turns scores into the two labels that others give, and no criterion has "
            "both. Remove it. For a pass mark on scores, set `pass_at` in study.yml."
        )
    write(out, _output(pd.concat(tables, ignore_index=True), keys), lines)
    return "\n".join([*lines, next_step(out)])


def _with_failures_named(rows: pd.DataFrame) -> pd.DataFrame:
    """Count a judge's empty answer as a failure on each criterion that it answers elsewhere."""
    key, is_empty = ["kind", "who"], rows["criterion"].isna()
    asked = rows.loc[~is_empty, [*key, "name", "criterion"]].drop_duplicates()
    failures = rows[is_empty].drop(columns=["name", "criterion"]).merge(asked, on=key)
    return pd.concat([rows[~is_empty], failures], ignore_index=True)


def _describe_unjudged(rows: pd.DataFrame, answered: Sequence[str]) -> list[str]:
    names = sorted(set(rows["criterion"]) - set(answered))
    if not names:
        return []
    return [
        f"Left out, as criteria that no judge answered: {', '.join(names)[:500]}. "
        "If the judges have another name for one, give --rename OLD=NEW."
    ]


def _check_labels_match(rows: pd.DataFrame, answered: Sequence[str]) -> None:
    """Refuse labels of which none can be used, since the user surely meant them to be."""
    judges, people = (rows[rows["kind"] == kind] for kind in ("judge", "human"))
    key = ["criterion", "item"]
    if people.empty or len(people[key].merge(judges[key].drop_duplicates())):
        return
    if not people["criterion"].isin(answered).any():
        labelled = sorted(set(people["criterion"]))
        raise InputError(
            f"People labelled {', '.join(labelled)[:500]}, and judges answered "
            f"{', '.join(sorted(answered))[:500]}. If two are the same, say so, as in --rename "
            f"'{labelled[0]}={min(answered)}'. Or name the judges' criteria with --metric to go on without labels."
        )
    advice = (
        HOW_TO_EXPORT[PHOENIX]
        if PHOENIX in set(people["tool"])
        else "Export both for the same items."
    )
    raise InputError(
        f"None of people's {len(people):,} labels is on an item that a judge answered. People labelled "
        f"items such as {people['item'].iloc[0]}, and judges {judges['item'].iloc[0]}. {advice}"
    )


def _check_recodes(rows: pd.DataFrame, options: Options) -> None:
    people = rows[rows["kind"] == "human"]
    forms = people["label"].str.lower().str.replace(r"^(\d+)\.0+$", r"\1", regex=True)
    known = {*forms, *(people["criterion"].str.lower() + ":" + forms)}
    for old in options.recodes:
        if old.lower() not in known:
            raise InputError(f"--recode: no person gave the label `{old}`. Correct or remove it.")


def _describe(rows: pd.DataFrame, keys: dict[str, Any]) -> str:
    judges, people = (rows[rows["kind"] == kind] for kind in ("judge", "human"))
    parts = [
        f"Criterion `{rows['criterion'].iloc[0]}`.",
        f"Judges: {', '.join(sorted(set(judges['who'])))[:200]}.",
        f"Items: {judges['item'].nunique():,}, of which people labelled {people['item'].nunique():,}.",
    ]
    if len(people):
        parts.append(f"People: {people['who'].nunique():,}.")
    if n_failed := judges["label"].isna().sum():
        parts.append(f"Failed answers: {n_failed:,}.")
    if "scale" in keys:
        parts.append(f"Scale: {', '.join(keys['scale'])}.")
    if "range" in keys:
        parts.append("Scores from {} to {}.".format(*keys["range"]))
    return " ".join(parts)


def _output(rows: pd.DataFrame, keys: dict[str, dict[str, Any]]) -> Output:
    # A study knows each by name alone, and `jury` is taken.
    forms, is_human = rows["who"].str.lower(), rows["kind"] == "human"
    is_taken = (forms == "jury") | (is_human & forms.isin(forms[~is_human]))
    rows["judge"] = rows["who"].mask(is_taken, rows["who"] + " (" + rows["kind"] + ")")
    by_item = rows.groupby(["criterion", "item"])
    rows[["conversation", *_TEXTS]] = by_item[["conversation", *_TEXTS]].transform("first")

    study: dict[str, Any] = {"item": "item", "judge": "judge", "label": "label"}
    columns = ["criterion", "item", "kind", "judge", "label"]
    if is_human.any():
        study["raters"] = {"kind": "human"}
    if rows.groupby(["criterion", "conversation"])["item"].nunique().max() > 1:
        study["cluster"] = "conversation"
        columns.append("conversation")
    texts = [name for name in ("reasoning", *_TEXTS) if rows[name].notna().any()]
    if "reasoning" in texts:
        study["reasoning"] = "reasoning"
    if shown := [name for name in _TEXTS if name in texts]:
        study["show"] = shown
    if rows.groupby("kind")["judge"].nunique().max() > 1:
        # Tools wrote these names, so a likeness is no typing slip.
        study["distinct_names"] = sorted(set(rows["judge"]))
    if len(keys) > 1:
        study |= {
            "criterion": "criterion",
            "criteria": {name: own for name, own in keys.items() if own},
        }
    else:
        ((name, own),) = keys.items()
        study |= {"where": {"criterion": name}} | own

    table = rows[columns + texts].astype(str).fillna("").sort_values(columns[:4])
    table[texts] = table[texts].map(text_cell)
    return Output([tuple(table.columns), *table.itertuples(index=False, name=None)], study)
