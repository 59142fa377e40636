"""What earlier documents say of a new one: neighbours, the classifier and embeddings."""

import hashlib
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge

from helpers import quietly, run
from jurybox.errors import InputError
from jurybox.filing import classifier
from jurybox.filing.backtest import replay
from jurybox.filing.embeddings import Embedder
from jurybox.filing.neighbours import nearest_earlier, vectorize
from jurybox.filing.propose import _embedder
from jurybox.filing.simulated import simulate_archive


def test_neighbours_equal_a_brute_force_search():
    texts = list(simulate_archive(700, 30).table.body)
    n_earlier = np.arange(300, 700) // 7 * 7
    found = nearest_earlier(vectorize(texts, 700), n_earlier, 5, quietly)
    vectors = TfidfVectorizer(
        analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True
    ).fit_transform(texts)
    similarities = (vectors[300:] @ vectors.T).toarray() * (np.arange(700) < n_earlier[:, None])
    expected = -np.sort(-similarities)[:, :5]
    np.testing.assert_allclose(found.similarity, expected.ravel(), atol=2e-5)


@pytest.mark.parametrize(
    "names",
    [
        ("예산보고서", "회의록", "내년예산안"),
        ("請求書四月", "議事録", "五月の請求"),
        ("红烧肉", "凉拌黄瓜", "红烧鱼"),
    ],
)
def test_names_without_spaces_find_each_other(names):
    assert list(nearest_earlier(vectorize(names, 2), np.array([2]), 1, quietly).neighbour) == [0]


@pytest.mark.parametrize("is_whole", [True, False])
def test_the_classifier_equals_scikit_learns_refitted_for_each_document(is_whole):
    """With fewer earlier documents than a local fit takes, the two ways are the same."""
    documents = simulate_archive(60, 6).table
    vectors, folders = (
        vectorize(documents.body + " shared", 60).astype(float),
        pd.factorize(documents.folder)[0],
    )
    n_earlier = np.arange(30, 60) // 3 * 3
    nearest = nearest_earlier(vectors, n_earlier, 60, quietly)
    found = classifier.classify(
        lambda a, b: (vectors[a] @ vectors[b].T).toarray(),
        folders,
        n_earlier,
        nearest,
        quietly,
        is_whole=is_whole,
    )
    best = found[found["rank"] == 1]
    for n, row in zip(n_earlier, best.itertuples(), strict=True):
        ridge = Ridge(0.3, fit_intercept=False).fit(vectors[:n].toarray(), np.eye(6)[folders[:n]])
        (scores,) = ridge.predict(vectors[row.document].toarray())
        assert (row.folder, row.score) == (scores.argmax(), pytest.approx(scores.max(), abs=1e-5))


@pytest.fixture(scope="module")
def minilm():
    try:
        return Embedder("all-MiniLM-L6-v2")
    except InputError as error:
        pytest.skip(str(error))


def short_archive():
    documents = simulate_archive(900, 50).table
    return documents.assign(body=documents.body.str[:40])


@pytest.mark.parametrize(
    ("has_embeddings", "most_for_one_fit"),
    [(False, 5000), (False, 650), pytest.param(True, 650, marks=pytest.mark.slow)],
)
def test_later_documents_change_no_earlier_vote(
    request, monkeypatch, has_embeddings, most_for_one_fit
):
    """At 5000 the changed documents share one fit with the earlier ones. At 650 all the fits are local."""
    embedder = request.getfixturevalue("minilm") if has_embeddings else None
    monkeypatch.setattr(classifier, "MOST_FOR_ONE_FIT", most_for_one_fit)
    documents, start = short_archive(), datetime(2023, 1, 1, tzinfo=UTC)
    changed = documents[:850].copy()
    changed.loc[750:, ["folder", "name"]] = ["elsewhere/2024", "a new name.txt"]
    changed.loc[750:, "body"] = "novel words " + documents.body[700]
    (items, votes), (changed_items, changed_votes) = (
        replay(each, start, [5], embedder, quietly) for each in (documents, changed)
    )

    def earlier(table):
        return table[table.doc_id.isin(documents.doc_id[:750])].reset_index(drop=True)

    assert len(earlier(items)) > 200
    pd.testing.assert_frame_equal(earlier(items), earlier(changed_items))
    assert len(votes) == 10 * (2 + has_embeddings)
    for condition, rows in votes.items():
        pd.testing.assert_frame_equal(
            earlier(rows), earlier(changed_votes[condition]), check_exact=True
        )


