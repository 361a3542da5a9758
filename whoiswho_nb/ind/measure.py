"""IND's score: hands the aligned papers to `metric.py`, and keeps the rankings."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from whoiswho_nb.core.advice import Fix, Text
from whoiswho_nb.core.notes import Note, note_on
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.core.sides import Flags, Floats, Ints, pick
from whoiswho_nb.ind import metric
from whoiswho_nb.ind.align import AlignedProfiles

METRICS = ("auc", "map", "map_normal")
NEEDED = "author with both a normal paper and an outlier"


@dataclass(frozen=True, eq=False)
class ScoredProfiles(Scored):
    """An IND score, with the counts at each distinct score and each scored author's metrics."""

    aligned: AlignedProfiles
    steps: metric.Thresholds
    rankings: metric.Rankings

    @cached_property
    def weight(self) -> Floats:
        """Each scored author's share of the outliers."""
        return self.rankings.weight / int(self.rankings.weight.sum())

    def notes_on_outcome(self) -> list[Note]:
        truth = self.aligned.truth
        return [
            *note_on("empty_authors", pick(truth.keys, (truth.sizes == 0) & self.aligned.in_scope)),
            *note_on("no_outliers", pick(self.keys, self.rankings.outliers == 0)),
            *note_on("no_normal_papers", pick(self.keys, self.rankings.normal_papers == 0)),
            *self._note_direction(),
        ]

    @cached_property
    def covered_rankings(self) -> metric.Rankings:
        """Without the penalized papers, which say nothing about the direction of the scores."""
        aligned, own = self.aligned, np.isfinite(self.aligned.scores)
        if own.all():
            return self.rankings
        if not own.any():
            return self.rankings._replace(outliers=0 * self.rankings.outliers)
        steps = thresholds(aligned.key[own], aligned.is_outlier[own], aligned.scores[own])
        return metric.rank(steps)

    def _note_direction(self) -> list[Note]:
        """Any AUC below 0.5 is noted. Far below, `scoring/rivals.py` raises a doubt instead."""
        if not self.covered_rankings.weighted("auc") < 0.5 - 1e-12:  # NaN says nothing either
            return []
        other = "normal" if self.aligned.options.high_score == "outlier" else "outlier"
        advice: Text = [f"If a high score means {other}, ", Fix("high_score", other), "."]
        return note_on("looks_reversed", pick(self.keys, self.covered_rankings.auc < 0.5), advice)

    def table(self) -> pd.DataFrame:
        frame = pd.DataFrame(self.rankings._asdict(), pd.Index(self.keys, name="author"))
        frame.insert(4, "weight", self.weight)
        return frame


def measure(aligned: AlignedProfiles) -> ScoredProfiles:
    """Rank each author's papers, and weigh the authors. Raises InputError if none has an AUC."""
    if not len(aligned.rows):
        raise aligned.nothing_left(NEEDED)
    steps = thresholds(aligned.key, aligned.is_outlier, aligned.scores)
    rankings = metric.rank(steps)
    if not rankings.weight.any():
        raise aligned.nothing_left(NEEDED)
    metrics = {name: rankings.weighted(name) for name in METRICS}
    return ScoredProfiles(aligned, metrics, steps, rankings)


def far_below_chance(rankings: metric.Rankings) -> bool:
    """Whether the weighted AUC is over three standard errors below that of random scores."""
    own = rankings.weight > 0
    normal, outliers = rankings.normal_papers[own], rankings.outliers[own]
    variance = (normal + outliers + 1) / (12 * normal * outliers)  # Mann and Whitney's
    error = np.sqrt(((outliers / outliers.sum()) ** 2 * variance).sum())
    return bool(rankings.weighted("auc") < 0.5 - 3 * error)


def thresholds(author: Ints, is_outlier: Flags, scores: Floats) -> metric.Thresholds:
    """As `metric.thresholds`. A penalized paper, whose score is infinite, takes its own rank."""
    if (absent := np.isinf(scores)).any():
        ordered = pd.Series(scores)
        scores = np.where(absent, ordered.rank(method="first"), ordered.rank(method="min"))
    return metric.thresholds(author, is_outlier, scores)
