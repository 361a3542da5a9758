"""SND: cluster the papers of each name. Its metric is the macro pairwise F1.

    precision = correct pairs / predicted pairs        for each name
    recall    = correct pairs / true pairs
    F1        = 2 × precision × recall / (precision + recall)

Each metric is then the plain mean over names. A name with no correct pair scores 0.

In the formula, `name`, `author` and `cluster` have one whole number, from 0, for each paper. No
author or cluster number stands under two names.

>>> counts = count_pairs(np.zeros(12, int), np.zeros(12, int), np.repeat([0, 1], [8, 4]))
>>> macro(counts.recall) == 34 / 66, macro(counts.f1)
(True, 0.68)
"""

from __future__ import annotations

from dataclasses import replace
from math import fsum
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from whoiswho_nb.errors import Answer, InputError
from whoiswho_nb.notes import Note, note_on
from whoiswho_nb.reading.side import Side
from whoiswho_nb.reading.values import Flags, Floats, Ints, categorical, codes
from whoiswho_nb.scoring import joining, questions
from whoiswho_nb.scoring.joining import differs, note_papers, within
from whoiswho_nb.scoring.options import Options
from whoiswho_nb.scoring.rnd import harmonic_mean
from whoiswho_nb.words import quote, quoted

if TYPE_CHECKING:
    from whoiswho_nb.scoring.scored import Scored

TITLE, KEY, HEADLINE = "macro pairwise F1", "name", "f1"
NEEDS = "name with a paper of one author"
LOOK_ALIKES = {
    "pooled": "pair counts summed over the names before dividing",
    "f1_of_means": "the harmonic mean of the mean precision and the mean recall",
    "b_cubed": "B-cubed F1, which averages over papers and not over pairs",
}
ONE_NAME, ALONE = "(one name)", "(alone)"
MOST_CONFUSIONS = 10_000_000
_KINDS = np.array(["correct", "split", "merged", "both"], object)

# The formula


def share(part: Ints, whole: Ints) -> Floats:
    """A share of no pairs is 0."""
    return part / np.maximum(whole, 1)


class PairCounts(NamedTuple):
    """Each field has one entry per name."""

    correct: Ints
    predicted: Ints
    true: Ints

    @property
    def precision(self) -> Floats:
        return share(self.correct, self.predicted)

    @property
    def recall(self) -> Floats:
        return share(self.correct, self.true)

    @property
    def f1(self) -> Floats:
        """The harmonic mean of precision and recall, with the fractions cleared."""
        return share(2 * self.correct, self.predicted + self.true)


def macro(per_name: Floats) -> float:
    """The plain mean over names."""
    return fsum(per_name) / len(per_name)


def pairs_within(papers: Ints) -> Ints:
    """How many pairs a group of so many papers holds."""
    return papers * (papers - 1) // 2


def contingency(author: Ints, cluster: Ints) -> tuple[Ints, Ints, Ints]:
    """The author, the cluster and the papers of each filled cell of the contingency table."""
    width = cluster.max(initial=0) + 1
    cell, papers = np.unique(author * width + cluster, return_counts=True)
    return cell // width, cell % width, papers


def count_pairs(name: Ints, author: Ints, cluster: Ints, names: int = 0) -> PairCounts:
    """True pairs lie within an author, predicted ones within a cluster, correct ones in both."""

    def name_of(label: Ints) -> Ints:
        found = np.zeros(label.max() + 1, np.intp)
        found[label] = name
        return found

    def per_name(name_of_group: Ints, papers: Ints) -> Ints:
        return np.bincount(name_of_group, pairs_within(papers), names).astype(np.intp)

    cell_author, _, cell_papers = contingency(author, cluster)
    return PairCounts(
        correct=per_name(name_of(author)[cell_author], cell_papers),
        predicted=per_name(name_of(cluster), np.bincount(cluster)),
        true=per_name(name_of(author), np.bincount(author)),
    )


def metrics(pairs: PairCounts, official: bool = False) -> dict[str, float]:
    """The three means over names."""
    return {name: macro(getattr(pairs, name)) for name in ("precision", "recall", "f1")}


# The rules


