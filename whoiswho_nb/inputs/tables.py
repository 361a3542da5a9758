"""A table from any source, with its cells read as ids or scores."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from whoiswho_nb.inputs.columns import NEEDED, find_columns, needed_columns
from whoiswho_nb.inputs.values import BadValue, as_ids, as_scores
from whoiswho_nb.messages import InputError, listed, printable, quote
from whoiswho_nb.notes import Note

T = TypeVar("T")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+")


@dataclass(frozen=True)
class Table:
    """`cells` maps a column's position to its values: text is stripped, and empty is ""."""

    origin: str
    header: list[str]
    cells: Mapping[int, list[Any]]
    row_word: str
    row_labels: Sequence[object]
    delimiter: str = ""
    notes: tuple[Note, ...] = ()

    @cached_property
    def columns(self) -> dict[str, list[int]]:
        return find_columns(self.header)

    def headings(self) -> str:
        return listed([quote(heading) for heading in self.header[:12]], len(self.header)) or "none"

    def fits(self, task: str, role: str) -> bool:
        return all(self.columns.keys() & choices for choices in NEEDED[task, role])

    def require(self, task: str, role: str) -> list[str]:
        """The columns that serve this task."""
        chosen = []
        for choices in NEEDED[task, role]:
            present = [name for name in choices if name in self.columns]
            if not present:
                raise InputError(
                    f"{self.origin}, header: no {' or '.join(choices[:2])} column among "
                    f"{self.headings()}. An {task.upper()} {role} needs the columns "
                    f"{needed_columns(task, role)}: add or rename one."
                )
            chosen.append(present[0])
        return chosen

    def raw(self, column: str) -> list[Any]:
        first, *others = self.columns[column]
        if others:
            raise InputError(
                f"{self.origin}, header: both {quote(self.header[first])} and "
                f"{quote(self.header[others[0]])} could be {column}. Rename or remove one."
            )
        return self.cells[first]

    def error(self, row: int, column: str, problem: object) -> InputError:
        heading = quote(self.header[self.columns[column][0]])
        label = printable(str(self.row_labels[row]))
        return InputError(f"{self.origin}, {self.row_word} {label}, column {heading}: {problem}")

    def read(self, column: str, convert: Callable[[Collection[Any]], T]) -> T:
        """Convert a column in which every cell is required."""
        values = self.raw(column)
        if "" in values:
            fix = "Fill it in, or remove the row."
            if self.row_word == "row":
                fix += " If it held an id like NA, read the file with keep_default_na=False."
            raise self.error(values.index(""), column, f"the cell is empty or NaN. {fix}")
        try:
            return convert(values)
        except BadValue as problem:
            raise self.error(problem.index, column, problem) from None

    def ids(self, column: str) -> list[str]:
        return self.read(column, as_ids)

    def optional_ids(self, column: str) -> list[str]:
        """As `ids`, with "" for an empty cell."""
        values = self.raw(column)
        filled = [row for row, value in enumerate(values) if value != ""]
        try:
            ids = iter(as_ids([values[row] for row in filled]))
        except BadValue as problem:
            raise self.error(filled[problem.index], column, problem) from None
        return ["" if value == "" else next(ids) for value in values]

    def scores(self) -> NDArray[np.float64]:
        return self.read("score", lambda values: as_scores(self._with_decimal_points(values)))

    def _with_decimal_points(self, values: Collection[Any]) -> Collection[Any]:
        texts = [value for value in values if isinstance(value, str)]
        with_comma = [text for text in texts if "," in text]
        if not with_comma:
            return values
        could_be_thousands = self.delimiter != ";" and all(map(_THOUSANDS.fullmatch, with_comma))
        if could_be_thousands or any("." in text for text in texts):
            raise self.error(
                list(values).index(with_comma[0]),
                "score",
                f"the comma in {quote(with_comma[0])} could mark decimals or thousands. "
                "Write every score with a decimal point and no thousands separator.",
            )
        return [value.replace(",", ".") if isinstance(value, str) else value for value in values]


def rows_by(keys: Sequence[str]) -> dict[str, list[int]]:
    rows: dict[str, list[int]] = defaultdict(list)
    for row, key in enumerate(keys):
        rows[key].append(row)
    return dict(rows)
