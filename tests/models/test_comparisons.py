import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

from helpers import run
from jurybox.stats import paired_sample_size

CORRECT = {"label": None, "gold": None, "correct": "correct"}


@pytest.fixture(scope="module")
def cases(built):
    """Each judge is one case: (prompt a's outcomes, prompt b's, items to a cluster)."""
    outcomes = {
        "identical": ("10" * 200, "10" * 200, 1),
        "three each": ("111000", "000111", 1),
        "eight gained": ("1" * 50 + "0" * 50, "1" * 58 + "0" * 42, 1),
        "two clusters": ("0" * 10, "1" * 10, 5),
    }
    rows = [
        (f"{judge} {i}", f"{judge} {i // size}", judge, prompt, {"1": "Yes", "0": "FALSE"}[right])
        for judge, (*sides, size) in outcomes.items()
        for prompt, side in zip("ab", sides, strict=True)
        for i, right in enumerate(side)
    ]
    header = ("item", "group", "judge", "prompt", "correct")
    return built([header, *rows], factors=["prompt"], cluster="group", **CORRECT)


def test_known_answers(cases):
    row = cases.row("from comparisons where family = 'decider: identical'")
    assert (row.difference, row.p_value, row.conclusion) == (0, 1, "equivalent")
    assert row.difference_low < 0 < row.difference_high

    row = cases.row("from comparisons where family = 'decider: three each'")
    assert (row.p_value, row.p_mcnemar, row.conclusion) == (1, 1, "undecided")

    row = cases.row("from comparisons where family = 'decider: eight gained'")
    assert (row.both_right, row.only_a, row.only_b, row.both_wrong) == (50, 0, 8, 42)
    assert (row.p_value, row.p_unpaired) == pytest.approx((0.0078, 0.256), rel=0.002)
    assert (row.conclusion, row.design_effect) == ("better", 1)
    assert row.correlation == pytest.approx(
        np.corrcoef(np.arange(100) < 50, np.arange(100) < 58)[0, 1]
    )
    assert row.unpaired_items_ratio == pytest.approx((0.25 + 0.58 * 0.42) / (0.08 * 0.92))

    row = cases.row("from comparisons where family = 'decider: two clusters'")
    assert (row.p_value >= 0.5, row.p_mcnemar) == (True, pytest.approx(0.002, abs=1e-4))
    assert "Too few clusters" in row.note


def test_a_correct_column_has_no_jury(cases):
    assert cases.rows(
        "select count(*) from jury_verdicts union select count(*) from jury_accuracy"
    ) == [(0,)]
    assert cases.rows(
        "select distinct n_items, difference, note from comparisons where decider_a <> decider_b"
    ) == [(0, None, "The two sides share no items.")]
    assert "prompt “b”" in run("findings", cases.path).stdout


