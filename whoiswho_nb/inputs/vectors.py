"""Lists, arrays and Series that hold one value per paper, as `y_true` and `y_pred` do."""

import warnings
from collections.abc import Hashable, Set
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from whoiswho_nb.core.errors import InputError, ScoreWarning
from whoiswho_nb.core.phrases import describe, quote
from whoiswho_nb.core.sides import Flags, Floats, Ints
from whoiswho_nb.inputs.labels import as_whole, placeholders, wholes
from whoiswho_nb.inputs.values import (
    BadValue,
    Unknown,
    as_id,
    as_list,
    as_objects,
    as_scores,
    clean_ids,
    is_list,
    plain,
)


class Labels(NamedTuple):
    """Each paper's label, as a position in `distinct`. There, None is the absent label."""

    codes: Ints
    distinct: list[Hashable]

    def among(self, *labels: Hashable) -> Flags:
        """For each paper, whether it has one of these labels."""
        return np.array([label in labels for label in self.distinct])[self.codes]


def as_vectors(**arguments: Any) -> list[Any]:
    """Each argument as an array or a Series, all of one length. They are paired by position.

    Where `groups` is None, all papers are in one group.
    """
    given = {n: values for n, values in arguments.items() if n != "groups" or values is not None}
    vectors = {name: _as_vector(name, values) for name, values in given.items()}
    if len(lengths := set(map(len, vectors.values()))) > 1:
        sizes = ", ".join(f"{name} {len(vector):,}" for name, vector in vectors.items())
        raise InputError(f"The lengths differ: {sizes}. Give one value for each paper in each.")
    indexes = {name: v.index for name, v in vectors.items() if isinstance(v, pd.Series)}
    for (one, index), (other, its) in combinations(indexes.items(), 2):
        if not index.equals(its) and set(index) == set(its):
            message = (
                f"{one} and {other} have the same index in another order, but were paired by "
                f"position. To pair them by index, pass {other}.loc[{one}.index]. To pair them by "
                f"position, pass {other}.to_numpy()."
            )
            warnings.warn(message, ScoreWarning, stacklevel=3)
    one_group = np.zeros(lengths.pop(), np.intp)
    return [vectors.get(name, one_group) for name in arguments]


def _as_vector(name: str, values: Any) -> Any:
    is_array = hasattr(values, "__array__") and getattr(values, "ndim", None) != 0
    if isinstance(values, Set) or not (is_array or is_list(values)):
        raise InputError(f"{name} is {describe(values)}. Pass a list, an array or a Series.")
    shape = tuple(getattr(values, "shape", ()))
    if shape[1:] == (1,):
        values = _only_column(values)
    elif shape[1:]:
        raise InputError(f"{name} has the shape {shape}. Give one value for each paper.")
    if not isinstance(values, pd.Series) and type(values) is not np.ndarray:
        values = as_objects(values)
    if not len(values):
        raise InputError(f"{name} is empty, so there is nothing to score.")
    return values


def _only_column(values: Any) -> Any:
    if isinstance(values, pd.DataFrame):
        return values.iloc[:, 0]
    if hasattr(values, "column_names"):  # an Arrow table
        return values.column(0)
    return values.A1 if isinstance(values, np.matrix) else values[:, 0]


def as_label(given: object) -> Hashable:
    """One label, or None if it is absent. 7, 7.0 and "7.0" are one label, and so are True and 1.

    In an array, a value that is no id is a label too, if it can be told by its hash.
    """
    value = plain(given)
    if isinstance(value, Unknown):
        # Equal tensors hash differently.
        if not isinstance(value.value, Hashable) or hasattr(value.value, "shape"):
            raise BadValue(str(value))
        return tuple(map(as_label, value.value)) if isinstance(value.value, tuple) else value.value
    if isinstance(value, float) and not value.is_integer():
        return value
    return None if value == "" else as_whole(as_id(int(value) if type(value) is bool else value))


def labels(name: str, vector: Any) -> Labels:
    """The labels of one vector. `name` is its argument's name, for errors."""
    try:
        codes, found = pd.factorize(vector)
        found = as_list(found)
    except TypeError:  # a value has no hash
        codes, found = np.arange(len(vector)), as_list(vector)
    distinct: dict[Hashable, int] = {None: 0}
    texts = clean_ids(found)
    try:
        converted = map(as_label, found) if texts is None else wholes(texts)
        merged = [distinct.setdefault(label, len(distinct)) for label in converted]
    except (BadValue, TypeError) as problem:
        raise InputError(f"{name} holds a value that is no label: {problem}") from None
    last = next(reversed(distinct))
    if len(distinct) > len(vector) > 1 and hash(last) == object.__hash__(last):
        raise InputError(
            f"{name} holds {describe(last)} for each paper, and no two such values are equal. "
            "Give text or whole numbers."
        )
    # factorize gives -1 to None and NaN, which picks the last entry.
    return Labels(np.array([*merged, 0])[codes], list(distinct))


def group_numbers(groups: Any) -> Ints:
    """Each paper's name or author, as a number from 0. Every paper must have one."""
    codes = labels("groups", groups).codes
    if not codes.all():
        raise InputError(f"groups has no value at position {codes.argmin()}. Fill it in.")
    return codes - 1


def labelled_papers(truth: Labels) -> Flags:
    """For each paper, whether the truth gives it a label. At least one must have one."""
    if not truth.codes.any():
        raise InputError("y_true holds no label, so there is nothing to score.")
    return truth.codes > 0


def doubt_placeholders(name: str, found: Labels) -> None:
    """Warn of each label that several papers share, and that looks as if it stood for "none"."""
    texts = [label for label in found.distinct if isinstance(label, str)]
    for label in sorted(placeholders(texts, in_truth=name == "y_true")):
        if found.among(label).sum() > 1:
            message = (
                f"{name}: {quote(label)} was scored as a real label. If it means none, put None "
                "in its place. If not, rename it."
            )
            warnings.warn(message, ScoreWarning, stacklevel=3)


def scores(name: str, vector: Any) -> Floats:
    """The finite numbers of one vector. `name` is its argument's name, for errors."""
    numbers = np.asarray(vector)
    if numbers.dtype.kind in "biuf" and np.isfinite(numbers).all():
        return numbers.astype(np.float64)
    try:
        return as_scores(as_list(vector))
    except BadValue as problem:
        raise InputError(f"{name}, position {problem.index}: {problem}") from None
