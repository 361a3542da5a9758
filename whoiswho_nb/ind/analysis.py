"""What lies behind an IND score. A paper costs the share of its author's pairs that it spoils."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.sides import Floats, Ints, take
from whoiswho_nb.ind.measure import ScoredProfiles, thresholds
from whoiswho_nb.ind.metric import rank

LOOK_ALIKES = {
    "pooled": "one AUC over the papers of all authors together",
    "unweighted": "the plain mean of the authors' AUCs",
    "by_papers": "the authors' AUCs weighted by all their papers, not by their outliers",
    "flipped": "the AUC with the scores read in the other direction",
}


class Curves(NamedTuple):
    """One point per distinct score, flagging the papers at or below it as outliers."""

    caught: Ints
    false_alarms: Ints
    false_alarm_rate: Floats
    recall: Floats
    precision: Floats


def curves(scored: ScoredProfiles, index: int) -> Curves:
    """The points of the ROC and precision-recall curves of the author at `index`."""
    own = slice(*scored.steps.author.searchsorted([index, index + 1]))
    caught, alarms = scored.steps.outliers_up_to[own], scored.steps.normal_up_to[own]
    rates = alarms / max(alarms[-1], 1), caught / max(caught[-1], 1)
    return Curves(caught, alarms, *rates, caught / (caught + alarms))


def _priced(scored: ScoredProfiles, rows: Ints | slice = slice(None)) -> pd.DataFrame:
    """Each paper, with how many of the other class it passes and ties with."""
    aligned = scored.aligned
    steps, rankings = scored.steps, scored.rankings
    is_outlier, author, step = aligned.is_outlier[rows], aligned.key[rows], steps.of_paper[rows]
    outliers_above = rankings.outliers[author] - steps.outliers_up_to[step]
    passed = np.where(is_outlier, (steps.normal_up_to - steps.normal)[step], outliers_above)
    tied = np.where(is_outlier, steps.normal[step], steps.outliers[step])
    pairs = np.maximum(rankings.normal_papers[author], 1) * rankings.weight.sum()
    scores = aligned.scores[rows] * (-1 if aligned.options.high_score == "outlier" else 1)
    return pd.DataFrame(
        {
            "author": take(scored.keys, author),
            "paper": take(aligned.truth.papers, aligned.rows[rows]),
            "kind": take(["normal", "outlier"], is_outlier.astype(np.intp)),
            "score": np.where(np.isinf(scores), np.nan, scores),
            "wrong_pairs": passed,
            "tied_pairs": tied,
            "gain": (passed + tied / 2) / pairs,
        }
    )


def mistakes(scored: ScoredProfiles) -> pd.DataFrame:
    """A row for each paper that passes or ties with one of the other class, with its gain."""
    priced = _priced(scored)
    return priced[priced["gain"] > 0]


def papers(scored: ScoredProfiles) -> pd.DataFrame:
    """A row for each scored paper, each author's most suspicious first."""
    priced = _priced(scored, scored.steps.of_paper.argsort(kind="stable"))
    outcome = take(["correct", "misranked"], np.array(priced["gain"] > 0, np.intp))
    priced.insert(4, "outcome", outcome)
    return priced.rename(columns={"kind": "label"})


def confusions(scored: ScoredProfiles, index: int | None) -> pd.DataFrame:
    """Raises InputError, since IND has none."""
    raise InputError(
        "IND has no confusions: its truth says that a paper is not the author's, but not whose it "
        "is. To see which papers cost most, use mistakes()."
    )


def losses(scored: ScoredProfiles) -> Floats:
    """For each scored author, the rise in the headline if it were perfect."""
    return np.nan_to_num(1 - scored.rankings.auc) * scored.weight


def alternatives(scored: ScoredProfiles) -> dict[str, float]:
    """The value of each look-alike in `LOOK_ALIKES`."""
    aligned = scored.aligned
    rankings, weighed, scores = scored.rankings, scored.weight > 0, aligned.scores
    own, sizes = weighed[aligned.key], rankings.normal_papers + rankings.outliers
    pooled = thresholds(np.zeros(own.sum(), np.intp), aligned.is_outlier[own], scores[own])
    # Absent papers stay penalized whichever way the scores are read.
    flipped = thresholds(
        aligned.key, aligned.is_outlier, np.where(np.isinf(scores), scores, -scores)
    )
    return {
        "pooled": rank(pooled).weighted("auc"),
        "unweighted": float(rankings.auc[weighed].mean()),
        "by_papers": float(np.average(rankings.auc[weighed], weights=sizes[weighed])),
        "flipped": rank(flipped).weighted("auc"),
    }


def baselines(scored: ScoredProfiles) -> dict[str, float]:
    """The headline of each trivial prediction, on the scored papers."""
    aligned = scored.aligned
    constant = thresholds(aligned.key, aligned.is_outlier, np.zeros(len(aligned.key)))
    return {"constant_scores": rank(constant).weighted("auc")}


def parts(scored: ScoredProfiles, metric: str) -> pd.DataFrame:
    """For resampling: the weighted value of the metric, and the weight, of each author."""
    weight, authors = scored.rankings.weight, pd.Index(scored.keys, name="author")
    columns = {metric: getattr(scored.rankings, metric) * weight, "weight": weight}
    return pd.DataFrame(columns, authors)[weight > 0]
