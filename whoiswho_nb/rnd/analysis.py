"""What lies behind an RND score. One author's list changes only that author's two terms."""

from collections import defaultdict

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whoiswho_nb.core.sides import Floats, Ints, numbered, take
from whoiswho_nb.rnd.measure import ScoredAuthors, weigh
from whoiswho_nb.rnd.metric import PaperCounts, harmonic_mean

LOOK_ALIKES = {
    "mean_of_f1": "the weighted mean of each author's F1",
    "unweighted": "the harmonic mean of the plain means of precision and recall",
    "pooled": "counts summed over the true authors before dividing",
}


def losses(scored: ScoredAuthors) -> Floats:
    """For each scored author, the rise in the headline if it were perfect."""
    (weight, precision, recall), now = scored.shares, scored.metrics
    repaired = harmonic_mean(
        now["precision"] + weight * (1 - precision), now["recall"] + weight * (1 - recall)
    )
    return repaired - scored.value


def mistakes(scored: ScoredAuthors) -> pd.DataFrame:
    """A row for each author whose list is wrong, with the gain from repairing it."""
    true, given, correct = scored.counts
    missed, extra = true - correct, given - correct
    kind = np.array(["", "missed", "extra", "both"], object)[(missed > 0) + 2 * (extra > 0)]
    columns = {"kind": kind, "missed": missed, "extra": extra, "gain": losses(scored)}
    return pd.DataFrame({"author": scored.keys, **columns}).loc[missed + extra > 0]


def _holders(scored: ScoredAuthors, wanted: Ints, author: Ints, paper: Ints) -> NDArray[np.object_]:
    """For each wanted paper, the authors who have it, as one text."""
    everyone, held = scored.aligned.everyone, np.isin(paper, wanted)
    holders = defaultdict(list)
    for number, holder in zip(paper[held].tolist(), author[held].tolist(), strict=True):
        holders[number].append(everyone[holder])
    return np.array([", ".join(holders[number]) for number in wanted.tolist()], object)


def papers(scored: ScoredAuthors, index: int | None = None) -> pd.DataFrame:
    """Each author's correct, missed and extra papers, or those of the one at `index`."""
    aligned = scored.aligned
    truth, given, authors = (aligned.truth, aligned.given, aligned.scored_keys.nonzero()[0])
    rows = aligned.rows if index is None else aligned.rows[aligned.span(index)]
    extra = ~given.is_correct & np.isin(given.author, authors if index is None else authors[index])
    author = np.append(truth.key_of[rows], given.author[extra])
    paper = np.append(aligned.paper_of[rows], given.paper[extra])
    outcome = np.append(~aligned.found[rows], np.full(extra.sum(), 2)).astype(np.intp)
    order = np.lexsort((outcome, author))
    paper, outcome, key = paper[order], outcome[order], take(truth.keys, author[order])

    belongs_to, went_to, counted = key.copy(), key.copy(), aligned.counted
    went_to[outcome == 1] = _holders(scored, paper[outcome == 1], given.author, given.paper)
    belongs_to[outcome == 2] = _holders(
        scored, paper[outcome == 2], truth.key_of[counted], aligned.paper_of[counted]
    )
    return pd.DataFrame(
        {
            "author": key,
            "paper": take(aligned.all_papers, paper),
            "true_author": belongs_to,
            "predicted_author": went_to,
            "outcome": take(["correct", "missed", "extra"], outcome),
        }
    )


def confusions(scored: ScoredAuthors, index: int | None) -> pd.DataFrame:
    """How many of each author's papers were wrongly given to each other author."""
    aligned = scored.aligned
    rows = aligned.rows if index is None else aligned.rows[aligned.span(index)]
    wrong = ~aligned.given.is_correct
    true = pd.DataFrame({"author": aligned.truth.key_of[rows], "paper": aligned.paper_of[rows]})
    given = pd.DataFrame({"to": aligned.given.author[wrong], "paper": aligned.given.paper[wrong]})
    counts = true.merge(given, on="paper").groupby(["author", "to"]).size()
    counts = counts.sort_values(ascending=False, kind="stable")
    author, given_to = (
        take(aligned.everyone, counts.index.get_level_values(n).to_numpy()) for n in (0, 1)
    )
    return pd.DataFrame({"author": author, "given_to": given_to, "papers": counts.to_numpy()})


def alternatives(scored: ScoredAuthors) -> dict[str, float]:
    """The value of each look-alike in `LOOK_ALIKES`."""
    (weight, precision, recall), has_papers = scored.shares, scored.counts.true > 0
    pooled = PaperCounts(*(count.sum(keepdims=True) for count in scored.counts))
    return {
        "mean_of_f1": float(weight @ harmonic_mean(precision, recall)),
        "unweighted": float(harmonic_mean(precision[has_papers].mean(), recall[has_papers].mean())),
        "pooled": weigh(pooled, official=False)[1]["f1"],
    }


def baselines(scored: ScoredAuthors) -> dict[str, float]:
    """The headline of each trivial prediction, on the scored papers."""
    aligned = scored.aligned
    if not aligned.names:
        return {}
    name, true = numbered(aligned.names)[0], scored.counts.true
    largest = pd.Series(true).groupby(name).idxmax().to_numpy()
    of_name = pd.DataFrame({"name": name[aligned.key], "paper": aligned.paper_of[aligned.rows]})
    given, correct = np.zeros_like(true), np.zeros_like(true)
    given[largest] = np.bincount(of_name.drop_duplicates()["name"], minlength=len(largest))
    correct[largest] = true[largest]
    metrics = weigh(PaperCounts(true, given, correct), aligned.options.official)[1]
    return {"largest_author_per_name": metrics["f1"]}


def parts(scored: ScoredAuthors, metric: str) -> pd.DataFrame:
    """For resampling: the weighted shares and the weight of each name, or else of each author."""
    names, shares = scored.aligned.names, scored.shares
    unit = pd.Index(names or scored.keys, name="name" if names else "author")
    needed = ("precision", "recall") if metric == "f1" else (metric,)
    columns = {share: shares.weight * getattr(shares, share) for share in needed}
    # The weight is exact, so that official rounding is not undone.
    frame = pd.DataFrame(columns | {"weight": scored.counts.weight}, unit)
    return frame[scored.counts.true > 0].groupby(level=0).sum()
