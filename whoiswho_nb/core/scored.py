"""A truth with a prediction laid against it. Each task adds its own arrays and its metrics."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd

from whoiswho_nb.core.errors import InputError, require_choice
from whoiswho_nb.core.notes import Note, in_order, note_on
from whoiswho_nb.core.phrases import describe
from whoiswho_nb.core.sides import Flags, Ints, Side, pick, sum_by

CHOICES = {"missing": ("error", "skip", "penalize"), "high_score": ("normal", "outlier")}


@dataclass(frozen=True)
class Options:
    missing: str = "error"
    official: bool = False
    high_score: str = "normal"

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            require_choice(name, getattr(self, name), choices)
        if not isinstance(self.official, int | np.bool_):
            raise InputError(f"official must be True or False, not {describe(self.official)}.")


class About(NamedTuple):
    """How a task is spoken of. `options` are those of `CHOICES` that have an effect on it."""

    task: str
    title: str
    key_noun: str
    headline: str
    options: tuple[str, ...] = ()
    metric_labels: Mapping[str, str] = {}


@dataclass(frozen=True, eq=False, kw_only=True)
class Scored(ABC):
    """All else follows from the fields, so changing a mask scores again without matching again.

    For each paper of the truth, `counted` says that the rules on repeats keep it, and `covered`
    that the prediction answers it. For each key, `listed` says that the prediction has it,
    and `chosen`, which only a subset has, that it is in the subset.
    """

    about: ClassVar[About]
    truth: Side
    prediction_origin: str
    options: Options
    counted: Flags
    covered: Flags
    covered_keys: Flags
    input_notes: list[Note]
    chosen: Flags | None = None

    @property
    @abstractmethod
    def metrics(self) -> dict[str, float]: ...

    @abstractmethod
    def table(self) -> pd.DataFrame:
        """A row per key, with its counts, its weight and its scores."""

    def _notes_on_outcome(self) -> list[Note]:
        return []

    @property
    def value(self) -> float:
        return self.metrics[self.about.headline]

    @cached_property
    def notes(self) -> list[Note]:
        subset = () if self.chosen is None else self.keys
        notes = note_on("subset", subset, noun=self.about.key_noun) + self._notes_on_outcome()
        return in_order(self.input_notes + notes)

    @property
    def doubts(self) -> list[Note]:
        return [note for note in self.input_notes if note.doubt]

    @property
    def skips(self) -> bool:
        """Whether a paper that the prediction lacks stays out of the score."""
        return "missing" in self.about.options and self.options.missing != "penalize"

    @cached_property
    def in_scope(self) -> Flags:
        """Which of the truth's keys are meant to be scored."""
        return np.ones(len(self.truth.keys), bool) if self.chosen is None else self.chosen

    @cached_property
    def _due(self) -> Flags:
        return (
            self.counted if self.chosen is None else self.counted & self.chosen[self.truth.key_of]
        )

    @cached_property
    def rows(self) -> Ints:
        """Which of the truth's papers are scored. Arrays of scored papers run along these."""
        return np.flatnonzero(self._due & self.covered if self.skips else self._due)

    def _papers_per_key(self, papers: Flags | Ints) -> Ints:
        return np.bincount(self.truth.key_of[papers], minlength=len(self.truth.keys))

    @cached_property
    def scored_keys(self) -> Flags:
        """Which of the truth's keys are scored."""
        return self._papers_per_key(self.rows) > 0

    @cached_property
    def keys(self) -> list[str]:
        return pick(self.truth.keys, self.scored_keys)

    @cached_property
    def key_of(self) -> Ints:
        """For each scored paper, the position of its key in `keys`."""
        return np.repeat(
            np.arange(len(self.keys)), self._papers_per_key(self.rows)[self.scored_keys]
        )

    def only(self, positions: list[int]) -> Self:
        """The same on some of `keys` alone."""
        chosen = np.zeros(len(self.truth.keys), bool)
        chosen[self.scored_keys.nonzero()[0][positions]] = True
        return replace(self, chosen=chosen)

    def span(self, index: int) -> slice:
        """Where one key's papers lie among the scored ones."""
        return slice(*self.key_of.searchsorted([index, index + 1]))

    def sum_per_key(self, values: Ints | Flags) -> Ints:
        return sum_by(self.key_of, values, len(self.keys))

    @cached_property
    def coverage(self) -> dict[str, list[int]]:
        both = [self._papers_per_key(mask) for mask in (self._due & self.covered, self._due)]
        return {
            "groups": [int(np.count_nonzero(papers)) for papers in both],
            "papers": [int(papers.sum()) for papers in both],
        }

    def nothing_left(self, needed: str) -> InputError:
        covered, total = self.coverage["papers"]
        if covered < total:
            return InputError(
                f"{self.prediction_origin} leaves nothing to score: among the papers that it "
                f"covers ({covered:,} of {total:,}) there is no {needed}. Cover more of the truth."
            )
        return InputError(
            f"{self.truth.origin} leaves nothing to score: it has no {needed}. "
            "Check that it is the labelled file."
        )
