"""Reading an archive, the backtest and the proposals."""

import os
import re
from datetime import UTC, datetime

import docx
import numpy as np
import pandas as pd
import pypdf
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from matplotlib.figure import Figure
from statsmodels.stats.proportion import proportion_confint

from helpers import Database, quietly, run, shared
from jurybox.filing.documents import TableOptions, read_documents
from jurybox.filing.simulated import simulate_archive

BODY = "text=name and body, k=5, recency=off, year_rule="


def test_any_text_file_word_tables_and_protected_pdfs_are_read(tmp_path):
    (tmp_path / "rule.yml").write_text("title: 규칙", encoding="utf-8")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\0")
    (tmp_path / "zeros.bin").write_bytes(b"ab\0\0")
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "letterhead"
    document.add_table(1, 1).cell(0, 0).text = "in a cell"
    paragraph = document.add_paragraph("below ")._p
    # A tracked insertion.
    paragraph.append(
        parse_xml(
            f"<w:ins {nsdecls('w')}><w:r><w:t>A</w:t><w:noBreakHyphen/><w:t>7</w:t></w:r></w:ins>"
        )
    )
    (tmp_path / "page.HTML").write_text(
        f"<style>{'p {color: red} ' * 500}</style><h1>Café</h1><p>menu &amp; prices",
        encoding="utf-8",
    )
    document.save(tmp_path / "form.docx")
    figure = Figure()
    figure.text(0, 0.5, "statement")
    figure.savefig(tmp_path / "open.pdf")
    for name, password in (("locked.pdf", "secret"), ("open.pdf", "")):
        writer = pypdf.PdfWriter(clone_from=tmp_path / "open.pdf")
        writer.encrypt(password, "owner", algorithm="AES-256")
        writer.write(tmp_path / name)
    read = read_documents(tmp_path, TableOptions(), quietly)
    assert dict(read.table.query("body != ''")[["name", "body"]].values) == {
        "rule.yml": "title: 규칙",
        "form.docx": "letterhead in a cell below A-7",
        "page.HTML": "Café menu & prices",
        "open.pdf": "statement",
    }
    assert read.n_unreadable == 1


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
    assert db.value("select min(cluster_id) from items") == "2024-01-02"
    assert db.value("select count(*) from judge_accuracy") == 0
    assert db.value("select policy from recommendation") == "full_jury"
    assert "judge" not in printed


def test_a_backtest_that_filed_into_the_inbox_certifies_nothing_for_it(office, tmp_path):
    archive, out = office[0], tmp_path / "proposals.csv"
    told = run("filing", "propose", office[2].path, archive, archive / "tax", "--out", out).output
    assert "Nothing is accepted" in told
    assert "in the inbox, “tax”" in told


def test_an_output_inside_the_archive_is_refused(office):
    root, before, *_ = office
    result = run("filing", "backtest", root, "--out", root / "tax/../new/results.duckdb")
    assert (result.exit_code, "inside" in result.stderr) == (2, True)
    assert snapshot(root) == before


@pytest.fixture(scope="module")
def backtested(tmp_path_factory):
    home, documents = tmp_path_factory.mktemp("backtested"), simulate_archive().table
    documents[:-200].to_csv(home / "archive.csv", index=False)
    printed = run(
        "filing", "backtest", home / "archive.csv", "--k", 5, "--out", home / "filing.duckdb"
    ).stdout

    def propose(inbox, archive=documents[:-200]):
        archive.to_csv(home / "today.csv", index=False)
        inbox[["doc_id", "name", "body"]].to_csv(home / "inbox.csv", index=False)
        files = [home / name for name in ("filing.duckdb", "today.csv", "inbox.csv")]
        result = run("filing", "propose", *files, "--out", home / "proposals.csv")
        assert result.exit_code == 0, result.output
        return pd.read_csv(home / "proposals.csv"), result.stdout

    return documents, printed, propose


@pytest.mark.slow
def test_the_demo_certifies_a_rule_that_holds_on_the_next_documents(backtested):
    documents, printed, propose = backtested
    assert printed.startswith("Simulated archive")
    proposals, told = propose(documents[-200:])
    assert re.search("“.*?”", printed)[0] == re.search("“.*?”", told)[0]
    accepted = proposals[proposals.route == "accept"].merge(
        documents, on="doc_id", suffixes=("", "_true")
    )
    assert len(proposals) == 200
    assert len(accepted) > 150
    assert list(accepted.doc_id) == list(proposals.doc_id[: len(accepted)])
    assert accepted.score_value.is_monotonic_decreasing
    assert (accepted.folder == accepted.folder_true).mean() > 0.87
    assert (proposals[["folder", "runner_up", "third_folder"]].nunique(axis=1) == 3).mean() > 0.95
    assert np.mean([row.folder in row.neighbours for row in accepted.itertuples()]) > 0.9


