import itertools
import json

import numpy as np
import pytest
from benchmarks.differences import equivalence, skewed
from benchmarks.interval_coverage import Design, measure
from scipy import stats as reference
from statsmodels.stats import multitest, proportion

from helpers import run
from jurybox import stats


@pytest.mark.parametrize(("a", "b"), [(3, 3), (0, 8), (12, 30), (400, 90), (1, 0)])
def test_mcnemar_and_unclustered_sign_flips_equal_binomtest(a, b):
    expected = reference.binomtest(a, a + b).pvalue
    assert stats.mcnemar_exact(a, b) == pytest.approx(expected, rel=1e-9)
    assert stats.sign_flip_test([-1, 0, 1], [a, 5, b]) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_sign_flips_equal_full_enumeration(seed):
    totals = np.random.default_rng(seed).integers(-seed % 4 - 4, 9, 10)
    sums = np.array(list(itertools.product([-1, 1], repeat=10))) @ totals
    assert stats.sign_flip_test(totals) == pytest.approx(np.mean(abs(sums) >= abs(totals.sum())))


def test_sign_flips_keep_their_precision_far_in_the_tail():
    ones, twos = np.arange(601), np.arange(301)
    mass = np.outer(reference.binom.pmf(ones, 600, 0.5), reference.binom.pmf(twos, 300, 0.5))
    expected = 2 * mass[ones[:, None] + 2 * twos >= 500 + 2 * 250].sum()
    assert expected < 1e-80
    found = stats.sign_flip_test([1, -1, 2, -2], [500, 100, 250, 50])
    assert found == pytest.approx(expected, rel=1e-6, abs=0)


def test_unpaired_results_and_holm_equal_statsmodels():
    p = proportion.proportions_ztest([41, 70], [80, 110])[1]
    assert stats.two_proportion_test(41, 80, 70, 110) == pytest.approx(p)
    interval = stats.two_proportion_interval(41, 80, 70, 110)
    expected = proportion.confint_proportions_2indep(70, 110, 41, 80, method="newcomb")
    assert (interval.low, interval.high) == pytest.approx(expected)
    p_values = list(np.random.default_rng(0).random(20) ** 4)
    assert stats.holm(p_values) == pytest.approx(
        multitest.multipletests(p_values, method="holm")[1]
    )


def test_paired_normal_interval_by_hand():
    interval = stats.paired_normal_interval(0, 8, 100)
    assert interval.high == pytest.approx(0.08 + 1.959964 * (0.08 * 0.92 / 100) ** 0.5)


@pytest.mark.parametrize("n_clusters", [300, 1500])
def test_with_many_clusters_the_bootstrap_is_scipys(n_clusters):
    rng = np.random.default_rng(0)
    sizes = rng.integers(1, 9, n_clusters)
    totals = rng.binomial(sizes, rng.random(n_clusters)) - rng.binomial(sizes, 0.3)
    expected = reference.bootstrap(
        (totals, sizes),
        lambda t, m, axis: t.sum(axis) / m.sum(axis),
        paired=True,
        method="percentile",
        rng=rng,
    ).confidence_interval
    found = stats.paired_bootstrap_interval(sizes, totals)
    assert (found.low, found.high) == pytest.approx(expected, abs=0.003)


@pytest.mark.parametrize(
    "design", [Design(20, "unequal", 0.8, 0.5), Design(50, "unclustered", 0.95, 0)]
)
def test_intervals_cover_and_tests_hold_their_level(design):
    rates = measure(design, n_runs=1000)
    for interval in ("rate", "difference", "jury gain", "interaction"):
        assert rates[f"{interval} covers"] >= 0.93, interval
    assert max(rates["difference rejects"], rates["interaction rejects"]) <= 0.06
    if design.sizes != "unclustered":
        assert rates["paired normal covers"] < 0.93, "the simulation should trip the textbook form"


def test_plan():
    result = run("plan", "--baseline", ".70", "--effect", ".03", "--discordance", ".2", "--json")
    plan = json.loads(result.stdout)
    assert (plan["n_paired"], plan["n_unpaired"]) == (1742, 3554)
    assert [size["n_items"] for size in plan["sizes"]] == [100, 200, 500, 1000, 2000]
    largest = plan["sizes"][-1]
    assert largest["paired_power_simulated"] == pytest.approx(largest["paired_power"], abs=0.025)
    assert (
        largest["unpaired_false_positive_rate"]
        < 0.01
        < largest["paired_false_positive_rate"]
        < 0.055
    )
    assert stats.paired_power(1741, 0.03, 0.2) < 0.8 <= stats.paired_power(1742, 0.03, 0.2)
    assert stats.unpaired_power(3553, 0.7, 0.03) < 0.8 <= stats.unpaired_power(3554, 0.7, 0.03)


@pytest.mark.parametrize(
    ("baseline", "effect", "discordance", "cause"),
    [
        (0.7, 0.03, 0.01, "between 0.03 and 1"),
        (0.7, 0, 0.2, "other than 0"),
        (0.99, 0.03, 0.03, "are accuracies"),
        (70, 0.03, 0.2, "are accuracies"),
        ("nan", 0.03, 0.2, "are accuracies"),
        (0.9, 0.03, 0.5, "at most 0.17"),
    ],
)
def test_impossible_plans_are_refused(baseline, effect, discordance, cause):
    result = run("plan", "--baseline", baseline, "--effect", effect, "--discordance", discordance)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_skewed_clusters_fool_the_sign_flip_but_not_the_difference():
    rates = skewed(50, "unequal", 0.95, n_runs=400)
    assert rates["jurybox"] <= 0.05
    assert rates["sign-flip alone"] > 0.12


def test_few_large_clusters_are_not_called_equivalent():
    rates = equivalence(20, 50, 0.8, 0.05, n_runs=100)
    assert rates["jurybox"] <= 0.05
    assert rates["bootstrap interval"] > 0.2
    assert equivalence(200, 6, 0.8, 0, n_runs=20)["jurybox"] > 0.9


def test_test_and_interval_agree():
    rng = np.random.default_rng(0)
    for _ in range(600):
        sizes = rng.integers(1, rng.choice([2, 30]), rng.integers(2, 80))
        a, b = (rng.binomial(sizes, rng.beta(4, 1)) for _ in "ab")
        found = stats.paired_difference(sizes, a, b)
        assert found.low <= found.value <= found.high
        assert (found.p_value < 0.05) == (not found.low <= 0 <= found.high)


def test_uncorrelated_sides_get_newcombes_interval():
    found = stats.paired_difference(1, [1, 1, 0, 0], [1, 0, 1, 0], [48, 12, 32, 8])
    expected = proportion.confint_proportions_2indep(80, 100, 60, 100, method="newcomb")
    assert (found.low, found.high) == pytest.approx(expected)
    assert found.p_value == pytest.approx(reference.binomtest(12, 44).pvalue)


def test_a_plan_allows_for_the_number_of_conditions():
    arguments = ["--baseline", ".7", "--effect", ".03", "--discordance", ".2", "--json"]
    z = (
        reference.norm.isf(0.025 / 120) * 0.2**0.5
        + reference.norm.ppf(0.8) * (0.2 - 0.03**2) ** 0.5
    )
    plan = json.loads(run("plan", *arguments, "--conditions", 16).stdout)
    assert plan["n_paired"] == np.ceil((z / 0.03) ** 2)
