"""Puts each paper's metadata beside its id."""

from collections.abc import Iterable
from itertools import chain, repeat
from typing import Any

import numpy as np
import pandas as pd

from whoiswho_nb.core.aligned import Aligned
from whoiswho_nb.core.errors import require_choice
from whoiswho_nb.core.notes import Note, note_on
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.core.sides import Ints, Side, take
from whoiswho_nb.inputs.documents import Source
from whoiswho_nb.inputs.metadata import FIELDS, Metadata, read_metadata


class Titles:
    """The metadata of the papers of a truth and its predictions, ready to join to any table.

    `sides` has each side as it is scored, with its papers' ids as they were written.
    """

    def __init__(self, source: Source | Metadata, sides: Iterable[tuple[Side, list[str]]]) -> None:
        # Where a -N was stripped, the written id still says which author of the paper is meant.
        self._written: dict[tuple[str, str], str] = {}
        self._anywhere: dict[str, str] = {}
        wanted: dict[str, None] = {}
        for side, written in sides:
            wanted |= dict.fromkeys(side.papers)
            if written is not side.papers:
                wanted |= dict.fromkeys(written)
                places = zip(take(side.keys, side.key_of), side.papers, strict=True)
                self._written = dict(zip(places, written, strict=True)) | self._written
                for paper, id_ in zip(side.papers, written, strict=True):
                    if self._anywhere.setdefault(paper, id_) != id_:
                        self._anywhere[paper] = paper
        self.metadata = read_metadata(source, wanted)

    def _rows(self, keys: Iterable[str], papers: list[str]) -> Ints:
        """Each paper's row of the metadata, or -1."""
        index = self.metadata.rows.index
        rows = index.get_indexer(pd.Index(papers, dtype=object))
        if not self._written:
            return rows
        places = zip(keys, papers, strict=True)
        ids = [self._written.get(place) or self._anywhere.get(place[1]) for place in places]
        exact = index.get_indexer(pd.Index(ids, dtype=object))
        return np.where(exact >= 0, exact, rows)

    def notes(self, scored: Scored) -> list[Note]:
        """Notes on the scored papers whose metadata is absent or partly blank."""
        papers = take(scored.aligned.truth.papers, scored.aligned.rows)
        rows = self._rows(take(scored.keys, scored.aligned.key), papers.tolist())
        blank = (self.metadata.rows[FIELDS].isna() | (self.metadata.rows[FIELDS] == "")).to_numpy()
        lacks = np.vstack([blank, np.zeros(len(FIELDS), bool)])[rows]
        fields = ", ".join(np.compress(lacks.any(axis=0), FIELDS))
        absent, partial = (
            list(dict.fromkeys(papers[own])) for own in (rows < 0, lacks.any(axis=1))
        )
        return note_on("no_metadata", absent) + note_on(
            "blank_metadata", partial, f"Fields: {fields}."
        )

    def field(self, name: str, aligned: Aligned) -> "pd.Series[Any]":
        """One field, such as the year, for each of `aligned.all_papers`."""
        require_choice("A field of the metadata", name, self.metadata.rows.columns)
        papers, truth = aligned.all_papers, aligned.truth
        keys = chain(take(truth.keys, truth.key_of), repeat("", len(papers) - len(truth.papers)))
        known = self.metadata.rows[name].convert_dtypes()
        return pd.Series(known.array.take(self._rows(keys, papers), allow_fill=True), name=name)

    def beside(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The frame, whose first column is the key, with the metadata of its papers."""
        rows, known = (
            self._rows(frame.iloc[:, 0].tolist(), frame["paper"].tolist()),
            self.metadata.rows,
        )
        columns = {f: take([*known[f].tolist(), ""], rows) for f in known.columns.drop("year")}
        year = pd.array([*known["year"].tolist(), None], "Int64")[rows]
        shown = [*FIELDS, "org"] if known["org"].any() else FIELDS
        return frame.assign(**{field: (columns | {"year": year})[field] for field in shown})
