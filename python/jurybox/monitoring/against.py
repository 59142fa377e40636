"""Two runs of a study, paired by item."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import resources
from typing import Any

import pyarrow as pa

from jurybox.errors import InputError
from jurybox.findings import names
from jurybox.findings.finding import count, listing, percent, points, size_in_points
from jurybox.monitoring.gate import FAILS, HOLDS, UNDECIDED, Check, Gate
from jurybox.results.file import ResultsFile
from jurybox.stats import Difference, holm, paired_difference
from jurybox.stats.monitoring import mean_difference

MAX_FLIPS = 10_000


def compare(old: ResultsFile, new: ResultsFile, gate: Gate) -> None:
    """Add to `gate` a check for each judge and for the policy, and what differs between the runs."""
    if _what_is_scored(old) != _what_is_scored(new):
        raise InputError(
            f"{old.path} and {new.path} are different kinds of study: one has {_what_is_scored(old)} and "
            f"the other {_what_is_scored(new)}. Compare two runs of one study."
        )
    best = _best_judge(old)
    is_replaced = bool(best) and not new.first(
        "from judgment_details where lower(condition) = lower(?) and lower(judge) = lower(?) limit 1",
        *best,
    )
    new.connection.register("earlier", _verdicts(old, best if is_replaced else ()))
    new.connection.register("later", _verdicts(new, _best_judge(new) if is_replaced else ()))
    new.connection.execute(
        (resources.files(__package__) / "against.sql").read_text(encoding="utf-8")
    )
    cells = new.rows(
        "select is_policy, condition, decider, list(size) as sizes, list(old_total) as olds, "
        "list(new_total) as news "
        "from (select is_policy, condition, decider, count(*) as size, sum(old_merit)::double as old_total, "
        "sum(new_merit)::double as new_total from paired where is_scored "
        "group by is_policy, condition, decider, cluster_id order by all) "
        "group by all order by is_policy desc, decider, condition"
    )
    gate.not_shared = list(_not_shared(old, new))
    if not cells:
        raise InputError(
            f"{old.path} and {new.path} share no item with gold under the same judge and prompt. "
            + " ".join(gate.not_shared)
        )
    level = new.info.confidence_level
    differences = [
        mean_difference(
            cell.sizes, [b - a for a, b in zip(cell.olds, cell.news, strict=True)], level=level
        )
        if _has_only_scores(new)
        else paired_difference(cell.sizes, cell.olds, cell.news, level=level)
        for cell in cells
    ]
    adjusted = holm([each.p_value for each in differences])
    checks = [_check(new, *each) for each in zip(cells, differences, adjusted, strict=True)]
    for lost in _lost_answers(new):
        whose = _subject(new, lost)
        sentence = f"{names.starting(whose)} no longer answers {count(lost.n_lost, 'item')} that both runs have."
        gate.not_shared.append(sentence)
        checks = [
            replace(check, status=UNDECIDED, sentence=f"{sentence} On the rest it is no worse.")
            if (check.subject, check.status) == (whose, HOLDS) and lost.n_lost > check.n_items / 9
            else check
            for check in checks
        ]
    gate.checks += sorted(checks, key=lambda check: check.value if check.status == FAILS else 0)
    _add_flips(new, gate)


def status_of(difference: Difference, p_adjusted: float, *, level: float, margin: float) -> str:
    """Fail what is significantly worse, and hold only what is shown not to be worse by `margin`."""
    if difference.value < 0 and p_adjusted < 1 - level:
        return FAILS
    return HOLDS if difference.low > -margin else UNDECIDED


def _has_only_scores(results: ResultsFile) -> bool:
    return bool(results.study.range and not results.study.pass_at)


def _what_is_scored(results: ResultsFile) -> str:
    if _has_only_scores(results):
        return f"scores in the range {results.study.range}"
    return "folders" if results.info.kind == "filing" else "verdicts"


def _best_judge(results: ResultsFile) -> tuple[str, ...]:
    row = results.first(
        "select condition, judge, accuracy_low as low from judge_accuracy where slice = 'all' union all "
        "select condition, decider, pearson_low from score_agreement where slice = 'all' and "
        "decider <> 'jury' and ? "
        "order by low desc, condition, judge",
        _has_only_scores(results),
    )
    return (row.condition, row.judge) if row else ()


def _verdicts(results: ResultsFile, best: tuple[str, ...]) -> pa.Table:
    """The rows of the `best` condition and judge are repeated, to be paired whatever their names.

    `merit` is 1 for a right verdict and 0 for a wrong one. A score loses its error's share of the range."""
    judged = "select condition, judge, item_id, label, gold, is_correct::integer, true from judgment_details"
    if results.info.kind == "filing":
        judged = "select condition, 'jury', item_id, verdict, gold, is_correct::integer, true from jury_verdicts"
    elif not results.info.has_labels:
        judged = (
            "select condition, judge, item_id, if(is_correct, 'right', 'wrong'), null::varchar, "
            "is_correct::integer, false from judgment_details"
        )
    elif results.study.range and _has_only_scores(results):
        low, high = results.study.range
        error = (
            f"coalesce(abs(score - gold_score), greatest(gold_score - {low}, {high} - gold_score))"
        )
        judged = (
            "select condition, judge, item_id, score::varchar, gold_score::varchar, "
            f"(1 - {error} / {high - low})::decimal(18, 9), true "
            "from judgment_details join items using (item_id)"
        )
    return results.connection.sql(
        f"""
        with judged (condition, decider, item_id, verdict, gold, merit, is_label_known) as ({judged})
        select verdicts.*, cluster_id, lower(condition) as condition_form, lower(decider) as decider_form
        from (
            select *, false as is_policy from judged
            union all
            select '', 'the best judge', * exclude (condition, decider), true from judged
            where [condition, decider] = ?::varchar[]
            union all
            select '', 'the recommended policy', item_id, verdict, gold, is_correct::integer,
                {results.info.format_version >= 3}, true
            from recommended_verdicts
        ) as verdicts
        join items using (item_id)
        """,
        params=[list(best)],
    ).to_arrow_table()


