"""SND's score: hands the aligned papers to `metric.py`, and keeps the counts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from whoiswho_nb.core.notes import Note, note_on
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.core.sides import Ints, pick, repeats
from whoiswho_nb.snd import metric
from whoiswho_nb.snd.align import AlignedNames


@dataclass(frozen=True, eq=False)
class ScoredNames(Scored):
    """An SND score. `pairs` has the counts of each scored name."""

    aligned: AlignedNames
    pairs: metric.PairCounts

    @property
    def ceiling(self) -> float:
        """A name with no true pair scores 0, whatever is predicted."""
        return float((self.pairs.true > 0).mean())

    def notes_on_outcome(self) -> list[Note]:
        aligned, names, scored = self.aligned, self.aligned.truth.keys, self.aligned.scored_keys
        empty = (aligned.papers_per_key(aligned.counted) == 0) & aligned.in_scope
        return [
            *note_on("empty_names", pick(names, empty & ~scored)),
            *note_on("empty_names_scored", pick(names, empty & scored)),
            *note_on("no_true_pairs", pick(self.keys, (self.pairs.true == 0) & ~empty[scored])),
        ]

    def table(self) -> pd.DataFrame:
        aligned, pairs = self.aligned, self.pairs
        columns = {
            "papers": aligned.papers_per_key(aligned.rows)[aligned.scored_keys],
            "authors": aligned.sum_per_key(~repeats(aligned.author)),
            "clusters": aligned.sum_per_key(~repeats(aligned.cluster)),
            **{f"{kind}_pairs": counts for kind, counts in pairs._asdict().items()},
            "weight": 1 / len(self.keys),
            **{name: getattr(pairs, name) for name in self.metrics},
        }
        return pd.DataFrame(columns, pd.Index(self.keys, name="name"))


def measure(aligned: AlignedNames) -> ScoredNames:
    """Count each name's pairs, and take the means. Raises InputError if no paper is left."""
    if not len(aligned.rows):
        raise aligned.nothing_left("name with a paper of one author")
    pairs = metric.count_pairs(aligned.key, aligned.author, aligned.cluster, len(aligned.keys))
    metrics = {name: metric.macro(getattr(pairs, name)) for name in ("precision", "recall", "f1")}
    return ScoredNames(aligned, metrics, pairs)


def f1_of_labels(name: Ints, author: Ints, cluster: Ints) -> float:
    """The macro F1 from one number of each kind per paper. Two names may use the same numbers.

    >>> f1_of_labels(np.array([3, 3, 7, 7]), np.zeros(4, int), np.array([0, 0, 0, 1]))
    0.5
    """
    name = pd.factorize(name)[0]

    def within_name(label: Ints) -> Ints:
        return np.asarray(pd.factorize(name * (label.max() + 1) + label)[0])

    return metric.macro(metric.count_pairs(name, within_name(author), within_name(cluster)).f1)
