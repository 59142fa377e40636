"""Writing tables to files."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from jurybox.errors import InputError
from jurybox.files import publish, workspace
from jurybox.results.criteria import CriteriaFile
from jurybox.results.file import ResultsFile
from jurybox.sql import macros, quoted

# A spreadsheet runs a cell that starts with one of these, unless it is a plain number.
_FORMULA = r"^[=+\-@\t\r]"
_NUMBER = r"^[+-]?[0-9]+([.,][0-9]+)?$"


def export_marts(results: ResultsFile | CriteriaFile, folder: Path, form: str) -> None:
    """Write each mart to a file in `folder`, as `csv` or `parquet`."""
    if folder.is_file():
        raise InputError(f"{folder}: this is a file. Give --out a folder.")
    paths = {mart: folder / f"{mart}.{form}" for mart in results.marts()}
    for path in paths.values():
        results.check_output(path)
    write = _as_csv if form == "csv" else _as_parquet
    # All are written before any is replaced, so that a failure leaves no mix of old and new.
    with workspace(folder / "export") as scratch:
        for mart, path in paths.items():
            write(results.connection, quoted(mart), scratch / path.name)
        publish({path: scratch / path.name for path in paths.values()})


def write_csv(
    connection: DuckDBPyConnection, table: str, out: Path, *, force: bool = False
) -> None:
    """Write `table` for people to read. Only `force` replaces a file that holds someone's work."""
    with workspace(out) as scratch:
        _as_csv(connection, table, scratch / "table.csv")
        publish({out: scratch / "table.csv"}, force=force)


def write_for_labelling(
    connection: DuckDBPyConnection, table: str, out: Path, *, force: bool = False
) -> None:
    """As `write_csv`, with a last column `exact_id` that a spreadsheet leaves as it is."""
    marked = f"(select *, {macros().exact_id('item_id')} as exact_id from {table})"
    write_csv(connection, marked, out, force=force)


def _as_parquet(connection: DuckDBPyConnection, table: str, out: Path) -> None:
    connection.sql(f"from {table}").write_parquet(str(out))


def _as_csv(connection: DuckDBPyConnection, table: str, out: Path) -> None:
    """Write `table` as UTF-8 CSV. Text that a spreadsheet would run gets a leading apostrophe."""
    relation = connection.sql(f"from {table}")
    cells = []
    for name, column_type in zip(relation.columns, relation.types, strict=True):
        cell = quoted(name)
        if column_type == "VARCHAR":
            runs = (
                f"regexp_matches({cell}, '{_FORMULA}') and not regexp_matches({cell}, '{_NUMBER}')"
            )
            cell = f"if({runs}, '''' || {cell}, {cell})"
        header = f"'{name}" if name.startswith(tuple("=+-@")) else name
        cells.append(f"{cell} as {quoted(header)}")
    relation.project(", ".join(cells)).write_csv(str(out), header=True)
