"""Two runs of a study, paired by item."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import resources

from jurybox.errors import InputError, did_you_mean
from jurybox.findings import names
from jurybox.findings.finding import count, p_value, percent, points, size_in_points
from jurybox.findings.subject import has_only_scores, recommended_in_full
from jurybox.monitoring.baseline import (
    POLICY,
    Run,
    corrected_golds,
    merit_under,
    run_of,
)
from jurybox.monitoring.gate import FAILS, HOLDS, UNDECIDED, Check, Gate
from jurybox.monitoring.losses import add_losses
from jurybox.results.file import ResultsFile
from jurybox.results.row import Row
from jurybox.sql import literal, macros
from jurybox.stats import Difference
from jurybox.stats.rates import heaviest
from jurybox.stats.reruns import adjusted, change, mcnemar_mid_p

MAX_FLIPS = 10_000
_MEASURES: dict[bool | None, str] = {True: "catch_rate", False: "true_negative_rate"}


class _Whose(Row):
    is_policy: bool
    condition: str
    decider: str


class Cell(_Whose):
    """Each cluster's size, and its total merit in the two runs, all by label weight.

    With labels to catch, a judge has one cell for the items to catch and one for the others. `n_flagging`
    counts the clusters in which it flags an item of either kind.
    """

    is_to_catch: bool | None
    n_items: int
    sizes: list[float]
    olds: list[float]
    news: list[float]
    n_flagging_before: int
    n_flagging: int


@dataclass(frozen=True)
class Outcome:
    """`is_paid_for` marks more false alarms that come with enough more catches to cost less in all."""

    found: Difference
    p_adjusted: float
    status: str
    is_paid_for: bool = False


class _Flip(_Whose):
    item_id: str
    old_verdict: str
    new_verdict: str
    gold: str
    n_flips: int


def compare(
    old: Run,
    results: ResultsFile,
    gate: Gate,
    *,
    replaced: Mapping[str, str],
    retired: Collection[str],
    max_lost: int,
    n_studies: int = 1,
) -> None:
    """Add to `gate` a check for each loss, each judge and the policy, and what differs between the runs.

    `n_studies` share the chance of a false alarm.
    """
    new = run_of(results)
    if old.scored != new.scored:
        raise InputError(
            f"{old.path} and {new.path} are different kinds of study: one has {old.scored} and "
            f"the other {new.scored}. Compare two runs of one study."
        )
    successors = _successors(old, new, {**dict.fromkeys(retired), **replaced}, gate)
    catching = new if new.to_catch else old
    _pair(old, new, successors, catching.to_catch, results, gate)
    add_losses(results, gate, max_lost)
    cells = results.query(
        Cell,
        """
        with clusters as (
            select is_policy, condition, decider, is_to_catch, count(*) as n_items, sum(label_weight) as size,
                -- In binary fractions, whose sums are exact in any order.
                sum(round(2 ** 30 * label_weight * old_merit)) / 2 ** 30 as old_total,
                sum(round(2 ** 30 * label_weight * new_merit)) / 2 ** 30 as new_total
            from paired where is_scored
            group by is_policy, condition, decider, is_to_catch, cluster_id order by all
        ),
        cells as (
            select is_policy, condition, decider, is_to_catch, sum(n_items)::bigint as n_items,
                list(size) as sizes, list(old_total) as olds, list(new_total) as news
            from clusters group by all
        ),
        flags as (
            select is_policy, condition, decider,
                count(distinct cluster_id) filter (was_flagged) as n_flagging_before,
                count(distinct cluster_id) filter (is_flagged) as n_flagging
            from paired where is_scored group by all
        )
        from cells inner join flags using (is_policy, condition, decider)
        order by decider = ? desc, is_policy desc, decider, condition, is_to_catch desc
        """,
        POLICY,
    )
    if not cells:
        raise InputError(
            f"{old.path} and {new.path} share no item with gold under the same judge and prompt. "
            + " ".join(gate.not_shared)
        )
    found = outcomes(
        cells,
        miss_cost=catching.miss_cost,
        are_scores=has_only_scores(results),
        level=1 - (1 - results.info.confidence_level) / n_studies,
        margin=results.info.min_effect,
        heaviest=heaviest(
            results.column("select distinct label_weight from paired where is_scored")
        ),
    )
    checks = [_check(results, *each) for each in zip(cells, found, strict=True)]
    gate.checks += sorted(checks, key=lambda check: check.value if check.status == FAILS else 0)
    if old.policy_name and new.policy_name and old.policy_name != new.policy_name:
        gate.not_shared.append(
            f"The old run recommends {old.policy_name}, and the new one {recommended_in_full(results)}. "
            "Those two are compared."
        )
    elif cells[0].decider == POLICY:
        gate.notes.append(f"The recommended policy is {recommended_in_full(results)}.")
    _add_flips(results, gate)


def outcomes(
    cells: Sequence[Cell],
    *,
    miss_cost: float,
    are_scores: bool,
    level: float,
    margin: float,
    heaviest: float = 0,
) -> list[Outcome]:
    """Test every cell, the policy's first. What is caught and what is wrongly flagged share the level evenly."""
    by_kind: dict[bool | None, dict[tuple[bool, str, str], Cell]] = {}
    for cell in cells:
        by_kind.setdefault(cell.is_to_catch, {})[_key(cell)] = cell
    found = {}
    for kind, family in by_kind.items():
        changes = [
            change(
                cell.sizes,
                cell.olds,
                cell.news,
                are_scores=are_scores,
                level=level,
                heaviest=heaviest,
            )
            for cell in family.values()
        ]
        rest = [by_kind.get(not kind, {}).get(key) for key in family]
        p_values = [
            min(1, len(by_kind) * min(_p_of_silence(cell), each.p_value))
            for cell, each in zip(family.values(), changes, strict=True)
        ]
        p_values = adjusted(p_values, has_policy=next(iter(family.values())).decider == POLICY)
        for cell, other, each, p in zip(family.values(), rest, changes, p_values, strict=True):
            outcome = Outcome(each, p, status_of(each, p, level=level, margin=margin))
            if kind is False and other and miss_cost * _gain(other) > -_gain(cell) > 0:
                status = HOLDS if outcome.status == FAILS else outcome.status
                outcome = replace(outcome, status=status, is_paid_for=True)
            found[kind, _key(cell)] = outcome
    return [found[cell.is_to_catch, _key(cell)] for cell in cells]


