"""Statistics as pure functions of counts. The names in `__all__` are public."""

from jurybox.stats.corrected import CorrectedScore, corrected_difference, corrected_score
from jurybox.stats.difference import Difference, paired_difference
from jurybox.stats.intervals import (
    paired_bootstrap_interval,
    paired_normal_interval,
    two_proportion_interval,
)
from jurybox.stats.power import (
    paired_power,
    paired_sample_size,
    unpaired_power,
    unpaired_sample_size,
)
from jurybox.stats.rates import ClusterSums, Estimate, rate_interval
from jurybox.stats.ratings import CorrectedRatings, Ratings, bradley_terry, corrected_ratings
from jurybox.stats.significance import holm, mcnemar_exact, sign_flip_test, two_proportion_test

__all__ = [
    "ClusterSums",
    "CorrectedRatings",
    "CorrectedScore",
    "Difference",
    "Estimate",
    "Ratings",
    "bradley_terry",
    "corrected_difference",
    "corrected_ratings",
    "corrected_score",
    "holm",
    "mcnemar_exact",
    "paired_bootstrap_interval",
    "paired_difference",
    "paired_normal_interval",
    "paired_power",
    "paired_sample_size",
    "rate_interval",
    "sign_flip_test",
    "two_proportion_interval",
    "two_proportion_test",
    "unpaired_power",
    "unpaired_sample_size",
]
