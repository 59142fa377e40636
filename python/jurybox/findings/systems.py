"""What the judges say about the systems, once people's labels have corrected them."""

from jurybox.findings import names
from jurybox.findings.finding import (
    Finding,
    count,
    decimal,
    decimal_with_interval,
    highest,
    listing,
    percent,
    points,
    points_with_interval,
    rate_with_interval,
    roughly,
    rows_left_out,
    whole_percent,
    without_constant_columns,
)
from jurybox.results.file import ResultsFile
from jurybox.results.marts import (
    SystemComparisons,
    SystemJudges,
    SystemMeasures,
    SystemRanks,
    SystemScores,
)
from jurybox.stats.sampling import labels_for_width

_MAX_ROWS, _MAX_SLICE_ROWS = 30, 100


class Ranked(SystemScores, SystemRanks):
    """A system's corrected figure, and its rank."""


def measures(results: ResultsFile) -> list[SystemMeasures]:
    """Return the measures worth reporting, the pass rate first. One wholly labelled system needs no correcting."""
    is_wanted = results.study.system or results.find(
        SystemScores, "where 0 < n_labelled and n_labelled < n_items"
    )
    return results.read(SystemMeasures, "order by measure desc") if is_wanted else []


def corrected_rows(results: ResultsFile, measure: str) -> list[Ranked]:
    return results.query(
        Ranked,
        "from system_scores left join system_ranks using (system, measure) "
        "where measure = ? and slice = 'all' order by score desc, system",
        measure,
    )


def noun(results: ResultsFile, measure: str) -> str:
    return (
        "mean score"
        if measure == "mean"
        else "win rate"
        if results.study.has_pairs
        else "pass rate"
    )


def _number(row: SystemScores, name: str) -> str:
    return (decimal if row.measure == "mean" else percent)(getattr(row, name))


def _with_interval(row: SystemScores, name: str) -> str:
    return (decimal_with_interval if row.measure == "mean" else rate_with_interval)(row, name)


def _about(row: SystemScores) -> str:
    write = decimal if row.measure == "mean" else whole_percent
    return f"about {write(row.score)}, and very likely between {write(row.score_low)} and {write(row.score_high)}"


def _answer(results: ResultsFile, rows: list[Ranked]) -> str:
    corrected, what = [row for row in rows if row.score is not None], noun(results, rows[0].measure)
    if not corrected:
        return (
            "That cannot be said yet. The judges' own figures may be far off, and the labels are too "
            "few or too one-sided to correct them. The command “jurybox sample” picks items to label."
        )
    top = corrected[0]
    if len(corrected) == 1:
        whose = f"The {what} of {top.system}" if results.study.system else f"The {what}"
        text = f"{whose} is {_about(top)}."
        if top.judged is not None:
            judged = (decimal if top.measure == "mean" else whole_percent)(top.judged)
            text += f" Uncorrected, the judges say {judged}."
    else:
        if rivals := [row.system for row in corrected[1:] if row.rank_low == 1]:
            text = (
                f"No system clearly has the highest {what}. The highest so far is that of {top.system}: "
                f"{_about(top)}. But {listing(rivals, 4, 'or')} could be higher."
            )
        else:
            lead = "is clearly the highest" if top.rank_high == 1 else "is probably the highest"
            text = f"The {what} of {top.system} {lead}: {_about(top)}."
        if wrong := [row.system for row in corrected if row.judged_rank == 1 and row.rank_low > 1]:
            text += f" Uncorrected, the judges would wrongly put {listing(wrong, 4)} first."
    if lacking := [row.system for row in rows if row.score is None]:
        text += f" This leaves out {listing(lacking, 4)}, for lack of labels."
    return text


