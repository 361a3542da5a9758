"""IND's scoring rules: which papers count, and which score each one has."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whoiswho_nb.core.aligned import About, Aligned, Options
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.pairing import Pairing
from whoiswho_nb.core.phrases import quote
from whoiswho_nb.core.sides import Flags, Floats
from whoiswho_nb.ind.read import PaperScores, Profiles

_LABELS = {"map": "MAP (outliers as positives)", "map_normal": "MAP (normal papers as positives)"}


@dataclass(frozen=True, eq=False, kw_only=True)
class AlignedProfiles(Aligned):
    """`score_of` has each true paper's score, turned so that a high one means normal.

    An absent paper has the worst score that it could have. So the normal papers [p, q] and the
    outlier [x], predicted as {p: 0.7}, have the scores [0.7, -inf, inf].
    """

    about = About("ind", "weighted AUC", "author", "auc", ("missing", "high_score"), _LABELS)
    truth: Profiles
    score_of: Floats

    @cached_property
    def is_outlier(self) -> Flags:
        """Each scored paper's true class."""
        return self.truth.is_outlier[self.rows]

    @cached_property
    def scores(self) -> Floats:
        """Each scored paper's score."""
        return self.score_of[self.rows]


def align(truth: Profiles, prediction: PaperScores, options: Options) -> AlignedProfiles:
    """Find each true paper's score, and note what the scoring rules had to settle."""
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
        *pairing.extras(),
    ]
    scores = last_score[pairing.true_at] * (-1 if options.high_score == "outlier" else 1)
    return AlignedProfiles(
        truth=truth,
        prediction_origin=prediction.origin,
        options=options,
        counted=counted,
        covered=pairing.covered,
        covered_keys=pairing.covered_keys,
        input_notes=[*truth.notes, *prediction.notes, *notes],
        absent=pairing.absences(counted, options.missing),
        score_of=np.where(pairing.covered, scores, np.where(truth.is_outlier, np.inf, -np.inf)),
    )


def _refuse_two_scores(prediction: PaperScores, last_scores: Floats) -> None:
    if (differs := last_scores != prediction.scores).any():
        row = int(differs.argmax())
        author, paper = prediction.place(row)
        raise InputError(
            f"{prediction.origin}, under {quote(author)}: the paper {quote(paper)} has two "
            f"different scores, {prediction.scores[row]} and {last_scores[row]}. Keep one."
        )
