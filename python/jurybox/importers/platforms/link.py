"""Label Studio's tasks, joined to the items of another export."""

import json

import pandas as pd

from jurybox.errors import InputError, did_you_mean
from jurybox.importers.platforms.formats import LABEL_STUDIO
from jurybox.intake.spelling import spelled

_ITEM = ["item", "conversation", "input", "output"]


def link_tasks(rows: pd.DataFrame, field: str | None) -> tuple[pd.DataFrame, list[str]]:
    """Give each task's rows the item that its `field` names. A task that names none stays as it is."""
    is_task = rows["tool"] == LABEL_STUDIO
    if field and (is_task.all() or not is_task.any()):
        raise InputError(
            "--link joins Label Studio's tasks to another tool's export. Give both, or remove it."
        )
    tasks = rows[is_task & rows["criterion"].isin(rows.loc[~is_task, "criterion"])]
    if tasks.empty:
        return rows, []
    data = pd.DataFrame([*map(json.loads, tasks["data"])], index=tasks.index, dtype=object)
    names = list(map(str, data.columns))
    if field and field not in names:
        raise InputError(
            f"--link: the tasks have no field `{field}`.{did_you_mean(field, names)} "
            f"Their fields are: {', '.join(names)[:500]}."
        )
    keys = _keys(rows[~is_task])
    matches = {name: _matches(tasks, data[name], keys) for name in ([field] if field else names)}
    chosen = field or _only_fit(matches, len(tasks))
    found = matches[chosen]
    if found.empty:
        raise InputError(
            f"--link: no task's `{chosen}` is an id or an input of the other export, such as "
            f"`{keys['key'].iloc[0][:80]}`. Name the field that holds one."
        )
    if found.index.has_duplicates:
        key = found.loc[found.index.duplicated(), "key"].iloc[0]
        raise InputError(
            f"A task's `{chosen}`, `{key[:80]}`, fits several judged items. "
            "Give --link a field that holds one item's id, and import one run at a time."
        )
    _check_outputs(found.join(tasks["data"]), data, chosen, is_given=bool(field))
    rows = rows.copy()
    rows.loc[found.index, _ITEM] = found[_ITEM]
    return rows, [f"Label Studio's tasks are linked by their field `{chosen}`."]


def _check_outputs(found: pd.DataFrame, data: pd.DataFrame, field: str, *, is_given: bool) -> None:
    """Refuse tasks that may show another output than the judged one, such as an older answer."""
    is_shared = found.groupby(["criterion", "item"])["data"].transform("nunique") > 1
    is_by_input, has_output = found["key"] == found["input"], found["output"].notna()
    in_doubt = (is_shared & (is_by_input | has_output)) | (
        is_by_input & has_output & (not is_given)
    )
    for index, key, output in found.loc[in_doubt, ["key", "output"]].itertuples():
        shown = [text.split() for text in data.loc[index] if isinstance(text, str)]
        if not isinstance(output, str) or output.split() not in shown:
            otherwise = f" If they all do, in another form, give --link '{field}'."
            raise InputError(
                f"A task whose `{field}` is `{key[:80]}` may not show the output that was judged. "
                f"Export only the tasks that do.{'' if is_shared[index] else otherwise}"
            )


def _keys(rows: pd.DataFrame) -> pd.DataFrame:
    """Return each item under everything that a task may call it."""
    items = rows.drop_duplicates(["criterion", "item", "part"])
    named = [
        items.assign(key=items[name]) for name in ("item", "subject", "part", "alias", "input")
    ]
    keys = pd.concat(named).dropna(subset="key").astype({"key": str})
    return keys.drop_duplicates(["criterion", "key", "item"])[["criterion", "key", *_ITEM]]


def _matches(tasks: pd.DataFrame, values: pd.Series, keys: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each item that a task's value names, with the index of the task's row."""
    own = tasks[["criterion"]].assign(key=values.map(spelled).astype(str).str.strip())
    return own.dropna().reset_index().merge(keys, on=["criterion", "key"]).set_index("index")


def _only_fit(matches: dict[str, pd.DataFrame], n_rows: int) -> str:
    # A few values can match by chance.
    fits = {name: each for name, each in matches.items() if 2 * each.index.nunique() >= n_rows}
    exact = {name: each for name, each in fits.items() if each.index.is_unique} or fits
    names = sorted(exact, key=lambda name: -len(exact[name]))
    links = [set(exact[name]["item"].items()) for name in names]
    if names and all(each <= links[0] for each in links):
        return names[0]
    cause = (
        f"The fields {' and '.join(f'`{name}`' for name in names)} link Label Studio's tasks to different items"
        if names
        else "No field of Label Studio's tasks mostly holds the other export's ids or inputs"
    )
    raise InputError(
        f"{cause}. Name the right one with --link FIELD. The fields are: {', '.join(matches)[:500]}."
    )
