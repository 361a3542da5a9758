"""SND: macro pairwise F1.

Pairs are unordered and lie within one name. Each name gets a precision, a recall and an F1, all 0
where no pair is right, and each metric is the plain mean over names. Pairs are counted from group
sizes and never listed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whoiswho_nb.inputs import Block, Side
from whoiswho_nb.messages import InputError, option
from whoiswho_nb.metrics.coverage import Coverage
from whoiswho_nb.metrics.matching import distinct, first_positions, pick
from whoiswho_nb.metrics.scored import Options, Scored, ratio
from whoiswho_nb.notes import Findings

Ints = NDArray[np.intp]

NOISE_LABELS = ("-1", "-1.0")
_ABSENT = -1
_NO_PAPERS = Block([], np.empty(0, np.intp))


class PairCounts(NamedTuple):
    correct: int
    predicted: int
    true: int

    @property
    def precision(self) -> float:
        return ratio(self.correct, self.predicted)

    @property
    def recall(self) -> float:
        return ratio(self.correct, self.true)

    @property
    def f1(self) -> float:
        return ratio(2 * self.correct, self.predicted + self.true)


class Cells(NamedTuple):
    """The non-empty cells of a name's table of true authors against predicted clusters."""

    author: Ints
    cluster: Ints
    papers: Ints


@dataclass(frozen=True)
class Name:
    """One name's aligned papers. Clusters beyond `cluster_labels` are papers left alone."""

    papers: list[str]
    authors: Ints
    clusters: Ints
    author_labels: Sequence[str]
    cluster_labels: Sequence[str]
    cells: Cells
    pairs: PairCounts

    def cluster_label(self, cluster: int) -> str:
        return self.cluster_labels[cluster] if cluster < len(self.cluster_labels) else "(alone)"


def pairs_within(sizes: Ints) -> Ints:
    return sizes * (sizes - 1) // 2


def count_pairs(authors: Ints, clusters: Ints) -> tuple[Cells, PairCounts]:
    """
    >>> count_pairs(np.zeros(12, int), np.repeat([0, 1], [8, 4]))[1]
    PairCounts(correct=34, predicted=34, true=66)
    """
    width = clusters.max(initial=0) + 1
    occupied, papers = np.unique(authors * width + clusters, return_counts=True)
    sizes = papers, np.bincount(clusters), np.bincount(authors)
    counts = PairCounts(*(int(pairs_within(size).sum()) for size in sizes))
    return Cells(occupied // width, occupied % width, papers), counts


def score(truth: Side, prediction: Side, options: Options) -> Scored[Name]:
    findings, coverage = Findings(), Coverage(truth, prediction, "name")
    names = {}
    for key, true in truth.blocks.items():
        name = _align(
            key, true, prediction.blocks.get(key, _NO_PAPERS), options, findings, coverage
        )
        if name.papers:
            names[key] = name
            findings.add("no_true_pairs", [] if name.pairs.true else [key])
        elif options.official and not true.papers and key in prediction.blocks:
            names[key] = name
            findings.add("empty_names_scored", [key])
        elif not true.papers:
            findings.add("empty_names", [key])
    if options.official and options.missing == "penalize" and coverage.absent_groups.count:
        raise InputError(
            f"{prediction.origin} lacks the names {coverage.absent_groups}. The official "
            f"arithmetic skips absent names, so {option('missing', 'penalize')} cannot apply. "
            "Drop one of the two options."
        )
    coverage.settle(findings, options.missing, skip_groups=options.official)
    if not any(name.papers for name in names.values()):
        raise coverage.nothing_left("name with a paper of one author")
    metrics = {
        metric: fmean(getattr(name.pairs, metric) for name in names.values())
        for metric in ("precision", "recall", "f1")
    }
    return Scored("snd", options, metrics, coverage.counts, names, findings.notes())


def _align(
    key: str,
    true: Block,
    predicted: Block,
    options: Options,
    findings: Findings,
    coverage: Coverage,
) -> Name:
    true_at, predicted_at = first_positions(true.papers, predicted.papers)
    keep = _papers_to_score(key, true, true_at, options.official, findings)
    findings.add("extra_papers", distinct(predicted.papers, predicted_at >= len(true_at)), key)
    clusters = _last_clusters(key, predicted, predicted_at, len(true_at), findings)[true_at]

    absent = keep & (clusters == _ABSENT)
    if keep.any():
        coverage.add(key, int(keep.sum()), pick(true.papers, absent))
    elif true.papers:
        findings.add("empty_names", [key])
    if options.missing != "penalize":
        keep &= ~absent

    alone = absent
    for label in NOISE_LABELS:
        if label in predicted.labels:
            noise = keep & (clusters == predicted.labels.index(label))
            findings.add("noise_label", distinct(true.papers, noise), key)
            alone = alone | noise
    clusters[alone] = len(predicted.labels) + true_at[alone]

    papers = true.papers if keep.all() else pick(true.papers, keep)
    authors, clusters = true.values[keep], clusters[keep]
    cells, pairs = count_pairs(authors, clusters)
    return Name(papers, authors, clusters, true.labels, predicted.labels, cells, pairs)


def _papers_to_score(
    key: str, true: Block, true_at: Ints, official: bool, findings: Findings
) -> NDArray[np.bool_]:
    first: NDArray[np.bool_] = true_at == np.arange(len(true_at))
    if first.all():
        return first
    if official:
        findings.add("repeats_kept", distinct(true.papers, ~first), key)
        return np.ones_like(first)
    shared = np.isin(true_at, true_at[true.values != true.values[true_at]])
    findings.add("several_true_authors", distinct(true.papers, shared), key)
    findings.add("repeated_in_truth", distinct(true.papers, ~first & ~shared), key)
    return first & ~shared


def _last_clusters(
    key: str, predicted: Block, predicted_at: Ints, true_count: int, findings: Findings
) -> Ints:
    """The cluster of each paper, indexed by its first position."""
    cluster_at = np.full(true_count + len(predicted_at), _ABSENT)
    cluster_at[predicted_at] = predicted.values  # of several values, the last stays
    repeated = np.bincount(predicted_at)[predicted_at] > 1
    if repeated.any():
        moved = np.isin(predicted_at, predicted_at[cluster_at[predicted_at] != predicted.values])
        findings.add("several_clusters", distinct(predicted.papers, moved), key)
        findings.add("repeated_in_prediction", distinct(predicted.papers, repeated & ~moved), key)
    return cluster_at


def table(scored: Scored[Name]) -> pd.DataFrame:
    rows = [
        {
            "name": key,
            "papers": len(name.papers),
            "authors": len(np.unique(name.cells.author)),
            "clusters": len(np.unique(name.cells.cluster)),
            "correct_pairs": name.pairs.correct,
            "predicted_pairs": name.pairs.predicted,
            "true_pairs": name.pairs.true,
            "weight": 1 / len(scored.groups),
            "precision": name.pairs.precision,
            "recall": name.pairs.recall,
            "f1": name.pairs.f1,
        }
        for key, name in scored.groups.items()
    ]
    return pd.DataFrame(rows).set_index("name")
