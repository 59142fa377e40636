"""Two sides on the same items: what the second fixed and broke, and whether the difference is real.

Within one run and on all its items, the marts have the answer. Otherwise the same test is run here.
"""

from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

from jurybox.findings.finding import count, decimal_with_interval, points_with_interval
from jurybox.findings.subject import has_only_scores
from jurybox.results.file import ResultsFile
from jurybox.results.marts import CatchComparisons, Comparisons, ScoreComparisons
from jurybox.results.row import Row
from jurybox.sql import macros
from jurybox.stats.comparison import holm_within
from jurybox.stats.difference import paired_difference
from jurybox.stats.rates import heaviest

_CONCLUSIONS = {
    "better": "The second is better",
    "worse": "The second is worse",
    "equivalent": "They are about the same",
    "undecided": "It is too close to call",
}
_PAIRED = """
    select pairs.*, graded.*, one.is_right as was_right, other.is_right
    from pairs
    join answers as one on one.side = a
    join answers as other on other.side = b and one.item_id = other.item_id
    join graded on graded.item_id = one.item_id
"""


@dataclass
class Change:
    """From side `a` to side `b`. The counts are of the items that may be read."""

    a: int
    b: int
    n_fixed: int
    n_broken: int
    sentences: list[str] = field(default_factory=list)


def changes(results: ResultsFile, *, has_hold_out: bool) -> list[Change]:
    """Return the pairs that the marts compare, and each side of an old run beside its successor."""
    _load_pairs(results)
    rows = results.rows(
        f"""
        select
            a, b, is_across_runs, decider_a, condition_a, decider_b, condition_b,
            count(*) filter (is_right and not was_right and not is_held_out) as n_fixed,
            count(*) filter (was_right and not is_right and not is_held_out) as n_broken
        from ({_PAIRED}) group by all order by is_across_runs desc, b, a
        """
    )
    found = {(row.a, row.b): Change(row.a, row.b, row.n_fixed, row.n_broken) for row in rows}
    for row in rows:
        if not (has_hold_out or row.is_across_runs) and (sentence := _from_marts(results, row)):
            found[row.a, row.b].sentences.append(sentence)
    for test in _tests(
        results, [pair for pair in found if not found[pair].sentences], has_hold_out
    ):
        found[test.a, test.b].sentences.append(_tested(results, test, has_hold_out))
    return list(found.values())


def _load_pairs(results: ResultsFile) -> None:
    # A lone judge is its own jury.
    (lone,) = results.column(
        "select if(bool_or(decider = 'jury'), 'jury', max(decider)) from sides where not is_old"
    )
    results.connection.execute(
        f"""
        create or replace temporary table pairs as
        with listed as (
            select family, decider_a, condition_a, decider_b, condition_b
            from {"score_comparisons" if has_only_scores(results) else "comparisons"}
        ),
        today as (from sides where not is_old)
        select one.side as a, other.side as b, false as is_across_runs, listed.*
        from listed
        join today as one on one.condition = condition_a and one.decider = if(decider_a = 'jury', $1, decider_a)
        join today as other on other.condition = condition_b
            and other.decider = if(decider_b = 'jury', $1, decider_b)
        where a <> b
        qualify row_number() over (partition by a, b order by decider_a <> 'jury', family) = 1
        union all by name
        select old.side as a, today.side as b, true as is_across_runs,
            if(old.decider = '', 'policy', 'runs') as family
        from (from sides where is_old) as old
        join today on lower(old.condition) = lower(today.condition) and lower(old.decider) = lower(today.decider)
        """,
        [lone],
    )


