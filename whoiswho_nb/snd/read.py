"""SND input: for each name, its papers and the author or cluster of each."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from itertools import chain, compress, islice
from typing import Any

import numpy as np
import pandas as pd

from whoiswho_nb.core.phrases import describe
from whoiswho_nb.core.sides import Flags, Ints, Side, numbered, take
from whoiswho_nb.inputs.documents import Document
from whoiswho_nb.inputs.forms import FLAT, LISTS, NESTED, NO_NAME, Form, shape_of_first_list
from whoiswho_nb.inputs.labels import as_labels, wholes
from whoiswho_nb.inputs.nested import Walker, lengths
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.inputs.values import is_list

ALIASES = {"cluster": ("cluster_id", "cluster_label", "cid", "predicted_cluster")}
FORMS = {
    "truth": Form(
        "an SND truth",
        "{name: {author: [paper]}} or {name: [[paper]]}",
        {"li_wei": {"A": ["p1", "p2", "p3"], "B": ["p4"]}},
        columns=(("author_id",), ("paper_id",)),
        shapes=(NESTED, LISTS),
        optional=("name",),
    ),
    "prediction": Form(
        "an SND prediction",
        "{name: [[paper]]} or {name: {cluster: [paper]}}",
        {"li_wei": [["p1", "p2"], ["p3", "p4"]]},
        columns=(("cluster", "author_id", "label"), ("paper_id",)),
        shapes=(NESTED, LISTS),
        optional=("name",),
    ),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Clustering(Side):
    """An SND side. `label` is each paper's author or cluster, as a position in `labels`.

    Each name has its own positions: two names that each have the cluster "0" give `labels` of
    ["0", "0"]. An absent label is "".
    """

    label: Ints
    labels: list[str]


def read(document: Document) -> Clustering:
    """An SND truth or prediction. A truth's papers with no author are left out, with a note."""
    if isinstance(document.content, Table):
        return _from_table(document.content, document)
    content: Mapping[Any, Any] = document.content
    if shape_of_first_list(content) == FLAT:
        content = {NO_NAME: content}
    side = _from_nested(content, Walker(document.origin, FORMS[document.role]), document.absent)
    if document.role != "truth" or "" not in side.labels:
        return side
    unlabelled = take(side.labels, side.label) == ""
    notes = tuple(side.note_papers("unlabelled_papers", unlabelled))
    return replace(regrouped(side, side.keys, side.key_of, ~unlabelled), notes=notes)


def regrouped(side: Clustering, names: list[str], name: Ints, keep: Flags) -> Clustering:
    """The side with only the papers to `keep`, each under a new name: its `name` in `names`."""
    rows = np.flatnonzero(keep)[name[keep].argsort(kind="stable")]
    label, labels = _within_names(name[rows], side.labels, side.label[rows])
    sizes, papers = np.bincount(name[rows], minlength=len(names)), take(side.papers, rows).tolist()
    return replace(side, keys=names, sizes=sizes, papers=papers, label=label, labels=labels)


def _within_names(name: Ints, texts: list[str], text: Ints) -> tuple[Ints, list[str]]:
    """Numbers the papers' labels so that equal texts are one label, but only within a name."""
    word, words = numbered(texts)
    label, pairs = pd.factorize(name * len(words) + word[text])
    return label, take(words, pairs % max(len(words), 1)).tolist()


def _from_nested(content: Mapping[Any, Any], walker: Walker, absent: frozenset[str]) -> Clustering:
    names, entries = walker.keys(content), list(content.values())
    if not set(map(type, entries)) <= {dict, list}:
        entries = [_plain(walker, *named) for named in zip(names, entries, strict=True)]
    dicts = {n: entry for n, entry in zip(names, entries, strict=True) if type(entry) is dict}
    written = walker.all_keys(dicts.values(), zip(dicts), as_labels)
    keys = wholes(as_labels(written, absent))

    def labels_of(keys: Iterator[str]) -> Iterator[Iterable[object]]:
        return (islice(keys, len(e)) if type(e) is dict else range(len(e)) for e in entries)

    groups = [g for entry in entries for g in (entry.values() if type(entry) is dict else entry)]
    named = zip(names, labels_of(iter(written)), strict=True)
    papers = walker.all_papers(groups, ((name, str(label)) for name, own in named for label in own))
    sizes = lengths(groups)
    # An empty group gets no label, so that a file full of them stays small in memory.
    labels = list(map(str, compress(chain.from_iterable(labels_of(iter(keys))), sizes > 0)))
    side = Clustering(
        origin=walker.origin,
        keys=names,
        sizes=np.diff(np.append(0, sizes.cumsum())[lengths(entries).cumsum()], prepend=0),
        papers=papers,
        label=np.repeat(np.arange(len(labels)), sizes[sizes > 0]),
        labels=labels,
    )
    # Two keys of one name may have become one label.
    return side if keys == written else regrouped(side, names, side.key_of, side.label >= 0)


def _plain(walker: Walker, name: str, groups: Any) -> dict[Any, Any] | list[Any]:
    if isinstance(groups, Mapping):
        return dict(groups)
    if not is_list(groups):
        raise walker.wrong_shape(f"expected groups of papers, found {describe(groups)}", name)
    if isinstance(groups, Set):
        return sorted(walker.papers(group, name) for group in groups)
    return list(groups)


def _from_table(table: Table, document: Document) -> Clustering:
    form = FORMS[document.role]
    column = table.require(form)[0]
    if document.role == "truth":
        table = table.without(table.absent(column, document.absent), "unlabelled_papers")
    text, texts = numbered(table.read(column, as_labels))
    names = table.ids("name") if "name" in table.columns else [NO_NAME] * len(text)
    side, rows = table.grouped(form, names)
    name = np.repeat(np.arange(len(side["keys"])), side["sizes"])
    label, labels = _within_names(name, wholes(as_labels(texts, document.absent)), text[rows])
    return Clustering(**side, label=label, labels=labels)