def stands_alone(labels: list[str]) -> Flags:
    """For each cluster label, and last for an absent one, whether it leaves its papers alone."""
    noise = () if "-4" in labels else questions.NOISE
    return np.array([*(label in noise for label in labels), True])


def with_names(truth: Side, prediction: Side) -> tuple[Side, Side]:
    """Sides with no names are one name. If only the truth has names, they serve for both."""
    true, predicted = truth.papers, prediction.papers
    if "name" not in true:
        if "name" in predicted and len(predicted):
            raise InputError(
                f"{truth.origin} has no names, but the prediction does. Give the truth its names.",
                *[Answer("if all is one name", "prediction_columns", {"name": None})]
                * (not prediction.shape),
            )
        name = categorical([ONE_NAME])
        true, predicted = (side.assign(name=name.repeat(len(side))) for side in (true, predicted))
    elif "name" not in predicted:
        asked = true[["paper_id", "name"]].merge(predicted["paper_id"].drop_duplicates())
        places = asked.drop_duplicates().set_index("paper_id")["name"]
        if not places.index.is_unique:
            paper = places.index[places.index.duplicated()][0]
            raise InputError(
                f"{prediction.origin} has no names, and the truth has the paper {quote(paper)} "
                f"under the names {quoted(places[paper])}. Give the prediction its names."
            )
        names = places.reindex(predicted["paper_id"]).cat.remove_unused_categories()
        predicted = predicted.assign(name=names.array)
    return replace(truth, papers=true), replace(prediction, papers=predicted)


def join(truth: Side, prediction: Side, options: Options) -> tuple[pd.DataFrame, list[Note]]:
    """A row for each true paper that counts, with its author and its cluster."""
    truth, prediction = with_names(truth, prediction)
    rows, size = joining.stack(truth, prediction, "name"), len(truth.papers)
    name, pair, last = codes(rows["key"]), rows["pair"].to_numpy(), rows["last"].to_numpy()[:size]
    is_true, covered = np.arange(len(rows)) < size, rows["in_prediction"].to_numpy()[:size]

    # Each row's author or cluster, as a number that no other name has.
    labels = codes(truth.papers["author_id"]), codes(prediction.papers["cluster"])
    group = np.append(within(name[:size], labels[0]), within(name[size:], labels[1]))
    repeated, several = joining.repeats(rows, size, group)
    label = np.where(covered, np.append(*labels)[last], -1)
    is_noise = stands_alone(prediction.ids("cluster"))[label]
    alone = len(rows) + pair[:size]
    author, cluster = group[:size], np.where(is_noise, alone, group[last])

    is_labelled = truth.origin.role == "truth"  # a submission is joined with the unlabelled input
    if is_labelled and prediction.unread:
        as_written, known = np.where(label < 0, alone, group[last]), covered & ~repeated[:size]
        if any(_same_groups(author[known], own[known]) for own in (cluster, as_written)):
            questions.which_column_is_the_models(prediction, options)

    if options.official:
        counts = is_true
        notes = note_papers("repeats_kept", rows, is_true & repeated)
    else:
        in_several = rows["paper"][:size][several[last] & covered & ~repeated[:size]]
        questions.which_cluster_counts(prediction, in_several, is_labelled)
        counts = is_true & ~several & ~joining.is_repeat(pair)
        notes = note_papers("several_true_authors", rows, is_true & several)
        notes += note_papers("repeated_in_truth", rows, is_true & repeated & ~several)
    notes += note_papers("several_clusters", rows, ~is_true & several)
    notes += note_papers("repeated_in_prediction", rows, ~is_true & repeated & ~several)
    notes += note_papers("noise_label", rows, counts[:size] & covered & is_noise)

    names = np.array(truth.ids("name"), object)
    has_papers = np.bincount(name[counts], minlength=len(names)) > 0
    scores_zero = np.zeros(len(names), bool)
    if options.official:  # the organisers give 0 to a submitted name with no true papers
        scores_zero = ~has_papers & pd.Index(names).isin(prediction.ids("name"))
    notes += note_on("empty_names", names[~has_papers & ~scores_zero].tolist())
    notes += note_on("empty_names_scored", names[scores_zero].tolist())
    notes += _mismatches(rows, counts, truth, prediction, options)

    shown = np.where(is_noise, -1, label)
    return joining.take(
        rows,
        counts,
        has_papers | scores_zero,
        author=truth.papers["author_id"].array,
        cluster=pd.Categorical.from_codes(shown, prediction.papers["cluster"].cat.categories),
        author_number=author,
        cluster_number=cluster,
    ), notes


