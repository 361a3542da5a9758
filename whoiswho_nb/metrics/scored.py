"""What goes into a scoring run and what comes out, for any task."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

import numpy as np

from whoiswho_nb.messages import InputError, describe
from whoiswho_nb.notes import Note

Group = TypeVar("Group")

GROUP = {"snd": "name", "rnd": "author", "ind": "author"}
HEADLINE = {"snd": "f1", "rnd": "f1", "ind": "auc"}
CHOICES = {"missing": ("error", "skip", "penalize"), "high_score": ("normal", "outlier")}


@dataclass(frozen=True)
class Options:
    missing: str = "error"
    official: bool = False
    high_score: str = "normal"

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            if not isinstance(value, str) or value not in choices:
                allowed = " or ".join(f'"{choice}"' for choice in choices)
                raise InputError(f"{name} must be {allowed}, not {describe(value)}.")
        if not isinstance(self.official, int | np.bool_):
            raise InputError(f"official must be True or False, not {describe(self.official)}.")


@dataclass(frozen=True)
class Scored(Generic[Group]):
    """The metrics, with the aligned papers and counts of each name or author behind them."""

    task: str
    options: Options
    metrics: dict[str, float]
    coverage: dict[str, list[int]]
    groups: dict[str, Group]
    notes: list[Note]
    name_of_author: dict[str, str] = field(default_factory=dict)
    # RND only: every predicted list, including those of authors that the truth lacks.
    predicted_lists: dict[str, list[str]] = field(default_factory=dict)

    @property
    def value(self) -> float:
        return self.metrics[HEADLINE[self.task]]


def ratio(part: float, whole: float) -> float:
    """A share that is 0 where there is nothing to divide by, as on the leaderboard."""
    return part / whole if whole else 0.0


def harmonic_mean(precision: float, recall: float) -> float:
    return ratio(2 * precision * recall, precision + recall)
