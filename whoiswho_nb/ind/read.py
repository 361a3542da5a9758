"""IND input: each author's papers, with an outlier flag (truth) or a score (prediction)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from whoiswho_nb.core.advice import Fix, Text
from whoiswho_nb.core.phrases import quote
from whoiswho_nb.core.sides import Flags, Floats, Side, numbered
from whoiswho_nb.inputs.documents import Document
from whoiswho_nb.inputs.forms import VALUES, Form
from whoiswho_nb.inputs.nested import Walker, lengths
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.inputs.values import BadValue, as_scores, convert_each

ALIASES = {
    "score": ("scores", "probability", "prob"),
    "label": ("labels",),
    "is_outlier": ("outlier",),
}
_LISTS = ("normal_data", "outliers")
FORMS = {
    "truth": Form(
        "an IND truth",
        '{author: {"normal_data": [paper], "outliers": [paper]}}',
        {"A": {"normal_data": ["p1", "p2", "p3"], "outliers": ["p4"]}},
        columns=(("author_id",), ("paper_id",), ("is_outlier", "label")),
        fields=_LISTS,
    ),
    "prediction": Form(
        "an IND prediction",
        "{author: {paper: score}}",
        {"A": {"p1": 0.9, "p2": 0.8, "p3": 0.3, "p4": 0.4}},
        columns=(("author_id",), ("paper_id",), ("score",)),
        shapes=(VALUES,),
    ),
}
LABELS = {"normal": False, "normal_data": False, "outlier": True, "outliers": True}
_FLAGS = dict.fromkeys(("1", "1.0", "true", "yes"), True) | dict.fromkeys(
    ("0", "0.0", "false", "no"), False
)


@dataclass(frozen=True, eq=False, kw_only=True)
class Profiles(Side):
    """An IND truth, whose keys are authors. `is_outlier` has an entry for each paper."""

    is_outlier: Flags


@dataclass(frozen=True, eq=False, kw_only=True)
class PaperScores(Side):
    """An IND prediction, whose keys are authors. `scores` has an entry for each paper."""

    scores: Floats


def read_truth(document: Document) -> Profiles:
    """An IND truth. A table's rows with no label or no author are left out, with a note."""
    if isinstance(document.content, Table):
        table = document.content
        column = table.require(FORMS["truth"])[2]
        absent = table.absent(column, document.absent) | table.absent("author_id", frozenset())
        table = table.without(absent, "unlabelled_papers")
        side, rows = table.grouped(FORMS["truth"], table.ids("author_id"))
        return Profiles(**side, is_outlier=_outlier_flags(table, column)[rows])
    walker = Walker(document.origin, FORMS["truth"])
    authors, lists = walker.keys(document.content), []
    for author, profile in zip(authors, document.content.values(), strict=True):
        if type(profile) is not dict:
            walker.keys(profile, author)  # refuses what is no mapping
        for key in _LISTS:
            if key not in profile:
                raise walker.wrong_shape(f'the key "{key}" is missing', author)
            lists.append(profile[key])
    papers = walker.all_papers(lists, ((author, key) for author in authors for key in _LISTS))
    sizes = lengths(lists)
    return Profiles(
        origin=document.origin,
        keys=authors,
        sizes=sizes[::2] + sizes[1::2],
        papers=papers,
        is_outlier=np.repeat(np.arange(len(lists)) % 2 == 1, sizes),
    )


def read_prediction(
    document: Document, convert: Callable[[list[Any]], Floats] = as_scores
) -> PaperScores:
    """An IND prediction. `convert` turns its values into scores, or raises `BadValue`."""
    if isinstance(document.content, Table):
        table = document.content
        table.require(FORMS["prediction"])
        side, rows = table.grouped(FORMS["prediction"], table.ids("author_id"))
        return PaperScores(**side, scores=table.scores("score", convert)[rows])
    walker = Walker(document.origin, FORMS["prediction"])
    authors, entries = walker.keys(document.content), list(document.content.values())
    entries = [
        e.to_dict() if isinstance(e, pd.Series) and e.index.is_unique else e for e in entries
    ]
    papers = walker.all_keys(entries, zip(authors))
    side = {"origin": document.origin, "keys": authors, "sizes": lengths(entries), "papers": papers}
    try:
        scores = convert(list(chain.from_iterable(entry.values() for entry in entries)))
    except BadValue as problem:
        raise walker.error(problem.text, *Side(**side).place(problem.index)) from None
    return PaperScores(**side, scores=scores)


def _outlier_flags(table: Table, column: str) -> Flags:
    if column == "label":
        return table.read("label", lambda cells: _each_word(partial(_as_label, table), cells))
    flags = table.read("is_outlier", lambda cells: _each_word(_as_flag, cells))
    if "label" in table.columns and column not in table.vocabulary.named:
        for row, label in enumerate(table.cells("label")):
            if LABELS.get(str(label).lower(), flags[row]) != flags[row]:
                raise table.error(row, "label", "it contradicts is_outlier. Keep one of the two.")
    return flags


def _each_word(convert: Callable[[str], bool], cells: list[Any]) -> Flags:
    """Each cell as a flag. Each distinct word is converted only once."""
    word, distinct = numbered(texts := list(map(str, cells)))
    try:
        return np.array(convert_each(convert, distinct), bool)[word]
    except BadValue as problem:
        raise BadValue(problem.text, texts.index(distinct[problem.index])) from None


def _or_absent(cell: str) -> Text:
    return ["; or, if it means unknown, ", Fix("na_values", [cell]), "."]


def _as_label(table: Table, cell: str) -> bool:
    word = cell.lower()
    if word in _FLAGS:
        heading = table.header[table.columns["label"][0]]
        problem = (
            f"the label {quote(word)} is ambiguous: 1 means normal in the organisers' code and "
            "outlier in most other code. Write normal/outlier; or, if 1 means outlier, "
        )
        raise BadValue([problem, Fix(table.vocabulary.option, {"is_outlier": heading}), "."])
    if word not in LABELS:
        raise BadValue([f"{quote(word)} is not a label. Write normal or outlier", _or_absent(cell)])
    return LABELS[word]


def _as_flag(cell: str) -> bool:
    if (word := cell.lower()) not in _FLAGS:
        raise BadValue(
            [f"{quote(word)} is not a flag. Write true or false, 1 or 0", _or_absent(cell)]
        )
    return _FLAGS[word]