def _key(cell: Cell) -> tuple[bool, str, str]:
    return cell.is_policy, cell.condition, cell.decider


def _gain(cell: Cell) -> float:
    return sum(cell.news) - sum(cell.olds)


def _p_of_silence(cell: Cell) -> float:
    """A judge that has stopped flagging is tested on all its flags, since a few failures alone cannot show it."""
    if not cell.is_to_catch or cell.n_flagging or not cell.n_flagging_before:
        return 1
    return mcnemar_mid_p(cell.n_flagging_before, 0)


def status_of(difference: Difference, p_adjusted: float, *, level: float, margin: float) -> str:
    """Fail what is significantly worse, and hold only what is shown not to be worse by `margin`."""
    if difference.value < 0 and p_adjusted < 1 - level:
        return FAILS
    return HOLDS if difference.low > -margin else UNDECIDED


def _names(run: Run) -> dict[str, str]:
    """Return the run's judges and prompts, by their names in lower case."""
    columns = (run.verdicts[column].unique().to_pylist() for column in ("decider", "condition"))
    return {name.lower(): name for column in columns for name in column}


def _successors(
    old: Run, new: Run, declared: Mapping[str, str | None], gate: Gate
) -> dict[str, str | None]:
    """Return the new name of each judge and prompt that has one, and None for a retired one."""
    before, after = _names(old), _names(new)
    successors: dict[str, str | None] = {}
    for name, successor in declared.items():
        if name.lower() not in before:
            # Harmless: a misspelt name leaves a loss, and a right one outlives its baseline in a script.
            hint = did_you_mean(name, list(before.values()))
            gate.notes.append(f"The old run has no judge or prompt called {name}.{hint}")
        elif successor is None:
            if name.lower() in after:
                raise InputError(f"{new.path}: {name} is still in this run, so it is not retired.")
            successors[before[name.lower()]] = None
            gate.not_shared.append(f"{name} is retired.")
        elif successor.lower() not in after:
            raise InputError(
                f"{new.path}: no judge or prompt is called `{successor}`."
                + did_you_mean(successor, list(after.values()))
            )
        else:
            successors[before[name.lower()]] = after[successor.lower()]
            gate.not_shared.append(f"{successor} replaces {name}, and is compared with it.")
    taken = [(successors.get(name) or name).lower() for name in before.values()]
    for successor in filter(None, successors.values()):
        if taken.count(successor.lower()) > 1:
            raise InputError(
                f"{successor} can be compared with only one judge or prompt of the old run. "
                "Use --retired for the other."
            )
    return successors


