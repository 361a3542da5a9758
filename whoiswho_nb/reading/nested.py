"""The benchmark's nested dicts, as only another way to write a table."""

from collections import Counter
from collections.abc import Mapping, Set
from itertools import chain, repeat
from typing import Any

import numpy as np
import pandas as pd

from whoiswho_nb.errors import InputError
from whoiswho_nb.reading.table import Table
from whoiswho_nb.reading.values import BadValue, as_ids, as_list, is_list
from whoiswho_nb.words import describe, quote

NESTED = "{name: {author: [paper]}}"
LISTS = "{name: [[paper]]}"
CLUSTERS = "[[paper]]"
FLAT = "{author: [paper]}"
LABELLED = '{author: {"normal_data": [paper], "outliers": [paper]}}'
SCORES = "{author: {paper: score}}"
EMPTY = "empty"
PAPER_LIST = "the benchmark's unlabelled RND input (a bare list of papers)"
UNLABELLED = "the benchmark's unlabelled IND input (each author's papers, with no outliers marked)"
PROFILES = "the benchmark's RND profile file (each author's known papers, under pubs)"
METADATA = "the benchmark's paper metadata (titles, authors, venues)"

# The columns that the levels of keys become, from the outside in.
_KEYS = {
    NESTED: ("name", "author_id"),
    LISTS: ("name", "author_id"),
    CLUSTERS: ("", "author_id"),
    LABELLED: ("author_id", "label"),
    PAPER_LIST: ("",),
}
# The fields of an entry that hold its lists of papers.
_FIELDS = {LABELLED: ("normal_data", "outliers"), UNLABELLED: ("papers",), PROFILES: ("pubs",)}


def _shape(content: Any, is_ind: bool) -> str:
    """Judged from the first entry that holds anything. `from_nested` checks the rest."""
    if not isinstance(content, Mapping):
        return CLUSTERS if is_list(next(iter(content))) else PAPER_LIST
    filled = (e for e in content.values() if not (is_list(e) or isinstance(e, Mapping)) or len(e))
    entry: Any = next(filled, {})
    if is_ind and isinstance(entry, pd.Series):
        return SCORES
    if not isinstance(entry, Mapping):
        return LISTS if is_list(entry) and is_list(next(iter(entry))) else FLAT
    if "normal_data" in entry or "outliers" in entry:
        return LABELLED
    if isinstance(entry.get("title"), str) and ("authors" in entry or "id" in entry):
        return METADATA
    for shape in (UNLABELLED, PROFILES):
        is_profile = isinstance(entry.get("name"), str) or len(entry) == 1
        if is_profile and is_list(entry.get(_FIELDS[shape][0])):
            return shape
    return EMPTY if not entry else NESTED if is_list(next(iter(entry.values()))) else SCORES


def from_nested(content: Any, is_ind: bool = False) -> Table:
    """The table with a row for each paper of a nested dict, or of a list.

    A Series is a list of papers, but in a prediction that `is_ind` it holds their scores.
    """
    shape = _shape(content, is_ind) if len(content) else EMPTY
    if shape == METADATA:
        raise InputError(f"it is {METADATA}, and holds no labels or predictions.")
    if not isinstance(content, Mapping):
        content = {"": content} if len(content) else {}
    _refuse_repeated_keys(content)

    # Each list of papers has an `outer` key, and in most shapes an `inner` one.
    outer, inner, lists = list(content), list[Any](), list(content.values())
    by_position: list[bool] = []
    if shape not in (FLAT, SCORES, PAPER_LIST, EMPTY):
        outer, lists = [], []
        for key, entry in content.items():
            groups = _groups(key, entry, shape)
            outer += repeat(key, len(groups))
            inner += groups
            lists += groups.values()
            by_position += repeat(type(entry) is not dict and is_list(entry), len(groups))

    def under(at: int) -> str:
        keys = [outer[at], *inner[at : at + 1]]
        return " > ".join(quote(str(key)) for key in keys if key != "") or "the top level"

    if not set(map(type, lists)) <= {dict if shape == SCORES else list}:
        lists = [_papers(own, shape, under(at)) for at, own in enumerate(lists)]
    sizes = np.fromiter(map(len, lists), np.intp, len(lists))
    columns = dict(zip(_KEYS.get(shape, ("author_id",)), (outer, inner), strict=False))
    columns["paper_id"] = papers = list(chain.from_iterable(lists))
    if shape in (SCORES, EMPTY):
        columns["score"] = list(chain.from_iterable(own.values() for own in lists if own))
    if shape == EMPTY:  # it fits every task
        columns |= {"name": outer, "label": [None] * len(outer)}
    columns.pop("", None)

    def place(row: int) -> str:
        at = int(sizes.cumsum().searchsorted(row, "right"))
        if shape == SCORES:
            return f"{under(at)} > {quote(str(papers[row]))}"
        return f"{under(at)}, item {row - sizes[:at].sum() + 1}"

    shape = LISTS if shape == NESTED and any(by_position) else shape
    positions = np.array(by_position, bool) if by_position else False
    cells = list(columns.values()).__getitem__
    return Table(list(columns), cells, place, shape=shape, sizes=sizes, by_position=positions)


def _refuse_repeated_keys(content: Mapping[Any, Any]) -> None:
    try:
        keys = list(filter(None, as_ids(list(content))))
    except BadValue as problem:
        raise InputError(f"at the top level, {problem}") from None
    if len(set(keys)) < len(keys):
        key = quote(Counter(keys).most_common(1)[0][0])
        raise InputError(f'the key {key} is given twice (7 and "7" are one id). Merge the two.')


def _groups(key: object, entry: Any, shape: str) -> Mapping[Any, Any]:
    """An entry's lists of papers, by their keys. A name with none gets an empty one."""
    if fields := _FIELDS.get(shape):
        if not isinstance(entry, Mapping) or not all(field in entry for field in fields):
            needed = " and ".join(map(quote, fields))
            raise InputError(f"under {quote(str(key))}, expected a dict with {needed}.")
        return {field: entry[field] for field in fields}
    if type(entry) is list or is_list(entry):
        lists = enumerate(sorted(entry, key=str) if isinstance(entry, Set) else entry)
        entry = {at: own for at, own in lists if type(own) is not list or own}  # [] is no cluster
    if not isinstance(entry, Mapping):
        found = describe(entry)
        raise InputError(f"under {quote(str(key))}, expected groups of papers, found {found}.")
    return entry or {"": []}


def _papers(value: Any, shape: str, place: str) -> Any:
    """A list of papers, or their scores, in any container. Sets are sorted, to be repeatable."""
    if isinstance(value, pd.Series) and shape == SCORES and value.index.is_unique:
        return value.to_dict()
    if isinstance(value, Mapping) and (shape == SCORES or not value):
        return value
    if is_list(value) and (shape != SCORES or not len(value)):
        return sorted(value, key=str) if isinstance(value, Set) else as_list(value)
    expected = "a score for each paper" if shape == SCORES else "a list of papers"
    raise InputError(f"at {place}, expected {expected}, found {describe(value)}.")
