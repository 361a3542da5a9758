"""SND input: for each name, its papers and the author or cluster of each."""

from collections.abc import Mapping, Set
from itertools import chain
from typing import Any

import numpy as np

from whoiswho_nb.inputs.documents import Document
from whoiswho_nb.inputs.nested import Walker
from whoiswho_nb.inputs.sides import Block, Side
from whoiswho_nb.inputs.tables import Table, rows_by
from whoiswho_nb.inputs.values import is_list
from whoiswho_nb.messages import describe


def read(document: Document) -> Side:
    if isinstance(document.content, Table):
        return _from_table(document.content, document.role)
    walker = Walker(document.origin, "snd", document.role)
    entries = walker.entries(document.content)
    return Side(document.origin, {name: _block(walker, name, groups) for name, groups in entries})


def _block(walker: Walker, name: str, groups: Any) -> Block:
    if isinstance(groups, Mapping):
        labels, groups = walker.keys(groups, name), groups.values()
    elif is_list(groups):
        labels = list(map(str, range(len(groups))))
    else:
        raise walker.wrong_shape(f"expected groups of papers, found {describe(groups)}", name)
    lists = [walker.papers(group, name, label) for label, group in zip(labels, groups, strict=True)]
    if isinstance(groups, Set):
        lists.sort()
    group_of_paper = np.repeat(np.arange(len(lists)), list(map(len, lists)))
    return Block(list(chain.from_iterable(lists)), group_of_paper, labels)


def _from_table(table: Table, role: str) -> Side:
    names, groups, papers = map(table.ids, table.require("snd", role))
    blocks = {}
    for name, rows in rows_by(names).items():
        labels: dict[str, int] = {}
        group_of_paper = np.array([labels.setdefault(groups[row], len(labels)) for row in rows])
        blocks[name] = Block([papers[row] for row in rows], group_of_paper, list(labels))
    return Side(table.origin, blocks, notes=table.notes)