def test_documents_that_were_filed_in_one_sitting_do_not_see_each_others_folders():
    times = ["01 09:00", "05 23:50", "06 00:10", "07 09:00"]
    documents = pd.DataFrame(
        {
            "doc_id": ["menu", "first", "minutes later", "next day"],
            "name": ["menu lease", "lease 1", "lease 2", "lease 3"],
            "body": "",
            "folder": ["food", "flat", "flat", "flat"],
            "filed_at": pd.to_datetime([f"2024-03-{time}" for time in times], utc=True),
        }
    )
    _, votes = replay(documents, datetime(2024, 3, 2, tzinfo=UTC), [5], None, quietly)
    for rows in votes.values():
        assert set(rows.doc_id[rows.vote == "flat"]) == {"next day"}
    with pytest.raises(InputError, match="filed within 12 hours"):
        replay(documents[1:3], datetime(2024, 3, 6, tzinfo=UTC), [5], None, quietly)


@pytest.mark.slow
def test_embeddings_know_meaning_and_are_made_once(minilm, monkeypatch, tmp_path):
    monkeypatch.setenv("JURYBOX_CACHE", str(tmp_path))
    texts, steps = ["a bill for plumbing", "plumber's invoice", "holiday rota"], []
    bill, invoice, rota = minilm.embed(texts, quietly)
    assert bill @ invoice > 0.5 > 0.2 > bill @ rota
    again = minilm.embed(["something new", *texts], lambda step, *_: steps.append(step))
    assert (steps, list(again[1])) == (["Embedding 1 new documents"], list(bill))
    (tmp_path / "embeddings.sqlite").write_text("damaged" * 100)
    with pytest.raises(InputError, match=r"embeddings.sqlite: .* Delete the file"):
        minilm.embed(texts, quietly)


@pytest.fixture
def variant(minilm, tmp_path, monkeypatch):
    """Return a function that gives the model with other files of settings."""
    monkeypatch.setenv("JURYBOX_CACHE", str(tmp_path))

    def make(files):
        folder = tmp_path / f"model {len(list(tmp_path.iterdir()))}"
        (folder / "1_Pooling").mkdir(parents=True)
        (folder / "model.onnx").symlink_to(minilm._folder / minilm._file)
        (folder / "tokenizer.json").symlink_to(minilm._folder / "tokenizer.json")
        tokenizer = {"tokenizer_config.json": {"model_max_length": 512, "pad_token": "[PAD]"}}
        for name, content in (tokenizer | files).items():
            (folder / name).write_text(json.dumps(content))
        return Embedder(str(folder))

    return make


def vector(model, text):
    return model.embed([text], quietly)[0]


POOLING, ENCODER = "1_Pooling/config.json", "sentence_bert_config.json"


@pytest.mark.slow
def test_both_spellings_of_a_pooling_are_followed(variant):
    old, new, mean = (
        vector(variant({POOLING: settings}), "a bill for plumbing")
        for settings in ({"pooling_mode_cls_token": True}, {"pooling_mode": "cls"}, {})
    )
    assert list(new) == list(old)
    assert new @ mean < 0.9


