import json

import numpy as np
import pandas as pd
import pytest
from drafts import draft_of, long_panel

from jurybox.errors import InputError
from jurybox.study.keys import Study
from jurybox.study.reading import parse_study
from jurybox.study.settings import settings_of

KEYS = {"judgments": "a.csv", "item": "item"}


def graded(gold, answers):
    return pd.DataFrame(
        {"id": [f"q{i}" for i in range(len(gold))], "gold": gold, "answer": answers}
    )


def test_init_writes_the_rare_label_and_its_odds(tmp_path):
    gold = ["fail"] * 12 + ["pass"] * 130 + ["PASS"] * 8
    study, text = draft_of(tmp_path, graded(gold, ["fail"] * 20 + ["pass"] * 130))
    assert (study.catch, study.miss_cost) == (["fail"], 11.5)
    assert "92% of the gold is pass" in text
    assert "\nmax_miss_rate: 0.2" in text


def test_init_leaves_balanced_labels_alone(tmp_path):
    assert "catch" not in draft_of(tmp_path, long_panel(2))[1]


def test_init_offers_the_keys_with_the_pass_mark(tmp_path):
    rng = np.random.default_rng(0)
    gold = rng.normal(7, 1.3, 200).clip(0, 10).round(1)
    answers = (gold + rng.normal(0, 0.5, 200)).clip(0, 10).round(1)
    study, text = draft_of(tmp_path, graded(gold, answers))
    assert study.catch is None
    assert "\n# catch: [fail]" in text


@pytest.mark.parametrize("key", [{"catch": "fail"}, {"miss_cost": 3}, {"max_miss_rate": 0.1}])
@pytest.mark.parametrize("shape", [{"correct": "ok"}, {"label": "score", "range": [0, 10]}])
def test_a_study_without_labels_refuses_the_keys(shape, key):
    with pytest.raises(InputError, match="need judges that answer with labels"):
        parse_study(KEYS | shape | key, "study.yml")


def test_an_empty_catch_is_not_taken_for_the_default():
    stored = settings_of(parse_study(KEYS | {"label": "a", "catch": []}, "a"), [], "a").study_json
    assert Study.model_validate_json(stored).catch == []
    assert settings_of(parse_study(json.loads(stored), "a"), [], "a").catch == []
