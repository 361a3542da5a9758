"""A table, read as one task's truth or prediction: a row per paper, under our own column names."""

import re
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from whoiswho_nb.errors import HEADING, Answer, InputError
from whoiswho_nb.notes import Note, note_on
from whoiswho_nb.reading import values
from whoiswho_nb.reading.sources import reading
from whoiswho_nb.reading.table import Fault, Headings, Origin, Table, bare
from whoiswho_nb.words import describe, quote, quoted

T = TypeVar("T")

# The columns that each side needs. Of several, the first that is there serves. SND and RND also
# read a name. The first column is the answer: what the side says of each paper.
NEEDED = {
    ("snd", "truth"): (("author_id",), ("paper_id",)),
    ("snd", "prediction"): (("cluster", "author_id", "label"), ("paper_id",)),
    ("snd", "input"): (("name",), ("paper_id",)),
    ("rnd", "truth"): (("author_id",), ("paper_id",)),
    ("rnd", "prediction"): (("author_id",), ("paper_id",)),
    ("rnd", "input"): (("paper_id",),),
    ("ind", "truth"): (("is_outlier", "is_normal", "label"), ("author_id",), ("paper_id",)),
    ("ind", "prediction"): (("score",), ("author_id",), ("paper_id",)),
    ("ind", "input"): (("author_id",), ("paper_id",)),
}
# For each column of an IND truth, the words for an outlier and those for a normal paper.
CLASSES = {
    "label": (("outlier", "outliers"), ("normal", "normal_data")),
    "is_outlier": (("true", "yes", "1"), ("false", "no", "0")),
    "is_normal": (("false", "no", "0", "-1"), ("true", "yes", "1")),
}
# What pandas makes of its index in a file.
_INDEX = re.compile(r"|Unnamed: \d+|__index_level_\d+__")
_NO_ID = "the id is empty or NaN. If it was one like NA, use keep_default_na=False."
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+")


