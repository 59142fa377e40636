"""What the gate needs of a run, and the file that keeps it without any item's text."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from jurybox.errors import InputError
from jurybox.files import replace, workspace
from jurybox.findings import names
from jurybox.findings.subject import has_only_scores
from jurybox.results.criteria import CriteriaFile, open_file, parts_of
from jurybox.results.file import ResultsFile
from jurybox.results.marts import CatchRates, PolicyLeaderboard
from jurybox.results.row import Row
from jurybox.results.words import Words
from jurybox.sql import literal, macros

POLICY = "the recommended policy"
_KEY, _FORMAT = b"jurybox_baseline", 2
# An id is often the question itself, and a label may be a judge's own words. These are never written.
_TEXT_COLUMNS = ["item_id", "cluster_id", "verdict", "gold"]


@dataclass(frozen=True)
class Run:
    """`verdicts` has a row for each answer of a judge and each verdict of the recommended policy.

    `merit` there is 1 for a right verdict and 0 for a wrong one. A score loses its error's share of the range.
    `label_weight` is null in a run from before labels had weights.
    `best` is the best judge's condition and name. `best_name` and `policy_name` are for sentences.
    `to_catch` has the digests of the labels to catch.
    """

    path: Path
    verdicts: pa.Table
    scored: str
    best: list[str]
    best_name: str
    policy_name: str
    to_catch: list[str] = field(default_factory=list)
    miss_cost: float = 1


class _Best(Row):
    condition: str
    judge: str


def run_of(results: ResultsFile) -> Run:
    best, best_name, policy_name = [], "", ""
    for row in results.query(
        _Best,
        "select condition, judge, accuracy_low as low from judge_accuracy where slice = 'all' union all "
        "select condition, decider, pearson_low from score_agreement where slice = 'all' and "
        "decider <> 'jury' and ? order by low desc, condition, judge limit 1",
        has_only_scores(results),
    ):
        best = [row.condition, row.judge]
        best_name = names.judge(results, row.judge) + names.using(results, row.condition)
    if policy := results.find(PolicyLeaderboard, "where is_recommended"):
        policy_name = names.policy(results, policy)
        if policy.condition:
            policy_name += names.using(results, policy.condition)
    to_catch = results.column(
        f"select {_label_digest(results, 'label')} from labels where is_to_catch order by all"
    )
    rates = results.find(CatchRates)
    return Run(
        results.path,
        _verdicts(results),
        _what_is_scored(results),
        best,
        best_name,
        policy_name,
        to_catch,
        rates.miss_cost if rates else 1,
    )


def runs_of(file: ResultsFile | CriteriaFile) -> dict[str | None, Run]:
    """Return each criterion's run, or the one run under None."""
    return {results.study.criterion_name: run_of(results) for results in parts_of(file)}


def read_runs(
    path: Path, schema: str | None, vocabularies: Mapping[str, Words]
) -> dict[str | None, Run]:
    """Read a baseline or a results database, whichever the file holds."""
    if not _is_parquet(path):
        with open_file(path, schema, None, vocabularies) as opened:
            return runs_of(opened)
    try:
        with path.open("rb") as file:
            verdicts = pq.ParquetFile(file, page_checksum_verification=True).read()
        facts = json.loads((verdicts.schema.metadata or {})[_KEY])
    except (pa.ArrowException, OSError, KeyError) as error:
        raise InputError(
            f"{path}: this is not a baseline, or it is damaged. Write one with `jurybox baseline`."
        ) from error
    if facts.pop("format") > _FORMAT:
        raise InputError(f"{path}: made by a newer jurybox. Upgrade to read it.")
    for column in _TEXT_COLUMNS:
        verdicts = verdicts.append_column(column, pa.nulls(len(verdicts), pa.string()))
    if "label_weight" not in verdicts.column_names:
        verdicts = verdicts.append_column("label_weight", pa.nulls(len(verdicts), pa.float64()))
    if "criteria" not in facts:
        return {None: Run(path, verdicts, **facts)}
    return {
        name: Run(
            path, verdicts.filter(pc.field("criterion") == name).drop_columns("criterion"), **own
        )
        for name, own in facts["criteria"].items()
    }


