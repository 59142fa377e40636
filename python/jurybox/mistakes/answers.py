"""Everyone's answers to the labelled items, as temporary tables in the results' connection.

A side is whoever answers: the recommendation, a judge or a jury under one prompt, or one of those in an old run.
"""

from jurybox.findings.subject import has_only_scores, recommended, recommended_judges
from jurybox.results.file import ResultsFile

MAX_SIDES, MAX_REASONING = 60, 4_000
# A score counts as wrong from this share of the range.
FAR_OFF = 0.2


def load_answers(results: ResultsFile, old: ResultsFile | None, hold_out: float) -> int:
    """Make `graded`, `sides` and `answers`, and return how many sides were left off.

    An old run is scored against today's gold. An item is held out by its cluster's digest, so that it is
    held out of every run's page.
    """
    connection, is_scores = results.connection, has_only_scores(results)
    low, high = results.study.range or (0, 1)
    margin = round(FAR_OFF * (high - low), 9)
    gold = (
        "printf('%g', gold_score)"
        if is_scores
        else "gold"
        if results.info.has_labels
        else "'right'"
    )
    connection.execute(
        f"""
        create or replace temporary table graded as
        select
            item_id, cluster_id, gold_score, {gold} as gold_text, {"'any'" if is_scores else gold} as gold_kind,
            coalesce({results.label_weight}, 1) as weight,
            coalesce(gold in (select label from labels where is_to_catch), false) as is_to_catch,
            md5_number_lower(cluster_id) / 2 ** 64 < ? as is_held_out
        from items where {gold} is not null
        """,
        [hold_out],
    )
    runs = f"select false as is_old, * from ({_answers(results)})"
    if old:
        connection.register("old_answers", old.connection.sql(_answers(old)).to_arrow_table())
        runs += " union all select true, * from old_answers"
    connection.execute(
        f"create or replace temporary table given as from ({runs}) semi join graded using (item_id)"
    )
    connection.execute(
        f"""
        create or replace temporary table sides as
        select
            *,
            row_number() over (order by is_old, decider <> '', condition, decider = 'jury', decider) - 1 as side
        from (
            select is_old, condition, decider, count(*) over () as n_sides from given
            group by is_old, condition, decider
            order by
                decider <> '', condition is distinct from ?, decider <> 'jury' and not list_contains(?, decider),
                count(*) desc, condition, decider, is_old
            limit {MAX_SIDES}
        )
        """,
        [recommended(results).condition, recommended_judges(results)],
    )
    if is_scores:
        kind = (
            f"case when score is null then null when round(abs(score - gold_score), 9) < {margin} then 'close' "
            "when score < gold_score then 'too low' else 'too high' end"
        )
        is_right = "kind = 'close'"
    else:
        kind, is_right = "label", "if(is_old, lower(label) = lower(gold_text), is_correct)"
    connection.execute(
        f"""
        create or replace temporary table answers as
        select
            side, item_id, label, score, reasoning, failed_text, {kind} as kind,
            coalesce({is_right}, false) as is_right,
            coalesce(abs(score - gold_score) * {is_scores:d}, 0) as error
        from given join sides using (is_old, condition, decider) join graded using (item_id);
        drop table given
        """
    )
    (n_sides,) = results.column("select coalesce(max(n_sides), 0) from sides")
    return max(int(n_sides) - MAX_SIDES, 0)


def _answers(results: ResultsFile) -> str:
    """Return a query for one run's answers. The recommendation has a blank condition and decider."""
    label = "label" if results.info.has_labels else "if(is_correct, 'right', 'wrong')"
    parts = [
        f"""
        select
            condition, judge as decider, item_id, {label} as label, score, is_correct,
            left(reasoning, {MAX_REASONING}) as reasoning, left(failed_text, 200) as failed_text
        from judgment_details where {results.words.has_judges}
        """
    ]
    is_jury = results.info.n_judges > 1 or not results.words.has_judges
    if has_only_scores(results):
        calls = "select condition, judge, item_id, score, 1 as call_position from judgment_details"
        if results.study.repeat:
            calls += (
                " union all select condition, judge, item_id, number, call_position "
                f"from {results.staged('stg_later_calls')}"
            )
        parts += [
            f"""
            select condition, 'jury' as decider, item_id, avg(score) as score from judgment_details
            where {is_jury} group by all
            """,
            f"""
            select '' as condition, '' as decider, item_id,
                any_value(intercept) + any_value(slope) * avg(score) as score
            from ({calls})
            join score_policy_members using (condition, judge)
            join (select policy, intercept, slope from score_leaderboard where is_recommended) using (policy)
            where call_position <= coalesce(n_repeats, 1)
            group by all
            """,
        ]
    elif results.info.has_labels:
        parts += [
            "select condition, 'jury' as decider, item_id, verdict as label, is_correct "
            f"from jury_verdicts where {is_jury}",
            "select '' as condition, '' as decider, item_id, verdict as label, is_correct "
            "from recommended_verdicts",
        ]
    else:
        parts.append(
            f"select * replace ('' as condition, '' as decider) from ({parts[0]}) "
            "semi join (select condition, members as decider from recommendation) using (condition, decider)"
        )
    return " union all by name ".join(parts)
