"""Between dbt's relations and the statistics.

Results go back as Arrow tables typed from dataclasses, so a column keeps its type when it has
no rows or only nulls.
"""

import dataclasses
import itertools
import os
import types
import typing
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation
from threadpoolctl import ThreadpoolController

from jurybox.stats import ClusterSums, Difference, Estimate, rate_interval
from jurybox.stats.catching import CatchRates, catch_rates
from jurybox.stats.comparison import contrast, holm_within
from jurybox.stats.correlation import CorrelationPair, correlation_difference

_SCALARS = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
_NATIVE_THREADS = ThreadpoolController()


def rows(relation: DuckDBPyRelation) -> list[SimpleNamespace]:
    """Return the rows, with columns as attributes."""
    return _records(relation.to_arrow_table())


def one_row(relation: DuckDBPyRelation) -> SimpleNamespace:
    """Return the only row."""
    (row,) = rows(relation)
    return row


def to_table(records: Sequence[Any], record_type: type) -> pa.Table:
    """Return a table with a column for each field of the dataclass `record_type`."""
    return pa.Table.from_struct_array(_to_array(records, record_type))


def one_blas_thread() -> Any:
    """On small matrices further threads only spin, on the cores that other work needs."""
    return _NATIVE_THREADS.limit(limits=1, user_api="blas")


def extend(
    relation: DuckDBPyRelation | pa.Table, compute: Callable[[Any], Any], **columns: Any
) -> pa.Table:
    """Add `columns`, given as name=type, from calling `compute` on each row.

    For several columns `compute` returns a tuple, in their order.
    """
    table = relation.to_arrow_table() if isinstance(relation, DuckDBPyRelation) else relation
    # numpy draws its resamples outside the interpreter's lock. Each cell seeds its own.
    with (
        one_blas_thread(),
        ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as threads,
    ):
        batches = threads.map(
            lambda batch: list(map(compute, _records(batch))),
            table.to_batches(max(8, len(table) // 200)),
        )
        results = [result for batch in batches for result in batch]
    for index, (name, column_type) in enumerate(columns.items()):
        values = results if len(columns) == 1 else [result[index] for result in results]
        table = table.append_column(name, _to_array(values, column_type))
    return table


def with_accuracy(relation: DuckDBPyRelation, settings: DuckDBPyRelation) -> pa.Table:
    """Add `accuracy`, an Estimate, to rows whose `sums` come from the cluster_sums macro."""
    level = one_row(settings).confidence_level
    return extend(
        relation,
        lambda cell: cell.sums and rate_interval(ClusterSums(**cell.sums["weighted"]), level=level),
        accuracy=Estimate,
    )


def with_catch_rates(relation: DuckDBPyRelation | pa.Table, settings: DuckDBPyRelation) -> pa.Table:
    """Add `rates` to rows that have the `kinds` of the catch_kinds macro and the terms of `catch_rates`."""
    level = one_row(settings).confidence_level

    def rates(cell: Any) -> CatchRates | None:
        terms = {name: getattr(cell, name) for name in ("miss_cost", "heaviest", "is_picked")}
        return catch_rates(**vars(cell.kinds), **terms, level=level) if cell.kinds else None

    return extend(relation, rates, rates=CatchRates)


def with_difference(relation: DuckDBPyRelation, settings: DuckDBPyRelation) -> pa.Table:
    """Add `difference` and `p_adjusted` to rows that have a `family` and the cluster_kinds columns."""
    level = one_row(settings).confidence_level

    def difference(cell: Any) -> Difference | None:
        shape = getattr(cell, "n_per_side", 1), getattr(cell, "n_averaged", 1)
        return (
            contrast(cell.kinds, *shape, heaviest=cell.heaviest, level=level)
            if cell.kinds
            else None
        )

    table = extend(relation, difference, difference=Difference)
    return with_holm(table, table["difference"].to_pylist())


def with_correlations(relation: DuckDBPyRelation, settings: DuckDBPyRelation) -> pa.Table:
    """Add `pair` and `p_adjusted` to rows that have a `family` and the `sums` of the score_pair_sums macro."""
    level = one_row(settings).confidence_level
    table = extend(
        relation,
        lambda cell: cell.sums and correlation_difference(cell.sums, level=level),
        pair=CorrelationPair,
    )
    differences = [each and each["difference"] for each in table["pair"].to_pylist()]
    return with_holm(table.drop_columns("sums"), differences)


def with_holm(table: pa.Table, differences: list[Any]) -> pa.Table:
    """Add `p_adjusted` to rows that have a `family`, from the `p_value` of each of `differences`."""
    adjusted = holm_within(
        table["family"].to_pylist(), [each and each["p_value"] for each in differences]
    )
    return table.append_column("p_adjusted", _to_array(adjusted, float))


def resampling(settings: SimpleNamespace) -> dict[str, Any]:
    """Return the keyword arguments that every bootstrap takes."""
    return {
        "level": settings.confidence_level,
        "n_resamples": settings.n_resamples,
        "seed": settings.random_seed,
    }


def _records(table: pa.Table | pa.RecordBatch) -> list[SimpleNamespace]:
    columns = map(_values, table.columns)
    return [
        SimpleNamespace(**dict(zip(table.column_names, row, strict=True)))
        for row in zip(*columns, strict=True)
    ]


def _values(column: pa.Array) -> list[Any]:
    """Return the cells. A list of structs of numbers becomes an array for each field, by name."""
    entry = column.type.value_type if pa.types.is_list(column.type) else pa.null()
    if not pa.types.is_struct(entry) or not all(pa.types.is_primitive(f.type) for f in entry):
        return list(column.to_pylist())

    if isinstance(column, pa.ChunkedArray):
        return [cell for chunk in column.chunks for cell in _values(chunk)]
    fields = dict(
        zip(
            entry.names,
            (np.asarray(each, float) for each in column.flatten().flatten()),
            strict=True,
        )
    )
    ends = np.cumsum([0, *(length or 0 for length in column.value_lengths().to_pylist())]).tolist()
    return [
        SimpleNamespace(**{name: values[start:end] for name, values in fields.items()})
        if end > start
        else None
        for start, end in itertools.pairwise(ends)
    ]


def _to_array(values: Sequence[Any], value_type: Any) -> pa.Array:
    return pa.array(list(map(_plain, values)), _arrow_type(value_type))


def _plain(value: Any) -> Any:
    """As dataclasses.asdict, without its deep copies."""
    if hasattr(value, "__dataclass_fields__"):
        return {name: _plain(each) for name, each in vars(value).items()}
    return list(map(_plain, value)) if isinstance(value, list) else value


def _arrow_type(annotation: Any) -> pa.DataType:
    if dataclasses.is_dataclass(annotation):
        hints = typing.get_type_hints(annotation)
        return pa.struct({name: _arrow_type(hint) for name, hint in hints.items()})
    if typing.get_origin(annotation) is list:
        return pa.list_(_arrow_type(typing.get_args(annotation)[0]))
    if typing.get_origin(annotation) is dict:
        return pa.map_(*map(_arrow_type, typing.get_args(annotation)))
    if isinstance(annotation, types.UnionType):
        return _arrow_type(typing.get_args(annotation)[0])
    return _SCALARS[annotation]
