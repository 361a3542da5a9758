"""Walks the benchmark's nested dicts, and says where one departs from its shape."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from whoiswho_nb.inputs.values import BadValue, as_ids, is_list
from whoiswho_nb.messages import InputError, describe, quote

SHAPES = {
    ("snd", "truth"): "{name: {author: [paper]}} or {name: [[paper]]}",
    ("snd", "prediction"): "{name: [[paper]]} or {name: {cluster: [paper]}}",
    ("rnd", "truth"): "{name: {author: [paper]}} or {author: [paper]}",
    ("rnd", "prediction"): "{author: [paper]} or {name: {author: [paper]}}",
    ("ind", "truth"): '{author: {"normal_data": [paper], "outliers": [paper]}}',
    ("ind", "prediction"): "{author: {paper: score}}",
}


@dataclass(frozen=True)
class Walker:
    origin: str
    task: str
    role: str

    def error(self, problem: object, *path: str) -> InputError:
        place = "under " + " > ".join(map(quote, path)) if path else "at the top level"
        return InputError(f"{self.origin}, {place}: {problem}")

    def wrong_shape(self, problem: str, *path: str) -> InputError:
        shape = SHAPES[self.task, self.role]
        return self.error(f"{problem}. An {self.task.upper()} {self.role} is {shape}.", *path)

    def keys(self, mapping: object, *path: str) -> list[str]:
        if not isinstance(mapping, Mapping):
            raise self.wrong_shape(f"expected a dict, found {describe(mapping)}", *path)
        given = list(mapping)
        try:
            keys = as_ids(given)
        except BadValue as problem:
            raise self.error(problem, *path) from None
        if keys != given and len(set(keys)) < len(keys):
            key = Counter(keys).most_common(1)[0][0]
            raise self.error(
                f'the key {quote(key)} is given twice (7 and "7" are one id). Merge the two.', *path
            )
        return keys

    def entries(self, mapping: Any, *path: str) -> list[tuple[str, Any]]:
        return list(zip(self.keys(mapping, *path), mapping.values(), strict=True))

    def papers(self, value: Any, *path: str) -> list[str]:
        if not is_list(value):
            raise self.wrong_shape(f"expected a list of papers, found {describe(value)}", *path)
        try:
            return as_ids(value)
        except BadValue as problem:
            message = f"in item {problem.index + 1}, {str(problem).rstrip('.')}"
            raise self.wrong_shape(message, *path) from None
