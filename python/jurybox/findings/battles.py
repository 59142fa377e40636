"""How the systems rank, from battles between them."""

from jurybox.findings.finding import (
    Finding,
    count,
    ends,
    listing,
    roughly,
    rows_left_out,
    without_constant_columns,
)
from jurybox.results.file import ResultsFile
from jurybox.results.marts import RatingComparisons, SystemRatings
from jurybox.stats.sampling import labels_for_width

WHICH_SYSTEM = "Which system is best?"
_MAX_ROWS = 30
# With fewer clusters than this, more labels on the same ones do little.
_ENOUGH_CLUSTERS = 30


def rated(results: ResultsFile) -> tuple[list[SystemRatings], str]:
    """Return the systems that have a rating, best first, and its column: `rating`, or else `judged`."""
    if rows := results.read(SystemRatings, "where rating is not null order by rank, system"):
        return rows, "rating"
    clauses = "where judged is not null order by judged_rank, system"
    return results.read(SystemRatings, clauses), "judged"


def whose(results: ResultsFile) -> str:
    """Name what `judged` stands for."""
    judges = results.column("select distinct judge from judgment_details order by judge")
    if len(judges) > 1:
        return f"the average of {listing(judges, 5)}"
    return judges[0] if results.study.judge or results.study.judge_columns else "the judge"


def _whole(rating: float | None) -> str:
    return "n/a" if rating is None else f"{rating:z.0f}"


def _with_interval(row: SystemRatings, name: str) -> str:
    value, low, high = ends(row, name)
    return "n/a" if value is None else f"{_whole(value)} ({_whole(low)} to {_whole(high)})"


def _ranks(low: int | None, high: int | None) -> str:
    return " to ".join(dict.fromkeys(str(end) for end in (low, high) if end))


def _has_few_clusters(results: ResultsFile) -> bool:
    return bool(results.study.cluster) and results.info.n_clusters < _ENOUGH_CLUSTERS


def _by_people(results: ResultsFile, rows: list[SystemRatings], n_systems: int) -> str:
    top, figure = rows[0], _with_interval(rows[0], "rating")
    field = f"the {len(rows):,} that could be rated" if len(rows) < n_systems else f"{len(rows):,}"
    if rivals := [row.system for row in rows[1:] if row.rank_low == 1]:
        text = (
            f"No system is clearly the best of {field}. By people's votes {top.system} leads so far, with "
            f"a rating of {figure}. But {listing(rivals, 3, 'or')} could be better."
        )
        if _has_few_clusters(results):
            text += (
                f" The ranges are wide because the votes cover only {results.info.n_clusters} values of "
                f"“{listing(results.study.cluster)}”."
            )
    else:
        how = "clearly" if top.rank_high == 1 else "probably"
        text = f"By people's votes, {top.system} is {how} the best of {field}, with a rating of {figure}."
    if wrong := [row.system for row in rows if row.judged_rank == 1 and row.rank_low > 1]:
        text += f" Uncorrected, the judges would wrongly put {listing(wrong, 4)} first."
    evened = [row for row in rows if row.length_controlled is not None]
    if evened and (best := max(evened, key=lambda row: row.length_controlled)) is not top:
        text += f" If both sides were equally long, {best.system} would lead."
    return text


def _by_judges(results: ResultsFile, rows: list[SystemRatings]) -> str:
    rivals = [row.system for row in rows[1:] if row.judged_rank_low == 1]
    close = f", though not clearly ahead of {listing(rivals, 3, 'or')}" if rivals else ""
    cause = (
        "the labels are too few or too one-sided to check it"
        if any(row.n_labelled for row in rows)
        else "no person has checked it"
    )
    return (
        f"That is not known yet. In the opinion of {whose(results)}, {rows[0].system} is first of "
        f"{len(rows):,}{close}. But {cause}, and people often rank systems otherwise. The command "
        "“jurybox sample” picks battles to label."
    )


def _left_out(unrated: list[SystemRatings]) -> str:
    strangers = [row.system for row in unrated if row.judged is None]
    unlabelled = [row.system for row in unrated if row.judged is not None]
    text = f" This leaves out {listing(strangers, 4)}, which never met those." if strangers else ""
    if unlabelled:
        text += f" More labels are needed for {listing(unlabelled, 4)}."
    if first := [row.system for row in unrated if row.judged_rank == 1]:
        text += f" The judges put {listing(first, 4)} first."
    return text


def _correction(
    results: ResultsFile, rows: list[SystemRatings], n_battles: int, n_labelled: int
) -> list[str]:
    if n_labelled == n_battles:
        return [
            f"People voted on all {count(n_battles, 'battle')}, so the ratings are theirs alone. The ranges "
            "are for more battles like these."
        ]
    gain = sum(row.effective_labels for row in rows) / sum(row.n_labelled for row in rows)
    worth = n_labelled * gain
    sentences = [
        f"People voted on {n_labelled:,} of {count(n_battles, 'battle')}. The corrected rating uses the "
        "judges' answers on all of them, less the error that the judges make on the labelled ones.",
        f"With the judges' help, {count(n_labelled, 'label')} do the work of about {roughly(round(worth)):,}."
        if gain > 1.25
        else "The corrected ranges are hardly narrower than those from the labels alone, so it is the labels "
        "that make this ranking believable.",
    ]
    needed = labels_for_width(1, 2 / 3, n_labelled, worth, n_battles)
    if needed and not _has_few_clusters(results):
        sentences.append(
            f"About {roughly(needed - n_labelled):,} more labels would narrow each range by a third."
        )
    return sentences