def _same_groups(author: Ints, cluster: Ints) -> bool:
    return len(author) > 0 and not (
        differs(author, cluster).any() or differs(cluster, author).any()
    )


def _mismatches(
    rows: pd.DataFrame, counts: Flags, truth: Side, prediction: Side, options: Options
) -> list[Note]:
    """The organisers skip absent names, so in their arithmetic `missing` governs only papers."""
    notes = joining.mismatches(rows, counts, truth, prediction, "name", options.missing)
    for at, note in enumerate(notes if options.official else ()):
        if note.code == "penalized_names":
            raise InputError(
                f"{prediction.origin} lacks the names {quoted(note.examples)}. The official "
                "arithmetic skips absent names, so it cannot penalize them.",
                Answer("to skip them", "missing", "skip"),
                Answer("to penalize them", "official", False),
            )
        if note.code == "absent_names":
            (notes[at],) = note_on("skipped_names", note.examples, count=note.count)
    return notes


def count(papers: pd.DataFrame) -> PairCounts:
    """The pairs of each name in a joined table."""
    name = codes(papers["key"])
    author, cluster = (within(name, numbers) for numbers in _numbers(papers))
    return count_pairs(name, author, cluster, len(papers["key"].cat.categories))


def _numbers(papers: pd.DataFrame) -> tuple[Ints, Ints]:
    return papers["author_number"].to_numpy(), papers["cluster_number"].to_numpy()


def weights(pairs: PairCounts) -> Ints:
    """Every name weighs the same."""
    return np.ones(len(pairs.true), np.intp)


def table(scored: Scored) -> dict[str, object]:
    """The columns of `Result.table`."""
    pairs, by_name = scored.counts, scored.papers.groupby("key", observed=False)
    return {
        "papers": by_name.size().to_numpy(),
        "authors": by_name["author_number"].nunique().to_numpy(),
        "clusters": by_name["cluster_number"].nunique().to_numpy(),
        **{f"{kind}_pairs": counts for kind, counts in pairs._asdict().items()},
        "weight": 1 / len(scored.keys),
        **{name: getattr(pairs, name) for name in scored.metrics},
    }


def notes(scored: Scored) -> list[Note]:
    """The notes that depend on which papers were scored."""
    has_papers = np.bincount(codes(scored.papers["key"]), minlength=len(scored.keys)) > 0
    return note_on("no_true_pairs", scored.keys[has_papers & (scored.counts.true == 0)].tolist())


# The mistakes


def largest_partner(groups: Ints, partners: Ints, papers: Ints) -> Ints:
    """For each author their largest cluster, or for each cluster its largest author."""
    order = np.argsort(papers, kind="stable")
    largest = np.zeros(groups.max(initial=-1) + 1, np.intp)
    largest[groups[order]] = partners[order]
    return largest


def _with_same(numbers: Ints) -> Ints:
    """For each paper, how many papers have its number."""
    return np.bincount(numbers)[numbers]


def papers(scored: Scored) -> pd.DataFrame:
    """A row for each scored paper, with its outcome and the pairs that it spoils."""
    rows, (author, cluster) = scored.papers, _numbers(scored.papers)
    cell_author, cell_cluster, sizes = contingency(author, cluster)
    main_author = largest_partner(cell_cluster, cell_author, sizes)[cluster]
    is_split = largest_partner(cell_author, cell_cluster, sizes)[author] != cluster
    in_cell, author_id = _with_same(within(author, cluster)), np.empty(author.max() + 1, object)
    author_id[author] = np.asarray(rows["author"])
    columns = {
        "name": np.asarray(rows["key"]),
        "paper": np.asarray(rows["paper"]),
        "author": author_id[author],
        "cluster": rows["cluster"].to_numpy(object, na_value=ALONE),
        "outcome": _KINDS[is_split + 2 * (main_author != author)],
        "cluster_author": author_id[main_author],
        "wrong_pairs": _with_same(cluster) - in_cell,
        "missed_pairs": _with_same(author) - in_cell,
    }
    return pd.DataFrame(columns, rows.index)


