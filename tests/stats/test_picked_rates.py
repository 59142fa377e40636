import numpy as np
import pytest
from scipy import stats

from jurybox.stats.catching import catch_rates


def test_the_items_count_half_for_the_best_of_several_close_choices():
    found = catch_rates(*np.eye(4), [60, 20, 40, 880], miss_cost=10, is_picked=True)
    low, high = stats.binomtest(30, 40).proportion_ci(method="wilson")
    assert vars(found.catch_rate) == pytest.approx({"value": 0.75, "low": low, "high": high})
    assert found.cost_per_100.value == pytest.approx(24)