@pytest.mark.parametrize(
    ("pooling", "expected"),
    [
        ({"pooling_mode": "cls"}, [1, 4]),
        ({"pooling_mode": "mean"}, [2.5, 2.5]),
        ({"pooling_mode_max_tokens": True}, [4, 4]),
        ({"pooling_mode": "lasttoken"}, [4, 1]),
        ({"pooling_mode": "weightedmean"}, [3, 2]),
        ({"pooling_mode": ["mean_sqrt_len_tokens", "cls"]}, [5 / 2**0.5, 5 / 2**0.5, 1, 4]),
    ],
)
@pytest.mark.slow
def test_poolings_by_hand(variant, pooling, expected):
    pooled = variant({POOLING: pooling}).settings.pooled(np.array([[1, 4], [4, 1]]))
    assert pooled == pytest.approx(np.array(expected) / np.linalg.norm(expected))


@pytest.mark.slow
def test_a_text_is_cut_at_the_models_own_limit(minilm, variant):
    """The limit counts the two tokens that open and close a text."""
    for model, limit in [(minilm, 256), (variant({ENCODER: {"max_seq_length": 8}}), 8)]:
        full = vector(model, "tax " * (limit - 2))
        assert list(vector(model, "tax " * (limit - 2) + "holiday")) == list(full)
        assert list(vector(model, "tax " * (limit - 3) + "holiday")) != list(full)


@pytest.mark.slow
def test_a_default_prompt_opens_every_text(variant):
    prompts = {"prompts": {"query": "query: "}, "default_prompt_name": "query"}
    prompted = variant({"config_sentence_transformers.json": prompts})
    assert list(vector(prompted, "tax")) == list(vector(variant({}), "query: tax"))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({POOLING: {"pooling_mode": "attention"}}, "attention"),
        ({"modules.json": [{"type": x} for x in ("Transformer", "Pooling", "Dense")]}, "Dense"),
        ({"tokenizer_config.json": {"model_max_length": 10**30}}, "limit of tokens"),
    ],
)
@pytest.mark.slow
def test_a_model_that_cannot_be_reproduced_is_refused(variant, files, cause):
    with pytest.raises(InputError, match=f"cannot be reproduced .*{cause}"):
        variant(files)


@pytest.mark.slow
def test_what_was_made_without_the_settings_is_not_used(variant, tmp_path):
    model = variant({ENCODER: {"max_seq_length": 8}})
    files = [model._folder / name for name in ("model.onnx", "tokenizer.json")]
    # As version 0.3 named a model, in the cache and in a backtest.
    parts = [hashlib.sha256(file.read_bytes()).hexdigest() for file in files]
    digest = hashlib.sha256(f"{parts} False".encode()).hexdigest()
    with closing(sqlite3.connect(tmp_path / "embeddings.sqlite")) as cache, cache:
        cache.execute("create table embeddings (key blob primary key, vector blob)")
        key = hashlib.sha256(f"{digest} tax".encode()).digest()
        cache.execute("insert into embeddings values (?, ?)", [key, bytes(4 * 384)])
    assert np.linalg.norm(vector(model, "tax")) == pytest.approx(1)

    def embedder_for(digest):
        filing = SimpleNamespace(embedding_model=model.name, embedding_digest=digest)
        results = SimpleNamespace(study=SimpleNamespace(filing=filing))
        return _embedder(results, SimpleNamespace(text="meaning"), None)

    assert embedder_for(model.digest).digest == model.digest
    for other in (digest, variant({ENCODER: {"max_seq_length": 9}}).digest):
        with pytest.raises(InputError, match="Repeat the backtest"):
            embedder_for(other)


def test_embeddings_that_cannot_be_had_say_what_to_do(monkeypatch, tmp_path):
    def refusal(*options):
        result = run("filing", "backtest", "--demo", "--out", tmp_path / "out.duckdb", *options)
        assert result.exit_code == 2
        return result.stderr

    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert "Offline, copy the model's folder" in refusal("--embedding-model", "no-such-model")
    assert "no model.onnx" in refusal("--embedding-model", tmp_path)
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    assert "pip install '.[embeddings]'" in refusal("--embeddings")
