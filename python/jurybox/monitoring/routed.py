"""The whole of `route`. A batch is audited before its routes are written, since the audit can change them."""

from pathlib import Path

import duckdb
import pyarrow as pa

from jurybox.errors import InputError
from jurybox.files import check_unchanged
from jurybox.intake.sources import Source, is_path
from jurybox.monitoring.audit import Audit, Auditor
from jurybox.monitoring.history import check_history
from jurybox.results.criteria import CriteriaFile
from jurybox.results.file import ResultsFile
from jurybox.routing.batch import Engine, apply_rule, published_routes, read_batch
from jurybox.routing.routes_file import NO_LABELS, typed_labels, write_routes


def route_locally(
    results: ResultsFile,
    batch: Source,
    out: Path | None,
    *,
    encoding: str | None,
    sheet: str | None,
    labels: Path | None,
    history: Path | None,
    strict: bool,
) -> tuple[Audit, str]:
    """Return the batch's audit, and the query that gives its routes in the results' connection."""
    check_outputs(results, batch, out, labels, history)
    with results.naming_damage():
        engine = read_batch(results, batch, encoding, sheet)
        apply_rule(engine, results.study)
        typed = typed_labels(results, labels) if labels else NO_LABELS
        audit, routes = audited_routes(results, engine, typed, history=history, strict=strict)
    if out:
        write_routes(results, routes, out)
    return audit, routes


def check_outputs(
    results: ResultsFile | CriteriaFile,
    batch: Source,
    out: Path | None,
    labels: Path | None,
    history: Path | None,
) -> None:
    inputs = [*([Path(batch)] if is_path(batch) else []), *filter(None, [labels])]
    if out:
        results.check_output(out, *inputs)
        _check_holds_no_work(out)
    if history:
        check_history(history, [results.path, *inputs, *filter(None, [out])])


def audited_routes(
    results: ResultsFile,
    engine: Engine,
    typed: pa.Table = NO_LABELS,
    *,
    history: Path | None,
    strict: bool,
) -> tuple[Audit, str]:
    """Audit a batch to which the rule has been applied, and return the query for its final routes."""
    auditor = Auditor(results, engine, typed)
    try:
        audit = auditor.with_history(history) if history else auditor.alone
    except (
        OSError,
        duckdb.IOException,
        duckdb.FatalException,
        duckdb.TransactionException,
    ) as error:
        alarm = "Do not rely on this batch: its audit shows it to be off. "
        raise InputError(
            f"{alarm if auditor.alone.is_off else ''}{history}: the audit could not be added, so no routes "
            f"were written. {str(error).splitlines()[0]}"
        ) from error
    return audit, published_routes(is_held=strict and audit.is_off)


def _check_holds_no_work(out: Path) -> None:
    try:
        check_unchanged(out)
    except InputError as error:
        raise InputError(
            f"{error} To audit labels that were typed into it, give it as --labels."
        ) from error
