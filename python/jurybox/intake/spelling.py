"""Typed values as they would be written in a CSV file.

Values that never reach this process are spelled where they are, by the same rule: a host's tables by
the macro `spelled`, and Spark's by routing/spark.py, since Java and DuckDB each print numbers their own way.
"""

import json
import math
import uuid
from decimal import Decimal
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


class Numeral(str):
    """A number as a JSON file wrote it, so that the ids 1.1 and 1.10 stay apart."""


def as_text(column: pa.Array) -> pa.Array:
    """Return a column as text, with no exponents and no zeros that only its type adds."""
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    kind = column.type
    if isinstance(kind, pa.BaseExtensionType) and kind.extension_name in (
        "arrow.uuid",
        "arrow.json",
    ):
        return _each(column)
    if pa.types.is_nested(kind):
        return _each(column)
    if pa.types.is_decimal(kind):
        text = pc.cast(column, pa.string())
        return _without_exponents(
            pc.replace_substring_regex(text, r"(\.\d*[1-9])0+$|\.0+$", r"\1"), column, "E"
        )
    if pa.types.is_floating(kind):
        column = pc.if_else(pc.is_nan(column), None, column)
        # Arrow rounds a large single-precision number, even where it writes no exponent.
        return _without_exponents(pc.cast(column, pa.string()), column, r"e|^-0$|^-?\d{8,}$")
    if kind in (pa.binary(), pa.large_binary(), pa.binary(16)):
        return _from_bytes(column)
    return pc.cast(column, pa.string())


def spelled(value: Any) -> str | None:
    """Return one value as text. A list or a mapping becomes JSON.

    >>> [spelled(value) for value in (Decimal("0E-9"), 1e15, 1e-7, ("a", 2.0))]
    ['0', '1000000000000000', '0.0000001', '["a",2]']
    """
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, float | np.floating):
        if math.isnan(value):
            return None
        if float(value).is_integer() and abs(float(value)) < 2**63:
            return str(int(value))
        return np.format_float_positional(value, trim="-")
    if isinstance(value, Decimal):
        text = format(value, "f")
        return text.rstrip("0").removesuffix(".") if "." in text else text
    if isinstance(value, list | tuple | set | frozenset | dict | np.ndarray):
        return _as_json(value)
    return str(value)


def _as_json(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{_as_json(str(k))}:{_as_json(v)}" for k, v in value.items()) + "}"
    if isinstance(value, set | frozenset):
        return _as_json(sorted(value, key=str))
    if isinstance(value, list | tuple | np.ndarray):
        return "[" + ",".join(map(_as_json, value)) + "]"
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    text = spelled(value)
    is_number = isinstance(value, Numeral | int | float | Decimal | np.number)
    if text and is_number and text[-1].isdigit():
        return text
    return json.dumps(text, ensure_ascii=False)


def _each(column: pa.Array) -> pa.Array:
    return pa.array(map(spelled, column.to_pylist()), pa.string())


def _without_exponents(text: pa.Array, column: pa.Array, pattern: str) -> pa.Array:
    """Spell again, one distinct value at a time, the few whose `text` matches `pattern`."""
    is_odd = pc.fill_null(pc.match_substring_regex(text, pattern), False)
    if not pc.any(is_odd).as_py():
        return text
    odd = column.filter(is_odd).dictionary_encode()
    plain = pa.array(map(spelled, odd.dictionary.to_numpy(zero_copy_only=False)), pa.string())
    return pc.replace_with_mask(text, is_odd, plain.take(odd.indices))


def _from_bytes(column: pa.Array) -> pa.Array:
    """Read bytes as text, or as UUIDs if each has 16 and they are not text."""
    values = column.to_pylist()
    texts = [None if value is None else value.decode(errors="replace") for value in values]
    if all(value is None or len(value) == 16 for value in values) and any(
        "\ufffd" in text or min(text) < " " for text in texts if text
    ):
        texts = [None if value is None else str(uuid.UUID(bytes=value)) for value in values]
        return pa.array(texts, pa.string())
    return pa.array(
        [None if v is None else v.decode(errors="backslashreplace") for v in values], pa.string()
    )
