"""SND: every figure here comes from each name's table of authors against clusters."""

from statistics import fmean

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from whoiswho_nb.metrics.scored import Scored, harmonic_mean
from whoiswho_nb.metrics.snd import Ints, Name, PairCounts, pairs_within

LOOK_ALIKES = {
    "pooled": "pair counts summed over the names before dividing",
    "f1_of_means": "the harmonic mean of the mean precision and the mean recall",
    "b_cubed": "B-cubed F1, which averages over papers and not over pairs",
}
_KINDS = np.array(["correct", "split", "merged", "both"])


def _sum_by(groups: Ints, values: Ints) -> Ints:
    sums = np.zeros(groups.max(initial=-1) + 1, np.intp)
    np.add.at(sums, groups, values)
    return sums


def mistakes(scored: Scored[Name], keys: list[str]) -> pd.DataFrame:
    rows = []
    for key in keys:
        name = scored.groups[key]
        author, cluster, papers = name.cells
        cluster_size = _sum_by(cluster, papers)[cluster]
        size, clusters = _sum_by(author, papers), np.bincount(author)
        others = _sum_by(author, cluster_size - papers)
        # Taking an author out joins their separated pairs, and ends their pairs with others.
        joined = pairs_within(size) - _sum_by(author, pairs_within(papers))
        ended = _sum_by(author, papers * (cluster_size - papers))
        kinds = (clusters > 1) + 2 * (others > 0)
        correct, predicted, true = name.pairs
        columns = (column.tolist() for column in (kinds, size, clusters, joined, ended))
        for label, kind, *counts, gained, lost in zip(name.author_labels, *columns, strict=False):
            if kind:
                repaired = PairCounts(correct + gained, predicted + gained - lost, true)
                gain = (repaired.f1 - name.pairs.f1) / len(scored.groups)
                rows.append((key, label, str(_KINDS[kind]), *counts, gained, lost, gain))
    counted = ["papers", "clusters", "missed_pairs", "wrong_pairs"]
    return pd.DataFrame(rows, columns=["name", "author", "kind", *counted, "gain"])


def losses(scored: Scored[Name]) -> dict[str, float]:
    # A name with no true pair scores 0 whatever is predicted.
    return {
        key: (bool(name.pairs.true) - name.pairs.f1) / len(scored.groups)
        for key, name in scored.groups.items()
    }


def largest_partner(groups: Ints, partners: Ints, papers: Ints) -> Ints:
    """For each author their largest cluster, or for each cluster its largest author."""
    order = np.argsort(papers, kind="stable")
    largest = np.zeros(groups.max(initial=-1) + 1, np.intp)
    largest[groups[order]] = partners[order]
    return largest


def papers(scored: Scored[Name], key: str) -> pd.DataFrame:
    name = scored.groups[key]
    author, cluster, sizes = name.cells
    split = largest_partner(author, cluster, sizes)[name.authors] != name.clusters
    merged = largest_partner(cluster, author, sizes)[name.clusters] != name.authors
    return pd.DataFrame(
        {
            "paper": name.papers,
            "author": [name.author_labels[index] for index in name.authors.tolist()],
            "cluster": [name.cluster_label(index) for index in name.clusters.tolist()],
            "outcome": _KINDS[split + 2 * merged],
        }
    )


def _b_cubed(name: Name) -> float:
    if not name.papers:
        return 0.0
    author, cluster, sizes = name.cells
    precision, recall = (
        float((sizes**2 / _sum_by(group, sizes)[group]).sum()) / len(name.papers)
        for group in (cluster, author)
    )
    return harmonic_mean(precision, recall)


def alternatives(scored: Scored[Name]) -> dict[str, float]:
    names = scored.groups.values()
    return {
        "pooled": PairCounts(*map(sum, zip(*(name.pairs for name in names), strict=True))).f1,
        "f1_of_means": harmonic_mean(scored.metrics["precision"], scored.metrics["recall"]),
        "b_cubed": fmean(map(_b_cubed, names)),
    }


def baselines(scored: Scored[Name]) -> dict[str, float]:
    sizes = [(len(name.papers), name.pairs.true) for name in scored.groups.values()]
    return {
        "one_cluster_per_name": fmean(PairCounts(t, n * (n - 1) // 2, t).f1 for n, t in sizes),
        "all_singletons": fmean(PairCounts(0, 0, true).f1 for _, true in sizes),
    }


def parts(scored: Scored[Name]) -> tuple[str, dict[str, list[float]]]:
    return "name", {key: [name.pairs.f1, 1] for key, name in scored.groups.items()}


def headline(sums: NDArray[np.float64]) -> NDArray[np.float64]:
    return sums[..., 0] / sums[..., 1]
