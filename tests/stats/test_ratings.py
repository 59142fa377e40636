"""Ratings from battles and self-preference, against statsmodels, sums by hand and known truths."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from jurybox.simulated.battles import simulated_battles
from jurybox.stats import bradley_terry, corrected_ratings
from jurybox.stats.battles import predicted_results
from jurybox.stats.favour import Graded, self_preference

SCALE = 400 / np.log(10)
STRENGTHS = np.array([0.8, 0.3, 0, -0.3, -0.8])


def values(ratings):
    return np.array([each.value for each in ratings.rating.values()])


def width(ratings):
    return np.mean([each.high - each.low for each in ratings.rating.values()])


def glm(rows, more=(), weights=None, **options):
    """Fit statsmodels, with system 0 as the baseline."""
    x = (np.eye(5)[rows["first"]] - np.eye(5)[rows.second])[:, 1:]
    model = sm.GLM(
        rows.gold.to_numpy(),
        np.column_stack([x, *more]),
        sm.families.Binomial(),
        var_weights=weights,
    )
    return model.fit(**options)


def centred(fit):
    strengths = np.append(0, fit.params[:4])
    return 1000 + SCALE * (strengths - strengths.mean())


@pytest.fixture(scope="module")
def rows():
    biases = np.array([-0.5, 0, 0, 0, 1.5])
    return simulated_battles(np.random.default_rng(0), STRENGTHS, 6000, 100, judge_biases=biases)


def test_a_tie_is_half_a_win():
    found = bradley_terry(list("aaab"), list("bbba"), [1, 1, 0.5, 0.5])
    assert found.differences().value[0] == pytest.approx(-400 * np.log10(3), abs=0.01)


def test_ratings_and_clustered_errors_are_those_of_statsmodels(rows):
    found = bradley_terry(rows["first"], rows.second, rows.gold, clusters=rows.prompt)
    fit = glm(rows, cov_type="cluster", cov_kwds={"groups": rows.prompt})
    assert values(found) == pytest.approx(centred(fit), abs=0.01)
    pairs = found.differences().query("a == 0")
    # 1.984 is t's quantile for 99 degrees of freedom.
    assert ((pairs.high - pairs.value) / 1.984).tolist() == pytest.approx(SCALE * fit.bse, rel=0.03)


def test_ratings_at_equal_length_are_those_of_statsmodels(rows):
    gaps = 100 * (rows.gold - 0.4) + np.random.default_rng(1).normal(0, 100, len(rows))
    found = bradley_terry(rows["first"], rows.second, rows.gold, length_gaps=gaps)
    assert values(found) == pytest.approx(centred(glm(rows, [gaps])), abs=0.02)


def test_lengths_that_the_systems_fix_give_no_rating(rows):
    gaps = rows["first"] ** 2 - rows.second**2
    assert bradley_terry(rows["first"], rows.second, rows.gold, length_gaps=gaps) is None


def test_labels_are_weighted_for_their_chances(rows):
    chances = np.where(rows.judge == 1, 0.8, 0.2)
    is_drawn = np.random.default_rng(1).random(len(rows)) < chances
    found = corrected_ratings(
        rows["first"], rows.second, rows.gold.where(is_drawn), rows.judge, probabilities=chances
    )
    expected = centred(glm(rows[is_drawn], weights=1 / chances[is_drawn]))
    assert values(found.gold_only) == pytest.approx(expected, abs=0.01)


def test_a_perfect_judge_gives_nearly_the_ratings_of_every_label(rows):
    gold = rows.gold.where(rows.index < 600)
    found = corrected_ratings(rows["first"], rows.second, gold, rows.gold)
    assert values(found.corrected) == pytest.approx(centred(glm(rows)), abs=3)
    assert width(found.corrected) < 0.4 * width(found.gold_only)


def test_a_biased_judge_is_corrected_and_a_useless_one_ignored(rows):
    sides, gold = (rows["first"], rows.second), rows.gold.where(rows.index < 1200)
    truth = centred(glm(rows))
    assert np.abs(values(bradley_terry(*sides, rows.judge)) - truth).max() > 150
    assert values(corrected_ratings(*sides, gold, rows.judge).corrected) == pytest.approx(
        truth, abs=25
    )
    found = corrected_ratings(*sides, gold, np.random.default_rng(1).integers(2, size=len(rows)))
    assert width(found.corrected) <= 1.01 * width(found.gold_only)


def test_a_system_with_few_labels_has_no_corrected_rating(rows):
    has_last = (rows["first"] == 4) | (rows.second == 4)
    gold = rows.gold.where(~has_last | (has_last.cumsum() <= 9))
    found = corrected_ratings(rows["first"], rows.second, gold, rows.judge)
    assert list(found.corrected.rating) == [0, 1, 2, 3]
    assert values(found.corrected).mean() == pytest.approx(1000)
    assert (
        corrected_ratings(rows["first"], rows.second, gold, rows.judge, clusters=rows.prompt % 4)
        is None
    )


def test_only_the_largest_league_is_rated_and_no_battle_with_itself():
    found = bradley_terry(list("aabbxxa"), list("bbccyya"), [1, 0, 1, 0, 1, 0, 1])
    assert {name: round(each.value) for name, each in found.rating.items()} == dict.fromkeys(
        "abc", 1000
    )
    assert bradley_terry(["a"], ["a"], [1]) is None
    assert bradley_terry([], [], []) is None


def test_a_system_that_always_wins_is_rated_as_if_it_had_tied_once():
    found = bradley_terry(["a"] * 10 + ["b"] * 10, ["b"] * 10 + ["c"] * 10, [1] * 15 + [0] * 5)
    lead = found.differences().iloc[0]
    assert found.unbounded == ["a"]
    assert lead.value == pytest.approx(-400 * np.log10(10.5 / 0.5), abs=0.1)
    assert lead.high - lead.low > 800


def test_a_link_of_one_battle_leaves_two_groups_unordered():
    first, second = ["a"] * 400 + ["c"] * 400 + ["b"], ["b"] * 400 + ["d"] * 400 + ["c"]
    across = bradley_terry(first, second, [0, 1] * 400 + [0.5]).differences().query("a == 'b'")
    assert (across.high > 600).all()


def test_rank_ranges_part_only_what_differs():
    first, second = list("aab") * 200, list("bcc") * 200
    result = np.tile([[1, 1, 1], [1, 1, 0], [1, 1, 1], [0, 0, 0]], (50, 1)).ravel()
    assert bradley_terry(first, second, result).rank_ranges() == {
        "a": (1, 1),
        "b": (2, 3),
        "c": (2, 3),
    }


def test_predictions_use_no_label_of_their_own_fold_and_favour_no_side(rows):
    answers, gold, folds = (
        rows[["judge"]].to_numpy(),
        rows.gold.to_numpy(),
        rows.prompt.to_numpy() % 6,
    )
    found = predicted_results(answers, gold, folds)
    changed = predicted_results(answers, np.where(folds == 0, 1 - gold, gold), folds)
    assert changed[folds == 0] == pytest.approx(found[folds == 0])
    assert predicted_results(1 - answers, 1 - gold, folds) == pytest.approx(1 - found)


@pytest.mark.parametrize("bad", [{"result": [2]}, {"result": [1, 0]}, {"first": [None]}])
def test_bad_arguments_are_refused(bad):
    with pytest.raises(ValueError, match=r"needs|missing"):
        bradley_terry(**{"first": ["a"], "second": ["b"], "result": [1]} | bad)


def battles_of(rows, answer, own):
    side = 1.0 * (rows["first"] == own) - (rows.second == own)
    columns = (answer, rows.gold, side, rows["first"], rows.second, rows.prompt, np.ones(len(rows)))
    return Graded(*(np.asarray(each, float) for each in columns))


def test_self_preference_and_its_error_are_those_of_statsmodels(rows):
    items = battles_of(rows, rows.judge, 4)
    is_own = items.own != 0
    gaps = (items.own * (items.answer - items.gold))[is_own]
    fit = sm.OLS(gaps, np.ones(len(gaps))).fit(
        cov_type="cluster", cov_kwds={"groups": rows.prompt[is_own]}
    )
    found = self_preference(items)
    assert found.bias.value == pytest.approx(fit.params[0])
    assert (found.bias.high - found.bias.value) / 1.984 == pytest.approx(fit.bse[0], rel=0.03)
    assert found.p_fair < 0.001


def test_a_judge_that_blurs_every_gap_is_not_called_partial_to_its_weak_system(rows):
    rng = np.random.default_rng(1)
    blurred = np.where(rng.random(len(rows)) < 0.5, rows.gold, rng.integers(2, size=len(rows)))
    found = self_preference(battles_of(rows, blurred, 4))
    assert found.bias.low > 0
    assert found.p_fair > 0.05


def test_a_judge_that_is_kind_to_all_has_no_bias_in_scores():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"system": np.arange(300) % 3, "gold": rng.normal(size=300)})
    own = 1.0 * (table.system == 0).to_numpy()

    def bias(answer, own=own):
        columns = answer.to_numpy(), table.gold.to_numpy(), own, table.system.to_numpy()
        return self_preference(Graded(*columns, None, np.arange(300) // 3, np.ones(300)))

    assert bias(table.gold + 1).bias.value == pytest.approx(0, abs=1e-12)
    assert bias(table.gold + 1 + 0.5 * own).bias.value == pytest.approx(0.5)
    assert bias(table.gold, own * (table.index < 27)) is None