def _corrected(results: ResultsFile, measure: str) -> Finding | None:
    found = measures(results)
    if not (own := next((each for each in found if each.measure == measure), None)):
        return None
    rows, what = corrected_rows(results, measure), noun(results, measure)
    n_labelled, n_items = (sum(getattr(row, n) for row in rows) for n in ("n_labelled", "n_items"))
    is_partly_labelled = n_labelled < n_items
    sentences = [
        f"People labelled {n_labelled:,} of {count(n_items, 'item')}. The corrected {what} uses the judges' "
        "answers on all of them, less the error that the judges make on the labelled ones."
        if is_partly_labelled
        else f"People labelled every item, so the {what} is theirs alone. Its range is for more items like these."
    ]
    if measure == "pass_rate" and (results.study.range or own.passing_labels.lower() != "pass"):
        mark = (
            f"a score of {results.study.pass_at} or more"
            if results.study.range
            else f"“{own.passing_labels}”"
        )
        sentences.append(f"A {what.split()[0]} is {mark}.")
        if own.passing_labels.lower() in map(str.lower, results.study.sides):
            sentences.append("A tie is half a win.")
    if corrected := [row for row in rows if row.score is not None and row.n_labelled < row.n_items]:
        sentences += _worth(corrected)
    sentences += rows_left_out(rows, _MAX_ROWS)
    table = [
        {
            "System": row.system,
            "Corrected": "too few labels" if row.score is None else _with_interval(row, "score"),
            "Plausible rank": " to ".join(
                dict.fromkeys(str(end) for end in (row.rank_low, row.rank_high) if end)
            ),
            "Judges alone": _number(row, "judged"),
            **({"Labels alone": _number(row, "gold_only")} if is_partly_labelled else {}),
            "Labels": f"{row.n_labelled:,}",
        }
        for row in rows[:_MAX_ROWS]
    ]
    question = (
        "What does it say about our systems?"
        if results.study.system
        else f"What is the {what} over all the items?"
    )
    table = without_constant_columns(table, "Plausible rank")
    return Finding(
        f"system_{measure}",
        f"The {what}, corrected by people's labels",
        "system_scores",
        sentences,
        table if results.study.system else without_constant_columns(table, "System"),
        {question: _answer(results, rows)} if own is found[0] else {},
        # Where most items have no label, the judges were run in order to score the systems.
        leads=bool(results.study.system) and 2 * n_labelled < n_items,
    )


def _worth(corrected: list[Ranked]) -> list[str]:
    n_labelled, worth = (
        sum(row.n_labelled for row in corrected),
        sum(row.effective_labels for row in corrected),
    )
    sentences = [
        f"With the judges' help, {count(n_labelled, 'label')} do the work of about {roughly(round(worth)):,}."
        if worth > 1.1 * n_labelled
        else "The judges add little to what the labels say alone."
    ]
    needed = [
        labels_for_width(1, 2 / 3, row.n_labelled, row.effective_labels, row.n_items) or 0
        for row in corrected
    ]
    if all(needed):
        sentences.append(
            f"About {roughly(sum(needed) - n_labelled):,} more labels would narrow each range by a third."
        )
    return sentences


def pass_rates(results: ResultsFile) -> Finding | None:
    return _corrected(results, "pass_rate")


def means(results: ResultsFile) -> Finding | None:
    return _corrected(results, "mean")