def _from_marts(results: ResultsFile, pair: Any) -> str | None:
    where = "where [decider_a, condition_a, decider_b, condition_b] = ?"
    key = [pair.decider_a, pair.condition_a, pair.decider_b, pair.condition_b]
    if has_only_scores(results):
        scores = results.find(ScoreComparisons, f"{where} and difference is not null", key)
        if not scores:
            return None
        return (
            f"{_CONCLUSIONS[scores.conclusion]}: the correlation with gold changes by "
            f"{decimal_with_interval(scores, 'difference')}."
        )
    if results.first("from graded where is_to_catch limit 1"):
        catch = results.find(
            CatchComparisons, "where [decider, condition_a, decider, condition_b] = ?", key
        )
        if not catch:
            return None
        return (
            f"{_CONCLUSIONS[catch.conclusion]}, once misses and false alarms are priced. The share caught "
            f"changes by {points_with_interval(catch, 'catch_difference')}, and false alarms by "
            f"{points_with_interval(catch, 'false_alarm_difference')}."
        )
    row = results.find(Comparisons, where, key)
    if not row:
        return None
    return (
        f"{_CONCLUSIONS[row.conclusion]}: the share that is right changes by "
        f"{points_with_interval(row, 'difference')}, on {count(row.n_items, results.noun)}."
    )


class _Test(Row):
    a: int
    b: int
    is_to_catch: bool
    n_items: int
    n_fixed: int
    n_broken: int
    conclusion: str


def _tests(results: ResultsFile, pairs: list[tuple[int, int]], has_hold_out: bool) -> list[_Test]:
    """Test the items to catch apart from the rest, with Holm's adjustment within each family."""
    cells = results.rows(
        f"""
        with clusters as (
            select
                a, b, family, is_to_catch, count(*) as n, sum(weight) as size,
                sum(weight * was_right::integer) as before, sum(weight * is_right::integer) as after,
                count(*) filter (is_right > was_right) as fixed, count(*) filter (is_right < was_right) as broken
            from ({_PAIRED}) semi join (select unnest($1::bigint[]) as a, unnest($2::bigint[]) as b) using (a, b)
            where is_held_out = $3
            group by a, b, family, is_to_catch, cluster_id
        ),
        kinds as (
            select
                a, b, family, is_to_catch, size, before, after, count(*) as n_alike,
                sum(n) as n, sum(fixed) as fixed, sum(broken) as broken
            from clusters group by all
        )
        select
            a, b, family, is_to_catch, sum(n)::bigint as n_items, sum(fixed)::bigint as n_fixed,
            sum(broken)::bigint as n_broken,
            list([size, before, after, n_alike] order by size, before, after) as kinds
        from kinds group by all order by a, b, is_to_catch desc
        """,
        [a for a, _ in pairs],
        [b for _, b in pairs],
        has_hold_out,
    )
    if not cells:
        return []
    level, most = (
        results.info.confidence_level,
        heaviest(results.column("select distinct weight from graded")),
    )
    found = [
        paired_difference(*zip(*vars(cell).pop("kinds"), strict=True), level=level, heaviest=most)
        for cell in cells
    ]
    adjusted = holm_within([cell.family for cell in cells], [each.p_value for each in found])
    tested = [
        vars(cell) | {"difference": vars(each), "p_adjusted": p}
        for cell, each, p in zip(cells, found, adjusted, strict=True)
    ]
    results.connection.register("tested", pa.Table.from_pylist(tested))
    return results.query(
        _Test,
        f"select tested.*, {macros().estimate('difference', 'change')}, {macros().conclusion()} as conclusion "
        "from tested, (select confidence_level, min_effect from run_info) order by a, b, is_to_catch desc",
    )


def _tested(results: ResultsFile, test: _Test, has_hold_out: bool) -> str:
    items = count(test.n_items, f"{'held-out ' * has_hold_out}{results.noun}")
    if results.first("from graded where is_to_catch limit 1"):
        items += " to catch" if test.is_to_catch else " with nothing to catch"
    return (
        f"{_CONCLUSIONS[test.conclusion]} on the {items}: {test.n_fixed:,} fixed and {test.n_broken:,} broken. "
        f"The share that is {'close to gold' if has_only_scores(results) else 'right'} changes by "
        f"{points_with_interval(test, 'change')}."
    )
