"""Sizes past which input is refused, so that a mistaken column cannot hang a build."""

MAX_CRITERIA = 50
MAX_CONDITIONS = 100
MAX_JUDGES = 5_000
MAX_COMPARISONS = 50_000
MAX_LABELS = 20_000
MAX_SLICE_VALUES = 5_000
MAX_SYSTEMS = 100
MAX_RESAMPLES = 1_000_000
MAX_LINE_CHARACTERS = 10_000_000
MAX_UNPACKED_BYTES = 1_000_000_000


# Past these the calibrated vote and the cascade step aside, and the rest is built.
MAX_LEARNED_LABELS = 30
MAX_LEARNED_WEIGHTS = 50_000
