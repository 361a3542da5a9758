"""A table, read as one task's truth or prediction: a row per paper, under our own column names."""

import re
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from whoiswho_nb.errors import Answer, InputError
from whoiswho_nb.notes import Note, note_on
from whoiswho_nb.reading import values
from whoiswho_nb.reading.cells import Cells
from whoiswho_nb.reading.columns import CLASSES, NEEDED, choose_columns, columns_of
from whoiswho_nb.reading.sources import reading
from whoiswho_nb.reading.table import Headings, Origin, Table, bare
from whoiswho_nb.words import quote, quoted

# What pandas makes of its index in a file.
_INDEX = re.compile(r"|Unnamed: \d+|__index_level_\d+__")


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

    @cached_property
    def paper_ids(self) -> Any:
        """The paper ids as one Arrow array, for work on all of them at once."""
        ids = pa.array(self.papers["paper_id"].array)
        return ids.combine_chunks() if isinstance(ids, pa.ChunkedArray) else ids

    @property
    def reading(self) -> str:
        """Which heading served as which column, in words."""
        read = ", ".join(f"{column} from {quote(text)}" for column, text in self.read.items())
        unread = f" (not read: {quoted(self.unread, 12)})" if self.unread else ""
        return (read or "no table") + unread

    @property
    def is_plain(self) -> bool:
        """Whether every column was read, and under our own heading."""
        return not self.unread and all(bare(c) == bare(text) for c, text in self.read.items())


def _labels(cells: Cells, task: str, role: str) -> dict[str, list[str]]:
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
        chosen = choose_columns(table, task, role, headings)
        cells = Cells(table, chosen, absent)
        if table.origin.is_file and not table.shape and not len(cells.papers):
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
    others = [heading for at, heading in enumerate(table.header) if at not in chosen.values()]
    unread = [heading for heading in others if not _INDEX.fullmatch(heading)]
    if task == "rnd":  # its names change no score
        unread = [heading for heading in unread if "name" not in Headings().find([heading])]
    if (task, role) == ("rnd", "prediction") and "score" in columns_of(table, headings):
        notes += note_on("ignored_scores", count=int(frame["author_id"].count()))
    read = {column: table.header[at] for column, at in chosen.items()}
    return Side(table.origin, frame, "", read, tuple(unread), names, tuple(notes))
