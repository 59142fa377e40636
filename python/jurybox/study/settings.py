"""The study as the one-row `settings` table that models read."""

import math
from dataclasses import dataclass, fields

from jurybox import FORMAT_VERSION, __version__
from jurybox.study import limits, words
from jurybox.study.keys import Study


@dataclass(frozen=True)
class Entry:
    name: str
    value: str


@dataclass(frozen=True)
class Band:
    name: str
    band_from: float
    band_to: float


@dataclass(frozen=True)
class Settings:
    # As in the study.
    factors: list[str]
    slices: list[str]
    distinct_names: list[str]
    scale: list[str]
    ordered: bool | None
    label_separator: str | None
    ties: str
    quorum: int
    target_accuracy: float
    min_effect: float
    tolerance: float
    catch: list[str] | None
    miss_cost: float | None
    max_miss_rate: float
    review_cost: float | None
    rater_margin: float
    pass_at: str | None
    sides: list[str]
    tie_forms: list[str]
    labels_as_shown: bool
    confidence_level: float
    power: float
    n_resamples: int
    random_seed: int

    # The study's maps, as lists that SQL can unnest.
    condition_names: list[Entry]
    baselines: list[Entry]
    handicapped_levels: list[Entry]
    recode: list[Entry]
    prices: list[Entry]
    difficulty: list[Entry]
    families: list[Entry]
    signal_bands: list[Band]

    name: str
    kind: str
    study_json: str
    judgments_name: str
    corrections_names: list[str]
    slice_names: list[str]
    has_item_file: bool
    has_named_judges: bool
    has_rater_rows: bool
    is_one_criterion: bool
    skips_blanks: bool
    has_labels: bool
    has_order: bool
    has_system: bool
    has_contestants: bool
    has_repeats: bool
    range_low: float | None
    range_high: float | None
    pass_number: float | None
    has_time: bool
    has_confidence: bool
    has_cost: bool

    jurybox_version: str = __version__
    format_version: int = FORMAT_VERSION
    max_conditions: int = limits.MAX_CONDITIONS
    max_judges: int = limits.MAX_JUDGES
    max_comparisons: int = limits.MAX_COMPARISONS
    max_labels: int = limits.MAX_LABELS
    max_slice_values: int = limits.MAX_SLICE_VALUES
    max_systems: int = limits.MAX_SYSTEMS
    max_learned_labels: int = limits.MAX_LEARNED_LABELS
    max_learned_weights: int = limits.MAX_LEARNED_WEIGHTS


def settings_of(study: Study, slice_names: list[str], default_name: str) -> Settings:
    """Return the settings row for `study`."""
    factors = {factor.lower(): factor for factor in study.factors}
    top = max((end for ranges in study.signal_bands.values() for _, end in ranges), default=0)
    shared = {f.name: getattr(study, f.name) for f in fields(Settings) if hasattr(study, f.name)}
    reshaped = {
        "name": study.name or default_name,
        "pass_number": study.pass_number() if study.range and study.pass_at else None,
        "scale": ["fail", "pass"] if study.range and study.pass_at else study.scale,
        "ordered": False if study.range or study.has_pairs else study.ordered,
        "condition_names": [Entry(*pair) for pair in study.condition_names.items()],
        "baselines": [Entry(factors[f.lower()], level) for f, level in study.baselines.items()],
        "prices": [Entry(*pair) for pair in study.prices.items()],
        "recode": [Entry(*pair) for pair in study.recode.items()],
        "difficulty": [
            Entry(band, label) for band, labels in study.difficulty.items() for label in labels
        ],
        "families": [
            Entry(judge, system) for judge, systems in study.families.items() for system in systems
        ],
        # The highest range includes its end, so that a cosine of 1 falls in [0.8, 1].
        "signal_bands": [
            Band(band, start, math.nextafter(end, math.inf) if end == top else end)
            for band, ranges in study.signal_bands.items()
            for start, end in ranges
        ],
    }
    return Settings(
        **(shared | reshaped),
        study_json=study.model_dump_json(exclude={"name"}, exclude_defaults=True),
        judgments_name=", ".join(study.judgments),
        corrections_names=study.gold_corrections,
        has_system=study.system is not None,
        has_contestants=bool(study.contestants),
        has_repeats=study.repeat is not None,
        slice_names=slice_names,
        has_item_file=bool(study.items),
        handicapped_levels=[Entry(*each) for each in study.filing.HANDICAPPED_LEVELS.items()]
        if study.filing
        else [],
        has_named_judges=not study.filing,
        has_rater_rows=bool(study.raters),
        is_one_criterion=bool(study.criterion),
        skips_blanks=study.skip_blanks and bool(study.judge_columns),
        has_labels=study.correct is None,
        has_order=study.has_pairs,
        tie_forms=sorted(words.PAIR_TIES),
        range_low=study.range[0] if study.range else None,
        range_high=study.range[1] if study.range else None,
        has_time=study.time is not None,
        has_confidence=study.confidence is not None,
        has_cost=study.cost is not None or bool(study.prices),
        kind="filing" if study.filing else "judges",
    )