def _settled(results: ResultsFile) -> str:
    pairs = results.read(RatingComparisons)
    settled = [row for row in pairs if row.conclusion != "undecided"]
    text = f"The order is settled for {len(settled):,} of {count(len(pairs), 'pair')} of systems."
    if n_reversed := sum((row.judged_difference or 0) * row.difference < 0 for row in settled):
        text += f" Uncorrected, the judges put {n_reversed:,} of those the wrong way round."
    return text


def _cautions(results: ResultsFile, rows: list[SystemRatings]) -> list[str]:
    sentences = []
    if unbounded := [row.system for row in rows if row.is_unbounded]:
        sentences.append(
            f"Against some of the rest, {listing(unbounded, 4)} won or lost every battle, so the true gap "
            "may be far larger than shown."
        )
    if not results.study.cluster:
        sentences.append(
            "No “cluster” is named. If battles share a prompt, name it, or the ranges are too narrow."
        )
    elif _has_few_clusters(results) and rows[0].rating is not None:
        sentences.append(
            "With so few related groups, new ones would narrow the ranges more than further votes on these."
        )
    return sentences


def ratings(results: ResultsFile) -> Finding | None:
    if not (every := results.read(SystemRatings)):
        return None
    rows, column = rated(results)
    title, mart = "The systems' ratings", "system_ratings"
    if not rows:
        note = max(every, key=lambda row: row.n_battles).note
        answer = f"That cannot be said. {note}"
        return Finding("ratings", title, mart, [note], answers={WHICH_SYSTEM: answer}, leads=True)
    # A battle has two systems.
    n_battles, n_labelled = (
        sum(getattr(row, name) for row in every) // 2 for name in ("n_battles", "n_labelled")
    )
    if column == "rating":
        answer = _by_people(results, rows, len(every))
        if n_short := sum(row.rating is None and row.judged is not None for row in every):
            answer = (
                f"That is not known yet, for lack of labels on {count(n_short, 'system')}. {answer}"
            )
        sentences = [
            *_correction(results, rows, n_battles, n_labelled),
            _settled(results),
            f"“Judges alone” is {whose(results)}.",
        ]
        table = [_corrected_row(row, n_labelled < n_battles) for row in rows[:_MAX_ROWS]]
    else:
        answer = _by_judges(results, rows)
        sentences = [
            f"These ratings are only the opinion of {whose(results)}. Their ranges allow for chance, and "
            "not for a judge's bias, so people's ratings may lie far outside them.",
            "A corrected rating takes 10 labelled battles for each system, from 5 related groups or more.",
        ]
        table = [_judged_row(row) for row in rows[:_MAX_ROWS]]
    answer += _left_out([row for row in every if getattr(row, column) is None])
    sentences += [
        "The mean rating is 1000, a lead of 100 wins about 64% of battles, and a tie is half a win.",
        *_cautions(results, rows),
        *rows_left_out(rows, _MAX_ROWS),
    ]
    table = without_constant_columns(table, "Battles", "Labels")
    return Finding("ratings", title, mart, sentences, table, {WHICH_SYSTEM: answer}, leads=True)


def _corrected_row(row: SystemRatings, is_partly_labelled: bool) -> dict[str, str]:
    return {
        "System": row.system,
        "Corrected" if is_partly_labelled else "By people": _with_interval(row, "rating"),
        "Plausible rank": _ranks(row.rank_low, row.rank_high),
        "Judges alone": _whole(row.judged),
        **({"Labels alone": _whole(row.gold_only)} if is_partly_labelled else {}),
        "Labels": f"{row.n_labelled:,}",
    }


def _judged_row(row: SystemRatings) -> dict[str, str]:
    return {
        "System": row.system,
        "Judges alone": _with_interval(row, "judged"),
        "Rank in their opinion": _ranks(row.judged_rank_low, row.judged_rank_high),
        "Battles": f"{row.n_battles:,}",
    }


def at_equal_length(results: ResultsFile) -> Finding | None:
    every, column = rated(results)
    if not (rows := [row for row in every if row.length_controlled is not None]):
        return None
    rows.sort(key=lambda row: -row.length_controlled)
    moved = max(rows, key=lambda row: abs(row.length_controlled - getattr(row, column)))
    by = "people's votes" if column == "rating" else "the judges' answers alone"
    sentences = [
        f"By {by}, {rows[0].system} would have the highest rating if both sides were equally long. "
        f"That of {moved.system} moves most, from {_whole(getattr(moved, column))} to "
        f"{_whole(moved.length_controlled)}.",
        "A longer answer may really be better, so this is a second view and not a correction.",
        *rows_left_out(rows, _MAX_ROWS),
    ]
    table = [
        {
            "System": row.system,
            "At equal length": _with_interval(row, "length_controlled"),
            "As they are": _whole(getattr(row, column)),
        }
        for row in rows[:_MAX_ROWS]
    ]
    return Finding(
        "equal_length", "The ratings at equal length", "system_ratings", sentences, table
    )
