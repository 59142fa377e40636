import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from jurybox.stats import paired_difference
from jurybox.stats.catching import catch_rates, saving


def of_table(*table, miss_cost=10):
    return catch_rates(*np.eye(4), table, miss_cost=miss_cost)


def test_the_rates_are_scikit_learns():
    table = [10, 6, 8, 126]
    gold, flags = np.repeat([1, 1, 0, 0], table), np.repeat([1, 0, 1, 0], table)
    found = of_table(*table)
    assert found.catch_rate.value == pytest.approx(metrics.recall_score(gold, flags))
    assert found.precision.value == pytest.approx(metrics.precision_score(gold, flags))
    assert found.f1.value == pytest.approx(metrics.f1_score(gold, flags))
    balanced = metrics.balanced_accuracy_score(gold, flags)
    assert found.balanced_accuracy.value == pytest.approx(balanced)
    assert found.cost_per_100.value == pytest.approx(100 * (10 * 6 + 8) / 150)


@pytest.mark.parametrize(("caught", "missed", "method"), [(10, 6, "wilson"), (2, 1, "exact")])
def test_the_interval_is_exact_where_failures_are_few(caught, missed, method):
    found = of_table(caught, missed, 8, 126).catch_rate
    expected = stats.binomtest(caught, caught + missed).proportion_ci(method=method)
    assert (found.low, found.high) == pytest.approx(tuple(expected))


def test_failures_that_come_together_count_for_less():
    together = catch_rates([5, 0, 0], [0, 5, 0], 0, [0, 0, 5], [8, 4, 50], miss_cost=4)
    apart = of_table(40, 20, 0, 250, miss_cost=4)
    for name in ("catch_rate", "f1", "balanced_accuracy", "cost_per_100"):
        wide, narrow = getattr(together, name), getattr(apart, name)
        assert wide.value == pytest.approx(narrow.value)
        assert wide.high - wide.low > 1.5 * (narrow.high - narrow.low)


def test_a_rate_without_items_is_undefined():
    dead, no_failures = of_table(0, 5, 0, 95), of_table(0, 0, 5, 95)
    assert (dead.precision, dead.f1.value, dead.balanced_accuracy.value) == (None, 0, 0.5)
    assert (no_failures.catch_rate, no_failures.balanced_accuracy) == (None, None)


def test_equal_prompts_seldom_differ_and_the_forecast_has_its_power():
    rng = np.random.default_rng(0)

    def runs(n_to_catch, chances):
        def part(n, each):
            counts = rng.multinomial(n, each)
            return paired_difference(1, [1, 1, 0, 0], [1, 0, 1, 0], counts), n

        return [
            saving(
                *part(n_to_catch, chances),
                *part(10 * n_to_catch, [0.9, 0.03, 0.03, 0.04]),
                miss_cost=10,
                min_effect=0.03,
            )
            for _ in range(200)
        ]

    assert np.mean([run.p_value < 0.05 for run in runs(12, [0.5, 0.15, 0.15, 0.2])]) <= 0.05
    better = [0.5, 0.05, 0.25, 0.2]
    n_needed = 20 + int(np.median([run.n_more_to_catch for run in runs(20, better)]))
    assert 0.7 < np.mean([run.p_value < 0.05 for run in runs(n_needed, better)]) < 0.95
