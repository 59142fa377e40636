"""What the report says, in what order, and by which methods."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from jurybox.report import (
    battle_charts,
    catching_charts,
    comparison_charts,
    confidence_charts,
    cost_charts,
    jury_charts,
    repeat_charts,
    shape_charts,
    system_charts,
    trend_charts,
)
from jurybox.report.drawing import Chart
from jurybox.results.file import ResultsFile


@dataclass(frozen=True)
class Section:
    """`parts` maps the key of each finding to the charts that follow it."""

    title: str
    parts: Mapping[str, Sequence[Callable[[ResultsFile], Chart | None]]]
    method: str = ""


@dataclass(frozen=True)
class Layout:
    """The report of one kind of study. `caveats` gives what it does not establish."""

    sections: Sequence[Section]
    caveats: Callable[[ResultsFile], list[str]]


_RATES = "Rates have Wilson intervals on the effective sample size."
PAIRED = "Differences have paired intervals and tests that allow for clusters, adjusted by Holm's method."
AUTOMATION = Section(
    "What can be accepted unseen?",
    {"automation": [confidence_charts.certificate]},
    "Held-out verdicts are taken from the surest down, for as long as a one-sided Clopper–Pearson bound "
    "reaches the target.",
)
CONFIDENCE = Section(
    "Does confidence mean accuracy?",
    {"confidence": [confidence_charts.buckets], "thresholds": []},
    "AUROC is over items that have a verdict, with a cluster bootstrap interval. Miscalibration is the "
    "expected calibration error over tenths.",
)
TREND = Section("Is it still working?", {"trend": [trend_charts.over_time]})
HEALTH = Section("Is the data sound?", {"health": []})

_SECTIONS = (
    Section(
        "How do the systems rank?",
        {"ratings": [battle_charts.ratings], "equal_length": []},
        "These are Bradley–Terry ratings, with a jackknife over clusters. The correction is prediction-powered "
        "inference (Angelopoulos et al. 2023). Ranks come from all the differences, adjusted by Holm's method.",
    ),
    Section(
        "Which judge or jury?",
        {
            "score_recommendation": [],
            "recommendation": [jury_charts.leaderboard],
            "catches": [catching_charts.catches],
            "frontier": [cost_charts.frontier],
            "cascade": [],
            "meanings": [],
            "leaders": [],
            "judges": [jury_charts.judges],
            "scorecard": [],
        },
        f"{_RATES} A held-out figure is chosen on five sixths of the clusters and scored on the rest, in turn.",
    ),
    Section(
        "What does it say about the systems?",
        {
            "system_pass_rate": [system_charts.pass_rates],
            "system_mean": [system_charts.means],
            "system_differences": [],
            "system_judges": [],
            "system_slices": [],
        },
        "This is prediction-powered inference (Angelopoulos et al. 2023), allowing for clusters and for unequal "
        "chances of being labelled. The judges' answers are combined by a regression that is "
        "fitted on other clusters.",
    ),
    Section(
        "Does a judge favour its own system?",
        {"self_preference": [battle_charts.self_preference]},
        "The judge is set against people on the items that both graded, with a jackknife over clusters and "
        "Holm's adjustment.",
    ),
    Section(
        "How well do the scores follow gold?",
        {"scores": [shape_charts.scores], "score_slices": []},
        "Intervals come from each cluster's influence, on Fisher's scale for correlations.",
    ),
    Section(
        "Is it as good as a person?",
        {"parity": [shape_charts.parity], "raters": [], "consensus": [], "ties": []},
        "This is the alternative annotator test (Calderon, Reichart and Dror 2025), allowing for clusters.",
    ),
    Section(
        "Does the order of a pair matter?",
        {"order": [shape_charts.first_slot], "second_order": [], "length": []},
        f"{_RATES} A pair's two answers count as one cluster.",
    ),
    Section(
        "Does it give the same answer twice?",
        {"stability": [repeat_charts.more_calls], "unstable_items": []},
        "Each figure is averaged over every way to pick that many of an item's calls. An item counts once, "
        "however often it was asked.",
    ),
    Section(
        "Which prompt?",
        {
            "score_conditions": [],
            "catching_prompts": [],
            "conditions": [comparison_charts.prompts],
            "each_judge": [comparison_charts.each_judge],
            "effects": [comparison_charts.interaction],
            "slice_effects": [],
            "paired_table": [],
            "pairing": [],
        },
        PAIRED,
    ),
    AUTOMATION,
    TREND,
    CONFIDENCE,
    Section(
        "Where is it weak?",
        {"slices": [jury_charts.weak_spots], "difficulty": [], "direction": []},
        _RATES,
    ),
    Section(
        "What does pooling the judges do?",
        {"jury": [jury_charts.gain_by_gold], "diagnosis": [jury_charts.error_correlations]},
        "Alpha and the gain have cluster bootstrap intervals. Accuracy with unrelated mistakes comes from "
        "reshuffling each judge's answers among items with the same gold.",
    ),
    Section(
        "How many labels does a comparison take?",
        {"power": [comparison_charts.power]},
        "Connor's formula for McNemar's test at Holm's first step, times the design effect.",
    ),
    Section(
        "Is the gold right?",
        {"corrections": [], "suspects": [], "signal": [jury_charts.signal], "signal_bands": []},
        "Items are ranked by how much likelier their votes are under another label than under gold.",
    ),
    HEALTH,
)


def _caveats(results: ResultsFile) -> list[str]:
    info = results.info
    if info.n_clusters == info.n_scored_items:
        clusters = (
            "That the items are independent. If some belong together, the ranges are too narrow."
        )
    else:
        clusters = "That the groups of related items are independent of each other, which every range assumes."
    return [
        "That the gold is right. Where it is wrong, a right answer is counted as wrong.",
        "That these results hold for other items, prompts or versions of the judges.",
        clusters,
        "That two things are equal because no difference was found. Only “about the same” says that.",
    ]


JUDGES = Layout(_SECTIONS, _caveats)
