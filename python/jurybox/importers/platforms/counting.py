"""Which of one criterion's rows count."""

import pandas as pd

from jurybox.errors import InputError


def rows_that_count(rows: pd.DataFrame, *, trust_overrides: bool) -> tuple[pd.DataFrame, list[str]]:
    """Return one row for each item and judge or person, and lines on the rest."""
    judges, people = (rows[rows["kind"] == kind] for kind in ("judge", "human"))
    is_matched = people["item"].isin(judges["item"])
    unmatched, people = people[~is_matched], people[is_matched]
    overridden = judges.loc[judges["is_overridden"], "item"]
    n_labelled = people["item"].nunique()
    n_overridden = people.loc[people["item"].isin(overridden), "item"].nunique()

    named = pd.concat([_name_judges(judges), _name_people(people)])
    latest = _latest(named)
    is_final = latest["is_final"].eq(True)
    is_outranked = (
        (latest["kind"] == "human") & ~is_final & latest["item"].isin(latest.loc[is_final, "item"])
    )
    counts = {
        "Replaced by a later answer of the same judge or person": len(named) - len(latest),
        "Labels that yield to one marked as ground truth": is_outranked.sum(),
        "Labels that name no person, and are numbered within each item": people["who"].isna().sum(),
    }
    lines = [f"{what}: {count:,}." for what, count in counts.items() if count]
    if len(unmatched):
        examples = ", ".join(unmatched["item"].drop_duplicates()[:3])
        lines.append(
            f"Left out, as labels that match no judged item: {len(unmatched):,}, such as those of {examples}."
        )
    latest = latest[~is_outranked]
    if 2 * n_overridden > n_labelled and not trust_overrides:
        lines.append(
            f"No label is used: {n_overridden:,} of the {n_labelled:,} labelled items are overrides, so "
            "people seem to have labelled mainly the judge's errors, and any accuracy would be far too "
            "low. `jurybox sample` picks a fair set to label. Give --trust-overrides if the items were "
            "picked whatever the judge said."
        )
        return latest[latest["kind"] == "judge"], lines
    if n_overridden:
        lines.append(
            f"Items where a person overrode a judge, whose answer still counts: {n_overridden:,}."
        )
    return latest, lines


def _name_judges(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.sort_values(["time", "position"]).assign(turn=range(len(rows)))
    is_stray = rows["who"].isna() & rows["label"].isna()
    named = rows[~is_stray].fillna({"who": "judge"})
    # Scores that were renamed to one criterion are not each other's reruns.
    has_names = named.groupby("who")["name"].transform("nunique") > 1
    named.loc[has_names, "who"] += " (" + named.loc[has_names, "name"].fillna("") + ")"
    # Nor are two models' scores for one item. Where each item has one model, it may be the one judged.
    is_shared = named.groupby(["who", "item"])["model"].transform("nunique") > 1
    has_models = is_shared.groupby(named["who"]).transform("any") & named["model"].notna()
    named.loc[has_models, "who"] += " (" + named.loc[has_models, "model"].astype(str) + ")"
    return pd.concat([named, _charged(rows[is_stray], named)], ignore_index=True)


def _charged(failures: pd.DataFrame, answers: pd.DataFrame) -> pd.DataFrame:
    """Charge each failure that names no judge to one who has no answer for its item, the nearest in time."""
    options = failures.drop(columns="who").merge(answers[["who"]].drop_duplicates(), how="cross")
    is_answered = pd.MultiIndex.from_frame(options[["item", "who"]]).isin(
        pd.MultiIndex.from_frame(answers[["item", "who"]])
    )
    turns = answers[["who", "turn"]].assign(own_turn=answers["turn"])
    options = pd.merge_asof(options[~is_answered], turns, on="turn", by="who", direction="nearest")
    options["gap"] = (options["turn"] - options["own_turn"]).abs()
    options = options.sort_values(["gap", "who"]).drop_duplicates(["item", "who"])
    n_failures = options["item"].map(failures["item"].value_counts()).astype(int)
    return options[options.groupby("item").cumcount() < n_failures]


def _name_people(rows: pd.DataFrame) -> pd.DataFrame:
    """Number the unnamed. The tools edit a person's label in place, so two labels are two people's."""
    unnamed = rows[rows["who"].isna()].sort_values(["time", "position"])
    numbers = unnamed.groupby("item").cumcount() + 1
    return rows.fillna({"who": "unnamed " + numbers.astype(str)})


def _latest(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.reset_index(drop=True).assign(form=lambda each: each["who"].str.lower())
    key = ["item", "kind", "form"]
    is_contested = rows.groupby(key)["label"].transform("nunique", dropna=False) > 1
    for row in rows[is_contested & rows["is_time_unread"]].itertuples():
        raise InputError(
            f"`{row.who}` has several answers on `{row.criterion}` for {row.item}, and their times are "
            "not ISO dates, so the latest is not known. Give the export as the tool wrote it."
        )
    in_order = rows.sort_values(["time", "position"], na_position="first")
    return in_order.drop_duplicates(key, keep="last")
