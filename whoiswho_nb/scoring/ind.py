"""IND: find the wrongly assigned papers of each author. Its metrics are the weighted AUC and MAP.

    AUC    = (right pairs + 0.5 × tied pairs) / (normal papers × outliers)        for each author
    AP     = the mean, over the outliers, of the precision up to that outlier's score
    weight = the author's outliers / all outliers

A pair is a normal paper and an outlier, and is right if the normal paper scores higher. `map` is
the weighted AP. `map_normal` takes the normal papers as the positives, from the highest score down.

In the formula, `author`, `is_outlier` and `score` have one entry for each paper. Authors are
numbered from 0.

>>> steps = thresholds(np.zeros(4, int), np.array([0, 0, 1, 1], bool), np.array([9, 5, 5, 1]))
>>> rank(steps).weighted("auc")
0.875
"""

from __future__ import annotations

from math import fsum, nan
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from whoiswho_nb.errors import InputError
from whoiswho_nb.notes import Note, note_on
from whoiswho_nb.reading.side import Side
from whoiswho_nb.reading.values import Flags, Floats, Ints, codes
from whoiswho_nb.scoring import joining
from whoiswho_nb.scoring.joining import note_papers
from whoiswho_nb.scoring.options import Options
from whoiswho_nb.words import quote

if TYPE_CHECKING:
    from whoiswho_nb.scoring.scored import Scored

TITLE, KEY, HEADLINE = "weighted AUC", "author", "auc"
NEEDS = "author with both a normal paper and an outlier"
METRICS = ("auc", "map", "map_normal")
LOOK_ALIKES = {
    "pooled": "one AUC over the papers of all authors together",
    "unweighted": "the plain mean of the authors' AUCs",
    "by_papers": "the authors' AUCs weighted by all their papers, not by their outliers",
    "flipped": "the AUC with the scores read in the other direction",
}

# The formula


class Thresholds(NamedTuple):
    """One entry for each distinct score of each author, lowest first. Ties share an entry."""

    author: Ints
    normal: Ints
    outliers: Ints
    normal_up_to: Ints
    outliers_up_to: Ints
    of_paper: Ints


class Rankings(NamedTuple):
    """One entry per author. Without both classes, the metrics are NaN and the weight is 0."""

    normal_papers: Ints
    outliers: Ints
    correct_pairs: Ints
    tied_pairs: Ints
    auc: Floats
    map: Floats
    map_normal: Floats

    @property
    def weight(self) -> Ints:
        return self.outliers * (self.normal_papers > 0)

    def weighted(self, metric: str) -> float:
        """The mean of one metric over the authors, weighted by their outliers."""
        terms = (getattr(self, metric) * self.weight)[self.weight > 0]
        return fsum(terms) / int(self.weight.sum()) if len(terms) else nan


def thresholds(author: Ints, is_outlier: Flags, score: Floats) -> Thresholds:
    """Sort each author's papers by score, and count both classes at each score."""
    level = np.unique(score, return_inverse=True)[1]
    steps, of_paper = np.unique(author * len(score) + level, return_inverse=True)
    author = steps // len(score)
    at = [np.bincount(of_paper[own], minlength=len(steps)) for own in (~is_outlier, is_outlier)]
    first_of_author = author.searchsorted(np.arange(author[-1] + 1))[author]
    up_to = [count.cumsum() - (count.cumsum() - count)[first_of_author] for count in at]
    return Thresholds(author, at[0], at[1], up_to[0], up_to[1], of_paper)


