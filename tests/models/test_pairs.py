import numpy as np
import pandas as pd
import pytest

import jurybox
from helpers import run
from jurybox.simulated.examples import pairs
from jurybox.stats.cascade import Stop
from jurybox.stats.mirror import Mirror
from jurybox.study.reading import parse_study

KEYS = {"order": "order", "sides": ["A", "B"]}
# The labels as shown, in the original order and swapped. Gold is A, which is the longer side.
ANSWERS = {
    "both right": ("A", "B"),
    "first slot": ("A", "A"),
    "one tie": ("tie", "B"),
    "two ties": ("tie", "tie"),
    "one failed": ("?!", "A"),
    "one order": ("A",),
}


def test_by_hand(built):
    rows = [
        (pair, "j", order, label, "A", 9, 2, 0.5)
        for pair, labels in ANSWERS.items()
        for order, label in zip(("AB", "ba"), labels, strict=False)
    ]
    header = ("item", "judge", "order", "label", "gold", "size_a", "size_b", "cost")
    db = built(
        [header, *rows],
        lengths=["size_a", "size_b"],
        cost="cost",
        only="position_bias judgment_details",
        **KEYS,
    )
    assert dict(db.rows("select item_id, label from judgment_details")) == {
        "both right": "A",
        "first slot": None,
        "one tie": "A",
        "two ties": "tie",
        "one failed": "B",
        "one order": "A",
    }
    assert db.rows("select status, n_failed from jury_verdicts where item_id = 'first slot'") == [
        ("tied", 0)
    ]
    assert db.value("select sum(cost) from judgment_details") == 5.5
    row = db.row("from position_bias")
    assert (row.n_pairs, row.answer_accuracy, row.first_rate, row.flip_rate) == (
        6,
        5 / 11,
        5 / 7,
        2 / 4,
    )
    assert (row.both_right_rate, row.longer_rate, row.gold_longer_rate) == (1 / 5, 5 / 7, 1)


@pytest.fixture(scope="module")
def example(built):
    judgments, items, keys = pairs(900)
    items.loc[700:, "gold"] = None
    return built(judgments, items=items, **keys), judgments


def test_the_findings_name_the_biased_judges(example, tmp_path):
    db, _ = example
    printed = run("findings", db.path).stdout
    assert "Yes: sim-small picks whichever is shown first" in printed
    assert "fonder of the longer answer than gold is: sim-medium." in printed
    assert db.value("select calls_per_item from policy_leaderboard where policy = 'full_jury'") == 6
    assert run("report", db.path, "--out", tmp_path / "page.html").exit_code == 0


def test_a_batch_of_pairs_is_routed_like_the_studys(example):
    db, judgments = example
    expected = db.frame("from routed_items")
    batch = judgments[judgments.item.isin(expected.item_id)]
    with jurybox.open(db.path) as results:
        pd.testing.assert_frame_equal(results.route(batch), expected)
        assert "accept" in set(expected.route)
        one_order = batch[batch.order == "swapped"]
        with pytest.warns(UserWarning, match="unlike the study"):
            assert set(results.route(one_order, strict=False).route) == {"review"}


def turned_round(judgments, is_turned):
    """Store these pairs the other way round. The judges saw and said just the same."""
    other_order = judgments.order.map({"original": "swapped", "swapped": "original"})
    return judgments.assign(order=judgments.order.mask(is_turned, other_order))


@pytest.fixture(scope="module")
def better_first(built):
    """The example, with the better answer stored first in each labelled pair and second in the rest."""
    judgments, items, keys = pairs(900)
    stored = np.where(items.index < 700, "A", "B")
    judgments = turned_round(judgments, judgments.item.isin(items.item[items.gold != stored]))
    items["gold"] = np.where(stored == "A", "A", None)
    marts = (
        "policy_leaderboard policy_weights accept_policy routed_items jury_accuracy judge_scorecard"
    )
    return built(judgments, items=items, only=marts, **keys | {"lengths": None, "ties": "lower"})


def test_the_stored_side_changes_no_policy_and_no_certificate(example, better_first):
    mixed, db = example[0], better_first
    for query in (
        "select policy, n_correct, calls_per_item, is_recommended from policy_leaderboard",
        "select policy, score, threshold, is_certified, n_items, n_correct from accept_policy",
        f"from {db.internal('stored_track_records')} order by all",
    ):
        assert db.rows(query) == mixed.rows(query)
    assert db.value("select accuracy from policy_leaderboard where policy = 'constant'") == 0.5
    for mart in ("jury_accuracy", "judge_scorecard"):
        assert db.rows(f"select distinct constant_accuracy from {mart}") == [(0.5,)]


def test_learned_weights_treat_both_sides_alike(better_first):
    rows, other = set(better_first.rows("from policy_weights")), {"A": "B", "B": "A"}
    assert len(rows) > 20
    assert {tuple(other.get(cell, cell) for cell in row) for row in rows} == rows


def test_a_cascade_stops_on_both_sides_alike():
    stops = [Stop(0, label, "probability", cut) for label, cut in enumerate((0.5, 0.7, 0.9))]
    found = Mirror(0, 2).even_stops(stops)
    assert {stop.label: stop.threshold for stop in found} == {0: 0.9, 1: 0.7, 2: 0.9}


def test_pairs_turned_round_get_the_other_verdict(better_first):
    accepted = better_first.frame("from routed_items where route = 'accept'")
    assert len(accepted) > 100
    assert (accepted.verdict == "B").mean() > 0.9


def test_labels_turned_back_twice_are_doubted(built):
    judgments, items, keys = pairs(100)
    db = built(judgments, items=items, labels_as_shown=False, only="data_issues", **keys)
    # The judges sometimes answer `tie`, which this gold never has.
    doubts = db.rows("select rule from data_issues where is_doubt order by rule")
    assert doubts == [("label_not_in_gold",), ("order_turned_wrongly",)]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"order": "o"}, "list under `sides`"),
        (KEYS | {"factors": "order"}, "the item is the pair"),
        (KEYS | {"range": [1, 5]}, "which a number in a `range` is not"),
        ({"range": [1, 5], "scale": [1, 2]}, "in place of `scale`"),
        ({"range": [1, 5], "pass_at": 7}, "inside `range`"),
        ({"raters": {"kind": "human"}, "gold": "g"}, "Remove `gold`"),
    ],
)
def test_shapes_that_cannot_combine_are_refused(keys, expected):
    with pytest.raises(jurybox.InputError, match=expected):
        parse_study({"judgments": "a.csv", "item": "a", "label": "b"} | keys, "study.yml")
