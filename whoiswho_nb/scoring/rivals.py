"""Other readings of the same input. One that scores much better than ours raises a doubt."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from whoiswho_nb.core.advice import Fix, Text
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.notes import Note, note_on
from whoiswho_nb.core.phrases import percent
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.core.sides import Side, pick, take
from whoiswho_nb.ind.measure import ScoredProfiles, far_below_chance
from whoiswho_nb.inputs.documents import Document
from whoiswho_nb.rnd.measure import ScoredAuthors
from whoiswho_nb.rnd.read import Assignment
from whoiswho_nb.scoring.reading import Reading
from whoiswho_nb.snd import read as snd_read
from whoiswho_nb.snd.measure import ScoredNames, f1_of_labels

GAIN_FROM_NAMES = 0.2


class Evidence(NamedTuple):
    """What a doubt can look at. `true_table` is the truth as it was loaded, if it is a table."""

    scored: Scored
    prediction: Side
    reading: Reading
    true_table: Document | None

    @property
    def is_guessed_rnd(self) -> bool:
        """Whether RND was detected, from inputs that are so flat that they could be much else."""
        sides = self.scored.aligned.truth, self.prediction
        return not self.reading.task and all(
            isinstance(side, Assignment) and not side.names for side in sides
        )


class Rival(NamedTuple):
    """A reading that scores much better. `take` is the advice to choose it, `keep` to keep ours."""

    ids: Sequence[str]
    reading: str
    score: float
    take: Text
    keep: Text


def _as_clusters(evidence: Evidence) -> Rival | None:
    """RND's authors as the clusters of one name, if that more than doubles the score."""
    scored = evidence.scored
    if not (isinstance(scored, ScoredAuthors) and evidence.is_guessed_rnd and scored.value < 0.5):
        return None
    aligned = scored.aligned
    cluster = len(aligned.everyone) + np.arange(len(aligned.all_papers))
    cluster[aligned.given.paper] = aligned.given.author
    one_name = np.zeros(len(aligned.rows), np.intp)
    score = f1_of_labels(one_name, aligned.key, cluster[aligned.paper_of[aligned.rows]])
    # A model that gives all to one author gains as much, and is merely bad.
    if score <= max(2 * scored.value, f1_of_labels(one_name, aligned.key, one_name)):
        return None
    keep: Text = ["If they are authors, ", Fix("task", "rnd")]
    return Rival(scored.keys, "As one name's clusters", score, Fix("task", "snd"), keep)


def _with_names(evidence: Evidence) -> Rival | None:
    """An unread column of an SND truth as the names, if that adds 20 points or more."""
    scored, headings = evidence.scored, evidence.scored.aligned.truth.headings
    if not (isinstance(scored, ScoredNames) and headings and evidence.true_table):
        return None
    needed = scored.value + GAIN_FROM_NAMES - 1e-12
    if "name" in {*headings.read, *headings.named} or needed > 1:
        return None
    aligned, scores = scored.aligned, {}
    papers = pd.Series(take(aligned.truth.papers, aligned.rows))
    for heading in headings.unread:
        reading = replace(evidence.reading, truth_columns=headings.read | {"name": heading})
        try:
            named = snd_read.read(reading.load("truth", {"": evidence.true_table})[""])
        except InputError:
            continue  # a column with gaps or fractions holds no names
        name_of = dict(zip(named.papers, named.key_of.tolist(), strict=True))
        name = papers.map(name_of).fillna(-1).to_numpy()
        scores[heading] = f1_of_labels(name, aligned.author, aligned.cluster)
    if max(scores.values(), default=0) < needed:
        return None
    best = max(scores, key=scores.__getitem__)
    fixes: list[Text] = [Fix("truth_columns", {"name": best})]
    if evidence.prediction.headings and best in evidence.prediction.headings.unread:
        fixes += [" and ", Fix("prediction_columns", {"name": best})]
    keep: Text = ["If all is one name, ", Fix("truth_columns", {"name": None})]
    return Rival([best], "With it as the names,", scores[best], fixes, keep)


def _reversed(evidence: Evidence) -> Rival | None:
    """IND's scores read the other way, if the AUC is lower than chance can explain."""
    scored = evidence.scored
    if not isinstance(scored, ScoredProfiles) or scored.aligned.options.high_score:
        return None
    if not far_below_chance(rankings := scored.covered_rankings):
        return None
    authors, score = pick(scored.keys, rankings.auc < 0.5), 1 - rankings.weighted("auc")
    keep: Text = ["If a high score does mean normal, ", Fix("high_score", "normal")]
    return Rival(authors, "Read the other way,", score, Fix("high_score", "outlier"), keep)


RIVALS: dict[str, Callable[[Evidence], Rival | None]] = {
    "looks_like_clusters": _as_clusters,
    "unread_names": _with_names,
    "looks_reversed": _reversed,
}


def rival_doubts(evidence: Evidence) -> list[Note]:
    """A doubt for each rival that wins, with its score and the two ways to settle it."""
    found = []
    for code, find in RIVALS.items():
        if rival := find(evidence):
            gain = f"{rival.reading} they score {percent(rival.score)}: for that, "
            found += note_on(code, rival.ids, [gain, rival.take, ". ", rival.keep, "."], doubt=True)
    return found
