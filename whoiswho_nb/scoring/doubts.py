"""Every doubt: input that can be scored as it stands, but was probably not meant that way."""

from collections.abc import Iterator

import numpy as np

from whoiswho_nb.core.advice import SOME_HEADING, ByCaller, Fix, Text
from whoiswho_nb.core.notes import Note, note_on
from whoiswho_nb.core.phrases import percent
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.core.sides import Side, first_positions, pick, take
from whoiswho_nb.inputs.labels import placeholders
from whoiswho_nb.rnd.measure import ScoredAuthors
from whoiswho_nb.rnd.read import Assignment
from whoiswho_nb.scoring.reading import Reading
from whoiswho_nb.snd import metric as pairwise
from whoiswho_nb.snd.measure import ScoredNames
from whoiswho_nb.snd.read import Clustering

SCORE_LABELS: Text = ["Score labels with ", ByCaller("snd_score", "wnb.snd_score in Python")]
_AS_RND = Fix("task", "rnd")


def doubts(scored: Scored, prediction: Side, reading: Reading) -> list[Note]:
    """The doubts about one score that the caller's options have not settled."""
    truth, na_given = scored.aligned.truth, reading.absent
    found = _same_as_truth(scored, prediction) + _unmatched_by_organisers(scored, prediction)
    if not reading.task and isinstance(scored, ScoredAuthors) and not _has_names(truth, prediction):
        found += _looks_like_labels(truth, prediction) or _looks_like_clusters(scored)
    return found + placeholder_labels(
        None if "prediction" in na_given else prediction, None if "truth" in na_given else truth
    )


def _has_names(*sides: Side) -> bool:
    return any(isinstance(side, Assignment) and side.names for side in sides)


def _same_as_truth(scored: Scored, prediction: Side) -> list[Note]:
    headings = prediction.headings
    if not headings or not headings.unread or not _has_the_true_labels(scored):
        return []
    column = next(column for column in headings.read if column not in ("name", "paper_id"))
    if column in headings.named:
        return []

    def naming(heading: str, column: str = column, role: str = "prediction") -> Fix:
        return Fix(f"{role}_columns", {column: heading})

    other = headings.unread[0] if len(headings.unread) == 1 else SOME_HEADING
    advice: list[Text] = ["If the predictions are in another column, ", naming(other), "."]
    if (
        isinstance(scored, ScoredAuthors)
        and scored.aligned.truth.headings
        and scored.aligned.truth.headings.unread
    ):
        label = naming(SOME_HEADING, "label", "truth")
        advice += [" For IND, ", naming(other, "score"), " and ", label, "."]
    advice += [" If the model is perfect, ", naming(headings.read[column]), "."]
    return note_on("same_as_truth", headings.unread, advice, doubt=True)


def _has_the_true_labels(scored: Scored) -> bool:
    if isinstance(scored, ScoredNames):
        predicted = scored.aligned.predicted_labels(alone="")
        return len(predicted) > 0 and all(
            predicted == take(scored.aligned.truth.labels, scored.aligned.author)
        )
    if isinstance(scored, ScoredAuthors):
        known = scored.aligned.given.paper < len(scored.aligned.truth.papers)
        return bool(scored.aligned.found.all() and scored.aligned.given.is_correct[known].all())
    return False


def holds_label_vectors(truth: Side, prediction: Side) -> bool:
    """Lists of equal length, key by key, in which over a third of the true entries are repeats."""
    sizes = [dict(zip(s.keys, s.sizes.tolist(), strict=True)) for s in (truth, prediction)]
    if sizes[0] != sizes[1] or truth.headings or prediction.headings:
        return False
    first = first_positions(zip(truth.key_of.tolist(), truth.papers, strict=True))
    return 3 * int((first != np.arange(len(first))).sum()) > len(first)


def _looks_like_labels(truth: Side, prediction: Side) -> list[Note]:
    advice: Text = [SCORE_LABELS, ", or give the papers' ids. If they are papers, ", _AS_RND, "."]
    lists = truth.keys if holds_label_vectors(truth, prediction) else ()
    return note_on("looks_like_labels", lists, advice, doubt=True)


def _looks_like_clusters(scored: ScoredAuthors) -> list[Note]:
    if scored.value >= 0.5:
        return []
    papers = len(scored.aligned.truth.papers) + len(scored.aligned.unknown_papers)
    cluster = len(scored.aligned.everyone) + np.arange(papers)
    cluster[scored.aligned.given.paper] = scored.aligned.given.author
    one_name = np.zeros(len(scored.aligned.rows), np.intp)
    as_clusters, as_one_cluster = (
        pairwise.macro(pairwise.count_pairs(one_name, scored.aligned.key_of, labels).f1)
        for labels in (cluster[scored.aligned.paper_of[scored.aligned.rows]], one_name)
    )
    # A model that gives all to one author gains as much, and is merely bad.
    if as_clusters <= max(2 * scored.value, as_one_cluster):
        return []
    gain = f"As one name's clusters they score {percent(as_clusters)}: for that, "
    advice: Text = [gain, Fix("task", "snd"), ". If they are authors, ", _AS_RND, "."]
    return note_on("looks_like_clusters", scored.keys, advice, doubt=True)


def placeholder_labels(prediction: Side | None, truth: Side | None = None) -> list[Note]:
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
    elif _has_names(prediction):
        ids, cause = prediction.keys, "It does not look for authors under names"
    else:
        return []
    here: Text = ["the unlabelled input in the truth's place, or ", Fix("official", False)]
    writer = ByCaller("check_submission(...).to_json", "whoiswho-nb check --write", here)
    advice = f"{cause}, so their score would differ. Write the file for them with "
    return note_on("organisers_would_not_match", ids, [advice, writer, "."], doubt=True)
