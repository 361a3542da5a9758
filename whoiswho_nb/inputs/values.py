"""Single values: what counts as an id, a list and a score."""

import math
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Set
from contextlib import suppress
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from whoiswho_nb.core.advice import Text, worded
from whoiswho_nb.core.phrases import describe

T = TypeVar("T")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class BadValue(Exception):
    """A value that cannot be used. The caller knows the file and the place, and adds them."""

    def __init__(self, text: Text, index: int = 0) -> None:
        super().__init__(worded(text, "python"))
        self.text, self.index = text, index


def convert_each(convert: Callable[[Any], T], values: Collection[Any]) -> list[T]:
    converted: list[T] = []
    try:
        for value in values:
            converted.append(convert(value))
    except BadValue as problem:
        problem.index = len(converted)
        raise
    return converted


def is_table(value: object) -> bool:
    """A DataFrame of pandas or polars, or an Arrow table."""
    return hasattr(value, "columns") and hasattr(value, "__arrow_c_stream__")


def is_list(value: object) -> bool:
    """Lists, tuples, sets, arrays and the like."""
    if isinstance(value, list):
        return True
    if isinstance(value, str | bytes | bytearray | Mapping) or getattr(value, "ndim", 1) == 0:
        return False
    return isinstance(value, Collection) and not is_table(value)


def as_id(value: object) -> str:
    """An id as text. A float keeps its `.0`: only the other side can tell if that belongs."""
    if isinstance(value, str) and value:
        if _HALF_CHARACTER.search(value):
            raise BadValue(f"{describe(value)} holds half a character. Write the id as UTF-8.")
        # macOS stores an accent apart from its letter; it is the same text.
        return unicodedata.normalize("NFC", str(value))
    if isinstance(value, Integral) and not isinstance(value, bool | np.timedelta64):
        if int(value).bit_length() < 1024:
            return str(int(value))
    elif isinstance(value, float | np.floating) and float(value).is_integer():
        exact_bits = np.finfo(value.dtype if isinstance(value, np.floating) else float).nmant + 1
        if abs(float(value)) >= 2**exact_bits:
            raise BadValue(
                f"the id {value} is a float of 2^{exact_bits} or more, so it may have lost digits. "
                "Keep ids as text (in pandas, dtype=str)."
            )
        return f"{int(value)}.0"
    raise BadValue(f"{describe(value)} is not an id. Use non-empty text or a whole number.")


def plain_ids(items: list[Any]) -> list[str] | None:
    """The ids, if they are all clean text or all integers. This is checked at C speed."""
    try:
        text = "\n".join(items)
    except TypeError:
        small = set(map(type, items)) == {int} and max(map(int.bit_length, items)) < 1024
        return list(map(str, items)) if small else None
    clean = text.isascii() or (
        unicodedata.is_normalized("NFC", text) and not _HALF_CHARACTER.search(text)
    )
    return items if clean and all(items) else None


def as_ids(values: Collection[Any]) -> list[str]:
    """A new list of ids. Sets are sorted, so that a result never depends on hashing."""
    items = list(values)
    if (ids := plain_ids(items)) is None:
        ids = convert_each(as_id, items)
        _refuse_some_floats(items)
    return sorted(ids) if isinstance(values, Set) else ids


def _refuse_some_floats(items: list[Any]) -> None:
    """Among other ids, 1.0 would become "1.0" and part from the 1 that it equals."""
    is_float = [isinstance(item, float | np.floating) for item in items]
    if any(is_float) and not all(is_float):
        index = is_float.index(True)
        problem = f"the id {items[index]} is a float among ids that are not. Give all one type."
        raise BadValue(problem, index)


def as_score(value: object) -> float:
    if isinstance(value, str):
        number: Any = {"true": 1, "false": 0}.get(value.strip().lower(), value.replace("_", "?"))
    else:
        if getattr(value, "ndim", None) == 0 and hasattr(value, "item"):
            value = value.item()  # a 0-d array or a tensor scalar
        number = value if isinstance(value, Real | Decimal | np.bool_) else math.nan
    try:
        score = float(number)
    except (ValueError, OverflowError, TypeError):
        score = math.nan
    if not math.isfinite(score):
        raise BadValue(f"{describe(value)} is not a score. Give a finite number, like 0.25.")
    return score


def as_scores_or_nan(values: Collection[Any]) -> NDArray[np.float64]:
    def or_nan(value: object) -> float:
        with suppress(BadValue):
            return as_score(value)
        return math.nan

    with suppress(BadValue):
        return as_scores(values)
    return np.array(list(map(or_nan, values)))


def as_scores(values: Collection[Any]) -> NDArray[np.float64]:
    types = set(map(type, values))
    # float() would read "1_0" as 10.
    plain_text = types == {str} and "_" not in "".join(values)
    if plain_text or types <= {float, int, bool, np.float64, np.float32}:
        with suppress(OverflowError, ValueError):
            scores = np.fromiter(map(float, values) if plain_text else values, float, len(values))
            if np.isfinite(scores).all():
                return scores
    return np.array(convert_each(as_score, values), np.float64)