def _pair(
    old: Run,
    new: Run,
    successors: Mapping[str, str | None],
    to_catch: list[str],
    results: ResultsFile,
    gate: Gate,
) -> None:
    """Make the tables `earlier`, `later` and `paired`, with the old run under today's names."""
    is_best_gone = bool(old.best and new.best) and not all(
        (successors.get(name) or name).lower() in _names(new) for name in old.best
    )
    if is_best_gone:
        gate.not_shared.append(
            f"The best judge was {old.best_name} and is now {new.best_name}. Those two are compared."
        )
    for table, run, renamed in (("earlier", old, successors), ("later", new, {})):
        results.connection.register("run_verdicts", run.verdicts)
        results.connection.execute(
            f"""
            create or replace temporary table {table} as
            select *, {macros().name_form("condition")} as condition_form,
                {macros().name_form("decider")} as decider_form
            from (
                select * replace (
                    {_renamed("condition", renamed)} as condition, {_renamed("decider", renamed)} as decider
                )
                from run_verdicts
                union all
                select * replace ('' as condition, 'the best judge' as decider, true as is_policy)
                from run_verdicts where [condition, decider] = ?::varchar[]
            )
            where condition is not null and decider is not null
            """,
            [run.best if is_best_gone else []],
        )
    script = (resources.files(__package__) / "against.sql").read_text(encoding="utf-8")
    merits = {f"{run}_merit": merit_under(results, run, "golds") for run in ("earlier", "later")}
    results.connection.execute(
        script.format(golds=corrected_golds(results), **merits), {"to_catch": to_catch}
    )


def _renamed(column: str, successors: Mapping[str, str | None]) -> str:
    cases = " ".join(
        f"when {literal(name)} then {literal(successor) if successor else 'null'}"
        for name, successor in successors.items()
    )
    return f"case {column} {cases} else {column} end" if cases else column


def _subject(results: ResultsFile, row: _Whose) -> str:
    if row.is_policy:
        return str(row.decider)
    return names.judge(results, row.decider) + names.using(results, row.condition)


def _check(results: ResultsFile, cell: Cell, outcome: Outcome) -> Check:
    margin, n_items = results.info.min_effect, cell.n_items
    found, p_adjusted, status = outcome.found, outcome.p_adjusted, outcome.status
    whose = _subject(results, cell)
    was, now = (sum(totals) / sum(cell.sizes) for totals in (cell.olds, cell.news))
    shift = f"right {percent(was)} of the time before and {percent(now)} now"
    if has_only_scores(results):
        shift = f"off by {percent(1 - was)} of the range before and {percent(1 - now)} now"
    claim = {
        FAILS: "is worse",
        HOLDS: "is no worse",
        UNDECIDED: f"has too few items to tell whether it lost {size_in_points(margin)}",
    }[status]
    shown, items = (found.value, found.low, found.high), count(n_items, results.noun)
    if cell.is_to_catch:
        claim += " at catching" if status != UNDECIDED else " of its catch rate"
        shift, items = (
            f"it caught {percent(was)} before and {percent(now)} now",
            f"{items} to catch",
        )
    elif cell.is_to_catch is not None:
        claim += " in false alarms" if status != UNDECIDED else " to false alarms"
        if outcome.is_paid_for:
            claim = "raises more false alarms, but catches enough more to cost less in all"
        shift = f"it flagged or left undecided {percent(1 - was)} before and {percent(1 - now)} now"
        shown = (-found.value, -found.high, -found.low)
        items = count(n_items, f"good {results.noun}")
    value, low, high = map(points, shown)
    sentence = (
        f"{names.starting(whose)} {claim}: {shift}, {value} points ({low} to {high}) on {items}."
    )
    if status == FAILS and found.high >= 0:
        sentence += f" The test for a loss is one-sided, and its p is {p_value(p_adjusted)}."
    return Check(
        "against",
        whose,
        status,
        sentence,
        found.value,
        found.low,
        found.high,
        -margin,
        n_items,
        p_adjusted,
        _MEASURES.get(cell.is_to_catch),
    )


def _add_flips(results: ResultsFile, gate: Gate) -> None:
    """List the verdicts that differ. A policy that only repeats one judge's flips adds none."""
    rows = results.query(
        _Flip,
        f"""
        with distinct_sides as (
            from (
                select is_policy, condition, decider,
                    list((item_id, old_verdict, new_verdict) order by item_id) as flips
                from paired where is_flipped group by all
            )
            qualify not is_policy or bool_and(is_policy) over (partition by flips)
        )
        select *, count(*) over () as n_flips
        from paired semi join distinct_sides using (is_policy, condition, decider)
        where is_flipped
        order by if(is_scored, new_merit - old_merit, 0), is_policy desc, item_id, decider, condition
        limit {MAX_FLIPS}
        """,
    )
    whose = {
        key: _subject(results, row)
        for key, row in {(r.condition, r.decider): r for r in rows}.items()
    }
    gate.n_flips = rows[0].n_flips if rows else 0
    gate.flips = [
        {
            "item_id": row.item_id,
            "subject": whose[row.condition, row.decider],
            "old": row.old_verdict,
            "new": row.new_verdict,
            "gold": row.gold,
        }
        for row in rows
    ]