def rank(steps: Thresholds) -> Rankings:
    """Each author's AUC and average precisions, from the counts at each score."""

    def per_author(values: Ints | Floats) -> Floats:
        return np.bincount(steps.author, values).astype(np.float64)

    normal, outliers = per_author(steps.normal), per_author(steps.outliers)
    normal_above = normal[steps.author] - steps.normal_up_to
    outliers_above = outliers[steps.author] - steps.outliers_up_to
    right = per_author(steps.outliers * normal_above)
    tied = per_author(steps.outliers * steps.normal)

    precision = steps.outliers_up_to / (steps.outliers_up_to + steps.normal_up_to)
    normal_from = normal_above + steps.normal
    precision_normal = normal_from / (normal_from + outliers_above + steps.outliers)
    has_both = np.where(normal * outliers > 0, 1, nan)
    return Rankings(
        normal_papers=normal.astype(np.intp),
        outliers=outliers.astype(np.intp),
        correct_pairs=right.astype(np.intp),
        tied_pairs=tied.astype(np.intp),
        auc=(right + tied / 2) / (has_both * normal * outliers),
        map=per_author(steps.outliers * precision) / (has_both * outliers),
        map_normal=per_author(steps.normal * precision_normal) / (has_both * normal),
    )


def metrics(rankings: Rankings, official: bool = False) -> dict[str, float]:
    """The weighted AUC, and the two weighted MAPs."""
    return {name: rankings.weighted(name) for name in METRICS}


# The rules


def join(truth: Side, prediction: Side, options: Options) -> tuple[pd.DataFrame, list[Note]]:
    """A row for each true paper that counts, with its class and its score.

    `normality` is the score, turned so that a high one means normal. For an absent paper it is the
    worst that the paper could have, which is infinite.
    """
    rows, size = joining.stack(truth, prediction, "author_id"), len(truth.papers)
    pair, covered = rows["pair"].to_numpy(), rows["in_prediction"].to_numpy()[:size]
    is_true = np.arange(len(rows)) < size
    is_outlier = np.asarray(truth.papers["label"].array == "outlier")
    answer = np.append(is_outlier, prediction.papers["score"])
    repeated, several = joining.repeats(rows, size, answer)
    for row in np.flatnonzero(several & ~(is_true & options.official))[:1]:
        side, problem = truth, "is labelled both normal and outlier"
        if not is_true[row]:
            side, problem = prediction, "is given twice, with two different scores"
        place = f"the paper {quote(rows['paper'][row])} under {quote(rows['key'][row])}"
        raise InputError(f"{side.origin}: {place} {problem}. Keep one.")

    code = "repeats_kept" if options.official else "repeated_in_truth"
    notes = note_papers("labelled_both_ways", rows, several)
    notes += note_papers(code, rows, is_true & repeated & ~several)
    notes += note_papers("repeated_in_prediction", rows, ~is_true & repeated)
    counts = is_true if options.official else is_true & ~joining.is_repeat(pair)
    authors = np.array(truth.ids("author_id"), object)
    has_papers = np.bincount(codes(rows["key"])[:size], minlength=len(authors)) > 0
    notes += note_on("empty_authors", authors[~has_papers].tolist())
    notes += joining.mismatches(rows, counts, truth, prediction, "author_id", options.missing)

    score = np.where(covered, answer[rows["last"].to_numpy()[:size]], nan)
    turned = -score if options.high_score == "outlier" else score
    normality = np.where(covered, turned, np.where(is_outlier, np.inf, -np.inf))
    return joining.take(
        rows, counts, has_papers, is_outlier=is_outlier, score=score, normality=normality
    ), notes


def steps_of(papers: pd.DataFrame) -> Thresholds:
    """The thresholds of a joined table. Each absent paper takes a rank of its own."""
    score = papers["normality"]
    if (absent := np.isinf(score.to_numpy())).any():
        score = score.rank(method="first").where(absent, score.rank(method="min"))
    return thresholds(codes(papers["key"]), papers["is_outlier"].to_numpy(), score.to_numpy())


def count(papers: pd.DataFrame) -> Rankings:
    """The ranking of each author in a joined table."""
    return rank(steps_of(papers))


def weights(rankings: Rankings) -> Ints:
    """An author weighs as much as their outliers, if they have a normal paper too."""
    return rankings.weight


def table(scored: Scored) -> dict[str, object]:
    """The columns of `Result.table`."""
    columns = list(scored.counts._asdict().items())
    return dict([*columns[:4], ("weight", scored.weights / scored.weights.sum()), *columns[4:]])


