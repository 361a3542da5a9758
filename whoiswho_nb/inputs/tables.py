"""A table from any source, with its cells read as ids, labels or scores."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from whoiswho_nb.core.advice import SOME_HEADING, ByCaller, Fix, Option, Text
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.notes import Note, note_on
from whoiswho_nb.core.phrases import listed, printable, quote
from whoiswho_nb.core.sides import Flags, Floats, Headings, Ints, numbered, pick, take
from whoiswho_nb.inputs.columns import Vocabulary, bare
from whoiswho_nb.inputs.forms import Form
from whoiswho_nb.inputs.labels import as_labels
from whoiswho_nb.inputs.values import BadValue, all_plain, as_ids

T = TypeVar("T")
# What pandas makes of its index in a file.
_ROW_NUMBERS = re.compile(r"|Unnamed: \d+|__index_level_\d+__")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+")


@dataclass(frozen=True, eq=False)
class Table:
    """A header, and a way to fetch each column. Only the columns that we know are ever fetched.

    `column_at` takes a position in `header`, and gives the cells in any container. An error names
    a row by `row_word` and its entry in `row_labels`, as in "line 7". `faults` is for a sheet: for
    a position in `header`, each error in that column and its first cell, as in {"#REF!": "B7"}.
    """

    origin: str
    vocabulary: Vocabulary
    header: list[str]
    column_at: Callable[[int], Any]
    row_word: str
    row_labels: Sequence[object] | pd.Index
    delimiter: str = ""
    notes: tuple[Note, ...] = ()
    faults: Mapping[int, Mapping[str, str]] = field(default_factory=dict)

    @cached_property
    def columns(self) -> dict[str, list[int]]:
        """For each of our columns that is here, the positions of the headings that could be it."""
        return self.vocabulary.find(self.header)

    @cached_property
    def _filled(self) -> tuple[dict[int, list[Any]], Sequence[int]]:
        """The known columns' cells by position, less the empty rows, and the rows that remain."""
        cells = {index: all_plain(self.column_at(index)) for index in chain(*self.columns.values())}
        if not all("" in column for column in cells.values()):
            return cells, range(len(self.row_labels))
        rows = zip(*cells.values(), strict=True)
        kept = [index for index, row in enumerate(rows) if row.count("") < len(row)]
        return {index: [column[row] for row in kept] for index, column in cells.items()}, kept

    def headings(self) -> str:
        """The header, listed for a message."""
        return listed([quote(heading) for heading in self.header[:12]], len(self.header)) or "none"

    def fits(self, form: Form) -> bool:
        """Whether it has every column that this form needs."""
        return all(self.columns.keys() & choices for choices in form.columns)

    def how_to_name(self, column: str) -> Fix:
        """The advice to choose a heading for this column."""
        return Fix(self.vocabulary.option, {column: SOME_HEADING})

    def require_named(self) -> None:
        """Refuse unless each heading that the caller named is here, and serves one column."""
        option, read_as = Option(self.vocabulary.option), dict[int, str]()
        for column, heading in self.vocabulary.named.items():
            if column not in self.columns:
                raise InputError(
                    f"{self.origin} has no heading {quote(heading)} to read as {column}. ",
                    [f"Choose among {self.headings()} for ", option, "."],
                )
            if (other := read_as.setdefault(self.columns[column][0], column)) != column:
                raise InputError(
                    f"{self.origin}: the heading {quote(heading)} cannot be both {other} and ",
                    [f"{column}. Give each its own heading in ", option, "."],
                )

    def require(self, form: Form) -> list[str]:
        """The columns that serve this form. Every column that the caller named must have a use."""
        served = []
        for choices in form.columns:
            if not (present := [column for column in choices if column in self.columns]):
                raise InputError(
                    f"{self.origin}, header: no {' or '.join(choices[:2])} column among "
                    f"{self.headings()}. As {form.name}, it needs the columns "
                    f"{form.column_list()}. Add it, or ",
                    [self.how_to_name(choices[0]), "."],
                )
            served.append(max(present, key=self.vocabulary.named.__contains__))
        if unused := sorted(self.vocabulary.named.keys() - {*served, *form.optional}):
            raise InputError(
                f"{self.origin}: as {form.name} it is read by {', '.join(served)}, so nothing ",
                [
                    f"would use the {unused[0]} column. Correct ",
                    Option(self.vocabulary.option),
                    ".",
                ],
            )
        return served

    def _reading(self, form: Form) -> Headings:
        served = [column for column in form.optional if column in self.columns] + self.require(form)
        at = {column: self.columns[column][0] for column in served}
        read = {column: self.header[index] for column, index in at.items()}
        others = (heading for index, heading in enumerate(self.header) if index not in at.values())
        unread = [heading for heading in others if not _ROW_NUMBERS.fullmatch(heading)]
        plain = not unread and all(bare(column) == bare(text) for column, text in read.items())
        return Headings(read, unread, self.vocabulary.settled, plain)

    def cells(self, column: str) -> list[Any]:
        """A column's plain values, without the empty rows. An empty cell is ""."""
        first, *others = self.columns[column]
        if others:
            raise InputError(
                f"{self.origin}, header: both {quote(self.header[first])} and "
                f"{quote(self.header[others[0]])} could be {column}. Remove one, or ",
                [self.how_to_name(column), "."],
            )
        for fault, cell in self.faults.get(first, {}).items():
            if fault not in self.vocabulary.absent:
                raise InputError(
                    f"{self.origin}, cell {cell}, column {quote(self.header[first])}: it holds "
                    f"{printable(fault)}. Open it in a spreadsheet, mend any error, and save it."
                )
        return self._filled[0][first]

    def error(self, row: int, column: str, problem: Text) -> InputError:
        """The error for one cell. `row` is its position in what `cells` gives."""
        heading = quote(self.header[self.columns[column][0]])
        label = printable(str(self.row_labels[self._filled[1][row]]))
        return InputError(f"{self.origin}, {self.row_word} {label}, column {heading}: ", problem)

    def read(self, column: str, convert: Callable[[list[Any]], T]) -> T:
        """What `convert` makes of a column's cells. A `BadValue` becomes that cell's error."""
        cells = self.cells(column)
        try:
            return convert(cells)
        except BadValue as problem:
            if cells[problem.index] != "":
                raise self.error(problem.index, column, problem.text) from None
            text: list[Text] = ["the cell is empty or NaN. Fill it in, or remove the row."]
            if self.row_word == "row":
                text.append(ByCaller(" If it was an id like NA, read with keep_default_na=False."))
            raise self.error(problem.index, column, text) from None

    def ids(self, column: str) -> list[str]:
        """A column as ids. No cell may be empty."""
        return self.read(column, as_ids)

    def absent(self, column: str, declared: frozenset[str]) -> Flags:
        """For each row, whether this column's label is empty or among the `declared` ones."""
        cells = self.cells(column)
        if not declared and "" not in cells:
            return np.zeros(len(cells), bool)
        texts = [str(cell) if isinstance(cell, bool) else cell for cell in cells]
        labels = self.read(column, lambda _: as_labels(texts, declared))
        return np.array([not label for label in labels], bool)

    def without(self, rows: Flags, code: str = "") -> "Table":
        """The table less these rows, with a note on their papers if there is a `code`."""
        if not rows.any():
            return self
        (cells, kept), papers = self._filled, pick(self.ids("paper_id"), rows)
        return replace(
            self,
            column_at=lambda index: pick(cells[index], ~rows),
            row_labels=np.fromiter(self.row_labels, object)[np.array(kept)[~rows]].tolist(),
            notes=(*self.notes, *note_on(code, papers if code else ())),
        )

    def scores(self, column: str, convert: Callable[[list[Any]], Floats]) -> Floats:
        """A column as numbers, by `convert`, once decimal commas have become points."""
        return self.read(column, lambda cells: convert(self._with_decimal_points(cells)))

    def _with_decimal_points(self, cells: list[Any]) -> list[Any]:
        texts = [cell for cell in cells if isinstance(cell, str)]
        if "," not in (together := "".join(texts)):
            return cells
        with_comma = [text for text in texts if "," in text]
        could_be_thousands = self.delimiter != ";" and all(map(_THOUSANDS.fullmatch, with_comma))
        if could_be_thousands or "." in together:
            raise BadValue(
                f"the comma in {quote(with_comma[0])} could mark decimals or thousands. "
                "Write every score with a decimal point and no thousands separator.",
                cells.index(with_comma[0]),
            )
        return [cell.replace(",", ".") if isinstance(cell, str) else cell for cell in cells]

    def grouped(self, form: Form, keys: list[str]) -> tuple[dict[str, Any], Ints]:
        """Sort the rows by their `keys`, one for each row, into the fields of a `Side`.

        Also gives the rows in that order: the keys [A, B, A] give the rows [0, 2, 1].
        """
        group, distinct = numbered(keys)
        rows = group.argsort(kind="stable")
        side = {
            "origin": self.origin,
            "keys": distinct,
            "sizes": np.bincount(group),
            "papers": take(self.ids("paper_id"), rows).tolist(),
            "notes": self.notes,
            "headings": self._reading(form),
        }
        return side, rows
