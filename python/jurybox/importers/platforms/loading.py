"""Every export's scores in one table, each with its item and criterion."""

import itertools
import re
import unicodedata
from collections.abc import Sequence
from importlib import resources

import duckdb
import jinja2
import pandas as pd
import pyarrow as pa

from jurybox.errors import InputError, did_you_mean
from jurybox.importers.platforms.exports import Export
from jurybox.importers.platforms.formats import HOW_TO_EXPORT
from jurybox.importers.platforms.options import Options
from jurybox.sql import macros

_CONFIG = {"autoinstall_known_extensions": "false", "enable_external_access": "false"}
_SEPARATOR = re.compile(r"(?<!\d)[\s_.-]|[\s_.-](?!\d)")
_FAULTS = {
    "subject is null": "it does not say which trace, span or task it is about",
    "kind is null": "it does not say whether a person or a judge gave it",
    "name is null and coalesce(label, score) is not null": "its score has no name",
    r"regexp_full_match(subject, '\d([.,]\d+)?E\+\d+')": "a spreadsheet has turned its id into a number",
    "overrides is not null and overrides not in (select id from scores where id is not null)": (
        "it overrides an assessment that is missing. Without the invalid assessments, the judge's "
        "errors are missing too"
    ),
}


def load_scores(exports: Sequence[Export], options: Options) -> tuple[pd.DataFrame, list[str]]:
    """Return the rows of items.sql with their `tool`, and lines on what each file held."""
    with duckdb.connect(config={**_CONFIG}) as connection:
        connection.execute(f"set TimeZone = 'UTC'; {_query('scores')}")
        for file, export in enumerate(exports):
            _insert(connection, file, export)
        _check(connection, exports)
        names = connection.execute(
            "select name from scores where name is not null and left_out is null group by name "
            "order by count(*) filter (kind = 'judge') desc, name"
        ).fetchall()
        connection.register("criteria", _criteria([name for (name,) in names], options))
        query = jinja2.Template(_query("items")).render(to_time=macros().to_time)
        rows = connection.sql(query).to_arrow_table().to_pandas()
        lines = [line for each in enumerate(exports) for line in _describe(connection, *each)]
    rows["name"] = rows["name"].map({name: _form(name) for (name,) in names}).astype(str)
    rows["tool"] = rows["file"].map(lambda file: exports[file].format.tool)
    return rows, lines


def _query(name: str) -> str:
    return resources.files(__package__).joinpath(f"{name}.sql").read_text("utf-8")


def _insert(connection: duckdb.DuckDBPyConnection, file: int, export: Export) -> None:
    schema = pa.schema({"n": pa.int64(), "r": pa.map_(pa.string(), pa.string())})
    batches = []
    while records := list(itertools.islice(export.records, 1000)):
        batches.append(pa.record_batch(list(zip(*records, strict=True)), schema=schema))
    connection.register("records", pa.Table.from_batches(batches, schema))
    query = _query(str(export.format.query))
    try:
        connection.execute(f"insert into scores by name select {file} as file, * from ({query})")
    except (duckdb.ConversionException, duckdb.InvalidInputException) as error:
        raise InputError(
            f"{export.path}: a field has an unknown form ({str(error).splitlines()[0][:200]}). "
            f"Give the export as {export.format.tool} wrote it."
        ) from error


def _check(connection: duckdb.DuckDBPyConnection, exports: Sequence[Export]) -> None:
    for condition, cause in _FAULTS.items():
        query = f"select file, n from scores where left_out is null and {condition} order by all limit 1"
        for file, n in connection.execute(query).fetchall():
            path, format, *_ = exports[file]
            raise InputError(f"{path}, record {n}: {cause}. {HOW_TO_EXPORT[format.tool]}")


def _criteria(names: Sequence[str], options: Options) -> pa.Table:
    """Map names to criteria. Of names that differ only in case or punctuation, the first stands."""
    renames = {_form(old): new for old, new in options.renames.items()}
    _check_named("--rename", list(options.renames), names)
    renamed = {name: renames.get(_form(name), name) for name in names}
    spellings = {_form(name): name for name in reversed(renamed.values())}
    _check_named("--metric", options.metrics, list(spellings.values()))
    kept = set(map(_form, options.metrics or spellings))
    criteria = {old: spellings[_form(new)] for old, new in renamed.items() if _form(new) in kept}
    columns = {"name": list(criteria), "criterion": list(criteria.values())}
    return pa.table(columns, pa.schema(dict.fromkeys(columns, pa.string())))


def _form(name: str) -> str:
    """Return what `Answer Relevancy` and `answer_relevancy` share, and `v1.1` and `v11` do not."""
    return _SEPARATOR.sub("", unicodedata.normalize("NFKC", name).lower())


def _check_named(option: str, given: Sequence[str], names: Sequence[str]) -> None:
    for name in given:
        if _form(name) not in map(_form, names):
            raise InputError(
                f"{option}: no criterion is called `{name}`.{did_you_mean(name, names)} "
                f"The criteria are: {', '.join(sorted(names))[:500]}."
            )


def _describe(connection: duckdb.DuckDBPyConnection, file: int, export: Export) -> list[str]:
    counts = connection.execute(
        """select
            coalesce(
                'Left out, as ' || left_out,
                case
                    when kind = 'item' then 'Records of what was scored'
                    when kind = 'judge' then 'Judges'' answers'
                    when coalesce(label, score) is null then 'Left out, as people''s notes without a label'
                    else 'People''s labels'
                end
            ) as what,
            count(*)
        from scores where file = ? group by what order by what like 'Left%', what""",
        [file],
    ).fetchall()
    lines = [*(f"{what}: {count:,}." for what, count in counts), *export.notes]
    return [f"{export.path}: {export.format.tool}.", *(f"  {line}" for line in lines)]
