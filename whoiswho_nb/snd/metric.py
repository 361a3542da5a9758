"""SND's definition: macro pairwise F1.

    precision = correct pairs / predicted pairs        for each name
    recall    = correct pairs / true pairs
    F1        = 2 × precision × recall / (precision + recall)

Each metric is then the plain mean over names. A name with no correct pair scores 0.

`name`, `author` and `cluster` have one whole number, from 0, for each paper. No author or cluster
number stands under two names.

>>> counts = count_pairs(np.zeros(12, int), np.zeros(12, int), np.repeat([0, 1], [8, 4]))
>>> macro(counts.recall) == 34 / 66, macro(counts.f1)
(True, 0.68)
"""

from math import fsum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]


def share(part: Ints, whole: Ints) -> Floats:
    """A share of no pairs is 0."""
    return part / np.maximum(whole, 1)


class PairCounts(NamedTuple):
    """Each field has one entry per name."""

    correct: Ints
    predicted: Ints
    true: Ints

    @property
    def precision(self) -> Floats:
        return share(self.correct, self.predicted)

    @property
    def recall(self) -> Floats:
        return share(self.correct, self.true)

    @property
    def f1(self) -> Floats:
        """The harmonic mean of precision and recall, with the fractions cleared."""
        return share(2 * self.correct, self.predicted + self.true)


def macro(per_name: Floats) -> float:
    """The plain mean over names."""
    return fsum(per_name) / len(per_name)


def pairs_within(papers: Ints) -> Ints:
    """How many pairs a group of so many papers holds."""
    return papers * (papers - 1) // 2


def contingency(author: Ints, cluster: Ints) -> tuple[Ints, Ints, Ints]:
    """The author, the cluster and the papers of each filled cell of the contingency table."""
    width = cluster.max(initial=0) + 1
    cell, papers = np.unique(author * width + cluster, return_counts=True)
    return cell // width, cell % width, papers


def count_pairs(name: Ints, author: Ints, cluster: Ints, names: int = 0) -> PairCounts:
    """True pairs lie within an author, predicted ones within a cluster, correct ones in both."""

    def name_of(label: Ints) -> Ints:
        found = np.zeros(label.max() + 1, np.intp)
        found[label] = name
        return found

    def per_name(name_of_group: Ints, papers: Ints) -> Ints:
        return np.bincount(name_of_group, pairs_within(papers), names).astype(np.intp)

    cell_author, _, cell_papers = contingency(author, cluster)
    return PairCounts(
        correct=per_name(name_of(author)[cell_author], cell_papers),
        predicted=per_name(name_of(cluster), np.bincount(cluster)),
        true=per_name(name_of(author), np.bincount(author)),
    )
