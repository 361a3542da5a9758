"""DataFrames, records and dicts of columns as tables."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from whoiswho_nb.inputs.columns import find_columns
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.inputs.values import is_list
from whoiswho_nb.messages import InputError, describe


def from_frame(frame: pd.DataFrame, origin: str) -> Table:
    present = find_columns(frame.columns).keys()
    levels = [
        level
        for name, positions in find_columns(frame.index.names).items()
        for level in positions
        if name not in present
    ]

    def column(index: int) -> list[Any]:
        if index < frame.shape[1]:
            values: Any = frame.iloc[:, index]
        else:
            values = frame.index.get_level_values(levels[index - frame.shape[1]])
        # A narrow float keeps its type, which tells how many digits of an id it can hold.
        narrow = str(values.dtype).lower() in ("float16", "float32")
        return list(values.to_numpy() if narrow else values.tolist())

    header = [*frame.columns, *(frame.index.names[level] for level in levels)]
    return _table(origin, header, column, "row", frame.index.tolist())


def from_records(records: Sequence[Any], origin: str, lines: Sequence[int] = ()) -> Table:
    row_word, labels = ("line", lines) if lines else ("record", range(1, len(records) + 1))
    for label, record in zip(labels, records, strict=True):
        if not isinstance(record, Mapping):
            raise InputError(
                f"{origin}, {row_word} {label}: expected a record like "
                f'{{"author_id": "A", "paper_id": "p1"}}, found {describe(record)}. A bare list '
                "of papers is the benchmark's unlabelled input: give the file with their authors."
            )
    header = list(dict.fromkeys(chain.from_iterable(records)))
    return _table(origin, header, lambda i: [r.get(header[i]) for r in records], row_word, labels)


def holds_columns(mapping: Mapping[Any, Any]) -> bool:
    """Whether a dict's keys are column names, as `DataFrame.to_dict` and `to_json` write them."""
    if len(mapping) > 100:
        return False
    columns = find_columns(mapping)
    return "paper_id" in columns and len(columns) > 1


def from_columns(mapping: Mapping[Any, Any], origin: str) -> Table:
    header, columns = list(mapping), list(mapping.values())
    if all(isinstance(column, Mapping) for column in columns):
        rows = list(dict.fromkeys(chain.from_iterable(columns)))
        return _table(origin, header, lambda i: [columns[i].get(r) for r in rows], "row", rows)
    if not all(map(is_list, columns)):
        return from_records([mapping], origin)
    if len(set(map(len, columns))) > 1:
        raise InputError(f"{origin}: its columns differ in length. Give each one value per row.")
    return _table(origin, header, lambda i: list(columns[i]), "row", range(len(columns[0])))


def _table(
    origin: str,
    header: Sequence[object],
    column: Callable[[int], list[Any]],
    row_word: str,
    labels: Sequence[object],
) -> Table:
    cells = {i: list(map(_tidy, column(i))) for i in chain(*find_columns(header).values())}
    filled = [any(cell != "" for cell in row) for row in zip(*cells.values(), strict=True)]
    if not all(filled):
        rows = np.flatnonzero(filled).tolist()
        cells = {index: [values[row] for row in rows] for index, values in cells.items()}
        labels = [labels[row] for row in rows]
    return Table(origin, list(map(str, header)), cells, row_word, labels)


def _tidy(cell: Any) -> Any:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, np.ndarray | pd.Series):
        return cell.tolist()  # so that comparing it with "" gives one answer
    absent = cell is None or cell is pd.NA or cell is pd.NaT
    return "" if absent or (isinstance(cell, float | np.floating) and cell != cell) else cell
