import math

import numpy as np
import pytest
from scipy import optimize, stats

from jurybox.stats.misses import Catch, CatchingWalk, Flags, missing_level
from jurybox.stats.track_record import Verdicts


def walk(*groups, refitted=None, cluster_size=1):
    """Each group is (items, score, gold, verdict) and perhaps a fold. Label 1 is to be caught."""

    def laid_out(groups):
        sizes, *columns = zip(*((*group, 1)[:5] for group in groups), strict=True)
        score, gold, label, fold = (np.repeat(each, sizes) for each in columns)
        cluster = np.arange(len(gold)) // cluster_size
        rows = Verdicts(fold, cluster, label, 0 * label, score, score, score > 0, label == gold)
        return rows, score, Flags(cluster, gold == 1, label == 1)

    (rows, scores, flags), (_, final, final_flags) = map(laid_out, (groups, refitted or groups))
    catch = Catch(flags, final_flags, 0.2, 0.95)
    return CatchingWalk(rows, scores, final, len(scores), 0.99, catch)


def one_judge(n_missed, n_failures):
    return (900, 0.99, 0, 0), (n_missed, 0.99, 1, 0), (n_failures - n_missed, 0.5, 1, 1)


@pytest.mark.parametrize("n_failures", [13, 14, 30, 50, 100])
def test_a_lone_judge_passes_just_when_the_binomial_test_does(n_failures):
    for n_missed in range(min(n_failures, 16)):
        found = walk(*one_judge(n_missed, n_failures))
        rule, test = found.rule(0.9), stats.binomtest(n_missed, n_failures, 0.2, "less")
        assert rule.is_certified == (test.pvalue <= 0.05)
        high = found.miss_rate_high(found.stopped[rule.step])
        assert high == pytest.approx(test.proportion_ci(0.95).high)


def test_the_luckiest_of_several_choices_faces_a_stricter_level():
    assert [missing_level(0.95, n) for n in (1, 3)] == pytest.approx([0.95, 0.99])


def test_a_judge_that_always_passes_is_refused_however_accurate():
    found = walk((980, 0.98, 0, 0), (20, 0.98, 1, 0))
    assert not found.rule(0.9).is_certified
    assert found.forecast_share(0.9) == 0
    assert found.n_more_items(0, 0.9) is None


def test_nothing_is_certified_without_an_item_to_catch():
    found = walk((1000, 0.99, 0, 0))
    assert not found.rule(0.9).is_certified
    assert found.forecast_share(0.9) == 0


def test_the_walk_stops_before_the_step_that_misses_too_many():
    found = walk((600, 0.999, 0, 0), (360, 0.97, 0, 0), (10, 0.97, 1, 0), (30, 0.5, 1, 1))
    assert (found.rule(0.9).is_certified, found.rule(0.9).coverage) == (True, 0.6)


def test_misses_in_the_rest_of_a_tie_count():
    # The first step holds fold 1's passes and no miss, but its rule accepts fold 2's passes too.
    first = (900, 0.99, 0, 0, 1), (100, 0.5, 0, 1, 1), (20, 0.5, 1, 1, 1)
    found = walk(*first, (50, 0.99, 0, 0, 2), (10, 0.99, 1, 0, 2), (1, 0.5, 1, 1, 2))
    assert (found.sums[0].n_correct, found.threshold(0)[1]) == (900, 960)
    assert not found.rule(0.9).is_certified


@pytest.mark.parametrize(("held_out", "refitted"), [(0, 9), (9, 0)])
def test_the_held_out_verdicts_and_the_refitted_rule_must_both_miss_few(held_out, refitted):
    found = walk(*one_judge(held_out, 30), refitted=one_judge(refitted, 30))
    assert not found.rule(0.9).is_certified


def test_too_few_failures_are_reported_for_a_whole_rule_with_the_labels_it_needs():
    first = (200, 0.99, 0, 0, 1), (50, 0.5, 0, 1, 1), (18, 0.5, 1, 1, 1)
    found = walk(*first, (680, 0.99, 0, 0, 2), (2, 0.99, 1, 0, 2), (50, 0.5, 0, 1, 2))
    rule = found.rule(0.9)
    assert (rule.is_certified, rule.coverage) == (False, 0.882)
    growth = optimize.brentq(lambda g: stats.beta.ppf(0.95, 2 * g + 1, 18 * g) - 0.2, 1, 10)
    assert found.n_more_items(rule.step, 0.9) == math.ceil((growth - 1) * 1000)


def test_failures_that_come_in_a_few_clusters_show_little():
    assert walk(*one_judge(0, 40)).rule(0.9).is_certified
    assert not walk(*one_judge(0, 40), cluster_size=10).rule(0.9).is_certified


def test_a_mix_up_between_other_labels_is_not_forecast_as_a_miss():
    found = walk((850, 0.95, 0, 0), (50, 0.95, 2, 0), (100, 0.5, 1, 1))
    assert found.forecast_share(0.9) == 0.9
