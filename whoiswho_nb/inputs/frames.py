"""DataFrames, records and dicts of columns as tables."""

from collections.abc import Collection, Mapping, Sequence, Set
from itertools import chain, combinations
from typing import Any

import numpy as np
import pandas as pd

from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.phrases import describe, quote
from whoiswho_nb.inputs.columns import Vocabulary
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.inputs.values import is_list, is_table


def from_frame(frame: Any, origin: str, words: Vocabulary) -> Table:
    """From a DataFrame of pandas or polars, or an Arrow table.

    A narrow float keeps its type, which tells how many digits of an id it can hold.
    """
    if not isinstance(frame, pd.DataFrame):
        return _from_arrow(frame, origin, words)
    present = {words.meaning(heading) or heading for heading in frame.columns}
    levels = [
        level
        for level, name in enumerate(frame.index.names)
        if name is not None and (words.meaning(name) or name) not in present
    ]

    def column(index: int) -> list[Any]:
        if index < frame.shape[1]:
            values: Any = frame.iloc[:, index]
        else:
            values = frame.index.get_level_values(levels[index - frame.shape[1]])
        narrow = np.asarray(values.array[:0]).dtype in (np.float16, np.float32)
        cells: list[Any] = list(np.asarray(values)) if narrow else values.to_numpy(object).tolist()
        return cells

    header = [*frame.columns, *(frame.index.names[level] for level in levels)]
    return Table(origin, words, list(map(str, header)), column, "row", frame.index)


def _from_arrow(frame: Any, origin: str, words: Vocabulary) -> Table:
    import pyarrow

    table = pyarrow.table(frame)

    def column(index: int) -> list[Any]:
        values = table.column(index)
        narrow = values.type in (pyarrow.float16(), pyarrow.float32())
        return list(values.to_numpy() if narrow else values.to_pylist())

    return Table(origin, words, table.column_names, column, "row", range(len(table)))


def from_records(
    records: Sequence[Any], origin: str, words: Vocabulary, lines: Sequence[int] = ()
) -> Table:
    row_word, labels = ("line", lines) if lines else ("record", range(1, len(records) + 1))
    for label, record in zip(labels, records, strict=True):
        if not isinstance(record, Mapping):
            raise InputError(
                f"{origin}, {row_word} {label}: expected a record like "
                f'{{"author_id": "A", "paper_id": "p1"}}, found {describe(record)}.'
            )
    keys = list(dict.fromkeys(chain.from_iterable(records)))
    header = list(map(str, keys))
    for one, other in combinations([key for key in keys if words.meaning(key)], 2):
        same = (
            words.meaning(one) == words.meaning(other) and words.meaning(one) not in words.settled
        )
        if same and not any(one in record and other in record for record in records):
            raise InputError(
                f"{origin}: some records have {quote(one)} where others have {quote(other)}. "
                "Spell the key one way."
            )
    return Table(
        origin, words, header, lambda i: [r.get(keys[i]) for r in records], row_word, labels
    )


def holds_columns(mapping: Collection[Any], words: Vocabulary) -> bool:
    """Whether a dict's keys are column names, as `DataFrame.to_dict` and `to_json` write them."""
    return len(mapping) <= 100 and words.is_header(mapping) and "paper_id" in words.find(mapping)


def from_columns(mapping: Mapping[Any, Any], origin: str, words: Vocabulary) -> Table:
    header, columns = list(map(str, mapping)), list(mapping.values())
    if all(isinstance(column, Mapping) for column in columns):
        rows = list(dict.fromkeys(chain.from_iterable(columns)))
        return Table(origin, words, header, lambda i: list(map(columns[i].get, rows)), "row", rows)
    for heading, column in zip(header, columns, strict=True):
        if isinstance(column, Set) or is_table(column):
            raise InputError(
                f"{origin}: the column {quote(heading)} is {describe(column)}, which has no one "
                "value for each row. Give a list or a Series."
            )
    if not all(map(is_list, columns)):
        return from_records([mapping], origin, words)
    if any(isinstance(column, pd.Series) for column in columns):
        try:
            return from_frame(pd.DataFrame(dict(mapping)), origin, words)
        except (ValueError, TypeError) as error:
            raise InputError(f"{origin}: its Series cannot be paired by index ({error}).") from None
    if len(set(map(len, columns))) > 1:
        raise InputError(f"{origin}: its columns differ in length. Give each one value per row.")
    return Table(origin, words, header, lambda i: list(columns[i]), "row", range(len(columns[0])))
