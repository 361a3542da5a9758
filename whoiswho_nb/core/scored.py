"""A score: the aligned papers, and the metrics that were computed from them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import pandas as pd

from whoiswho_nb.core.aligned import About, Aligned
from whoiswho_nb.core.notes import Note, in_order, note_on


@dataclass(frozen=True, eq=False)
class Scored(ABC):
    """What a task's `measure` gives. Each task adds the counts behind its metrics.

    To score other papers, change a mask of `aligned`, and measure again.
    """

    aligned: Aligned
    metrics: dict[str, float]

    @abstractmethod
    def table(self) -> pd.DataFrame:
        """A row per key, with its counts, its weight and its scores."""

    @abstractmethod
    def notes_on_outcome(self) -> list[Note]:
        """The notes that depend on which papers were scored."""

    @property
    def about(self) -> About:
        return self.aligned.about

    @property
    def keys(self) -> list[str]:
        return self.aligned.keys

    @property
    def value(self) -> float:
        """The headline metric."""
        return self.metrics[self.about.headline]

    @property
    def ceiling(self) -> float:
        """The headline of a perfect prediction on the same papers."""
        return 1.0

    @property
    def notes(self) -> list[Note]:
        """Every note and doubt, in the order in which they are shown."""
        # A doubt says all that the plain note with its code would say.
        aligned, in_doubt = self.aligned, {doubt.code for doubt in self.doubts}
        notes = [note for note in self.notes_on_outcome() if note.code not in in_doubt]
        for absent in aligned.absent:
            notes += absent.note("skipped" if aligned.skips else "penalized")
        if aligned.chosen_papers is not None:
            notes += note_on("subset", count=len(aligned.rows), noun="paper")
        elif aligned.chosen is not None:
            notes += note_on("subset", self.keys, noun=self.about.key_noun)
        return in_order(aligned.input_notes + notes)

    @property
    def doubts(self) -> list[Note]:
        return [note for note in self.aligned.input_notes if note.doubt]
