"""IND: weighted AUC and MAP.

A high score means that the paper is correctly assigned. An author weighs their share of the
outliers. A tie earns half a pair in AUC and is one threshold in average precision. `map` takes the
outliers as the positives, `map_normal` the normal papers. Everything comes from sorted scores.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import fsum, nan
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whoiswho_nb.inputs import Block, Side
from whoiswho_nb.messages import InputError, option, quote
from whoiswho_nb.metrics.coverage import Coverage
from whoiswho_nb.metrics.matching import distinct, first_positions, pick
from whoiswho_nb.metrics.scored import Options, Scored
from whoiswho_nb.notes import Findings

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_NO_PAPERS = Block([])


class Ranking(NamedTuple):
    """How well scores separate one author's papers. Without both classes, the metrics are NaN."""

    normal: int
    outliers: int
    correct_pairs: int
    tied_pairs: int
    auc: float
    map: float
    map_normal: float

    @property
    def weight(self) -> int:
        return self.outliers if self.normal else 0


@dataclass(frozen=True)
class Author:
    """Aligned papers. High `scores` mean normal; a penalized absent paper's is infinite."""

    papers: list[str]
    is_outlier: Flags
    scores: Floats
    ranking: Ranking


def untie_absent(scores: Floats) -> Floats:
    """Finite values in the same order, with each absent paper at a rank of its own."""
    absent = np.isinf(scores)
    if not absent.any():
        return scores
    ranks = np.unique(scores, return_inverse=True)[1].astype(np.float64)
    ranks[absent] += np.sign(scores[absent]) * np.arange(absent.sum())
    return ranks


def rank(is_outlier: Flags, scores: Floats) -> Ranking:
    """
    >>> rank(np.array([False, False, True, True]), np.array([0.9, 0.5, 0.5, 0.1])).auc
    0.875
    """
    scores = untie_absent(scores)
    normal, outliers = np.sort(scores[~is_outlier]), np.sort(scores[is_outlier])
    n, m = len(normal), len(outliers)
    if not n or not m:
        return Ranking(n, m, 0, 0, nan, nan, nan)
    normal_up_to = normal.searchsorted(outliers, "right")
    not_correct = int(normal_up_to.sum())
    tied = not_correct - int(normal.searchsorted(outliers, "left").sum())
    correct = n * m - not_correct

    outliers_up_to = outliers.searchsorted(outliers, "right")
    outlier_precisions = outliers_up_to / (outliers_up_to + normal_up_to)
    normal_from = n - normal.searchsorted(normal, "left")
    normal_precisions = normal_from / (normal_from + m - outliers.searchsorted(normal, "left"))
    auc = (correct + tied / 2) / (n * m)
    average_precisions = float(outlier_precisions.sum()) / m, float(normal_precisions.sum()) / n
    return Ranking(n, m, correct, tied, auc, *average_precisions)


def weighted(rankings: Iterable[Ranking], metric: str) -> float:
    scored = [ranking for ranking in rankings if ranking.weight]
    total = sum(ranking.weight for ranking in scored)
    return fsum(getattr(r, metric) * r.weight for r in scored) / total if total else nan


def total_weight(scored: Scored[Author]) -> int:
    return sum(author.ranking.weight for author in scored.groups.values())


def score(truth: Side, prediction: Side, options: Options) -> Scored[Author]:
    findings, coverage = Findings(), Coverage(truth, prediction, "author")
    authors = {}
    for key, true in truth.blocks.items():
        if not true.papers:
            findings.add("empty_authors", [key])
            continue
        author = _align(key, true, options, findings, coverage)
        if author.papers:
            authors[key] = author
            findings.add("no_outliers", [] if author.ranking.outliers else [key])
            findings.add("no_normal_papers", [] if author.ranking.normal else [key])
    coverage.settle(findings, options.missing)
    rankings = [author.ranking for author in authors.values()]
    if not any(ranking.weight for ranking in rankings):
        raise coverage.nothing_left("author with both a normal paper and an outlier")
    _note_direction(authors, options, findings)
    metrics = {metric: weighted(rankings, metric) for metric in ("auc", "map", "map_normal")}
    return Scored("ind", options, metrics, coverage.counts, authors, findings.notes())


