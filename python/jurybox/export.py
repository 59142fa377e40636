"""Writing tables to files."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from jurybox.publish import workspace

# A spreadsheet runs a cell that starts with one of these, unless it is a plain number.
_FORMULA = r"^[=+\-@\t\r]"
_NUMBER = r"^[+-]?[0-9]+([.,][0-9]+)?$"


def write_csv(connection: DuckDBPyConnection, table: str, out: Path) -> None:
    """Write `table` as UTF-8 CSV. Text that a spreadsheet would run gets a leading apostrophe."""
    relation = connection.table(table)
    cells = []
    for name, column_type in zip(relation.columns, relation.types, strict=True):
        cell = _quoted(name)
        if column_type == "VARCHAR":
            runs = (
                f"regexp_matches({cell}, '{_FORMULA}') and not regexp_matches({cell}, '{_NUMBER}')"
            )
            cell = f"if({runs}, '''' || {cell}, {cell})"
        header = f"'{name}" if name.startswith(tuple("=+-@")) else name
        cells.append(f"{cell} as {_quoted(header)}")
    with workspace(out) as scratch:
        relation.project(", ".join(cells)).write_csv(str(scratch / "table.csv"), header=True)
        (scratch / "table.csv").replace(out)


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
