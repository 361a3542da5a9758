"""What lies behind an SND score. It all comes from the table of authors against clusters."""

import numpy as np
import pandas as pd

from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.sides import Floats, Ints, sum_by, take
from whoiswho_nb.snd.measure import ScoredNames
from whoiswho_nb.snd.metric import PairCounts, contingency, macro, pairs_within

LOOK_ALIKES = {
    "pooled": "pair counts summed over the names before dividing",
    "f1_of_means": "the harmonic mean of the mean precision and the mean recall",
    "b_cubed": "B-cubed F1, which averages over papers and not over pairs",
}
MOST_CONFUSIONS = 10_000_000
_KINDS = np.array(["correct", "split", "merged", "both"], object)


def _name_of_author(scored: ScoredNames) -> Ints:
    aligned = scored.aligned
    name = np.zeros(aligned.author.max() + 1, np.intp)
    name[aligned.author] = aligned.key
    return name


def mistakes(scored: ScoredNames) -> pd.DataFrame:
    """A row for each true author who was split or merged, with the gain from repairing them."""
    aligned = scored.aligned
    author, cluster, papers = contingency(aligned.author, aligned.cluster)
    size, clusters = sum_by(author, papers), np.bincount(author)
    # Taking an author out joins their separated pairs, and ends their pairs with others.
    joined = pairs_within(size) - sum_by(author, pairs_within(papers))
    ended = sum_by(author, papers * (sum_by(cluster, papers)[cluster] - papers))
    kind, name = (joined > 0) + 2 * (ended > 0), _name_of_author(scored)
    now = PairCounts(*(count[name] for count in scored.pairs))
    repaired = PairCounts(now.correct + joined, now.predicted + joined - ended, now.true)
    wrong = kind.nonzero()[0]
    numbers = {"papers": size, "clusters": clusters, "missed_pairs": joined, "wrong_pairs": ended}
    return pd.DataFrame(
        {
            "name": take(scored.keys, name[wrong]),
            "author": take(aligned.truth.labels, wrong),
            "kind": _KINDS[kind[wrong]],
            **{heading: column[wrong] for heading, column in numbers.items()},
            "gain": (repaired.f1 - now.f1)[wrong] / len(scored.keys),
        }
    )


def losses(scored: ScoredNames) -> Floats:
    """For each scored name, the rise in the headline if it were perfect."""
    # A name with no true pair scores 0 whatever is predicted.
    return ((scored.pairs.true > 0) - scored.pairs.f1) / len(scored.keys)


def largest_partner(groups: Ints, partners: Ints, papers: Ints) -> Ints:
    """For each author their largest cluster, or for each cluster its largest author."""
    order = np.argsort(papers, kind="stable")
    largest = np.zeros(groups.max(initial=-1) + 1, np.intp)
    largest[groups[order]] = partners[order]
    return largest


def papers(scored: ScoredNames) -> pd.DataFrame:
    """A row for each scored paper, with its outcome and the pairs that it spoils."""
    aligned = scored.aligned
    author, cluster, sizes = contingency(aligned.author, aligned.cluster)
    main_author = largest_partner(cluster, author, sizes)[aligned.cluster]
    split = largest_partner(author, cluster, sizes)[aligned.author] != aligned.cluster
    width = cluster.max() + 1
    in_cell = sizes[
        (author * width + cluster).searchsorted(aligned.author * width + aligned.cluster)
    ]
    return pd.DataFrame(
        {
            "name": take(scored.keys, aligned.key),
            "paper": take(aligned.truth.papers, aligned.rows),
            "author": take(aligned.truth.labels, aligned.author),
            "cluster": aligned.predicted_labels(),
            "outcome": _KINDS[split + 2 * (main_author != aligned.author)],
            "cluster_author": take(aligned.truth.labels, main_author),
            "wrong_pairs": np.bincount(aligned.cluster)[aligned.cluster] - in_cell,
            "missed_pairs": np.bincount(aligned.author)[aligned.author] - in_cell,
        }
    )


def confusions(scored: ScoredNames, index: int | None) -> pd.DataFrame:
    """Each two authors who share a cluster, with the pairs that this makes between them."""
    aligned = scored.aligned
    own = slice(None) if index is None else aligned.span(index)
    author, cluster, sizes = contingency(aligned.author[own], aligned.cluster[own])
    if (meetings := int(pairs_within(np.bincount(cluster)).sum())) > MOST_CONFUSIONS:
        raise InputError(
            f"The clusters bring {meetings:,} pairs of authors together, and at most "
            f"{MOST_CONFUSIONS:,} can be listed. Look at one name, or at the mistakes."
        )
    from scipy import sparse  # slow to import

    shape = len(aligned.truth.labels), cluster.max(initial=0) + 1
    cells = sparse.csr_array((sizes, (author.astype(np.int32), cluster.astype(np.int32))), shape)
    met = sparse.triu(cells @ cells.T, 1, format="csr").sorted_indices().tocoo(copy=False)
    order = np.argsort(-met.data, kind="stable")
    one, other, wrong = met.row[order], met.col[order], met.data[order]
    del met, order  # lowers the peak, as does taking text from an Index
    names, labels = pd.Index(scored.keys)[_name_of_author(scored)], pd.Index(aligned.truth.labels)
    columns = {"name": names[one], "author": labels[one], "other": labels[other]}
    return pd.DataFrame(columns | {"wrong_pairs": wrong}, copy=False)


def _harmonic_mean(precision: Floats | float, recall: Floats | float) -> Floats:
    return np.divide(2 * precision * recall, np.where(precision + recall, precision + recall, 1))


def _b_cubed(scored: ScoredNames) -> Floats:
    author, cluster, sizes = contingency(scored.aligned.author, scored.aligned.cluster)
    name, names = _name_of_author(scored)[author], len(scored.keys)
    precision, recall = (
        np.bincount(name, sizes**2 / sum_by(group, sizes)[group], names)
        / np.maximum(sum_by(name, sizes, names), 1)
        for group in (cluster, author)
    )
    return _harmonic_mean(precision, recall)


def alternatives(scored: ScoredNames) -> dict[str, float]:
    """The value of each look-alike in `LOOK_ALIKES`."""
    means = scored.metrics["precision"], scored.metrics["recall"]
    return {
        "pooled": macro(PairCounts(*(count.sum(keepdims=True) for count in scored.pairs)).f1),
        "f1_of_means": float(_harmonic_mean(*means)),
        "b_cubed": macro(_b_cubed(scored)),
    }


def baselines(scored: ScoredNames) -> dict[str, float]:
    """The headline of each trivial prediction, on the scored papers."""
    true = scored.pairs.true
    every_pair = pairs_within(np.bincount(scored.aligned.key, minlength=len(true)))
    return {
        "one_cluster_per_name": macro(PairCounts(true, every_pair, true).f1),
        "all_singletons": macro(PairCounts(0 * true, 0 * true, true).f1),
    }


def parts(scored: ScoredNames, metric: str) -> pd.DataFrame:
    """For resampling: each name's value of the metric, and its weight."""
    columns = {metric: getattr(scored.pairs, metric), "weight": 1.0}
    return pd.DataFrame(columns, pd.Index(scored.keys, name="name"))