def write_baseline(results: ResultsFile | CriteriaFile, out: Path) -> None:
    results.check_output(out)
    if out.exists() and out.stat().st_size and not _is_baseline(out):
        raise InputError(
            f"{out}: the file exists and is not a baseline, so it was left alone. Give --out another name."
        )
    facts, tables = {}, []
    for name, run in runs_of(results).items():
        facts[name] = {
            key: each for key, each in vars(run).items() if key not in ("path", "verdicts")
        }
        table = run.verdicts.drop_columns(_TEXT_COLUMNS)
        tables.append(
            table.append_column("criterion", pa.repeat(name, len(table))) if name else table
        )
    table = pa.concat_tables(tables, promote_options="permissive").replace_schema_metadata(
        {_KEY: json.dumps(facts.get(None, {"criteria": facts}) | {"format": _FORMAT})}
    )
    with workspace(out) as scratch:
        pq.write_table(table, scratch / "baseline", compression="zstd", write_page_checksum=True)
        replace(scratch / "baseline", out)


def _digest(text: str) -> str:
    """Return the SQL that lets a text be recognised without being kept."""
    return f"left(sha256({text}), 16)"


def _label_digest(results: ResultsFile, label: str) -> str:
    separator = results.study.label_separator
    return _digest(macros().label_form(label, literal(separator) if separator else "null"))


def _is_parquet(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"PAR1"


def _is_baseline(path: Path) -> bool:
    try:
        return _KEY in (pq.read_schema(path).metadata or {})
    except (pa.ArrowException, OSError):
        return False


def _what_is_scored(results: ResultsFile) -> str:
    if has_only_scores(results):
        return f"scores in the range {results.study.range}"
    return f"{results.words.label.lower()}s"


def _score_merit(results: ResultsFile, score: str, gold: str) -> str:
    low, high = results.study.range or (0, 1)
    error = f"coalesce(abs({score} - {gold}), greatest({gold} - {low}, {high} - {gold}))"
    return f"(1 - {error} / {high - low})::decimal(18, 9)"


def corrected_golds(results: ResultsFile) -> str:
    """Return the SQL for two rows on each item whose gold a correction replaced: the old gold, and the new."""
    column = "gold_score" if has_only_scores(results) else "gold"
    return f"""
        select *, {_label_digest(results, "gold")} as gold_digest
        from (
            select item_id, unnest([{column}::varchar, replaced_{column}::varchar]) as gold
            from items where replaced_{column}::varchar <> {column}::varchar
        )
    """


def merit_under(results: ResultsFile, run: str, golds: str) -> str:
    """Return the SQL for the merit of a row of `run` if its gold were that of `golds`."""
    if has_only_scores(results):
        return _score_merit(results, f"{run}.score", f"{golds}.gold::double")
    return f"({run}.verdict_digest is not distinct from {golds}.gold_digest)::integer"


def _verdicts(results: ResultsFile) -> pa.Table:
    judged = "select condition, judge, item_id, label, gold, is_correct::integer, true from judgment_details"
    if not results.words.has_judges:
        judged = "select condition, 'jury', item_id, verdict, gold, is_correct::integer, true from jury_verdicts"
    elif not results.info.has_labels:
        judged = (
            "select condition, judge, item_id, if(is_correct, 'right', 'wrong'), null::varchar, "
            "is_correct::integer, false from judgment_details"
        )
    elif has_only_scores(results):
        judged = (
            "select condition, judge, item_id, score::varchar, gold_score::varchar, "
            f"{_score_merit(results, 'score', 'gold_score')}, true "
            "from judgment_details join items using (item_id)"
        )
    return results.connection.sql(
        f"""
        with judged (condition, decider, item_id, verdict, gold, merit, is_label_known) as ({judged})
        select
            verdicts.*,
            cluster_id,
            {_digest("item_id")} as item_digest,
            {_label_digest(results, "verdict")} as verdict_digest,
            {_label_digest(results, "verdicts.gold")} as gold_digest,
            if({has_only_scores(results)}, try_cast(verdict as double), null) as score,
            {results.label_weight} as label_weight
        from (
            select *, false as is_policy from judged
            union all
            select '', '{POLICY}', item_id, verdict, gold, is_correct::integer,
                {"wrong verdicts" not in results.not_kept}, true
            from recommended_verdicts
        ) as verdicts
        join items using (item_id)
        order by item_digest, is_policy, condition, decider
        """
    ).to_arrow_table()