def _subject(results: ResultsFile, row: Any) -> str:
    if row.is_policy:
        return str(row.decider)
    return names.judge(results, row.decider) + names.using(results, row.condition)


def _check(results: ResultsFile, cell: Any, found: Difference, p_adjusted: float) -> Check:
    margin, n_items = results.info.min_effect, sum(cell.sizes)
    status = status_of(found, p_adjusted, level=results.info.confidence_level, margin=margin)
    whose, was, now = _subject(results, cell), sum(cell.olds) / n_items, sum(cell.news) / n_items
    change = f"right {percent(was)} of the time before and {percent(now)} now"
    if _has_only_scores(results):
        change = f"off by {percent(1 - was)} of the range before and {percent(1 - now)} now"
    claim = {
        FAILS: "is worse",
        HOLDS: "is no worse",
        UNDECIDED: f"has too few items to tell whether it lost {size_in_points(margin)}",
    }[status]
    sentence = (
        f"{names.starting(whose)} {claim}: {change}, {points(found.value)} points "
        f"({points(found.low)} to {points(found.high)}) on {count(n_items, results.noun)}."
    )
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
    )


def _lost_answers(results: ResultsFile) -> list[Any]:
    """A script that skips the items that it fails on would otherwise look no worse."""
    return results.rows(
        "select false as is_policy, now.condition, now.decider, count(*) as n_lost from earlier "
        "join (select distinct condition, decider, condition_form, decider_form from later "
        "where not is_policy) as now "
        "using (condition_form, decider_form) semi join later as any_judge using (item_id) "
        "anti join later using (item_id, condition_form, decider_form) group by all order by "
        "n_lost desc, 2, 3 limit 30"
    )


def _add_flips(results: ResultsFile, gate: Gate) -> None:
    rows = results.rows(
        "select *, count(*) over () as n_flips from paired where is_flipped order by "
        f"if(is_scored, new_merit - old_merit, 0), is_policy desc, item_id, decider, condition limit {MAX_FLIPS}"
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


def _not_shared(old: ResultsFile, new: ResultsFile) -> Iterator[str]:
    for noun, column in (
        ("item", "item_id"),
        ("judge", "decider_form"),
        ("prompt", "condition_form"),
    ):
        for run, own, other in (("old", "earlier", "later"), ("new", "later", "earlier")):
            name = column.removesuffix("_form")
            found = new.rows(
                f"select min({name}) as name from {own} anti join {other} using ({column}) "
                f"where not is_policy group by {column} order by all"
            )
            if found:
                listed = listing([row.name for row in found], 5)
                yield f"Only the {run} run has {count(len(found), noun)}: {listed}."
    (changed,) = new.rows("select count(distinct item_id) as n from paired where is_gold_changed")
    if changed.n:
        yield f"The gold of {count(changed.n, 'item')} differs, so those are not compared."
    if new.first("from later where is_policy and decider = 'the best judge'"):
        judges = [
            names.judge(run, _best_judge(run)[1]) + names.using(run, _best_judge(run)[0])
            for run in (old, new)
        ]
        yield f"The best judge was {judges[0]} and is now {judges[1]}. Those two are compared."
    policies = [
        names.policy(run, row) + (names.using(run, row.condition) if row.condition else "")
        for run in (old, new)
        if (row := run.first("from policy_leaderboard where is_recommended"))
    ]
    if len(set(policies)) == 2:
        yield f"The old run recommends {policies[0]}, and the new one {policies[1]}. Those two are compared."
