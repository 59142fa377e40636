"""What earlier documents say of a new one: neighbours, the classifier and embeddings."""

import shutil
from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge

from conftest import run
from jurybox.errors import InputError
from jurybox.filing import classifier
from jurybox.filing.backtest import replay
from jurybox.filing.embeddings import Embedder
from jurybox.filing.neighbours import nearest_earlier, vectorize
from jurybox.simulated.archive import simulate_archive


def quietly(*_):
    pass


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


@pytest.mark.parametrize("most_for_one_fit", [5000, 0])
def test_the_classifier_equals_scikit_learns_refitted_for_each_document(
    monkeypatch, most_for_one_fit
):
    """With fewer earlier documents than a local fit takes, the two ways are the same."""
    monkeypatch.setattr(classifier, "MOST_FOR_ONE_FIT", most_for_one_fit)
    documents = simulate_archive(60, 6).table
    vectors, folders = (
        vectorize(documents.body + " shared", 60).astype(float),
        pd.factorize(documents.folder)[0],
    )
    n_earlier = np.arange(30, 60) // 3 * 3
    nearest = nearest_earlier(vectors, n_earlier, 60, quietly)
    found = classifier.classify(
        lambda a, b: (vectors[a] @ vectors[b].T).toarray(), folders, n_earlier, nearest, quietly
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
    ("has_embeddings", "most_for_one_fit"), [(False, 5000), (False, 650), (True, 650)]
)
def test_later_documents_change_no_earlier_vote(
    request, monkeypatch, has_embeddings, most_for_one_fit
):
    """At 5000 the changed documents share one fit with the earlier ones. At 650 the fits are local."""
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


def test_another_pooling_is_another_model(minilm, tmp_path):
    folder = shutil.copytree(minilm._folder, tmp_path / "model")
    assert Embedder(str(folder)).digest == minilm.digest
    (folder / "1_Pooling").mkdir(exist_ok=True)
    (folder / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    assert Embedder(str(folder)).digest != minilm.digest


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
