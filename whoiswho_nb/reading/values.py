"""What a value means as an id, a label or a score, in nested data, tables and arrays alike."""

import math
import re
import string
import unicodedata
from collections.abc import Iterable, Mapping, Sized
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import Any
from uuid import UUID

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute

from whoiswho_nb.words import describe, quote

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

# 1.0, 1,0 and 1.0e+00, but not 01, 1E5 or 1,000, which may be meant as they are typed.
_FLOAT = re.compile(r"-?(0|[1-9][0-9]*)(\.0+|,(?!000$)0+)|(-?[0-9]([.,][0-9]+)?)[eE]\+([0-9]{1,3})")
NUMBER = re.compile(r"-?[0-9]+([.,][0-9]+)?")
# Full-width digits and signs, as an East Asian keyboard types them, and the printer's minus.
_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF0C, 0xFF1A)} | {0x2212: ord("-")}
# The bits of a whole number that each narrow float can hold. Arrow says "halffloat" and "float".
_EXACT_BITS = {"bfloat16": 8, "float16": 11, "halffloat": 11, "float32": 24, "float": 24}
# A byte that is not UTF-8 is decoded as half a character.
NOT_TEXT = re.compile("[\0\ud800-\udfff]")
NOT_UTF8 = 'is not UTF-8 text. Save the file as UTF-8 (in Excel, "CSV UTF-8").'
# An id of these alone needs no cleaning, and is no float.
_ORDINARY = f"{string.ascii_letters}{string.digits}_-:/".encode()
_AS_TEXT = "Keep ids as text (in pandas, dtype=str), and write the file again."


class BadValue(Exception):
    """The value at `index` cannot be used. The caller adds the file and the place."""

    index = 0


class _Narrow(float):
    """A number from a float type that holds whole numbers exactly only below 2**`bits`."""

    bits: int


def is_table(value: object) -> bool:
    """Whether it is a DataFrame of pandas or polars, or an Arrow table."""
    return hasattr(value, "columns") and hasattr(value, "__arrow_c_stream__")


def is_list(value: object) -> bool:
    """Whether it is a list, a tuple, a set, an array or the like."""
    if isinstance(value, str | bytes | bytearray | Mapping) or getattr(value, "ndim", 1) == 0:
        return False
    return isinstance(value, Sized) and isinstance(value, Iterable) and not is_table(value)


def as_list(values: Any) -> list[Any]:
    """The values in any container. Each library unpacks its own, with its nulls."""
    if isinstance(values, pd.Series):
        return _marked(values.to_numpy(object).tolist(), np.asarray(values.array[:0]).dtype)
    if hasattr(values, "to_pylist"):  # Arrow
        return _marked(values.to_pylist(), getattr(values.type, "value_type", values.type))
    for method in ("tolist", "to_list"):  # NumPy and tensors; polars
        if hasattr(values, method):
            return _marked(getattr(values, method)(), getattr(values, "dtype", None))
    return as_list(np.asarray(values)) if hasattr(values, "__array__") else list(values)


def as_objects(values: Any) -> NDArray[np.object_]:
    """The values in any container as a NumPy array, with no change to their types."""
    return np.fromiter(as_list(values), object)


def _marked(items: list[Any], dtype: object) -> list[Any]:
    if bits := _EXACT_BITS.get(str(dtype).lower().removeprefix("torch.")):
        for index, item in enumerate(items):
            if isinstance(item, float) and abs(item) >= 2**bits:
                items[index] = _Narrow(item)
                items[index].bits = bits
    return items


def plain(value: Any) -> Any:
    """A value as stripped text, an int, a float or a bool, or as it is if its type is unknown.

    An absent one is None.

    >>> [plain(value) for value in (" A ", b"7", Decimal("7.0"), np.array(0.5), math.nan, "")]
    ['A', '7', 7, 0.5, None, None]
    """
    if value is pd.NA or value is pd.NaT or value is np.ma.masked:
        return None
    if hasattr(value, "as_py"):  # Arrow's scalars
        value = _marked([value.as_py()], value.type)[0]
    elif getattr(value, "ndim", None) == 0 and hasattr(value, "item"):  # NumPy's and tensors'
        value = _marked([value.item()], getattr(value, "dtype", None))[0]
    if isinstance(value, bytes | UUID):
        value = value.decode(errors="surrogateescape") if isinstance(value, bytes) else str(value)
    if isinstance(value, str):
        return value.strip() or None
    if isinstance(value, Real | Decimal) and not isinstance(value, float | bool):
        with suppress(ValueError, OverflowError):
            value = int(value) if value == int(value) else float(value)  # type: ignore[arg-type]
    return None if isinstance(value, float | Decimal) and math.isnan(value) else value


