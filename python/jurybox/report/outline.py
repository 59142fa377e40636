"""What the report says, in what order, and by which methods."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from jurybox.report import comparison_charts, confidence_charts, jury_charts
from jurybox.report.drawing import Chart
from jurybox.results.file import ResultsFile


@dataclass(frozen=True)
class Section:
    """`findings` holds the keys of findings to show; `method` says how their figures were reached."""

    title: str
    findings: Sequence[str]
    charts: Sequence[Callable[[ResultsFile], Chart | None]] = ()
    method: str = ""


_RATES = "Rates have Wilson intervals on the effective sample size, which allows for clusters."
_PAIRED = "Differences have paired Wilson intervals and tests that allow for clusters, adjusted by Holm's method."
_AUTOMATION = Section(
    "What can be automated, and what that loses",
    ["automation", "confidence"],
    [confidence_charts.buckets, confidence_charts.risk_coverage],
    "A third of the clusters chooses the rule. The rest check it with a one-sided Clopper–Pearson "
    "bound. AUROC, AURC and calibration error describe this sample and have no interval.",
)
_POWER = Section(
    "How many more labels",
    ["power"],
    [comparison_charts.power],
    "Connor's formula for McNemar's test, times the design effect, checked by simulation.",
)
_HEALTH = Section("Data health", ["health"])

_JUDGES = (
    Section("Check this first", ["doubts"]),
    Section(
        "The decision",
        ["recommendation", "leaders", "judges"],
        [jury_charts.leaderboard, jury_charts.judges],
        f"{_RATES} {_PAIRED} Policies are chosen on some clusters, scored on the others and tested "
        "without adjustment.",
    ),
    Section(
        "Why a jury does or does not help",
        ["diagnosis", "jury"],
        [jury_charts.gain_by_gold, jury_charts.gain_by_condition, jury_charts.error_correlations],
        f"Alpha and the gain have cluster bootstrap intervals. {_RATES} Accuracy under independent "
        "errors comes from reshuffling each judge's answers among items with the same gold.",
    ),
    Section(
        "Which prompt",
        ["conditions"],
        [comparison_charts.forest, comparison_charts.interaction],
        _PAIRED,
    ),
    _AUTOMATION,
    _POWER,
    Section("Weak slices", ["slices"], method=f"{_RATES} Gains have cluster bootstrap intervals."),
    Section(
        "Suspect gold",
        ["suspects", "signal"],
        [jury_charts.signal],
        "Items are ranked by how much likelier their votes are under another label than under gold.",
    ),
    _HEALTH,
)

_FILING = (
    Section(
        "How often the folder is right",
        ["filing"],
        [comparison_charts.setups],
        "Each document sees only strictly earlier ones. Rates have Wilson intervals.",
    ),
    Section(
        "What makes a difference",
        ["factors"],
        [comparison_charts.main_effects, comparison_charts.interaction],
        "Differences have bootstrap intervals and sign-flip tests, adjusted by Holm's method.",
    ),
    Section(
        _AUTOMATION.title,
        _AUTOMATION.findings,
        _AUTOMATION.charts,
        _AUTOMATION.method.replace(
            "A third of the clusters", "The earliest third of the documents"
        ),
    ),
    Section("Hard cases", ["slices"]),
    _HEALTH,
)


def outline(results: ResultsFile) -> Sequence[Section]:
    return _FILING if results.info.kind == "filing" else _JUDGES


def caveats(results: ResultsFile) -> list[str]:
    """Return what the study does not establish."""
    info = results.info
    simulated = ["Anything about the real world: this data is simulated."] * info.is_simulated
    if info.kind == "filing":
        return [
            *simulated,
            "That staff filed correctly. Their choice is taken as right, even where two folders would do.",
            "That next year's documents will be like these. New folders and habits lower the accuracy.",
            "That it is safe to move documents unseen. A misfiled one may never be looked for again.",
        ]
    if info.n_clusters == info.n_scored_items:
        clusters = (
            "That the items are independent. If some belong together, the intervals are too narrow."
        )
    else:
        clusters = "That the clusters are independent of each other, which every interval assumes."
    return [
        *simulated,
        "That the gold is right. Accuracy here means agreeing with it.",
        "That these results hold for other items, prompts or versions of the judges.",
        clusters,
        "That two things are equal because no difference was found. Only “equivalent” says that.",
    ]
