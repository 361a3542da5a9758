"""IND's definition: weighted AUC and MAP.

    AUC    = (right pairs + 0.5 × tied pairs) / (normal papers × outliers)        for each author
    AP     = the mean, over the outliers, of the precision up to that outlier's score
    weight = the author's outliers / all outliers

A pair is a normal paper and an outlier, and is right if the normal paper scores higher. `map` is
the weighted AP. `map_normal` takes the normal papers as the positives, from the highest score down.

`author`, `is_outlier` and `score` have one entry for each paper. Authors are numbered from 0.

>>> steps = thresholds(np.zeros(4, int), np.array([0, 0, 1, 1], bool), np.array([9, 5, 5, 1]))
>>> rank(steps).weighted("auc")
0.875
"""

from math import fsum, nan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]


class Thresholds(NamedTuple):
    """One entry for each distinct score of each author, lowest first. Ties share an entry."""

    author: Ints
    normal: Ints
    outliers: Ints
    normal_up_to: Ints
    outliers_up_to: Ints
    of_paper: Ints


class Rankings(NamedTuple):
    """One entry per author. Without both classes, the metrics are NaN and the weight is 0."""

    normal_papers: Ints
    outliers: Ints
    correct_pairs: Ints
    tied_pairs: Ints
    auc: Floats
    map: Floats
    map_normal: Floats

    @property
    def weight(self) -> Ints:
        return self.outliers * (self.normal_papers > 0)

    def weighted(self, metric: str) -> float:
        """The mean of one metric over the authors, weighted by their outliers."""
        terms = (getattr(self, metric) * self.weight)[self.weight > 0]
        return fsum(terms) / int(self.weight.sum()) if len(terms) else nan


def thresholds(author: Ints, is_outlier: NDArray[np.bool_], score: Floats) -> Thresholds:
    """Sort each author's papers by score, and count both classes at each score."""
    level = np.unique(score, return_inverse=True)[1]
    steps, of_paper = np.unique(author * len(score) + level, return_inverse=True)
    author = steps // len(score)
    at = [np.bincount(of_paper[own], minlength=len(steps)) for own in (~is_outlier, is_outlier)]
    first_of_author = author.searchsorted(np.arange(author[-1] + 1))[author]
    up_to = [count.cumsum() - (count.cumsum() - count)[first_of_author] for count in at]
    return Thresholds(author, at[0], at[1], up_to[0], up_to[1], of_paper)


def rank(steps: Thresholds) -> Rankings:
    """Each author's AUC and average precisions, from the counts at each score."""

    def per_author(values: Ints | Floats) -> Floats:
        return np.bincount(steps.author, values).astype(np.float64)

    normal, outliers = per_author(steps.normal), per_author(steps.outliers)
    normal_above = normal[steps.author] - steps.normal_up_to
    outliers_above = outliers[steps.author] - steps.outliers_up_to
    right = per_author(steps.outliers * normal_above)
    tied = per_author(steps.outliers * steps.normal)

    precision = steps.outliers_up_to / (steps.outliers_up_to + steps.normal_up_to)
    normal_from = normal_above + steps.normal
    precision_normal = normal_from / (normal_from + outliers_above + steps.outliers)
    has_both = np.where(normal * outliers > 0, 1, nan)
    return Rankings(
        normal_papers=normal.astype(np.intp),
        outliers=outliers.astype(np.intp),
        correct_pairs=right.astype(np.intp),
        tied_pairs=tied.astype(np.intp),
        auc=(right + tied / 2) / (has_both * normal * outliers),
        map=per_author(steps.outliers * precision) / (has_both * outliers),
        map_normal=per_author(steps.normal * precision_normal) / (has_both * normal),
    )
