"""The cells of the columns that serve, as ids, classes and scores."""

import re
from collections.abc import Callable, Mapping, Set
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from pyarrow import compute

from whoiswho_nb.errors import Answer, InputError
from whoiswho_nb.reading import values
from whoiswho_nb.reading.columns import CLASSES
from whoiswho_nb.reading.table import Fault, Table
from whoiswho_nb.words import describe, quote

T = TypeVar("T")

_NO_ID = "the id is empty or NaN. If it was one like NA, use keep_default_na=False."
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+")


class Cells:
    """The serving columns of a table, without its empty rows. An error names the cell."""

    def __init__(self, table: Table, chosen: Mapping[str, int], absent: Set[str]) -> None:
        self.table, self.chosen, self.absent = table, chosen, absent
        self.cells = {column: values.as_list(table.column(at)) for column, at in chosen.items()}
        self.rows: Any = range(len(self.cells["paper_id"]))
        if table.has_faults:
            self.refuse_faults()
        self.papers = self.convert("paper_id", values.as_arrow_ids)
        if not table.shape and compute.index(self.papers, "").as_py() >= 0:
            rows = enumerate(zip(self.papers.to_pylist(), *self.cells.values(), strict=True))
            self.rows = [n for n, row in rows if row[0] or set(map(_is_empty, row)) != {True}]
            self.cells = {c: [cells[n] for n in self.rows] for c, cells in self.cells.items()}
            self.papers = self.papers.take(np.array(self.rows, np.intp))

    def refuse_faults(self) -> None:
        for column, cells in self.cells.items():
            for cell in cells:
                if isinstance(cell, Fault) and (cell not in self.absent or column == "paper_id"):
                    raise InputError(
                        f"at cell {cell.cell}, column {self.heading(column)}, it holds {cell}. "
                        "Open it in a spreadsheet, mend any error, and save it."
                    )

    def heading(self, column: str) -> str:
        return quote(self.table.header[self.chosen[column]])

    def error(self, column: str, row: int, problem: object, *answers: Answer) -> InputError:
        if not self.table.shape:
            place = f"{self.table.place(self.rows[row])}, column {self.heading(column)}"
        else:
            place = self.table.place(row) if column in ("paper_id", "score") else "a key"
        return InputError(f"at {place}, {problem}", *answers)

    def convert(self, column: str, convert: Callable[[list[Any]], T]) -> T:
        try:
            return convert(self.cells[column])
        except values.BadValue as problem:
            raise self.error(column, problem.index, problem) from None

    def ids(self, column: str, may_be_empty: bool = False) -> list[str]:
        ids = self.convert(column, values.as_ids)
        if not may_be_empty and not all(ids):
            raise self.error(column, ids.index(""), _NO_ID)
        return ids

    def paper_ids(self) -> pd.arrays.ArrowStringArray:
        if (row := compute.index(self.papers, "").as_py()) >= 0:
            raise self.error("paper_id", row, _NO_ID)
        # Among other papers, 1.0 would become "1.0" and part from the 1 that it equals.
        if compute.ends_with(self.papers, ".0").true_count:
            is_float = [isinstance(values.plain(cell), float) for cell in self.cells["paper_id"]]
            if any(is_float) and not all(is_float):
                problem = "a float stands among ids that are not. Give all one type."
                raise self.error("paper_id", is_float.index(True), problem)
        return pd.arrays.ArrowStringArray(self.papers)

    def without_absent(self, labels: list[str]) -> list[str]:
        if not self.absent:
            return labels
        kept = np.broadcast_to(self.table.by_position, len(labels))
        rows = zip(labels, values.wholes(labels), kept, strict=True)
        return [label if keep or word not in self.absent else "" for label, word, keep in rows]

    def classes(self, column: str) -> list[str]:
        """Each paper's class, as "outlier" or "normal"."""
        words = self.without_absent(self.convert(column, _as_words))
        outlier, normal = CLASSES[column]
        known = {"": ""} | dict.fromkeys(outlier, "outlier") | dict.fromkeys(normal, "normal")
        meaning = {word: known.get(word.lower()) for word in dict.fromkeys(words)}
        for word, meant in meaning.items():
            if meant is None:
                raise self.no_class(column, words.index(word), word)
        return [meaning[word] or "" for word in words]

    def no_class(self, column: str, row: int, word: str) -> InputError:
        unknown = Answer("if it means unknown", "na_values", [word])
        if word.lower() not in sum(CLASSES["is_normal"], ()):
            usual = "normal or outlier" if column == "label" else "true or false"
            return self.error(column, row, f"{quote(word)} is not a class. Write {usual}.", unknown)
        heading = self.table.header[self.chosen[column]]
        answers = [Answer("if 1 means normal", "truth_columns", {"is_normal": heading})]
        if column != "is_outlier":
            answers.append(Answer("if 1 means outlier", "truth_columns", {"is_outlier": heading}))
        if word == "-1":
            answers.append(unknown)
        problem = f"{quote(word)} is ambiguous: conventions differ on which class it is."
        return self.error(column, row, problem, *answers)

    def scores(self, may_be_bad: bool) -> values.Floats:
        cells = self.cells["score"]
        scores = values.as_scores(cells)
        if np.isnan(scores).any() and not self.table.shape:
            texts = [cell.strip() for cell in cells if isinstance(cell, str)]
            commas = [text for text in texts if "," in text]
            is_thousands = self.table.separator != ";" and all(map(_THOUSANDS.fullmatch, commas))
            if commas and (is_thousands or "." in "".join(texts)):
                row = next(n for n, cell in enumerate(cells) if "," in str(cell))
                problem = f"the comma in {quote(commas[0])} could mark decimals or thousands."
                raise self.error("score", row, f"{problem} Write every score with a decimal point.")
            scores = values.as_scores([c.replace(",", ".") if type(c) is str else c for c in cells])
        if np.isnan(scores).any() and not may_be_bad:
            row = int(np.isnan(scores).argmax())
            problem = f"{describe(cells[row])} is not a score. Give a finite number, like 0.25."
            raise self.error("score", row, problem)
        return scores


def _is_empty(cell: object) -> bool:
    return values.plain(cell) is None


def _as_words(cells: list[Any]) -> list[str]:
    if not set(map(type, cells)) <= {str}:
        cells = [str(cell) if type(cell) is bool else cell for cell in map(values.plain, cells)]
    return values.wholes(values.as_ids(cells))
