"""Parameter types that several commands share."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path)

database_argument = click.argument("database", metavar="DB", type=PATH)
schema_option = click.option(
    "--schema", help="Where the marts are, in a host's database with several sets."
)
criterion_option = click.option(
    "--criterion", metavar="NAME", help="The one to use, in results with several criteria."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
sheet_option = click.option("--sheet", help="The sheet to read, in a workbook with several.")
encoding_option = click.option("--encoding", help="The text encoding of a table, such as cp949.")
history_option = click.option(
    "--history", type=PATH, help="A DuckDB file that gathers every run and audit."
)
