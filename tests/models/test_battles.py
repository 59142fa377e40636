"""Ratings and self-preference in a build, against sums by hand and public reference figures."""

import numpy as np
import pandas as pd
import pytest

import jurybox
from helpers import Database, build_file, refusal, run, shared, write_study
from jurybox.engine.idle import idle_topics
from jurybox.simulated.battles import battles
from jurybox.stats import bradley_terry
from jurybox.study.keys import Study

KEYS = {"contestants": ["left", "right"], "sides": ["L", "R"], "cluster": "item"}
MARTS = "system_ratings rating_comparisons self_preference data_issues"


def lead(share):
    return 400 * np.log10(share / (1 - share))


def by_hand():
    """On each of 40 prompts, people give Ash 2 of 3 votes against Birch, and Birch ties with Cedar.

    The judge `ash` gives Ash a win in one order and a tie in the other. Elm and Fir meet only each
    other, Oak only itself, and nobody labelled Pine.
    """
    rows = [
        ("Ash", "Birch", "ash", "L"),
        ("birch", "Ash", "ash", "tie"),
        *[("Ash", "Birch", "human", vote) for vote in "LLR"],
        ("Cedar", "Birch", "ash", "tie"),
        ("Cedar", "Birch", "human", "tie"),
        ("Pine", "Cedar", "ash", "R"),
        ("Elm", "Fir", "ash", "L"),
        ("Oak", "Oak", "ash", "L"),
    ]
    table = pd.DataFrame(rows, columns=["left", "right", "judge", "label"])
    return table.merge(pd.DataFrame({"item": range(40)}), how="cross")


@pytest.fixture(scope="module")
def small(built):
    keys = {"gold": None, "raters": {"judge": "human"}, "families": {"ASH": ["ash", "Yew"]}}
    return built(by_hand(), only=MARTS, **KEYS, **keys)


def test_ratings_use_the_mean_of_all_votes_and_of_both_orders(small):
    found = small.frame("from system_ratings").set_index("system")
    assert found.index.tolist() == ["Ash", "Birch", "Cedar", "Pine", "Elm", "Fir", "Oak"]
    assert found.n_battles.tolist() == [40, 80, 80, 40, 40, 40, 0]
    assert found.n_labelled.tolist() == [40, 80, 40, 0, 0, 0, 0]
    assert found.gold_only.Ash - found.gold_only.Birch == pytest.approx(lead(2 / 3), abs=0.01)
    assert found.judged.Ash - found.judged.Birch == pytest.approx(lead(3 / 4), abs=0.01)
    assert found.rating.mean() == found.judged.mean() == pytest.approx(1000)
    assert found.rank_high[:3].tolist() == [1, 3, 3]
    pair = small.row("from rating_comparisons where system_a = 'Ash' and system_b = 'Birch'")
    assert (pair.difference, pair.conclusion) == (pytest.approx(-lead(2 / 3), abs=0.01), "worse")


def test_a_label_that_is_no_side_does_not_become_a_tie(tmp_path):
    keys = KEYS | {"sides": ["L", "Right"], "gold": None, "raters": {"judge": "human"}}
    assert "not known who won (R)" in refusal(tmp_path, by_hand(), **keys)


def test_a_slip_in_a_contestants_name_makes_no_new_system(tmp_path):
    rows = by_hand()
    rows.loc[0, "right"] = "Birch."
    keys = KEYS | {"gold": None, "raters": {"judge": "human"}}
    assert "“birch.” and “birch”" in refusal(tmp_path, rows, **keys)
    study = write_study(tmp_path, rows, **keys, distinct_names=["Birch", "Birch."])
    found = build_file(study, tmp_path / "out.duckdb", "system_ratings")
    assert found.value("select n_battles from system_ratings where system = 'Birch.'") == 1


def test_pairs_in_two_orders_must_use_their_sides(tmp_path):
    rows = pd.DataFrame({"item": range(4), "order": "swapped", "judge": "j", "label": list("LRLR")})
    message = refusal(tmp_path, rows.assign(gold=rows.label), order="order", sides=["A", "B"])
    assert "not known who won (L; R)" in message


def test_a_system_that_cannot_be_rated_has_a_note(small):
    notes = dict(small.rows("select system, note from system_ratings where rating is null"))
    assert "10 labelled battles" in notes["Pine"]
    assert "no chain of battles" in notes["Elm"]
    assert "only itself" in notes["Oak"]
    issues = dict(small.rows("select rule, message from data_issues"))
    assert {"self_battle", "shared_rater"} <= set(issues)
    assert "(Yew)" in issues["unknown_family"]


