"""IND: a paper's price is the share of its author's pairs that it gets wrong."""

from statistics import fmean
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whoiswho_nb.metrics.ind import (
    Author,
    Flags,
    Floats,
    rank,
    total_weight,
    untie_absent,
    weighted,
)
from whoiswho_nb.metrics.matching import pick
from whoiswho_nb.metrics.scored import Scored

LOOK_ALIKES = {
    "pooled": "one AUC over the papers of all authors together",
    "unweighted": "the plain mean of the authors' AUCs",
    "by_papers": "the authors' AUCs weighted by all their papers, not by their outliers",
    "flipped": "the AUC with the scores read in the other direction",
}


class Curves(NamedTuple):
    """One point per distinct score, flagging the papers at or below it as outliers."""

    thresholds: Floats
    caught: NDArray[np.intp]
    false_alarms: NDArray[np.intp]
    false_alarm_rate: Floats
    recall: Floats
    precision: Floats


def curves(is_outlier: Flags, scores: Floats) -> Curves:
    scores = untie_absent(scores)
    thresholds = np.unique(scores)
    caught = np.sort(scores[is_outlier]).searchsorted(thresholds, "right")
    false_alarms = np.sort(scores[~is_outlier]).searchsorted(thresholds, "right")
    return Curves(
        thresholds,
        caught,
        false_alarms,
        false_alarms / max(false_alarms[-1], 1),
        caught / max(caught[-1], 1),
        caught / (caught + false_alarms),
    )


def _wrong_and_tied(author: Author) -> NDArray[np.intp]:
    """Two rows: how many papers of the other class each paper passes, and ties with."""
    counts = np.zeros((2, len(author.papers)), np.intp)
    for members, sign in ((author.is_outlier, 1), (~author.is_outlier, -1)):
        others, own = np.sort(sign * author.scores[~members]), sign * author.scores[members]
        passed = others.searchsorted(own, "left")
        counts[:, members] = passed, others.searchsorted(own, "right") - passed
    return counts


def given_scores(scored: Scored[Author], author: Author) -> Floats:
    """The scores as the prediction wrote them; NaN for an absent paper."""
    sign = 1 if scored.options.high_score == "normal" else -1
    return np.where(np.isinf(author.scores), np.nan, sign * author.scores)


def mistakes(scored: Scored[Author], keys: list[str]) -> pd.DataFrame:
    total = total_weight(scored)
    authors: list[str] = []
    papers: list[str] = []
    numbers = []
    for key in keys:
        author = scored.groups[key]
        passed, tied = _wrong_and_tied(author)
        wrong = passed + tied > 0
        gain = (passed + tied / 2) / (max(author.ranking.normal, 1) * total)
        columns = author.is_outlier, given_scores(scored, author), passed, tied, gain
        numbers.append([column[wrong] for column in columns])
        papers += pick(author.papers, wrong)
        authors += [key] * (len(papers) - len(authors))
    is_outlier, *rest = map(np.concatenate, zip(*numbers, strict=True))
    kinds = np.array(["normal", "outlier"], object)[is_outlier.astype(int)]
    priced = dict(zip(("score", "wrong_pairs", "tied_pairs", "gain"), rest, strict=True))
    return pd.DataFrame({"author": authors, "paper": papers, "kind": kinds, **priced})


def losses(scored: Scored[Author]) -> dict[str, float]:
    total, rankings = total_weight(scored), ((k, a.ranking) for k, a in scored.groups.items())
    return {key: (1 - r.auc) * r.weight / total if r.weight else 0.0 for key, r in rankings}


def papers(scored: Scored[Author], key: str) -> pd.DataFrame:
    author = scored.groups[key]
    frame = pd.DataFrame(
        {
            "paper": author.papers,
            "label": np.where(author.is_outlier, "outlier", "normal"),
            "score": given_scores(scored, author),
            "outcome": np.where(_wrong_and_tied(author).any(axis=0), "misranked", "correct"),
        }
    )
    return frame.iloc[np.argsort(author.scores, kind="stable")].reset_index(drop=True)


def alternatives(scored: Scored[Author]) -> dict[str, float]:
    authors = [author for author in scored.groups.values() if author.ranking.weight]
    aucs = [author.ranking.auc for author in authors]
    # Absent papers stay penalized whichever way the scores are read.
    flipped = [
        rank(a.is_outlier, np.where(np.isinf(a.scores), a.scores, -a.scores)) for a in authors
    ]
    return {
        "pooled": rank(
            np.concatenate([author.is_outlier for author in authors]),
            np.concatenate([author.scores for author in authors]),
        ).auc,
        "unweighted": fmean(aucs),
        "by_papers": fmean(aucs, [len(author.papers) for author in authors]),
        "flipped": weighted(flipped, "auc"),
    }


def baselines(scored: Scored[Author]) -> dict[str, float]:
    constant = [rank(a.is_outlier, np.zeros(len(a.papers))) for a in scored.groups.values()]
    return {"constant_scores": weighted(constant, "auc")}


def parts(scored: Scored[Author]) -> tuple[str, dict[str, list[float]]]:
    rankings = {key: author.ranking for key, author in scored.groups.items()}
    return "author", {key: [r.auc * r.weight, r.weight] for key, r in rankings.items() if r.weight}


def headline(sums: NDArray[np.float64]) -> NDArray[np.float64]:
    return sums[..., 0] / sums[..., 1]
