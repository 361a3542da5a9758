"""RND's score: hands the aligned papers to `metric.py`, and keeps the counts."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from whoiswho_nb.core.notes import Note, note_on
from whoiswho_nb.core.phrases import percent
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.core.sides import Floats, pick, take
from whoiswho_nb.core.spelling import near_miss
from whoiswho_nb.rnd import metric
from whoiswho_nb.rnd.align import AlignedAuthors

OFFICIAL_DECIMALS = 6


class Shares(NamedTuple):
    """Each field has one entry per scored author."""

    weight: Floats
    precision: Floats
    recall: Floats


@dataclass(frozen=True, eq=False)
class ScoredAuthors(Scored):
    """An RND score, with each scored author's counts and the shares that follow from them."""

    aligned: AlignedAuthors
    counts: metric.PaperCounts
    shares: Shares

    @property
    def ceiling(self) -> float:
        """A perfect prediction's score, which the organisers' rounding can move off 1."""
        true = self.counts.true
        return weigh(metric.PaperCounts(true, true, true), self.aligned.options.official)[1]["f1"]

    def notes_on_outcome(self) -> list[Note]:
        notes = note_on("empty_authors", pick(self.keys, self.counts.true == 0))
        if not len(self.aligned.given.paper):
            notes += note_on("nothing_assigned", self.keys)
        return notes + self._note_unknown_papers()

    def _note_unknown_papers(self) -> list[Note]:
        aligned, given, known = self.aligned, self.aligned.given, len(self.aligned.truth.papers)
        costly = given.paper >= known
        costly[costly] = np.isin(given.author[costly], np.flatnonzero(aligned.scored_keys))
        if not costly.any():
            return []
        papers = sorted(set(take(aligned.unknown_papers, given.paper[costly] - known)))
        without = measure(replace(aligned, given=given.only(~costly))).value
        hint = near_miss(papers, pick(aligned.truth.papers, ~aligned.found))
        advice = f"Without such papers the score is {percent(without)}. {hint}"
        return note_on("unknown_papers", papers, advice.rstrip())

    def table(self) -> pd.DataFrame:
        headings = "true_papers", "predicted_papers", "correct_papers"
        columns = dict(zip(headings, self.counts, strict=True)) | self.shares._asdict()
        named = {"name": self.aligned.names} if self.aligned.names else {}
        return pd.DataFrame(named | columns, pd.Index(self.keys, name="author"))


def measure(aligned: AlignedAuthors) -> ScoredAuthors:
    """Count each author's papers, and weigh them. Raises InputError if no paper is left."""
    if not len(aligned.rows):
        raise aligned.nothing_left("author with a paper")
    true, given = aligned.truth.key_of[aligned.rows], aligned.given.author
    of_all = metric.count_papers(
        true, given, given[aligned.given.is_correct], len(aligned.truth.keys)
    )
    counts = metric.PaperCounts(*(count[aligned.scored_keys] for count in of_all))
    shares, metrics = weigh(counts, aligned.options.official)
    return ScoredAuthors(aligned, metrics, counts, shares)


def weigh(counts: metric.PaperCounts, official: bool) -> tuple[Shares, dict[str, float]]:
    """Each author's shares, and the metrics. The organisers round the shares with `round`."""
    shares = Shares(counts.weight, counts.precision, counts.recall)
    if official:
        shares = Shares(
            *np.array([[round(v, OFFICIAL_DECIMALS) for v in s.tolist()] for s in shares])
        )
    weights, total = (shares.weight, 1) if official else (counts.true, int(counts.true.sum()))
    return shares, metric.weighted_f1(shares.precision, shares.recall, weights, total)
