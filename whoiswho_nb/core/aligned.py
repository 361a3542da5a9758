"""A truth with a prediction laid against it, before any metric is computed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

import numpy as np

from whoiswho_nb.core.errors import InputError, require_choice
from whoiswho_nb.core.notes import Note
from whoiswho_nb.core.pairing import Absent
from whoiswho_nb.core.phrases import describe
from whoiswho_nb.core.sides import Flags, Ints, Side, pick, sum_by

CHOICES = {"missing": ("error", "skip", "penalize"), "high_score": ("normal", "outlier")}


@dataclass(frozen=True)
class Options:
    """The options of `score` that say how input is scored. Wrong values raise InputError."""

    missing: str = "error"
    official: bool = False
    high_score: str | None = None  # read as "normal", but open to doubt

    def __post_init__(self) -> None:
        require_choice("missing", self.missing, CHOICES["missing"])
        if self.high_score is not None:
            require_choice("high_score", self.high_score, CHOICES["high_score"])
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

    def headed_by(self, metric: str) -> "About":
        """The same, with any of the task's metrics in the headline's place."""
        title = self.title if metric == self.headline else self.metric_labels.get(metric, metric)
        return self._replace(headline=metric, title=title)


@dataclass(frozen=True, eq=False, kw_only=True)
class Aligned:
    """What a task's `align` gives: the truth's papers, with what the prediction says of each.

    No paper is removed. Masks say which ones are scored, so a subset needs no new matching:

    - `counted`, for each true paper: the rules on repeats keep it.
    - `covered`, for each true paper: the prediction answers it.
    - `covered_keys`, for each true key: the prediction has it.
    - `chosen`, for each true key: it is in the subset. None where there is no subset.
    - `chosen_papers`, for each true paper: the same, for a subset that was cut by papers.

    `absent` lists what the prediction lacks. Each task adds arrays with its own answers.

    Take the truth {A: [p, p, q], B: [r]}, and a prediction that lacks q. Then `counted` is
    [1, 0, 1, 1] and `covered` [1, 1, 0, 1]. If q is skipped, `rows` is [0, 3] and `key` [0, 1].
    """

    about: ClassVar[About]
    truth: Side
    prediction_origin: str
    options: Options
    counted: Flags
    covered: Flags
    covered_keys: Flags
    input_notes: list[Note]
    absent: Sequence[Absent] = ()
    chosen: Flags | None = None
    chosen_papers: Flags | None = None

    @property
    def skips(self) -> bool:
        """Whether a paper that the prediction lacks stays out of the score."""
        return "missing" in self.about.options and self.options.missing != "penalize"

    @cached_property
    def in_scope(self) -> Flags:
        """Which of the truth's keys are meant to be scored."""
        return np.ones(len(self.truth.keys), bool) if self.chosen is None else self.chosen

    @cached_property
    def due(self) -> Flags:
        """Which of the truth's papers a complete prediction would be scored on."""
        if self.chosen_papers is not None:
            return self.chosen_papers
        return (
            self.counted if self.chosen is None else self.counted & self.chosen[self.truth.key_of]
        )

    @cached_property
    def rows(self) -> Ints:
        """The positions of the scored papers in the truth. Arrays of scored papers follow these."""
        return np.flatnonzero(self.due & self.covered if self.skips else self.due)

    def papers_per_key(self, papers: Flags | Ints) -> Ints:
        """How many of these true papers each of the truth's keys has."""
        return np.bincount(self.truth.key_of[papers], minlength=len(self.truth.keys))

    @cached_property
    def scored_keys(self) -> Flags:
        """Which of the truth's keys are scored."""
        return self.papers_per_key(self.rows) > 0

    @cached_property
    def keys(self) -> list[str]:
        """The names (SND) or authors that are scored."""
        return pick(self.truth.keys, self.scored_keys)

    @cached_property
    def key(self) -> Ints:
        """For each scored paper, the position of its key in `keys`."""
        sizes = self.papers_per_key(self.rows)[self.scored_keys]
        return np.repeat(np.arange(len(sizes)), sizes)

    def only(self, positions: list[int]) -> Self:
        """The same on some of `keys` alone."""
        chosen = np.zeros(len(self.truth.keys), bool)
        chosen[self.scored_keys.nonzero()[0][positions]] = True
        papers = None if self.chosen_papers is None else self.due & chosen[self.truth.key_of]
        return replace(self, chosen=chosen, chosen_papers=papers)

    @property
    def all_papers(self) -> list[str]:
        """Every paper that can bear on the score, the truth's first."""
        return self.truth.papers

    def only_papers(self, wanted: Flags) -> Self:
        """The same on some of `all_papers` alone. A key that keeps no paper drops out."""
        papers = self.due & wanted[: len(self.due)]
        return replace(self, chosen=self.papers_per_key(papers) > 0, chosen_papers=papers)

    def span(self, index: int) -> slice:
        """Where one key's papers lie among the scored ones."""
        return slice(*self.key.searchsorted([index, index + 1]))

    def sum_per_key(self, values: Ints | Flags) -> Ints:
        """Add up one value for each scored paper, key by key."""
        return sum_by(self.key, values, len(self.keys))

    @cached_property
    def coverage(self) -> dict[str, list[int]]:
        """[covered, due], for the keys (which users know as "groups") and for the papers."""
        both = [self.papers_per_key(mask) for mask in (self.due & self.covered, self.due)]
        return {
            "groups": [int(np.count_nonzero(papers)) for papers in both],
            "papers": [int(papers.sum()) for papers in both],
        }

    def nothing_left(self, needed: str) -> InputError:
        """The error for papers that hold no `needed`. It blames the side that is the cause."""
        covered, total = self.coverage["papers"]
        if covered < total:
            return InputError(
                f"{self.prediction_origin} leaves nothing to score: among the papers that it "
                f"covers ({covered:,} of {total:,}) there is no {needed}. Cover more of the truth."
            )
        if self.chosen is not None:
            return InputError(f"The subset leaves nothing to score: it has no {needed}. Widen it.")
        return InputError(
            f"{self.truth.origin} leaves nothing to score: it has no {needed}. "
            "Check that it is the labelled file."
        )