@pytest.mark.slow
def test_a_strange_document_or_archive_gets_nothing_accepted(backtested):
    documents, _, propose = backtested
    invoices = pd.DataFrame(
        {"doc_id": range(9), "name": "bill.pdf", "body": "Total due in thirty days by transfer"}
    )
    proposals, _ = propose(invoices)
    assert set(proposals.route) == {"review"}
    assert proposals.reason.str.startswith("less similar").all()
    proposals, told = propose(
        documents[-200:], documents[:-200].assign(folder=lambda rows: "other/" + rows.folder)
    )
    assert (set(proposals.route), told.startswith("Nothing is accepted")) == ({"review"}, True)


@pytest.mark.slow
def test_a_backtest_that_kept_no_similarities_accepts_nothing(backtested, monkeypatch):
    documents, _, propose = backtested
    monkeypatch.setattr("jurybox.filing.likeness.least_similarity", lambda *_: None)
    proposals, told = propose(documents[-20:])
    assert (set(proposals.route), "Nothing is accepted" in told) == ({"review"}, True)


@pytest.mark.slow
def test_proposals_keep_the_certified_kind_of_fit_or_accept_nothing(backtested, monkeypatch):
    documents, _, propose = backtested
    inbox, n_backtested = documents[-20:], len(documents) - 200
    before, _ = propose(inbox, documents[:-20])
    monkeypatch.setattr("jurybox.filing.classifier.MOST_FOR_ONE_FIT", n_backtested)
    pd.testing.assert_frame_equal(propose(inbox, documents[:-20])[0], before)
    monkeypatch.setattr("jurybox.filing.likeness.MOST_AFTER_GROWING", n_backtested)
    proposals, told = propose(inbox, documents[:-20])
    assert "accept" in set(before.route)
    assert (set(proposals.route), "it has grown from" in told) == ({"review"}, True)


@pytest.mark.slow
def test_nothing_is_accepted_on_names_alone_by_a_rule_that_read_text(backtested):
    documents, _, propose = backtested
    proposals, told = propose(documents[-50:], documents[:-200].assign(body=""))
    assert (set(proposals.route), "0% of its documents have text" in told) == ({"review"}, True)
    inbox = documents[-50:].assign(body=["", *documents.body[-49:]])
    proposals = propose(inbox)[0].set_index("doc_id")
    assert proposals.reason[inbox.doc_id.iloc[0]].startswith("without text")
    assert (proposals.route == "accept").sum() > 30


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("own", "", "No text was read from 100% of the replayed documents"),
        ("", "own", "mostly older ones"),
        ("template", "template", "The opening text of 120 of the 120 documents"),
    ],
)
@pytest.mark.slow
def test_text_that_tells_nothing_is_said_first(tmp_path, old, new, warning):
    documents = simulate_archive(120, 6).table
    documents["body"] = [
        body if text == "own" else text
        for body, text in zip(documents.body, [old] * 90 + [new] * 30, strict=True)
    ]
    documents.to_csv(tmp_path / "archive.csv", index=False)
    options = [
        "--k",
        5,
        "--from",
        documents.filed_at[90].isoformat(),
        "--out",
        tmp_path / "o.duckdb",
    ]
    printed = run("filing", "backtest", tmp_path / "archive.csv", *options).stdout
    assert warning in printed.split("\n\n")[1]


