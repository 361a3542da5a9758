"""The one conversion from a value to an id or a score, for nested data, tables and arrays alike.

`as_list` takes the values out of any container, and `plain` gives each one a built-in type. Ids,
labels and scores are made from plain values only.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Set, Sized
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any, TypeAlias, TypeVar
from uuid import UUID

import numpy as np
import pandas as pd

from whoiswho_nb.core.advice import Text, worded
from whoiswho_nb.core.phrases import describe
from whoiswho_nb.core.sides import Floats

T = TypeVar("T")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_LONGEST_NUMBER = 1023  # bits
# The bits of a whole number that each narrow float can hold. Arrow says "halffloat" and "float".
_EXACT_BITS = {"bfloat16": 8, "float16": 11, "halffloat": 11, "float32": 24, "float": 24}


class BadValue(Exception):
    """A value that cannot be used, at this `index`. The caller adds the file and the place."""

    def __init__(self, text: Text, index: int = 0) -> None:
        super().__init__(worded(text, "python"))
        self.text, self.index = text, index


@dataclass(frozen=True, eq=False)
class Unknown:
    """A value of a type that `plain` does not know. As text, it is the name of that type."""

    value: object

    def __str__(self) -> str:
        return describe(self.value)


class Rounded(float):
    """A number from a narrow float type, which holds whole numbers exactly below 2**`bits`."""

    bits: int


Plain: TypeAlias = str | int | float | Unknown


def is_table(value: object) -> bool:
    """Whether it is a DataFrame of pandas or polars, or an Arrow table."""
    return hasattr(value, "columns") and hasattr(value, "__arrow_c_stream__")


def is_list(value: object) -> bool:
    """Whether it is a list, a tuple, a set, an array or the like."""
    if isinstance(value, list):
        return True
    if isinstance(value, str | bytes | bytearray | Mapping) or getattr(value, "ndim", 1) == 0:
        return False
    return isinstance(value, Sized) and isinstance(value, Iterable) and not is_table(value)


def as_list(values: Any) -> list[Any]:
    """A new list of the values in any container. Each library unpacks its own, with its nulls."""
    if isinstance(values, pd.Series):
        return _marked(values.to_numpy(object).tolist(), np.asarray(values.array[:0]).dtype)
    if hasattr(values, "to_pylist"):  # Arrow
        return _marked(values.to_pylist(), getattr(values.type, "value_type", values.type))
    for method in ("tolist", "to_list"):  # NumPy and tensors; polars
        if hasattr(values, method):
            return _marked(getattr(values, method)(), getattr(values, "dtype", None))
    return as_list(np.asarray(values)) if hasattr(values, "__array__") else list(values)


def as_objects(values: Any) -> Any:
    """The values in any container as a NumPy array, with no change to their types."""
    return np.fromiter(as_list(values), object)


def _marked(items: list[Any], dtype: object) -> list[Any]:
    """The items, with each number that its narrow float type may have rounded marked so."""
    if bits := _EXACT_BITS.get(str(dtype).lower().removeprefix("torch.")):
        exact_below = 2.0**bits
        for index, item in enumerate(items):
            if isinstance(item, float) and abs(item) >= exact_below:
                items[index] = Rounded(item)
                items[index].bits = bits
    return items


def plain(value: Any) -> Plain:
    """A value as stripped text, an int, a float or a bool. An absent one is "".

    >>> [plain(value) for value in (" A ", b"7", Decimal("7.0"), np.array(0.5), math.nan, None)]
    ['A', '7', 7, 0.5, '', '']
    """
    if hasattr(value, "as_py"):  # Arrow's scalars
        value = _marked([value.as_py()], value.type)[0]
    elif getattr(value, "ndim", None) == 0 and hasattr(value, "item") and value is not np.ma.masked:
        value = _marked([value.item()], getattr(value, "dtype", None))[0]  # NumPy's and tensors'
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float):
        return "" if math.isnan(value) else value
    if isinstance(value, int) and value.bit_length() <= _LONGEST_NUMBER:
        return value if isinstance(value, bool) else int(value)
    if value is None or value is pd.NA or value is pd.NaT or value is np.ma.masked:
        return ""
    with suppress(ValueError, OverflowError):
        if isinstance(value, Real | Decimal):
            number: Any = value
            is_whole = float(number).is_integer() and number == int(number)
            return int(number) if is_whole else plain(float(number))
        if isinstance(value, bytes | UUID):
            return plain(value.decode() if isinstance(value, bytes) else str(value))
    return value if isinstance(value, Unknown) else Unknown(value)


def all_plain(values: Any) -> list[Any]:
    """Every value in a container as `plain` gives it, and quickly where all are text or numbers."""
    items = as_list(values)
    with suppress(TypeError):
        return list(map(str.strip, items)) if _has_spaces("".join(items)) else items
    if set(map(type, items)) <= {float, bool}:
        return ["" if math.isnan(item) else item for item in items]
    return items if _are_integers(items) else list(map(plain, items))


def _has_spaces(text: str) -> bool:
    return bool(text) and text.split(maxsplit=1) != [text]


def _are_integers(items: list[Any]) -> bool:
    return set(map(type, items)) == {int} and max(map(int.bit_length, items)) <= _LONGEST_NUMBER


def _described(value: object) -> str:
    return str(value) if isinstance(value, Unknown) else describe(value)


def convert_each(convert: Callable[[Any], T], values: Iterable[Any]) -> list[T]:
    """Each value converted. A `BadValue` gets the index of the value that raised it."""
    converted: list[T] = []
    try:
        for value in values:
            converted.append(convert(value))
    except BadValue as problem:
        problem.index = len(converted)
        raise
    return converted


def as_id(given: object) -> str:
    """An id as text. A float keeps its `.0`: only the other side can tell if that belongs."""
    value = plain(given)
    if isinstance(value, str) and value:
        if _HALF_CHARACTER.search(value):
            raise BadValue(f"{describe(value)} holds half a character. Write the id as UTF-8.")
        # macOS stores an accent apart from its letter; it is the same text.
        return unicodedata.normalize("NFC", value)
    if type(value) is int:
        return str(value)
    if isinstance(value, float) and value.is_integer():
        if abs(value) >= 2 ** (bits := value.bits if isinstance(value, Rounded) else 53):
            raise BadValue(
                f"the id {value} is a float of 2^{bits} or more, so it may have lost digits. "
                "Keep ids as text (in pandas, dtype=str)."
            )
        return f"{int(value)}.0"
    raise BadValue(f"{_described(given)} is not an id. Use non-empty text or a whole number.")


def clean_ids(items: list[Any]) -> list[str] | None:
    """The ids, if all are integers or all are text that needs no change. This is quick."""
    try:
        text = "/".join(items)
    except TypeError:
        return list(map(str, items)) if _are_integers(items) else None
    normal = text.isascii() or (
        unicodedata.is_normalized("NFC", text) and not _HALF_CHARACTER.search(text)
    )
    padded = _has_spaces(text) and items != list(map(str.strip, items))
    return items if normal and not padded and all(items) else None


def as_ids(values: Any) -> list[str]:
    """A new list of ids. Sets are sorted, so that a result never depends on hashing."""
    items = as_list(values)
    if (ids := clean_ids(items)) is None:
        ids = convert_each(as_id, items)
        _refuse_some_floats(all_plain(items))
    return sorted(ids) if isinstance(values, Set) else ids


def _refuse_some_floats(items: list[Plain]) -> None:
    """Among other ids, 1.0 would become "1.0" and part from the 1 that it equals."""
    is_float = [isinstance(item, float) for item in items]
    if any(is_float) and not all(is_float):
        index = is_float.index(True)
        problem = f"the id {items[index]} is a float among ids that are not. Give all one type."
        raise BadValue(problem, index)


def _score_or_nan(given: object) -> float:
    value = plain(given)
    # float() would read "1_0" as 10.
    if isinstance(value, Unknown) or (isinstance(value, str) and "_" in value):
        return math.nan
    if isinstance(value, str):
        value = {"true": 1, "false": 0}.get(value.lower(), value)
    with suppress(ValueError):
        return float(value)
    return math.nan


def as_scores_or_nan(values: list[Any]) -> Floats:
    """Each value as a finite number, or NaN. Numeric text and booleans are numbers."""
    types, scores = set(map(type, values)), None
    with suppress(OverflowError, ValueError):
        if types == {str} and "_" not in "".join(values):
            scores = np.fromiter(map(float, values), float, len(values))
        elif types <= {float, int, bool, np.float64, np.float32}:
            scores = np.fromiter(values, float, len(values))
    if scores is None:
        scores = np.fromiter(map(_score_or_nan, values), float, len(values))
    return np.where(np.isfinite(scores), scores, math.nan)


def as_scores(values: list[Any]) -> Floats:
    """Each value as a finite number. The first that is none raises `BadValue`."""
    scores = as_scores_or_nan(values)
    if np.isnan(scores).any():
        index = int(np.isnan(scores).argmax())
        problem = f"{_described(values[index])} is not a score. Give a finite number, like 0.25."
        raise BadValue(problem, index)
    return scores