@dataclass(frozen=True, eq=False)
class Side:
    """A truth, a prediction or an unlabelled input.

    `papers` has `paper_id`, and some of `name`, `author_id`, `cluster`, `label` and `score`. All
    but the ids and the scores are categorical, where an absent label is NaN. A name or an author
    with no papers is a category with no rows. In RND, `names` has each author's name. Once the
    rows with no label are taken out, `unlabelled` has their papers.

    Of a table, `read` has the heading behind each column, and `unread` the other headings.
    Nested data has a `shape` instead.
    """

    origin: Origin
    papers: pd.DataFrame
    shape: str = ""
    read: Mapping[str, str] = field(default_factory=dict)
    unread: tuple[str, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    unlabelled: tuple[str, ...] = ()

    def ids(self, column: str) -> list[str]:
        """The paper ids, or the distinct ids of another column, if there is one."""
        if column == "paper_id":
            return list(self.papers[column].to_numpy(object))
        return self.papers[column].array.categories.tolist() if column in self.papers else []

    @property
    def reading(self) -> str:
        """Which heading served as which column, in words."""
        read = ", ".join(f"{column} from {quote(text)}" for column, text in self.read.items())
        return (read or "no table") + (
            f" (not read: {quoted(self.unread, 12)})" * bool(self.unread)
        )

    @property
    def is_plain(self) -> bool:
        """Whether every column was read, and under our own heading."""
        return not self.unread and all(bare(c) == bare(text) for c, text in self.read.items())


def columns_of(table: Table, headings: Headings) -> dict[str, list[int]]:
    """Our columns in a table. The caller's headings do not hold for nested data."""
    return (Headings() if table.shape else headings).find(table.header)


def _choose_columns(table: Table, task: str, role: str, headings: Headings) -> dict[str, int]:
    """The position in the header of each column that serves."""
    found, option, header = columns_of(table, headings), f"{role}_columns", table.header
    named = {} if table.shape else {c: h for c, h in headings.named.items() if h is not None}
    among = f"among {quoted(header, 12) or 'none'}"
    for column, heading in named.items():
        if column not in found:
            raise InputError(f"there is no heading {quote(heading)} {among} to read as {column}.")
        if (other := next(c for c in named if found[c] == found[column])) != column:
            raise InputError(f"the heading {quote(heading)} cannot be both {other} and {column}.")
    serving = ["name"] if task != "ind" and "name" in found else []
    lacking = []
    for choices in NEEDED[task, role]:
        if present := [column for column in choices if column in found]:
            serving.append(max(present, key=named.__contains__))
        else:
            lacking.append(choices[-1] if task == "ind" else choices[0])
    if lacking:
        raise InputError(
            f"the header has no {' and no '.join(lacking)} column {among}, "
            f"as {task.upper()} needs.",
            Answer("to say which heading is which", option, dict.fromkeys(lacking, HEADING)),
        )
    if unused := sorted(named.keys() - serving):
        raise InputError(
            f"as {task.upper()}, it is read by {', '.join(serving)}, so nothing would use the "
            f"{unused[0]} column that was named. Take that option back, or name another task."
        )
    if (task, role) == ("ind", "truth") and not named.keys() & CLASSES:
        serving += sorted(found.keys() & CLASSES.keys() - serving)  # they must then agree
    for column in serving:
        if len(rivals := [header[at] for at in found[column]]) > 1:
            raise InputError(
                f"in the header, {' and '.join(map(quote, rivals[:3]))} could each be {column}.",
                *(Answer(f"to read {quote(h)}", option, {column: h}) for h in rivals[:3]),
            )
    return {column: found[column][0] for column in serving}


class _Cells:
    """The serving columns of a table, without its empty rows. An error names the cell."""

    def __init__(self, table: Table, chosen: Mapping[str, int], absent: Set[str]) -> None:
        self.table, self.chosen, self.absent = table, chosen, absent
        self.cells = {column: values.as_list(table.column(at)) for column, at in chosen.items()}
        self.rows: Any = range(len(self.cells["paper_id"]))
        for column, cells in self.cells.items() if table.has_faults else ():
            for cell in cells:
                if isinstance(cell, Fault) and (cell not in absent or column == "paper_id"):
                    raise InputError(
                        f"at cell {cell.cell}, column {self.heading(column)}, it holds {cell}. "
                        "Open it in a spreadsheet, mend any error, and save it."
                    )
        self.papers = self.convert("paper_id", values.paper_column)
        if not table.shape and (self.papers == "").any():
            rows = enumerate(zip(self.papers.tolist(), *self.cells.values(), strict=True))
            self.rows = [n for n, row in rows if row[0] or set(map(_is_empty, row)) != {True}]
            self.cells = {c: [cells[n] for n in self.rows] for c, cells in self.cells.items()}
            self.papers = self.papers.take(self.rows).reset_index(drop=True)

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

    def paper_ids(self) -> "pd.Series[str]":
        if (is_empty := self.papers == "").any():
            raise self.error("paper_id", int(is_empty.argmax()), _NO_ID)
        # Among other papers, 1.0 would become "1.0" and part from the 1 that it equals.
        if self.papers.str.endswith(".0").any():
            is_float = [isinstance(values.plain(cell), float) for cell in self.cells["paper_id"]]
            if any(is_float) and not all(is_float):
                problem = "a float stands among ids that are not. Give all one type."
                raise self.error("paper_id", is_float.index(True), problem)
        return self.papers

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
        for word in (word for word, meant in meaning.items() if meant is None):
            option, heading = "truth_columns", self.table.header[self.chosen[column]]
            answers = [Answer("if it means unknown", "na_values", [word])]
            usual = "normal or outlier" if column == "label" else "true or false"
            problem = f"{quote(word)} is not a class. Write {usual}."
            if word.lower() in sum(CLASSES["is_normal"], ()):
                problem = f"{quote(word)} is ambiguous: conventions differ on which class it is."
                answers = [
                    Answer("if 1 means normal", option, {"is_normal": heading}),
                    Answer("if 1 means outlier", option, {"is_outlier": heading}),
                ][: 2 - (column == "is_outlier")] + answers * (word == "-1")
            raise self.error(column, words.index(word), problem, *answers)
        return [meaning[word] or "" for word in words]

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


def _labels(cells: _Cells, task: str, role: str) -> dict[str, list[str]]:
    """The columns other than papers and scores, where "" is an absent label."""
    answer = next(column for column in cells.chosen if column in NEEDED[task, role][0])
    labels = {}
    if "name" in cells.chosen:
        # An RND prediction need not name the papers that it leaves unassigned.
        labels["name"] = cells.ids("name", may_be_empty=task == "rnd")
    if task == "ind":
        labels["author_id"] = cells.ids("author_id", may_be_empty=role == "truth")
    if (task, role) == ("ind", "truth"):
        labels["label"], *others = (cells.classes(c) for c in cells.chosen if c in CLASSES)
        if any(other != labels["label"] for other in others):
            heading = cells.table.header[cells.chosen[answer]]
            raise InputError(
                f"the column {quote(heading)} contradicts another that gives the classes.",
                Answer("if it is the right one", "truth_columns", {answer: heading}),
            )
    elif task == "snd" and role != "input":
        column = "author_id" if role == "truth" else "cluster"
        labels[column] = cells.without_absent(values.wholes(cells.convert(answer, values.as_ids)))
    elif task == "rnd" and role != "input":
        labels["author_id"] = cells.without_absent(cells.ids("author_id", may_be_empty=True))
    return labels


def _name_of_each_author(names: Any, authors: Any, role: str) -> dict[str, str]:
    known = (names.codes >= 0) & (authors.codes >= 0)
    name_of: dict[str, str] = {}
    for name, author in zip(np.asarray(names[known]), np.asarray(authors[known]), strict=True):
        if name_of.setdefault(author, name) != name:
            raise InputError(
                f"the author {quote(author)} is under two names, {quote(name_of[author])} and "
                f"{quote(name)}. Give each author a unique id.",
                Answer("if these are cluster labels", "task", "snd"),
            )
    if name_of and role == "truth" and len(name_of) < len(authors.categories):
        nameless = next(author for author in authors.categories if author not in name_of)
        raise InputError(f"the author {quote(nameless)} has no name, as others do.")
    return name_of


def read_side(
    table: Table,
    task: str,
    headings: Headings,
    absent: Set[str] = frozenset(),
    keep_bad_scores: bool = False,
) -> Side:
    """Read a table for one task. `absent` has the labels that were declared to mean "none"."""
    role = table.origin.role
    with reading(table.origin):
        chosen = _choose_columns(table, task, role, headings)
        cells = _Cells(table, chosen, absent)
        if table.origin.is_file and not table.shape and cells.papers.empty:
            raise InputError("it has a header and no rows. Write it again.")
        labels = _labels(cells, task, role)
        papers: dict[str, Any] = {column: values.categorical(own) for column, own in labels.items()}
        names = {}
        if task == "rnd" and (name := papers.pop("name", None)) is not None and role != "input":
            names = _name_of_each_author(name, papers["author_id"], role)
        if table.sizes is not None:
            papers = {column: own.repeat(table.sizes) for column, own in papers.items()}
        papers["paper_id"] = cells.paper_ids()
        if "score" in chosen:
            papers["score"] = cells.scores(keep_bad_scores)
    frame = pd.DataFrame(papers, copy=False)
    notes = note_on("skipped_lines", table.skipped)
    if table.shape:
        return Side(table.origin, frame, table.shape, names=names)
    ignored = {
        *chosen.values(),
        *(Headings().find(table.header).get("name", []) if task == "rnd" else []),
    }
    unread = [
        h for at, h in enumerate(table.header) if at not in ignored and not _INDEX.fullmatch(h)
    ]
    if (task, role) == ("rnd", "prediction") and "score" in columns_of(table, headings):
        notes += note_on("ignored_scores", count=int(frame["author_id"].count()))
    read = {column: table.header[at] for column, at in chosen.items()}
    return Side(table.origin, frame, "", read, tuple(unread), names, tuple(notes))
