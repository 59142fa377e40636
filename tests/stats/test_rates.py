import numpy as np
import pytest
from scipy import stats

from jurybox.stats import ClusterSums, rate_interval


@pytest.mark.parametrize(
    ("right", "n", "low", "high"),
    [(12, 12, 0.7575, 1), (0, 8, 0, 0.3244), (9, 10, 0.596, 0.982), (90, 100, 0.826, 0.945)],
)
def test_known_intervals(right, n, low, high):
    interval = rate_interval(ClusterSums.independent(right, n))
    assert (interval.low, interval.high) == pytest.approx((low, high), abs=5e-4)


@pytest.mark.parametrize("level", [0.8, 0.95, 0.99])
def test_without_clusters_it_is_scipys_wilson_interval(level):
    for right in range(31):
        expected = stats.binomtest(right, 30).proportion_ci(level, method="wilson")
        interval = rate_interval(ClusterSums.of(1, np.arange(30) < right), level=level)
        assert (interval.low, interval.high) == pytest.approx(expected, abs=1e-12)


def test_clusters_that_agree_within_count_as_one_item_each():
    sums = ClusterSums.of(sizes=[10, 10], n_correct=[10, 0], counts=[30, 10])
    assert sums.effective_size == pytest.approx(40)


def test_no_items_is_refused():
    with pytest.raises(ValueError, match="at least one item"):
        rate_interval(ClusterSums.independent(0, 0))
