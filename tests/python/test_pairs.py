import pandas as pd
import pytest

import jurybox
from conftest import run
from jurybox.simulated.examples import pairs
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
        assert set(results.route(batch[batch.order == "swapped"]).route) == {"review"}


def test_labels_turned_back_twice_are_doubted(built):
    judgments, items, keys = pairs(100)
    db = built(judgments, items=items, labels_as_shown=False, only="data_issues", **keys)
    assert db.rows("select rule from data_issues where is_doubt") == [("order_turned_wrongly",)]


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
