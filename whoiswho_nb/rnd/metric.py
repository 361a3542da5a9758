"""RND's definition: weighted F1.

    precision = correct papers / papers given to the author        for each true author
    recall    = correct papers / the author's true papers
    weight    = the author's true papers / all true papers

Precision and recall are each summed with these weights. F1 is the harmonic mean of the two sums,
and not a mean of the authors' own F1.

>>> authors = PaperCounts(np.array([12, 88]), given=np.array([10, 0]), correct=np.array([8, 0]))
>>> authors.precision.tolist(), authors.weight.tolist()
([0.8, 0.0], [0.12, 0.88])
>>> round(weighted_f1(authors.precision, authors.recall, authors.true, 100)["precision"], 6)
0.096
"""

from math import fsum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]


class PaperCounts(NamedTuple):
    """Each field has one entry per author. A share of no papers is 0."""

    true: Ints
    given: Ints
    correct: Ints

    @property
    def precision(self) -> Floats:
        return self.correct / np.maximum(self.given, 1)

    @property
    def recall(self) -> Floats:
        return self.correct / np.maximum(self.true, 1)

    @property
    def weight(self) -> Floats:
        return self.true / int(self.true.sum())


def count_papers(true: Ints, given: Ints, correct: Ints, authors: int) -> PaperCounts:
    """From the author's number of every true, every given and every correct paper.

    Numbers from `authors` up stand for authors whom the truth lacks, and who cost nothing.
    """
    return PaperCounts(
        *(np.bincount(a, minlength=authors)[:authors] for a in (true, given, correct))
    )


def harmonic_mean(precision: Floats | float, recall: Floats | float) -> Floats:
    """2 × precision × recall / (precision + recall), or 0 where both are 0."""
    return np.divide(2 * precision * recall, np.where(precision + recall, precision + recall, 1))


def weighted_f1(
    precision: Floats, recall: Floats, weights: Ints | Floats, total: float
) -> dict[str, float]:
    """An author weighs `weights / total`. Dividing last keeps a perfect answer at exactly 1."""
    weighted_precision = fsum(precision * weights) / total
    weighted_recall = fsum(recall * weights) / total
    f1 = float(harmonic_mean(weighted_precision, weighted_recall))
    return {"precision": weighted_precision, "recall": weighted_recall, "f1": f1}