def test_self_preference_is_given_in_the_order_seen_and_in_both(small):
    row = small.row("from self_preference")
    assert (row.own_systems, row.n_labelled) == ("Ash", 40)
    assert (row.by_judge, row.by_people, row.bias) == pytest.approx((1, 2 / 3, 1 / 3))
    assert row.both_orders_bias == pytest.approx(3 / 4 - 2 / 3)
    # A judge that sharpened every gap would do as much, and the other systems cannot rule that out.
    assert row.conclusion == "confounded"


@pytest.mark.parametrize(
    ("keys", "idle"),
    [({}, {"battles", "families"}), ({"system": "model"}, {"battles"}), (KEYS, set())],
)
def test_the_models_run_only_where_a_key_asks_for_them(keys, idle):
    study = Study(judgments="rows", item="item", judge="judge", label="label", **keys)
    assert idle_topics(study) & {"battles", "families"} == idle


@pytest.mark.slow
def test_a_judge_favours_its_family_in_scores(built):
    rng = np.random.default_rng(0)
    names = ["Big One", "big-two", "other", "rest"]
    rows = pd.DataFrame({"item": np.arange(400) // 4, "model": names * 100})
    rows["gold"] = (np.tile([5, 5, 3, 6], 100) + rng.uniform(-1, 1, 400)).round(1)
    is_big = rows.model.isin(names[:2])
    judged = pd.concat(
        [
            rows.assign(judge="big", label=rows.gold + 1 + is_big),
            rows.assign(judge="OTHER", label=rows.gold + 2),
            rows.assign(judge="stranger", label=rows.gold),
        ]
    )
    keys = {"item": ["item", "model"], "system": "model", "cluster": "item", "range": [0, 10]}
    found = built(judged, only="self_preference", families={"big": names[:2]}, **keys)
    query = "select judge, own_systems, measure, round(bias, 9), conclusion from self_preference"
    assert found.rows(query) == [
        ("OTHER", "other", "mean", 0, "undecided"),
        ("big", "Big One, big-two", "mean", 1, "favours"),
    ]


@pytest.mark.slow
def test_a_tie_is_half_a_win_in_a_win_rate(built):
    rows = pd.DataFrame({"item": range(40), "gold": ["A", "A", "tie", "B"] * 10})
    rows = rows.assign(
        judge="j", label=["A", "tie", "tie", "tie"] * 10, order="original", model="m"
    )
    found = built(rows, only="system_scores", order="order", sides=["A", "B"], system="model")
    row = found.row("from system_scores where slice = 'all'")
    assert (row.judged, row.gold_only, row.score) == pytest.approx((0.625, 0.625, 0.625))


def first_screen(database):
    return run("findings", database.path).stdout.split("\n\n")[1].splitlines()


@pytest.mark.slow
def test_the_example_leads_with_people_s_ranking_and_can_be_sampled(built, tmp_path):
    judgments, items, keys = battles()
    found = built(judgments, items=items, **keys)
    lines = first_screen(found)
    assert lines[0].startswith("Which system is best? By people's votes, sim-careful is clearly")
    assert "wrongly put sim-wordy first" in lines[0]
    assert "Does a judge favour its own system? Yes. sim-large" in "\n".join(lines)
    assert run("report", found.path, "--out", tmp_path / "page.html").exit_code == 0
    assert "by people and by the judges" in (tmp_path / "page.html").read_text()
    drawn = run("sample", found.path, "--n", 50, "--out", tmp_path / "labels.csv")
    assert "the systems' ratings" in drawn.output
    assert len(pd.read_csv(tmp_path / "labels.csv")) == 50
    assert "For ratings give --n" in run("sample", found.path, "--width", 0.1).stderr


@pytest.mark.slow
def test_without_labels_it_says_whose_opinion_it_is(built):
    judgments, items, keys = battles()
    found = built(judgments, items=items.drop(columns="gold"), **keys | {"gold": None})
    assert "In the opinion of the average of sim-large and sim-medium" in first_screen(found)[0]
    ratings = found.frame("from system_ratings").set_index("system")
    assert ratings[["rating", "rank_low", "gold_only"]].isna().all(axis=None)
    assert ratings.judged.idxmax() == "sim-wordy"
    assert ratings.length_controlled.idxmax() != "sim-wordy"


@pytest.mark.slow
def test_each_criterion_has_its_own_ratings(tmp_path):
    rows = by_hand().query("judge == 'ash' and left in ('Ash', 'birch')")
    turned = rows.assign(label=rows.label.replace("L", "R"))
    rows = pd.concat([rows.assign(aspect="style"), turned.assign(aspect="facts")])
    keys = {"item": "item", "judge": "judge", "label": "label", "criterion": "aspect", **KEYS}
    out = tmp_path / "out.duckdb"
    jurybox.build(rows, out=out, scale=["L", "R", "tie"], **keys)
    query = "select criterion, lower(system) from system_ratings where judged_rank = 1 order by all"
    assert Database(out).rows(query) == [("facts", "birch"), ("style", "ash")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "voters", "expected"),
    [
        (
            "llmfao",
            "kind == 'human'",
            {"GPT 4": 1172.1, "Platypus-2 Instruct (70B)": 1112.4, "command": 1110.2},
        ),
        (
            "vicuna80",
            "judge == 'human'",
            {"gpt4": 1135.4, "claude": 1117.8, "vicuna-13b": 957.4, "gpt35": 904.9, "bard": 884.5},
        ),
        ("vicuna80", "judge == 'gpt4'", {"gpt4": 1276.1}),
    ],
)
def test_public_votes_give_the_reference_ratings(name, voters, expected):
    votes = pd.read_csv(shared(f"{name}/battles.csv")).query(voters)
    first, second = ("left", "right") if name == "llmfao" else ("first", "second")
    result = votes.winner.map({first: 1, second: 0, "tie": 0.5})
    found = bradley_terry(votes[first], votes[second], result).rating
    assert {system: round(found[system].value, 1) for system in expected} == expected


@pytest.mark.slow
def test_vicuna80_from_init_gives_the_reference_self_preference(tmp_path):
    study, out = tmp_path / "study.yml", tmp_path / "out.duckdb"
    assert run("init", shared("vicuna80/battles.csv"), "--out", study).exit_code == 0
    assert run("build", study, "--out", out).exit_code == 0
    found = Database(out).frame("from self_preference").set_index("judge").loc[["gpt4", "claude"]]
    assert found.bias.round(3).tolist() == [0.043, -0.148]
    # 1.99 is t's quantile for 79 degrees of freedom.
    assert ((found.bias_high - found.bias) / 1.99).tolist() == pytest.approx(
        [0.023, 0.034], abs=0.001
    )
    # People saw Claude only in the first slot, which it dislikes whoever stands there.
    assert found.conclusion.claude == "confounded"


def new_against_two(share_of_wins, share_of_losses):
    """`new` wins 60% of its battles. People label these shares of those that the judge says it won and lost."""
    rng, n = np.random.default_rng(0), 6000
    rival, is_won = rng.choice(["base", "old"], n), rng.random(n) < 0.6
    is_said, is_first = is_won ^ (rng.random(n) < 0.15), rng.random(n) < 0.5
    is_labelled = rng.random(n) < np.where(is_said, share_of_wins, share_of_losses)
    return pd.DataFrame(
        {
            "item": range(n),
            "left": np.where(is_first, "new", rival),
            "right": np.where(is_first, rival, "new"),
            "judge": "ash",
            "label": np.where(is_said == is_first, "L", "R"),
            "gold": pd.Series(np.where(is_won == is_first, "L", "R")).where(is_labelled),
        }
    )


@pytest.mark.slow
def test_labels_that_favour_one_systems_losses_are_weighted_back(built):
    rows = new_against_two(0.05, 0.4)
    # `new` stands between the others by name, so the side that won says nothing of who did.
    row = built(rows, only="system_ratings", **KEYS).row("from system_ratings where system = 'new'")
    assert row.rating_low < 1000 + lead(0.6) * 2 / 3 < row.rating_high
    assert row.rating_high - row.rating_low < 80


@pytest.mark.slow
def test_labels_of_one_systems_losses_alone_correct_no_rating(built):
    rows = new_against_two(0, 0.4)
    found = built(rows, only="system_ratings", **KEYS).frame("from system_ratings")
    assert (found.rating.isna().all(), found.judged.notna().all()) == (True, True)
    assert found.note.str.startswith("No corrected rating").all()