def whole(label: str) -> str:
    """A whole number that was written as a float, in plain digits. Any other label stays.

    >>> [whole(label) for label in ("1.0", "-1,0", "1.2e+01", "1E5", "01", "1,000", "1.5e+00")]
    ['1', '-1', '12', '1E5', '01', '1,000', '1.5e+00']
    """
    if not label.isascii() and NUMBER.fullmatch(digits := label.translate(_TO_ASCII)):
        label = digits
    if not _FLOAT.fullmatch(label):
        return label
    number = Decimal(label.replace(",", "."))
    return str(int(number)) if number == int(number) else label


def wholes(labels: list[str]) -> list[str]:
    """Each label as `whole` gives it."""
    text = "".join(labels)
    is_clean = text.isascii() and not any(sign in text for sign in ".,+")
    return labels if is_clean else list(map(whole, labels))


def as_id(given: object) -> str:
    """An id or a label as text, or "" if it is absent. A float keeps its `.0` for now."""
    if type(given) is str and given.isalnum() and given.isascii():
        return given
    value = plain(given)
    if isinstance(value, float) and value.is_integer():
        text, bits = repr(value), getattr(value, "bits", 53)
    elif isinstance(value, str) or (type(value) is int and value.bit_length() < 1024):
        text, bits = str(value), 53
    elif value is None:
        return ""
    else:
        raise BadValue(f"{describe(given)} is not an id. Use text or a whole number.")
    if NOT_TEXT.search(text):
        raise BadValue(f"{quote(text)} {NOT_UTF8}")
    if number := _FLOAT.fullmatch(text):
        if abs(float(text.replace(",", "."))) >= 2**bits:
            problem = f"is a float of 2^{bits} or more, so it may have lost digits"
            raise BadValue(f"the id {quote(text)} {problem}. {_AS_TEXT}")
        if number[3] and sum(map(str.isdigit, number[3])) <= int(number[5]):
            raise BadValue(f"the id {quote(text)} is a rounded number. {_AS_TEXT}")
    return unicodedata.normalize("NFC", text)  # macOS stores an accent apart from its letter


def as_ids(items: list[Any]) -> list[str]:
    """Each value as `as_id` gives it, and quickly where all are integers or ordinary text."""
    with suppress(TypeError):
        text = " ".join(ids := list(map(str.strip, items))) + " "
        is_text = text.isascii() or (text.isprintable() and unicodedata.is_normalized("NFC", text))
        if is_text and "\0" not in text and "+" not in text and ".0 " not in text:
            return ids
    if set(map(type, items)) == {int} and max(map(abs, items)) < 2**1023:
        return list(map(str, items))
    ids = []
    try:
        ids.extend(map(as_id, items))
    except BadValue as problem:
        problem.index = len(ids)
        raise
    return ids


def as_arrow_ids(items: list[Any]) -> Any:
    """Each value as `as_id` gives it. Arrow's text takes a third of Python's time and memory."""
    try:
        ids = pa.array(items, pa.large_string())
        is_clean = not ids.null_count and not bytes(ids.buffers()[2]).translate(None, _ORDINARY)
    except (pa.ArrowException, ValueError, TypeError, OverflowError):
        is_clean = False
    return ids if is_clean else pa.array(as_ids(items), pa.large_string())


def _as_score(given: object) -> float:
    value = plain(given)
    if isinstance(value, str):  # float() would read "1_0" as 10
        value = value.translate(_TO_ASCII)
        value = None if "_" in value else {"true": 1, "false": 0}.get(value.lower(), value)
    with suppress(ValueError, OverflowError):
        return float(value) if isinstance(value, str | int | float) else math.nan
    return math.nan


def as_scores(items: list[Any]) -> Floats:
    """Each value as a finite number, or NaN. Numeric text and booleans are numbers."""
    types, scores = set(map(type, items)), None
    if types <= {float, int, bool} or (types == {str} and "_" not in "".join(items)):
        with suppress(OverflowError, ValueError):
            scores = np.fromiter(map(float, items), float, len(items))
    if scores is None:
        scores = np.fromiter(map(_as_score, items), float, len(items))
    return np.where(np.isfinite(scores), scores, math.nan)


def categorical(labels: list[str]) -> "pd.Categorical[str]":
    """The labels, with categories in the order in which they come. An empty label is NaN."""
    # Through Arrow, the categories are copies. The originals would pin a parsed file's memory.
    text = pa.array(labels, pa.large_string())
    coded = compute.if_else(compute.equal(text, ""), None, text).dictionary_encode()
    found = pd.Index(coded.dictionary.to_numpy(zero_copy_only=False), dtype=object)
    return pd.Categorical.from_codes(coded.indices.fill_null(-1).to_numpy(), found, validate=False)


def codes(column: "pd.Series[Any]") -> Ints:
    """Each row's position among the categories of its column, or -1 for NaN."""
    return np.asarray(column.array.codes, np.intp)
