"""DataFrames, records and dicts of columns as tables."""

from collections.abc import Collection, Mapping, Sequence, Set
from itertools import chain, combinations
from typing import Any

import pandas as pd

from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.phrases import describe, quote
from whoiswho_nb.inputs.columns import Vocabulary
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.inputs.values import as_objects, is_list, is_table


def from_frame(frame: Any, origin: str, words: Vocabulary) -> Table:
    """From a DataFrame of pandas or polars, or an Arrow table. A named index is a column too."""
    if isinstance(frame, pd.DataFrame):
        present = {words.meaning(heading) or heading for heading in frame.columns}
        columns = [*frame.items()] + [
            (name, pd.Series(frame.index.get_level_values(level)))
            for level, name in enumerate(frame.index.names)
            if name is not None and (words.meaning(name) or name) not in present
        ]
        header = [str(heading) for heading, _ in columns]
        return Table(origin, words, header, lambda i: columns[i][1], "row", frame.index)
    if hasattr(frame, "to_series"):  # polars, some of whose types Arrow lacks
        return Table(origin, words, frame.columns, frame.to_series, "row", range(len(frame)))
    import pyarrow

    table = pyarrow.table(frame)
    return Table(origin, words, table.column_names, table.column, "row", range(len(table)))


def from_records(
    records: Sequence[Any], origin: str, words: Vocabulary, lines: Sequence[int] = ()
) -> Table:
    """From a dict for each row. `lines` has each record's line, if they are JSON Lines."""
    row_word, labels = ("line", lines) if lines else ("record", range(1, len(records) + 1))
    for label, record in zip(labels, records, strict=True):
        if not isinstance(record, Mapping):
            raise InputError(
                f"{origin}, {row_word} {label}: expected a record like "
                f'{{"author_id": "A", "paper_id": "p1"}}, found {describe(record)}.'
            )
    keys = list(dict.fromkeys(chain.from_iterable(records)))
    header = list(map(str, keys))
    known = [key for key in keys if words.meaning(key) not in (None, *words.settled)]
    for one, other in combinations(known, 2):
        same = words.meaning(one) == words.meaning(other)
        if same and not any(one in record and other in record for record in records):
            raise InputError(
                f"{origin}: some records have {quote(one)} where others have {quote(other)}. "
                "Spell the key one way."
            )
    return Table(
        origin, words, header, lambda i: [r.get(keys[i]) for r in records], row_word, labels
    )


def from_pandas_json(mapping: Mapping[Any, Any], origin: str, words: Vocabulary) -> Table | None:
    """The table that pandas wrote with orient="split" or "table", or None for any other dict."""
    header, rows = mapping.get("columns"), mapping.get("data")
    if not isinstance(rows, list) or not rows:
        return None
    if mapping.keys() == {"schema", "data"} and isinstance(rows[0], Mapping):
        return from_records(rows, origin, words)
    if not isinstance(header, list) or any(map(is_list, header)) or not is_list(rows[0]):
        return None
    if not all(isinstance(row, list) and len(row) == len(header) for row in rows):
        raise InputError(f'{origin} is like orient="split", but its rows do not fit its columns.')
    header = list(map(str, header))
    return Table(origin, words, header, lambda i: [r[i] for r in rows], "row", range(len(rows)))


def holds_columns(mapping: Collection[Any], words: Vocabulary) -> bool:
    """Whether a dict's keys are column names, as `DataFrame.to_dict` and `to_json` write them."""
    return len(mapping) <= 100 and words.is_header(mapping) and "paper_id" in words.find(mapping)


def from_columns(mapping: Mapping[Any, Any], origin: str, words: Vocabulary) -> Table:
    """From a dict of lists, of Series or of `{row: value}`. A dict of single values is one row."""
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
        own = {h: c if isinstance(c, pd.Series) else as_objects(c) for h, c in mapping.items()}
        try:
            return from_frame(pd.DataFrame(own), origin, words)
        except (ValueError, TypeError) as error:
            raise InputError(f"{origin}: its Series cannot be paired by index ({error}).") from None
    if len(set(map(len, columns))) > 1:
        raise InputError(f"{origin}: its columns differ in length. Give each one value per row.")
    return Table(origin, words, header, columns.__getitem__, "row", range(len(columns[0])))