def test_factor_effects_equal_pandas(built):
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(
        itertools.product(range(120), ["x", "y"], ["2", "10", "5"], ["off", "on"], ["p", "q"]),
        columns=["item", "judge", "shots", "cot", "style"],
    ).sample(frac=0.98, random_state=0)
    rows["correct"] = (rng.random(len(rows)) < 0.5 + 0.2 * (rows.cot == "on")).astype(int)
    rows = rows.query("not (judge == 'y' and shots == '10' and cot == 'on' and style == 'q')")
    db = built(
        rows.assign(group=rows.item // 2, half=rows.item // 60),
        factors=["shots", "cot", "style"],
        baselines={"cot": "ON"},
        cluster="group",
        slices=["half"],
        only="factor_effects slice_effects comparisons",
        **CORRECT,
    )
    wide = rows[rows.judge == "x"].pivot_table("correct", "item", ["shots", "cot", "style"])
    shots = wide["10"] - wide["2"]
    expected = {
        ("simple", "shots=10", "cot=off, style=q"): shots["off", "q"],
        ("main", "shots=10", "all"): shots.mean(axis=1, skipna=False),
        ("interaction", "shots=10 × cot=off", "all"): (shots["off"] - shots["on"]).mean(
            axis=1, skipna=False
        ),
    }
    effects = db.frame("from factor_effects").set_index(["decider", "kind", "term", "held_at"])
    for key, per_item in expected.items():
        row, totals = (
            effects.loc["x", *key],
            per_item.dropna().groupby(lambda item: item // 2).sum(),
        )
        assert (row.n_items, row.effect) == pytest.approx((per_item.count(), per_item.mean()))
        p = stats.permutation_test((totals,), np.sum, permutation_type="samples", rng=rng).pvalue
        assert p - 0.03 < row.p_value < p + 0.15
        halves = db.frame(
            "from slice_effects where (decider, kind, term, held_at, slice) = "
            f"{('x', *key, 'half')} order by slice_value"
        )
        assert list(halves.effect) == pytest.approx(
            list(per_item.groupby(per_item.index // 60).mean())
        )
    sliced = db.frame("from slice_effects where decider = 'x' and kind = 'main' and slice <> 'all'")
    np.testing.assert_allclose(sliced.p_adjusted, multipletests(sliced.p_value, method="holm")[1])
    assert effects.loc["x"].groupby("kind").size().to_dict() == {
        "simple": 20,
        "main": 4,
        "interaction": 5,
    }
    missing = effects.loc["y", "main", "shots=10", "all"]
    assert np.isnan(missing.effect)
    assert "is missing" in missing.note
    family = db.frame("from comparisons where family = 'decider: x'")
    np.testing.assert_allclose(family.p_adjusted, multipletests(family.p_value, method="holm")[1])


def test_conclusions_rest_on_the_adjusted_p(built):
    """Prompt b gains 6 of 100 items and loses none: p is 2 / 2^6, which three tests treble."""
    rows = [
        (i, prompt, int(i < n_right))
        for prompt, n_right in (("a", 50), ("b", 56), ("c", 53))
        for i in range(100)
    ]
    db = built(
        [("item", "prompt", "correct"), *rows],
        judge=None,
        factors=["prompt"],
        only="comparisons factor_effects",
        **CORRECT,
    )
    row = db.row("from comparisons where condition_a = 'prompt=a' and condition_b = 'prompt=b'")
    assert (row.p_value, row.p_adjusted) == pytest.approx((2 / 64, 6 / 64))
    effect = db.row("from factor_effects where kind = 'main' and term = 'prompt=b'")
    assert (effect.p_value, effect.p_adjusted) == pytest.approx((2 / 64, 4 / 64))
    assert (row.conclusion, effect.conclusion) == ("undecided", "undecided")
    assert row.n_items_needed == paired_sample_size(0.03, 0.06, alpha=0.05 / 3)


def test_the_power_curve_by_hand(built):
    """Two prompts are each 70% right and differ on a fifth of the items."""
    rows = [
        (i, prompt, int(start <= i < start + 70))
        for prompt, start in (("a", 0), ("b", 10))
        for i in range(100)
    ]
    db = built(
        [("item", "prompt", "correct"), *rows],
        judge=None,
        factors=["prompt"],
        only="power_curve",
        **CORRECT,
    )
    row = db.row("from power_curve where n_items = 2000")
    assert (row.discordance, row.baseline, row.design_effect) == pytest.approx((0.2, 0.685, 1))
    # Connor (1987), at 3 points.
    z = stats.norm.ppf(0.975)
    power = stats.norm.cdf((0.03 * 2000**0.5 - z * 0.2**0.5) / (0.2 - 0.03**2) ** 0.5)
    assert (row.n_paired, row.paired_power) == (1742, pytest.approx(power))
    assert row.paired_power_simulated == pytest.approx(power, abs=0.025)
    assert row.unpaired_power_simulated < 0.6


def test_one_giant_cluster_decides_nothing(built):
    rows = [
        (i, max(i, 299), prompt, int(i % 10 < n_right))
        for prompt, n_right in (("a", 5), ("b", 9))
        for i in range(360)
    ]
    keys = {"judge": None, "cluster": "source", "factors": ["prompt"], **CORRECT}
    db = built(
        [("item", "source", "prompt", "correct"), *rows], only="comparisons data_issues", **keys
    )
    row = db.row("from comparisons")
    assert (row.conclusion, row.n_clusters) == ("undecided", 61)
    assert row.effective_clusters == pytest.approx(360**2 / (300**2 + 60))
    assert "One cluster holds 300 of 360 items" in row.note
    assert db.rows("select rule from data_issues") == [("giant_cluster",)]