def mistakes(scored: Scored) -> pd.DataFrame:
    """A row for each true author who was split or merged, with the gain from repairing them."""
    rows, (author, cluster) = scored.papers, _numbers(scored.papers)
    author, cluster, sizes = contingency(pd.factorize(author)[0], cluster)
    first = rows.drop_duplicates("author_number")

    def per_author(counts: Ints) -> Ints:
        return np.bincount(author, counts).astype(np.intp)

    # Taking an author out joins their separated pairs, and ends their pairs with others.
    joined = pairs_within(per_author(sizes)) - per_author(pairs_within(sizes))
    ended = per_author(sizes * (np.bincount(cluster, sizes)[cluster] - sizes))
    now = PairCounts(*(counts[codes(first["key"])] for counts in scored.counts))
    repaired = PairCounts(now.correct + joined, now.predicted + joined - ended, now.true)
    columns = {
        "name": np.asarray(first["key"]),
        "author": np.asarray(first["author"]),
        "kind": _KINDS[(joined > 0) + 2 * (ended > 0)],
        "papers": per_author(sizes),
        "clusters": np.bincount(author),
        "missed_pairs": joined,
        "wrong_pairs": ended,
        "gain": (repaired.f1 - now.f1) / len(scored.keys),
    }
    return pd.DataFrame(columns)[joined + ended > 0]


def losses(scored: Scored) -> Floats:
    """For each name, the rise in the headline if it were perfect. That needs a true pair."""
    return np.asarray(((scored.counts.true > 0) - scored.counts.f1) / len(scored.keys))


def confusions(scored: Scored, key: str | None) -> pd.DataFrame:
    """Each two authors who share a cluster, with the pairs that this makes between them."""
    from scipy import sparse  # slow to import

    rows = scored.papers if key is None else scored.papers_of(key)
    author, cluster, sizes = contingency(*(pd.factorize(own)[0] for own in _numbers(rows)))
    if (meetings := int(pairs_within(np.bincount(cluster)).sum())) > MOST_CONFUSIONS:
        raise InputError(
            f"The clusters bring {meetings:,} pairs of authors together, and at most "
            f"{MOST_CONFUSIONS:,} can be listed. Look at one name, or at the mistakes."
        )
    cells = sparse.csr_array((sizes, (author, cluster)), (len(rows) + 1,) * 2)
    met = sparse.triu(cells @ cells.T, 1, format="csr").sorted_indices().tocoo(copy=False)
    order, first = np.argsort(-met.data, kind="stable"), rows.drop_duplicates("author_number")
    names, authors = (pd.Index(np.asarray(first[column])) for column in ("key", "author"))
    one, other = met.row[order], met.col[order]
    columns = {"name": names[one], "author": authors[one], "other": authors[other]}
    return pd.DataFrame(columns | {"wrong_pairs": met.data[order]}, copy=False)


def alternatives(scored: Scored) -> dict[str, float]:
    """The value of each look-alike in `LOOK_ALIKES`."""
    name, (author, cluster) = codes(scored.papers["key"]), _numbers(scored.papers)
    in_cell, names = _with_same(within(author, cluster)), len(scored.keys)
    b_cubed = (
        np.bincount(name, in_cell / _with_same(group), names)
        / np.maximum(np.bincount(name, minlength=names), 1)
        for group in (cluster, author)
    )
    return {
        "pooled": macro(PairCounts(*(counts.sum(keepdims=True) for counts in scored.counts)).f1),
        "f1_of_means": float(harmonic_mean(scored.metrics["precision"], scored.metrics["recall"])),
        "b_cubed": macro(harmonic_mean(*b_cubed)),
    }


def baselines(scored: Scored) -> dict[str, float]:
    """The headline of each trivial prediction, on the scored papers."""
    true = scored.counts.true
    every_pair = pairs_within(np.bincount(codes(scored.papers["key"]), minlength=len(true)))
    return {
        "one_cluster_per_name": macro(PairCounts(true, every_pair, true).f1),
        "all_singletons": macro(PairCounts(0 * true, 0 * true, true).f1),
    }
