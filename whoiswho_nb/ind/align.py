"""IND's scoring rules: which papers count, and which score each one has."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from whoiswho_nb.core.advice import (
    Fix,
    Text,
)
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.notes import Note, note_on
from whoiswho_nb.core.pairing import Pairing
from whoiswho_nb.core.phrases import quote
from whoiswho_nb.core.scored import About, Options, Scored
from whoiswho_nb.core.sides import Flags, Floats, Ints, pick
from whoiswho_nb.ind import metric
from whoiswho_nb.ind.read import PaperScores, Profiles

METRICS = ("auc", "map", "map_normal")
NEEDED = "author with both a normal paper and an outlier"
_LABELS = {"map": "MAP (outliers as positives)", "map_normal": "MAP (normal papers as positives)"}


def thresholds(author: Ints, is_outlier: Flags, scores: Floats) -> metric.Thresholds:
    """A penalized paper's score is infinite, and each such paper takes a rank of its own."""
    if (absent := np.isinf(scores)).any():
        ordered = pd.Series(scores)
        scores = np.where(absent, ordered.rank(method="first"), ordered.rank(method="min"))
    return metric.thresholds(author, is_outlier, scores)


@dataclass(frozen=True, eq=False, kw_only=True)
class ScoredProfiles(Scored):
    """`score_of` runs along the truth's papers, and is high for a normal one."""

    about = About("ind", "weighted AUC", "author", "auc", ("missing", "high_score"), _LABELS)
    truth: Profiles
    score_of: Floats

    @cached_property
    def is_outlier(self) -> Flags:
        return self.truth.is_outlier[self.rows]

    @cached_property
    def scores(self) -> Floats:
        return self.score_of[self.rows]

    @cached_property
    def steps(self) -> metric.Thresholds:
        if not len(self.rows):
            raise self.nothing_left(NEEDED)
        return thresholds(self.key_of, self.is_outlier, self.scores)

    @cached_property
    def rankings(self) -> metric.Rankings:
        return metric.rank(self.steps)

    @cached_property
    def metrics(self) -> dict[str, float]:
        if not self.rankings.weight.any():
            raise self.nothing_left(NEEDED)
        return {name: self.rankings.weighted(name) for name in METRICS}

    @cached_property
    def weight(self) -> Floats:
        return self.rankings.weight / int(self.rankings.weight.sum())

    def _notes_on_outcome(self) -> list[Note]:
        return [
            *note_on(
                "empty_authors", pick(self.truth.keys, (self.truth.sizes == 0) & self.in_scope)
            ),
            *note_on("no_outliers", pick(self.keys, self.rankings.outliers == 0)),
            *note_on("no_normal_papers", pick(self.keys, self.rankings.normal_papers == 0)),
            *self._note_direction(),
        ]

    def _note_direction(self) -> list[Note]:
        # Penalties lower the AUC too, but say nothing about the direction of the scores.
        rankings, own = self.rankings, np.isfinite(self.scores)
        if own.any() and not own.all():
            rankings = metric.rank(
                thresholds(self.key_of[own], self.is_outlier[own], self.scores[own])
            )
        if not (own.any() and rankings.weighted("auc") < 0.5 - 1e-12):
            return []
        other = "outlier" if self.options.high_score == "normal" else "normal"
        advice: Text = [f"If a high score means {other}, ", Fix("high_score", other), "."]
        return note_on("looks_reversed", pick(self.keys, rankings.auc < 0.5), advice)

    def table(self) -> pd.DataFrame:
        frame = pd.DataFrame(self.rankings._asdict(), pd.Index(self.keys, name="author"))
        frame.insert(4, "weight", self.weight)
        return frame


def align(truth: Profiles, prediction: PaperScores, options: Options) -> ScoredProfiles:
    pairing = Pairing(truth, prediction, "author")
    both_ways = truth.is_outlier != truth.is_outlier[pairing.true_at]
    if both_ways.any() and not options.official:
        author, paper = truth.place(int(both_ways.argmax()))
        raise InputError(
            f"{truth.origin}, under {quote(author)}: the paper {quote(paper)} is labelled both "
            "normal and outlier. Remove one of the two labels."
        )
    last_score = np.append(prediction.scores, np.nan)[pairing.last_rows()]
    _refuse_two_scores(prediction, last_score[pairing.predicted_at])
    counted = pairing.is_first | bool(options.official)
    repeats = "repeats_kept" if options.official else "repeated_in_truth"
    notes = [
        *pairing.note_true("labelled_both_ways", both_ways),
        *pairing.note_true(repeats, ~pairing.is_first & ~both_ways),
        *pairing.note_predicted("repeated_in_prediction", pairing.predicted_twice),
        *pairing.settle(counted, options.missing),
    ]
    scores = last_score[pairing.true_at] * (1 if options.high_score == "normal" else -1)
    return ScoredProfiles(
        truth=truth,
        prediction_origin=prediction.origin,
        options=options,
        counted=counted,
        covered=pairing.covered,
        covered_keys=pairing.covered_keys,
        input_notes=[*truth.notes, *prediction.notes, *notes],
        score_of=np.where(pairing.covered, scores, np.where(truth.is_outlier, np.inf, -np.inf)),
    )


def _refuse_two_scores(prediction: PaperScores, last_scores: Floats) -> None:
    for row in np.flatnonzero(last_scores != prediction.scores)[:1]:
        author, paper = prediction.place(row)
        raise InputError(
            f"{prediction.origin}, under {quote(author)}: the paper {quote(paper)} has two "
            f"different scores, {prediction.scores[row]} and {last_scores[row]}. Keep one."
        )
