"""The flat form that every truth and prediction is read into."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whoiswho_nb.core.notes import EXAMPLES_SHOWN, Note, note_on
from whoiswho_nb.core.phrases import listed, quote

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Headings(NamedTuple):
    """How a table was read: the heading behind each column, and the headings that were not read.

    `named` holds the columns that the caller chose. `plain` says that nothing needs a remark.
    """

    read: dict[str, str]
    unread: list[str]
    named: frozenset[str]
    plain: bool

    def __str__(self) -> str:
        read = ", ".join(f"{column} from {quote(text)}" for column, text in self.read.items())
        unread = listed([quote(text) for text in self.unread[:12]], len(self.unread))
        return f"{read} (not read: {unread})" if unread else read


@dataclass(frozen=True, eq=False, kw_only=True)
class Side:
    """A truth or a prediction, as one run of papers per key: a name in SND, else an author.

    Papers are in input order, with any repeats. So {A: [p, q], B: [r]} has the `keys` [A, B], the
    `sizes` [2, 1], the `papers` [p, q, r] and the `key_of` [0, 0, 1]. A task adds arrays that have
    an entry per paper. `origin` is how errors refer to the side. Only a table has `headings`.
    """

    origin: str
    keys: list[str]
    sizes: Ints
    papers: list[str]
    notes: tuple[Note, ...] = ()
    headings: Headings | None = None

    @cached_property
    def key_of(self) -> Ints:
        """For each paper, the position of its key."""
        return np.repeat(np.arange(len(self.keys)), self.sizes)

    @cached_property
    def position(self) -> dict[str, int]:
        """For each key, its position in `keys`."""
        return dict(zip(self.keys, count()))

    @cached_property
    def bounds(self) -> list[int]:
        """Where each key's run of papers starts, and then where the last one ends."""
        return [0, *self.sizes.cumsum().tolist()]

    def fields(self) -> dict[str, Any]:
        """What a task's own kind of side is built from."""
        return {field.name: getattr(self, field.name) for field in fields(Side)}

    def papers_of(self, key: str) -> list[str]:
        """One key's papers; none if there is no such key."""
        at = self.position.get(key)
        return [] if at is None else self.papers[self.bounds[at] : self.bounds[at + 1]]

    def place(self, row: int) -> tuple[str, str]:
        """The key and the id of one paper."""
        return self.keys[self.key_of[row]], self.papers[row]

    def note_papers(self, code: str, flagged: Flags, same: Ints | None = None) -> list[Note]:
        """A note on the flagged papers. Those with one number in `same` count once."""
        rows = flagged.nonzero()[0]
        if same is not None and len(rows):
            rows = rows[~repeats(same[rows])]
        shown = [self.place(row) for row in rows[:EXAMPLES_SHOWN]]
        return note_on(code, [p for _, p in shown], count=len(rows), under=[k for k, _ in shown])


def pick(items: Sequence[str], flagged: Flags) -> list[str]:
    """The items whose flag is set."""
    return [items[index] for index in flagged.nonzero()[0].tolist()]


def take(items: Sequence[str], rows: Ints) -> NDArray[np.object_]:
    """The items at these positions, as an array.

    >>> take(["a", "b"], np.array([1, 1, 0])).tolist()
    ['b', 'b', 'a']
    """
    return np.fromiter(items, object, len(items))[rows]


def first_positions(ids: Iterable[Hashable]) -> Ints:
    """For each id, the position at which it first stands.

    >>> first_positions("abab").tolist()
    [0, 1, 0, 1]
    """
    seen: dict[Hashable, int] = {}
    return np.fromiter(map(seen.setdefault, ids, count()), np.intp)


def numbered(ids: Sequence[str]) -> tuple[Ints, list[str]]:
    """Each id as a number from 0, and the ids that the numbers stand for."""
    first = first_positions(ids)
    is_first = first == np.arange(len(first))
    return (is_first.cumsum() - 1)[first], pick(ids, is_first)


def repeats(numbers: Ints) -> Flags:
    """Whether each number has come before."""
    return np.asarray(pd.Series(numbers, copy=False).duplicated())


def sum_by(group: Ints, values: Ints | Flags, groups: int = 0) -> Ints:
    """Add up the values of each group. Groups are numbered from 0, and are at least `groups`.

    >>> sum_by(np.array([0, 2, 0]), np.array([1, 5, 3])).tolist()
    [4, 0, 5]
    """
    return np.bincount(group, values, groups).astype(np.intp)