def _align(
    key: str, true: Block, options: Options, findings: Findings, coverage: Coverage
) -> Author:
    predicted = coverage.prediction.blocks.get(key, _NO_PAPERS)
    true_at, predicted_at = first_positions(true.papers, predicted.papers)

    keep = true_at == np.arange(len(true_at))
    if not keep.all():
        both_ways = true.values != true.values[true_at]
        if both_ways.any() and not options.official:
            raise InputError(
                f"{coverage.truth.origin}, under {quote(key)}: the paper "
                f"{quote(pick(true.papers, both_ways)[0])} is labelled both normal and outlier. "
                "Remove one of the two labels."
            )
        findings.add("labelled_both_ways", distinct(true.papers, both_ways), key)
        code = "repeats_kept" if options.official else "repeated_in_truth"
        findings.add(code, distinct(true.papers, ~keep & ~both_ways), key)
        keep |= options.official

    score_at = np.full(len(true_at) + len(predicted_at), nan)
    score_at[predicted_at] = predicted.values
    if np.count_nonzero(score_at == score_at) < len(predicted_at):
        _refuse_two_scores(coverage.prediction.origin, key, predicted, score_at[predicted_at])
        repeated = np.bincount(predicted_at)[predicted_at] > 1
        findings.add("repeated_in_prediction", distinct(predicted.papers, repeated), key)
    findings.add("extra_papers", distinct(predicted.papers, predicted_at >= len(true_at)), key)

    scores = score_at[true_at] if options.high_score == "normal" else -score_at[true_at]
    absent = keep & np.isnan(scores)
    coverage.add(key, int(np.count_nonzero(keep)), pick(true.papers, absent))
    if options.missing == "penalize":
        scores[absent] = np.where(true.values[absent], np.inf, -np.inf)
    else:
        keep &= ~absent
    papers = true.papers if keep.all() else pick(true.papers, keep)
    is_outlier, scores = true.values[keep], scores[keep]
    return Author(papers, is_outlier, scores, rank(is_outlier, scores))


def _refuse_two_scores(origin: str, key: str, predicted: Block, last_scores: Floats) -> None:
    if len(differing := np.flatnonzero(last_scores != predicted.values)):
        index = differing[0]
        raise InputError(
            f"{origin}, under {quote(key)}: the paper {quote(predicted.papers[index])} has two "
            f"different scores, {predicted.values[index]} and {last_scores[index]}. Keep one."
        )


def _note_direction(authors: dict[str, Author], options: Options, findings: Findings) -> None:
    rankings = {key: author.ranking for key, author in authors.items()}
    if options.missing == "penalize":
        # Penalties lower the AUC too, but say nothing about the direction of the scores.
        for key, author in authors.items():
            if not (covered := np.isfinite(author.scores)).all():
                rankings[key] = rank(author.is_outlier[covered], author.scores[covered])
    if weighted(rankings.values(), "auc") < 0.5 - 1e-12:
        other = "outlier" if options.high_score == "normal" else "normal"
        findings.add("looks_reversed", [key for key, r in rankings.items() if r.auc < 0.5])
        findings.advice["looks_reversed"] = (
            f"If a high score means {other}, pass {option('high_score', other)}."
        )


def table(scored: Scored[Author]) -> pd.DataFrame:
    rankings = [author.ranking for author in scored.groups.values()]
    frame = pd.DataFrame(rankings, index=pd.Index(list(scored.groups), name="author"))
    total = total_weight(scored)
    frame.insert(4, "weight", [ranking.weight / total for ranking in rankings])
    return frame.rename(columns={"normal": "normal_papers"})