def notes(scored: Scored) -> list[Note]:
    """The notes that depend on which papers were scored."""
    notes = note_on("no_outliers", scored.keys[scored.counts.outliers == 0].tolist())
    return notes + note_on(
        "no_normal_papers", scored.keys[scored.counts.normal_papers == 0].tolist()
    )


# The mistakes


def steps_of_one(scored: Scored, author: str) -> Thresholds:
    """The thresholds of one author alone."""
    rows = scored.papers_of(author)
    return steps_of(rows.assign(key=pd.Categorical([0] * len(rows))))


def curves(steps: Thresholds) -> tuple[Floats, Floats, Floats]:
    """One author's false-alarm rate, recall and precision, from flagging up to each score."""
    caught, alarms = steps.outliers_up_to, steps.normal_up_to
    return alarms / max(alarms[-1], 1), caught / max(caught[-1], 1), caught / (caught + alarms)


def _priced(scored: Scored) -> pd.DataFrame:
    """Each paper, with how many of the other class it passes and ties with."""
    rows, rankings, steps = scored.papers, scored.counts, steps_of(scored.papers)
    is_outlier, author, step = rows["is_outlier"].to_numpy(), codes(rows["key"]), steps.of_paper
    outliers_above = rankings.outliers[author] - steps.outliers_up_to[step]
    passed = np.where(is_outlier, (steps.normal_up_to - steps.normal)[step], outliers_above)
    tied = np.where(is_outlier, steps.normal[step], steps.outliers[step])
    pairs = np.maximum(rankings.normal_papers[author], 1) * scored.weights.sum()
    columns = {
        "author": np.asarray(rows["key"]),
        "paper": np.asarray(rows["paper"]),
        "label": np.array(["normal", "outlier"], object)[is_outlier.astype(np.intp)],
        "score": rows["score"],
        "outcome": np.array(["correct", "misranked"], object)[np.sign(passed + tied)],
        "wrong_pairs": passed,
        "tied_pairs": tied,
        "gain": (passed + tied / 2) / pairs,
        "step": step,
    }
    return pd.DataFrame(columns, rows.index)


def papers(scored: Scored) -> pd.DataFrame:
    """A row for each scored paper, each author's most suspicious first."""
    return _priced(scored).sort_values("step", kind="stable").drop(columns="step")


def mistakes(scored: Scored) -> pd.DataFrame:
    """A row for each paper that passes or ties with one of the other class, with its gain."""
    priced = _priced(scored).drop(columns=["outcome", "step"]).rename(columns={"label": "kind"})
    return priced[priced["gain"] > 0]


def losses(scored: Scored) -> Floats:
    """For each author, the rise in the headline if their ranking were perfect."""
    return np.asarray(np.nan_to_num(1 - scored.counts.auc) * scored.table["weight"])


def confusions(scored: Scored, key: str | None) -> pd.DataFrame:
    """Raises InputError, since IND has none."""
    raise InputError(
        "IND has no confusions: its truth says that a paper is not the author's, but not whose it "
        "is. To see which papers cost most, use mistakes()."
    )


def alternatives(scored: Scored) -> dict[str, float]:
    """The value of each look-alike in `LOOK_ALIKES`."""
    rows, rankings, weighed = scored.papers, scored.counts, scored.weights > 0
    sizes, score = rankings.normal_papers + rankings.outliers, rows["normality"]
    pooled = rows[weighed[codes(rows["key"])]].assign(
        key=lambda own: pd.Categorical([0] * len(own))
    )
    # Absent papers stay penalized whichever way the scores are read.
    flipped = rows.assign(normality=score.where(np.isinf(score), -score))
    return {
        "pooled": count(pooled).weighted("auc"),
        "unweighted": float(rankings.auc[weighed].mean()),
        "by_papers": float(np.average(rankings.auc[weighed], weights=sizes[weighed])),
        "flipped": count(flipped).weighted("auc"),
    }


def baselines(scored: Scored) -> dict[str, float]:
    """The headline of giving every paper the same score."""
    return {"constant_scores": count(scored.papers.assign(normality=0.0)).weighted("auc")}
