"""IND input: each author's papers, with an outlier flag (truth) or a score (prediction)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from whoiswho_nb.inputs.documents import Document
from whoiswho_nb.inputs.nested import Walker
from whoiswho_nb.inputs.sides import Block, Side
from whoiswho_nb.inputs.tables import Table, rows_by
from whoiswho_nb.inputs.values import BadValue, as_scores, convert_each
from whoiswho_nb.messages import describe, quote

_LABELS = {"normal": False, "normal_data": False, "outlier": True, "outliers": True}
_FLAGS = dict.fromkeys(("1", "1.0", "true", "yes"), True) | dict.fromkeys(
    ("0", "0.0", "false", "no"), False
)


def read(document: Document) -> Side:
    if isinstance(document.content, Table):
        return _from_table(document.content, document.role)
    walker = Walker(document.origin, "ind", document.role)
    block = _labelled_block if document.role == "truth" else _scored_block
    entries = walker.entries(document.content)
    return Side(document.origin, {key: block(walker, key, entry) for key, entry in entries})


def _labelled_block(walker: Walker, author: str, profile: Any) -> Block:
    keys = walker.keys(profile, author)
    lists = []
    for key in ("normal_data", "outliers"):
        if key not in keys:
            raise walker.wrong_shape(f'the key "{key}" is missing', author)
        lists.append(walker.papers(profile[key], author, key))
    papers = lists[0] + lists[1]
    return Block(papers, np.arange(len(papers)) >= len(lists[0]))


def _scored_block(walker: Walker, author: str, scores: Any) -> Block:
    papers = walker.keys(scores, author)
    try:
        return Block(papers, as_scores(scores.values()))
    except BadValue as problem:
        raise walker.error(problem, author, papers[problem.index]) from None


def _from_table(table: Table, role: str) -> Side:
    table.require("ind", role)
    authors, papers = table.ids("author_id"), table.ids("paper_id")
    values = _outlier_flags(table) if role == "truth" else table.scores()
    blocks = {
        author: Block([papers[row] for row in rows], values[rows])
        for author, rows in rows_by(authors).items()
    }
    return Side(table.origin, blocks, notes=table.notes)


def _outlier_flags(table: Table) -> NDArray[np.bool_]:
    if "is_outlier" not in table.columns:
        return np.array(table.read("label", lambda cells: convert_each(_as_label, cells)), bool)
    flags = table.read("is_outlier", lambda cells: convert_each(_as_flag, cells))
    if "label" in table.columns:
        for row, label in enumerate(table.raw("label")):
            if _LABELS.get(_word(label), flags[row]) != flags[row]:
                raise table.error(row, "label", "it contradicts is_outlier. Keep one of the two.")
    return np.array(flags, bool)


def _word(cell: object) -> str:
    return str(cell).lower() if np.isscalar(cell) else ""


def _as_label(cell: object) -> bool:
    word = _word(cell)
    if word in _FLAGS:
        raise BadValue(
            f"the label {quote(word)} is ambiguous: 1 means normal in the organisers' code and "
            "outlier in most other code. Write normal/outlier, or name the column is_outlier "
            "if 1 means outlier."
        )
    if word not in _LABELS:
        raise BadValue(f"{describe(cell)} is not a label. Write normal or outlier.")
    return _LABELS[word]


def _as_flag(cell: object) -> bool:
    if _word(cell) not in _FLAGS:
        raise BadValue(f"{describe(cell)} is not a flag. Write true or false, or 1 or 0.")
    return _FLAGS[_word(cell)]
