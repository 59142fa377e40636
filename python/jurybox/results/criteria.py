"""Reading a results file that stacks several criteria."""

from collections.abc import Mapping
from pathlib import Path

from jurybox.errors import InputError, did_you_mean
from jurybox.results.database import Database
from jurybox.results.file import ResultsFile
from jurybox.results.words import Words


class CriteriaFile(Database):
    """Its tables are the stacked marts. `parts` has the criteria's results, and `unbuilt` why some have none."""

    def __init__(self, path: Path) -> None:
        self.parts: dict[str, ResultsFile] = {}
        super().__init__(path)

    def _open(self) -> None:
        self.connection.execute("use results.main")
        rows = self.rows("from criteria")
        self.name: str = rows[0].study
        self.names: list[str] = [row.criterion for row in rows]
        self.unbuilt: dict[str, str] = {row.criterion: row.note for row in rows if row.note}
        for row in rows:
            if not row.note:
                self.parts[row.criterion] = ResultsFile(self.path, row.results_schema)

    @property
    def any_part(self) -> ResultsFile:
        return next(iter(self.parts.values()))

    def check_output(self, out: Path, *inputs: Path) -> None:
        for part in self.parts.values():
            part.check_output(out, *inputs)

    def part(self, criterion: str | None) -> ResultsFile:
        """Return a criterion's results. It need not be named if it is the only one."""
        if criterion is None and len(self.names) > 1:
            raise InputError(
                f"{self.path}: this needs one criterion. Name it with --criterion, or `criterion=` "
                f"in Python: {', '.join(self.names)}."
            )
        wanted = (criterion or self.names[0]).strip().lower()
        name = next((name for name in self.names if name.lower() == wanted), None)
        if name is None:
            hint = did_you_mean(wanted, self.names) or f" It has {', '.join(self.names)}."
            raise InputError(f"{self.path}: there is no criterion `{criterion}`.{hint}")
        if name in self.unbuilt:
            raise InputError(f"{self.path}: {name} could not be built. {self.unbuilt[name]}")
        return self.parts[name]

    def close(self) -> None:
        for part in self.parts.values():
            part.close()
        super().close()


def open_file(
    path: Path,
    schema: str | None = None,
    criterion: str | None = None,
    vocabularies: Mapping[str, Words] | None = None,
) -> ResultsFile | CriteriaFile:
    """Open results of either sort. With `criterion`, open that one's alone."""
    with Database(path) as database:
        is_stacked = schema in (None, "main") and database.first(
            "from duckdb_columns() where database_name = 'results' and schema_name = 'main' "
            "and table_name = 'criteria' and column_name = 'results_schema'"
        )
    if is_stacked:
        return CriteriaFile(path) if criterion is None else one_of(CriteriaFile(path), criterion)
    results = ResultsFile(path, schema, vocabularies)
    pinned = [*results.study.criteria, *results.study.where.get(results.study.criterion or "", [])]
    if criterion is not None and criterion.strip().lower() not in map(str.lower, pinned):
        results.close()
        raise InputError(
            f"{path}: this study has no criterion `{criterion}`. Leave out --criterion."
        )
    return results


def one_of(file: ResultsFile | CriteriaFile, criterion: str | None = None) -> ResultsFile:
    """Return one study's results, and close the rest of the file."""
    if isinstance(file, ResultsFile):
        return file
    with file:
        return file.parts.pop(str(file.part(criterion).study.criterion_name))


def parts_of(file: ResultsFile | CriteriaFile) -> list[ResultsFile]:
    return [file] if isinstance(file, ResultsFile) else list(file.parts.values())
