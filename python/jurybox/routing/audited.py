"""The whole of `route`: routing a batch, writing the routes and auditing them."""

from pathlib import Path

from jurybox.intake.sources import Source, is_path
from jurybox.monitoring.audit import Audit, audit_batch
from jurybox.monitoring.history import check_history
from jurybox.output.export import write_csv
from jurybox.results.file import ResultsFile
from jurybox.routing.batch import profile_routes, route_batch


def route_and_audit(
    results: ResultsFile,
    batch: Source,
    out: Path | None,
    *,
    encoding: str | None,
    sheet: str | None,
    history: Path | None,
) -> tuple[Audit, list[str]]:
    """Fill the temporary table `routes`, and return its audit and any notes on reading the batch."""
    inputs = [Path(batch)] if is_path(batch) else []
    if out:
        results.check_output(out, *inputs)
    if history:
        check_history(history, [results.path, *inputs, *filter(None, [out])])
    with results.naming_damage():
        notes = route_batch(results, batch, encoding, sheet)
    if out:
        write_csv(results.connection, "routes", out)
    profile, has_clusters = profile_routes(results)
    return audit_batch(results, profile, has_clusters=has_clusters, history_file=history), notes
