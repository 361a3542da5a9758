"""RND input: each author's papers and, where the input has them, each author's name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from whoiswho_nb.core.advice import Fix
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.notes import note_on
from whoiswho_nb.core.phrases import quote
from whoiswho_nb.core.sides import Side, pick
from whoiswho_nb.inputs.documents import Document
from whoiswho_nb.inputs.forms import FLAT, NESTED, Form
from whoiswho_nb.inputs.labels import as_labels
from whoiswho_nb.inputs.nested import Walker, lengths
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.inputs.values import as_ids, is_list

FORMS = {
    "truth": Form(
        "an RND truth",
        "{name: {author: [paper]}} or {author: [paper]}",
        {"li_wei": {"A": ["p1", "p2", "p3"], "B": ["p4"]}},
        columns=(("author_id",), ("paper_id",)),
        shapes=(NESTED, FLAT),
        optional=("name",),
    ),
    "prediction": Form(
        "an RND prediction",
        "{author: [paper]} or {name: {author: [paper]}}",
        {"A": ["p1", "p2"], "B": ["p3", "p4"]},
        columns=(("author_id",), ("paper_id",)),
        shapes=(NESTED, FLAT),
        optional=("name",),
    ),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Assignment(Side):
    """An RND side, whose keys are authors. `names` has each one's name, or is empty."""

    names: list[str]


def read(document: Document) -> Assignment:
    """An RND truth or prediction.

    Papers with an absent author are left out: unlabelled in a truth, unassigned in a prediction.
    """
    code = "unlabelled_papers" if document.role == "truth" else ""
    if isinstance(table := document.content, Table):
        table.require(FORMS[document.role])
        return _from_table(
            table.without(table.absent("author_id", document.absent), code), document.role
        )
    side = _from_nested(table, Walker(document.origin, FORMS[document.role]), document.absent)
    if "" not in (authors := as_labels(side.keys, document.absent)):
        return side
    absent = np.array([not author for author in authors])
    return Assignment(
        origin=side.origin,
        keys=pick(side.keys, ~absent),
        sizes=side.sizes[~absent],
        papers=pick(side.papers, ~absent[side.key_of]),
        notes=tuple(note_on(code, pick(side.papers, absent[side.key_of]) if code else ())),
        names=pick(side.names, ~absent) if side.names else [],
    )


def _from_nested(content: Mapping[Any, Any], walker: Walker, absent: frozenset[str]) -> Assignment:
    lists, names, as_authors = list(content.values()), [], partial(_as_authors, absent)
    if isinstance(next((v for v in lists if not is_list(v) or len(v)), None), Mapping):
        entries = zip(walker.keys(content), lists, strict=True)
        by_name = {name: own for name, own in entries if not is_list(own) or len(own)}
        authors = walker.all_keys(by_name.values(), zip(by_name), as_authors)
        names = [name for name, own in by_name.items() for _ in own]
        lists = [papers for own in by_name.values() for papers in own.values()]
        paths: Iterable[tuple[str, ...]] = zip(names, authors, strict=True)
        if len(set(authors)) < len(authors):
            present = as_labels(authors, absent)
            _one_name_each(walker.origin, compress(zip(names, authors, strict=True), present))
    else:
        paths = zip(authors := walker.keys(content, convert=as_authors))
    papers = walker.all_papers(lists, paths)
    return Assignment(
        origin=walker.origin, keys=authors, sizes=lengths(lists), papers=papers, names=names
    )


def _as_authors(absent: frozenset[str], keys: list[Any]) -> list[str]:
    labels = as_labels(keys, absent)
    as_ids(list(compress(keys, labels)))  # refuses a float among other ids
    return labels


def _from_table(table: Table, role: str) -> Assignment:
    authors = table.ids("author_id")
    side, rows = table.grouped(FORMS[role], authors)
    names = []
    if "name" in table.columns and any(name != "" for name in table.cells("name")):
        given = table.ids("name") if role == "truth" else table.read("name", as_labels)
        named = dict.fromkeys(zip(given, authors, strict=True))
        name_of = _one_name_each(table.origin, filter(all, named))
        names = [name_of.get(author, "") for author in side["keys"]]
    if role == "prediction" and "score" in table.columns:
        side["notes"] += tuple(note_on("ignored_scores", count=len(rows)))
    return Assignment(**side, names=names)


def _one_name_each(origin: str, names_and_authors: Iterable[tuple[str, str]]) -> dict[str, str]:
    name_of: dict[str, str] = {}
    for name, author in names_and_authors:
        if name_of.setdefault(author, name) != name:
            raise InputError(
                f"{origin}: the author {quote(author)} is under two names, "
                f"{quote(name_of[author])} and {quote(name)}. Give each author a unique id; ",
                ["or, if these are cluster labels, ", Fix("task", "snd"), "."],
            )
    return name_of
