"""Walks the benchmark's nested dicts, and says where one departs from its shape.

Plain dicts and lists of plain ids are read all at once. Anything else is read entry by entry.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import reduce
from operator import iadd
from typing import Any, NamedTuple

import numpy as np

from whoiswho_nb.core.advice import Text
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.phrases import describe, quote
from whoiswho_nb.core.sides import Ints, Side
from whoiswho_nb.inputs.forms import Form
from whoiswho_nb.inputs.values import BadValue, as_ids, clean_ids, is_list

Paths = Iterable[tuple[str, ...]]
Convert = Callable[[list[Any]], list[str]]


def lengths(entries: Collection[Any]) -> Ints:
    """The length of each entry."""
    return np.fromiter(map(len, entries), np.intp, len(entries))


def _all_at_once(entries: Collection[Any], kind: type) -> list[str] | None:
    plain = set(map(type, entries)) <= {kind}
    # Extending one list in place is quicker than chaining.
    return clean_ids(reduce(iadd, entries, [])) if plain else None


class Walker(NamedTuple):
    """Takes the ids out of one nested input. A `path` is the keys that lead to a place in it."""

    origin: str
    form: Form

    def error(self, problem: Text, *path: str) -> InputError:
        """The error for a problem at this place."""
        place = "under " + " > ".join(map(quote, path)) if path else "at the top level"
        return InputError(f"{self.origin}, {place}: ", problem)

    def wrong_shape(self, problem: str, *path: str) -> InputError:
        """As `error`, followed by the shape that the input should have."""
        return self.error(f"{problem}. The shape of {self.form.name} is {self.form.layout}.", *path)

    def keys(self, mapping: object, *path: str, convert: Convert = as_ids) -> list[str]:
        """The keys of the dict at this place, as ids. No two may be the same id."""
        if not isinstance(mapping, Mapping):
            raise self.wrong_shape(f"expected a dict, found {describe(mapping)}", *path)
        try:
            keys = convert(list(mapping))
        except BadValue as problem:
            raise self.error(problem.text, *path) from None
        if len(set(present := list(filter(None, keys)))) < len(present):
            key = Counter(present).most_common(1)[0][0]
            raise self.error(
                f'the key {quote(key)} is given twice (7 and "7" are one id). Merge the two.', *path
            )
        return keys

    def papers(self, value: Any, *path: str) -> list[str]:
        """The list at this place, as ids."""
        if not is_list(value):
            raise self.wrong_shape(f"expected a list of papers, found {describe(value)}", *path)
        try:
            return as_ids(value)
        except BadValue as problem:
            message = f"in item {problem.index + 1}, {str(problem).rstrip('.')}"
            raise self.wrong_shape(message, *path) from None

    def all_keys(
        self, mappings: Collection[Any], paths: Paths, convert: Convert = as_ids
    ) -> list[str]:
        """The keys of many dicts, in one list. `paths` says where each dict stands."""
        if (keys := _all_at_once(mappings, dict)) is not None:
            return keys
        pairs = zip(mappings, paths, strict=True)
        return [key for one, path in pairs for key in self.keys(one, *path, convert=convert)]

    def all_papers(self, lists: Collection[Any], paths: Paths) -> list[str]:
        """The papers of many lists, in one list."""
        if (papers := _all_at_once(lists, list)) is not None:
            return papers
        return [p for own, path in zip(lists, paths, strict=True) for p in self.papers(own, *path)]


def unlabelled_side(origin: str, content: Any, layout: str, field: str = "") -> Side:
    """The papers under each key, or under that key's `field`."""
    walker = Walker(origin, Form("the unlabelled input", layout, {}, ()))
    keys, lists = walker.keys(content), list(content.values())
    if field:
        lists = [entry.get(field) if isinstance(entry, Mapping) else None for entry in lists]
    papers = walker.all_papers(lists, zip(keys))
    return Side(origin=origin, keys=keys, sizes=lengths(lists), papers=papers)
