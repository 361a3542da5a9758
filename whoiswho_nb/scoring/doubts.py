"""Doubts: the input can be scored as it stands, but was probably not meant that way.

`rivals.py` has those that another reading explains. This file has the rest, and gathers all.
"""

from collections.abc import Iterator

import numpy as np

from whoiswho_nb.core.advice import SOME_HEADING, ByCaller, Fix, Text
from whoiswho_nb.core.notes import Note, note_on
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.core.sides import Side, first_positions, pick
from whoiswho_nb.inputs.labels import placeholders
from whoiswho_nb.rnd.read import Assignment
from whoiswho_nb.scoring.rivals import Evidence, rival_doubts
from whoiswho_nb.snd.read import Clustering

SCORE_LABELS: Text = ["Score labels with ", ByCaller("snd_score", "wnb.snd_score in Python")]
NEAR_THE_TRUTH = 0.001


def doubts(evidence: Evidence) -> list[Note]:
    """The doubts about one score that the caller's options have not settled."""
    scored, prediction, na_given = evidence.scored, evidence.prediction, evidence.reading.absent
    return [
        *_same_as_truth(scored, prediction),
        # Label vectors would score better as clusters too, which is the wrong advice.
        *(_looks_like_labels(evidence) or rival_doubts(evidence)),
        *placeholder_labels(
            None if "prediction" in na_given else prediction,
            None if "truth" in na_given else scored.aligned.truth,
        ),
        *_unmatched_by_organisers(scored, prediction),
    ]


def _same_as_truth(scored: Scored, prediction: Side) -> list[Note]:
    """A table that still holds the true labels, with the model's own in a column beside them."""
    headings, true_headings = prediction.headings, scored.aligned.truth.headings
    if not headings or not headings.unread or scored.value < scored.ceiling - NEAR_THE_TRUTH:
        return []
    column = [column for column in headings.read if column not in ("name", "paper_id")][-1]
    is_the_truths = true_headings and headings.read[column] in true_headings.read.values()
    if column in headings.named or not (column == "author_id" or is_the_truths):
        return []

    def naming(heading: str, column: str = column, role: str = "prediction") -> Fix:
        return Fix(f"{role}_columns", {column: heading})

    other = headings.unread[0] if len(headings.unread) == 1 else SOME_HEADING
    advice: list[Text] = ["If the predictions are in another column, ", naming(other), "."]
    if isinstance(prediction, Assignment) and true_headings and true_headings.unread:
        label = naming(SOME_HEADING, "label", "truth")
        advice += [" For IND, ", naming(other, "score"), " and ", label, "."]
    advice += [" If the model is perfect, ", naming(headings.read[column]), "."]
    return note_on("same_as_truth", headings.unread, advice, doubt=True)


def holds_label_vectors(truth: Side, prediction: Side) -> bool:
    """Lists of equal length, key by key, in which over a third of the true entries are repeats."""
    sizes = [dict(zip(s.keys, s.sizes.tolist(), strict=True)) for s in (truth, prediction)]
    if sizes[0] != sizes[1] or truth.headings or prediction.headings:
        return False
    first = first_positions(zip(truth.key_of.tolist(), truth.papers, strict=True))
    return 3 * int((first != np.arange(len(first))).sum()) > len(first)


def _looks_like_labels(evidence: Evidence) -> list[Note]:
    truth = evidence.scored.aligned.truth
    if not (evidence.is_guessed_rnd and holds_label_vectors(truth, evidence.prediction)):
        return []
    advice = [SCORE_LABELS, ", or give the papers' ids. If they are papers, ", Fix("task", "rnd")]
    return note_on("looks_like_labels", truth.keys, [advice, "."], doubt=True)


def placeholder_labels(prediction: Side | None, truth: Side | None = None) -> list[Note]:
    """The doubt on labels like "NA" that several papers share, on each side that is given."""

    def shared_placeholders(side: Side | None) -> Iterator[str]:
        if isinstance(side, Clustering):
            labels, sizes = side.labels, np.bincount(side.label, minlength=len(side.labels))
        elif isinstance(side, Assignment) and side is truth:
            labels, sizes = side.keys, side.sizes
        else:
            return
        if odd := placeholders(labels, in_truth=side is truth):
            yield from odd.intersection(pick(labels, sizes > 1))

    found = sorted({*shared_placeholders(truth), *shared_placeholders(prediction)})
    declare, keep = Fix("na_values", found[:10]), Fix("na_values", [])
    advice: Text = ["If it does, ", declare, ". To keep it, ", keep, "."]
    return note_on("placeholder_label", found, advice, doubt=True)


def _unmatched_by_organisers(scored: Scored, prediction: Side) -> list[Note]:
    if not scored.aligned.options.official or prediction.headings:
        return []
    # An RND submission has bare ids, so there a suffix in the truth is no fault of the prediction.
    sides = (
        [prediction] if isinstance(prediction, Assignment) else [prediction, scored.aligned.truth]
    )
    if any(note.code == "suffix_stripped" for side in sides for note in side.notes):
        ids, cause = prediction.papers, "It does not strip the -N suffix"
    elif isinstance(prediction, Assignment) and prediction.names:
        ids, cause = prediction.keys, "It does not look for authors under names"
    else:
        return []
    here: Text = ["the unlabelled input in the truth's place, or ", Fix("official", False)]
    writer = ByCaller("check_submission(...).to_json", "whoiswho-nb check --write", here)
    advice = f"{cause}, so their score would differ. Write the file for them with "
    return note_on("organisers_would_not_match", ids, [advice, writer, "."], doubt=True)
