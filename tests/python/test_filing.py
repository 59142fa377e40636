import os
from datetime import UTC, datetime

import docx
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.feature_extraction.text import TfidfVectorizer

from conftest import Database, run, shared
from jurybox.filing.backtest import replay
from jurybox.filing.documents import TableOptions, read_documents
from jurybox.filing.neighbours import nearest_earlier, vectorize
from jurybox.simulated.archive import simulate_archive

BODY = "text=name and body, k=5, recency=off, year_rule="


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


def test_later_documents_change_no_earlier_vote():
    documents, start = simulate_archive(900, 50).table, datetime(2023, 1, 1, tzinfo=UTC)
    changed = documents[:850].copy()
    changed.loc[750:, ["folder", "name"]] = ["elsewhere/2024", "a new name.txt"]
    changed.loc[750:, "body"] = "novel words " + documents.body[700]
    earlier = set(documents.doc_id[:750])
    (items, votes), (changed_items, changed_votes) = (
        [
            table[table.doc_id.isin(earlier)].reset_index(drop=True)
            for table in replay(each, start, [5], quietly)
        ]
        for each in (documents, changed)
    )
    assert len(items) > 200
    pd.testing.assert_frame_equal(items, changed_items)
    pd.testing.assert_frame_equal(votes, changed_votes, check_exact=True)


def snapshot(root):
    return {
        path: (path.lstat().st_mtime_ns, path.is_file() and path.read_bytes())
        for path in root.rglob("*")
    }


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    home = tmp_path_factory.mktemp("office")
    root = home / "archive"

    def file(path, day, text=""):
        (path := root / path).parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".docx":
            document = docx.Document()
            document.add_paragraph(text)
            document.save(path)
        elif path.suffix == ".pdf" and text:
            figure = Figure()
            figure.text(0, 0.5, text)
            figure.savefig(path)
        else:
            path.write_text(text, encoding="utf-8")
        moment = datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp()
        os.utime(path, (moment, moment))

    file("2024.1/a.docx", "2023-01-05", "elevator maintenance schedule")
    file("2024.10/b.pdf", "2023-01-06", "catering menu prices")
    file("tax/2023/budget 2023.xls", "2023-02-01")
    file("tax/2023/damaged.pdf", "2023-02-02")
    file("2024.1/c.md", "2024-01-02", "elevator maintenance")
    file("2024.10/d.txt", "2024-01-03", "catering prices")
    file("tax/2024/ㅋㅋ.txt", "2024-01-04")
    file("tax/2024/budget 2024.xls", "2024-02-01")
    file("../outside/secret.txt", "2024-03-01", "elevator")
    (root / "link").symlink_to(home / "outside")
    (root / "tax/link.txt").symlink_to(home / "outside/secret.txt")
    before = snapshot(root)
    result = run(
        "filing", "backtest", root, "--from", "2024-01-01", "--out", home / "filing.duckdb"
    )
    assert result.exit_code == 0, result.output
    return root, before, Database(home / "filing.duckdb"), result.stdout


def test_a_tree_is_read_replayed_and_left_untouched(office):
    root, before, db, printed = office
    assert snapshot(root) == before
    assert db.rows(f"select item_id, verdict from jury_verdicts where condition = '{BODY}off'") == [
        ("2024.1/c.md", "2024.1"),
        ("2024.10/d.txt", "2024.10"),
        ("tax/2024/budget 2024.xls", "tax/2023"),
        ("tax/2024/ㅋㅋ.txt", None),
    ]
    overall = db.row(f"from jury_accuracy where condition = '{BODY}on' and slice = 'all'")
    assert (overall.n_items, overall.jury_accuracy) == (4, 0.75)
    assert (
        db.value("select item_id from items where folder_was_empty = 'true'") == "tax/2024/ㅋㅋ.txt"
    )
    assert (
        db.value("select item_id from items where same_name_seen = 'true'")
        == "tax/2024/budget 2024.xls"
    )
    assert db.rows("select n_documents, n_unreadable, n_folders_in_use from filing_summary") == [
        (8, 1, 3)
    ]
    assert db.rows(
        "select count(*) from judge_accuracy union select count(*) from policy_leaderboard"
    ) == [(0,)]
    assert "judge" not in printed


def test_an_output_inside_the_archive_is_refused(office):
    root, before, *_ = office
    result = run("filing", "backtest", root, "--out", root / "tax/../new/results.duckdb")
    assert (result.exit_code, "inside" in result.stderr) == (2, True)
    assert snapshot(root) == before


def test_the_demo_certifies_a_rule_that_holds_on_the_next_documents(tmp_path):
    documents = simulate_archive().table
    documents[:-200].to_csv(tmp_path / "archive.csv", index=False)
    documents[-200:][["doc_id", "name", "body"]].to_csv(tmp_path / "inbox.csv", index=False)
    files = [tmp_path / name for name in ("filing.duckdb", "archive.csv", "inbox.csv")]
    printed = run("filing", "backtest", files[1], "--k", 5, "--out", files[0]).stdout
    assert printed.startswith("Simulated archive")
    assert run("filing", "propose", *files, "--out", tmp_path / "proposals.csv").exit_code == 0
    proposals = pd.read_csv(tmp_path / "proposals.csv").merge(
        documents, on="doc_id", suffixes=("", "_true")
    )
    accepted = proposals[proposals.route == "accept"]
    assert len(proposals) == 200
    assert len(accepted) > 50
    assert (accepted.folder == accepted.folder_true).mean() > 0.87
    assert (proposals.runner_up != proposals.folder).all()
    assert all(row.folder in row.neighbours for row in accepted.itertuples())


def test_til_reaches_its_targets(tmp_path):
    run(
        "filing",
        "backtest",
        shared("til/documents.csv"),
        "--from",
        "2020-01-01",
        "--out",
        tmp_path / "til.duckdb",
    )
    db = Database(tmp_path / "til.duckdb")
    best = db.row("from jury_accuracy where slice = 'all' order by jury_accuracy desc limit 1")
    assert (
        best.n_items,
        db.value("select count(*) from items where folder_was_empty = 'true'"),
    ) == (975, 49)
    assert best.jury_accuracy >= 0.55
    assert (
        db.value(
            f"select min(aurc) from confidence_diagnostics where condition = '{best.condition}'"
        )
        <= 0.23
    )


def test_a_table_with_two_documents_under_one_id_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text(
        "doc_id,filed_at,folder,name\n1,2024-01-01,a,x\n1,2024-01-02,b,y\n"
    )
    with pytest.raises(Exception, match="row 2, 3: two documents have one `doc_id`"):
        read_documents(tmp_path / "a.csv", TableOptions(), quietly)