def two_methods(built, n_in_fifty, only=None):
    """Of every 50 documents, neighbours are right on 40 and the classifier on `n_in_fifty`."""
    rows = [
        (
            item,
            "1",
            method,
            int(item % 50 + item // 50 % 2 / 2 < n_right),
            1,
            f"{2000 + item // 50}-01-01",
        )
        for method, n_right in (("neighbours", 40), ("classifier", n_in_fifty))
        for item in range(900)
    ]
    counts = {"n_documents": 900, "n_name_only": 0, "n_unreadable": 0}
    return built(
        [("item", "judge", "method", "label", "gold", "day"), *rows],
        factors=["method"],
        scale=[0, 1],
        time="day",
        filing={"replay_from": "2000-01-01T00:00:00Z", **counts},
        only=only,
    )


@pytest.mark.parametrize(("n_in_fifty", "chosen"), [(39.5, "classifier"), (35, "neighbours")])
def test_neighbours_must_lead_by_a_standard_error_to_be_certified(built, n_in_fifty, chosen):
    """On 900 documents, a standard error is 1.3 points."""
    db = two_methods(built, n_in_fifty, only="accept_policy")
    assert db.value("select condition from accept_policy") == f"method={chosen}"


@pytest.mark.slow
def test_the_headline_is_the_held_out_figure_of_the_certified_set_up(built):
    """The first sixth only chooses, and neighbours get 600 of the other 750 right."""
    db = two_methods(built, 25)
    low, _ = proportion_confint(600, 750, 0.05, "wilson")
    assert f"and gets 80.0% ({100 * low:.1f} to" in run("findings", db.path).stdout
    assert db.rows("select condition from recommendation") == db.rows(
        "select condition from accept_policy"
    )


@pytest.mark.slow
def test_without_bodies_or_years_those_factors_are_dropped_and_it_says_so_first(tmp_path):
    simulate_archive(300, 10).table.drop(columns="body").to_csv(tmp_path / "names.csv", index=False)
    printed = run(
        "filing", "backtest", tmp_path / "names.csv", "--out", tmp_path / "out.duckdb"
    ).stdout
    assert printed.split("\n\n")[1].startswith("Check this first. No text was read from 300 of")
    run("report", tmp_path / "out.duckdb", "--out", tmp_path / "page.html")
    page = re.sub("<code>.*?</code>|<[^>]*>", " ", (tmp_path / "page.html").read_text("utf-8"))
    assert "right proposal scores above a wrong one" in page
    assert not re.findall(r"(?i)\b(?:verdict|label|gold|judge|jury\b|item\b)\w*", printed + page)
    effects = Database(tmp_path / "out.duckdb").rows(
        "select term from factor_effects where kind = 'main' and effect is not null"
    )
    assert {term for (term,) in effects} == {
        "k=20",
        "recency=on",
        "method=both",
        "method=classifier",
    }


@pytest.mark.slow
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
    assert best.jury_accuracy >= 0.61
    assert (
        db.value(
            f"select min(aurc) from confidence_diagnostics where condition = '{best.condition}'"
        )
        <= 0.23
    )


RICH_TEXT = rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}}\f0\fs24 Caf\'e9 {\b bill}\par}"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.rtf", RICH_TEXT),
        ("a.doc", RICH_TEXT),
        ("a.xls", "<html><style>td {}</style><td>Café</td><td>bill</td></html>".encode()),
        ("a.xml", b'<?xml version="1.0" encoding="latin1"?><a id="1"><b>Caf\xe9</b>bill</a>'),
        ("a.svg", '<svg xmlns="urn:a"><style>a {}</style><text>Café bill</text></svg>'.encode()),
        ("a.eml", b"Received: by relay\nSubject: =?utf-8?q?Caf=C3=A9?=\n\nbill\n"),
        ("a.eml", b"\xef\xbb\xbfSubject: =?utf-8?q?Caf=C3=A9?=\n\nbill\n"),
        (
            "a.eml",
            b"Content-Type: multipart/alternative; boundary=b\n\n--b\n\n\n"
            b"--b\nContent-Type: text/html\n\n<p>Caf&eacute; bill\n--b--\n",
        ),
        ("a.html", b'<?xml version="1.0"?><html><p>Caf&eacute; bill</p></html>'),
        ("a.ipynb", '{"cells": [{"source": ["Café ", "bill"]}], "nbformat": 4}'.encode()),
        ("a.txt", "Café bill".encode("utf-16")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_body_is_the_words_without_the_markup(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert list(read_documents(tmp_path, TableOptions(), quietly).table.body) == ["Café bill"]


def test_a_table_with_two_documents_under_one_id_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text(
        "doc_id,filed_at,folder,name\n1,2024-01-01,a,x\n1,2024-01-02,b,y\n"
    )
    with pytest.raises(Exception, match="row 2, 3: two documents have one `doc_id`"):
        read_documents(tmp_path / "a.csv", TableOptions(), quietly)