def differences(results: ResultsFile) -> Finding | None:
    if not (found := measures(results)):
        return None
    measure = found[0].measure
    # Side b becomes the higher one. Pairs that the judges get wrong come first.
    rows = results.query(
        SystemComparisons,
        """
        select
            if(sign > 0, system_b, system_a) as system_b,
            if(sign > 0, system_a, system_b) as system_a,
            sign * difference as difference,
            least(sign * difference_low, sign * difference_high) as difference_low,
            greatest(sign * difference_low, sign * difference_high) as difference_high,
            sign * judged_difference as judged_difference,
            if(conclusion = 'worse', 'better', conclusion) as conclusion
        from (select *, if(difference < 0, -1, 1) as sign from system_comparisons) as system_comparisons
        where measure = ? and difference is not null
        order by conclusion in ('better', 'worse') and sign * system_comparisons.judged_difference < 0 desc,
            greatest(score_a, score_b) desc, 3, 1, 2
        """,
        measure,
    )
    if not rows:
        return None
    settled = [row for row in rows if row.conclusion == "better"]
    n_reversed = sum((row.judged_difference or 0) < 0 for row in settled)
    sentences = [
        f"The order by {noun(results, measure)} is settled for {len(settled):,} of "
        f"{count(len(rows), 'pair')} of systems."
    ]
    if n_reversed:
        sentences[0] += f" Uncorrected, the judges put {n_reversed:,} of those the wrong way round."
    if len(rows) > 1:
        sentences.append(
            "Each range stands alone, while each conclusion allows for all the pairs, so it is stricter."
        )
    if not results.study.cluster:
        sentences.append(
            "No “cluster” is named, so the systems are not paired. Naming the prompt that "
            "they share would narrow the ranges."
        )
    sentences += rows_left_out(
        rows, which="any pairs that the judges reverse, and then those of the leading systems"
    )
    table = [
        {
            "System": row.system_b,
            "Against": row.system_a,
            "Corrected lead": (
                decimal_with_interval if measure == "mean" else points_with_interval
            )(row, "difference"),
            "Judges alone": (decimal if measure == "mean" else points)(row.judged_difference),
            "Conclusion": "higher"
            if row.conclusion == "better"
            else names.CONCLUSIONS[row.conclusion],
        }
        for row in rows[:12]
    ]
    return Finding(
        "system_differences",
        "Which systems differ",
        "system_comparisons",
        sentences,
        table,
        is_detail=len(rows) > 12,
    )


def raw_rankings(results: ResultsFile) -> Finding | None:
    if not (found := measures(results)):
        return None
    measure = found[0].measure
    rows = results.read(
        SystemJudges,
        "where measure = ? and (decider <> 'jury' or ?) order by kendall desc, decider",
        measure,
        results.info.n_judges > 1,
    )
    if not rows:
        return None

    def write(bias: float) -> str:
        return f"{bias:+.2f}" if measure == "mean" else f"{points(bias)} points"

    table = [
        {
            "Judge": "the judges' average"
            if row.decider == "jury"
            else names.judge(results, row.decider),
            "Agreement of ranks": decimal(row.kendall),
            "Settled pairs reversed": f"{row.n_reversed:,} of {row.n_settled:,}",
            "Kindest to": f"{row.most_favoured} ({write(row.most_bias)})"
            if row.most_favoured
            else "",
            "Harshest on": f"{row.least_favoured} ({write(row.least_bias)})"
            if row.least_favoured
            else "",
        }
        for row in rows
    ]
    sentences = [
        "Agreement of ranks is Kendall's tau against the corrected order: 1 is the same "
        "order, and -1 is its reverse. "
        "The figures in brackets say how far the judge lies from gold on that system."
    ]
    return Finding(
        "system_judges",
        "How well the uncorrected judges rank the systems",
        "system_judges",
        sentences,
        table,
        is_detail=True,
    )


def by_slice(results: ResultsFile) -> Finding | None:
    if not (found := measures(results)):
        return None
    rows = results.read(
        SystemScores,
        "where measure = ? and slice <> 'all' and score is not null and slice_value <> system",
        found[0].measure,
    )
    overall = {row.system: row.score for row in corrected_rows(results, found[0].measure)}
    shown = highest(rows, lambda row: abs(row.score - (overall[row.system] or 0)), _MAX_SLICE_ROWS)
    table = [
        {
            "Kind of item": names.slice_value(row.slice, row.slice_value),
            "System": row.system,
            "Corrected": _with_interval(row, "score"),
            "Judges alone": _number(row, "judged"),
            "Labels": f"{row.n_labelled:,}",
        }
        for row in shown
    ]
    sentences = [
        "A kind of item with too few labels is left out.",
        *rows_left_out(rows, _MAX_SLICE_ROWS, "those furthest from the figure over all items"),
    ]
    title = f"The {noun(results, found[0].measure)} by kind of item"
    table = without_constant_columns(table, "System")
    return (
        Finding("system_slices", title, "system_scores", sentences, table, is_detail=True)
        if rows
        else None
    )
