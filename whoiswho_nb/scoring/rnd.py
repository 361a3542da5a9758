"""RND (or CND): give new papers to known authors. Its metric is the weighted F1.

    precision = correct papers / papers given to the author        for each true author
    recall    = correct papers / the author's true papers
    weight    = the author's true papers / all true papers

Precision and recall are each summed with these weights. F1 is the harmonic mean of the two sums,
and not a mean of the authors' own F1. Leaving a paper out is an answer, and costs recall.

>>> authors = PaperCounts(np.array([12, 88]), given=np.array([10, 0]), correct=np.array([8, 0]))
>>> authors.precision.tolist(), authors.weight.tolist()
([0.8, 0.0], [0.12, 0.88])
>>> round(metrics(authors)["precision"], 6)
0.096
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
from whoiswho_nb.reading.values import Floats, Ints, codes
from whoiswho_nb.scoring import joining, questions
from whoiswho_nb.scoring.options import Options
from whoiswho_nb.words import percent

if TYPE_CHECKING:
    from whoiswho_nb.scoring.scored import Scored

TITLE, KEY, HEADLINE = "weighted F1", "author", "f1"
NEEDS = "author with a paper"
LOOK_ALIKES = {
    "mean_of_f1": "the weighted mean of each author's F1",
    "unweighted": "the harmonic mean of the plain means of precision and recall",
    "pooled": "counts summed over the true authors before dividing",
}

# The formula


class PaperCounts(NamedTuple):
    """Each field has one entry per author. A share of no papers is 0."""

    true: Ints
    given: Ints
    correct: Ints

    @property
    def precision(self) -> Floats:
        return self.correct / np.maximum(self.given, 1)

    @property
    def recall(self) -> Floats:
        return self.correct / np.maximum(self.true, 1)

    @property
    def weight(self) -> Floats:
        return self.true / int(self.true.sum())


def count_papers(true: Ints, given: Ints, correct: Ints, authors: int) -> PaperCounts:
    """From the author's number of every true, every given and every correct paper.

    Numbers from `authors` up stand for authors whom the truth lacks, and who cost nothing.
    """
    return PaperCounts(
        *(np.bincount(a, minlength=authors)[:authors] for a in (true, given, correct))
    )


def harmonic_mean(precision: Floats | float, recall: Floats | float) -> Floats:
    """2 × precision × recall / (precision + recall), or 0 where both are 0."""
    return np.divide(2 * precision * recall, np.where(precision + recall, precision + recall, 1))


def weighted_f1(
    precision: Floats, recall: Floats, weights: Ints | Floats, total: float
) -> dict[str, float]:
    """An author weighs `weights / total`. Dividing last keeps a perfect answer at exactly 1."""
    weighted_precision = fsum(precision * weights) / total
    weighted_recall = fsum(recall * weights) / total
    f1 = float(harmonic_mean(weighted_precision, weighted_recall))
    return {"precision": weighted_precision, "recall": weighted_recall, "f1": f1}


def rounded(values: Floats) -> Floats:
    """As the organisers round each author's shares: to 6 decimals, with Python's `round`."""
    return np.array([round(value, 6) for value in values.tolist()])


def shares(counts: PaperCounts, official: bool = False) -> dict[str, Floats]:
    """Each author's weight, precision and recall."""
    exact = {name: getattr(counts, name) for name in ("weight", "precision", "recall")}
    return {name: rounded(values) for name, values in exact.items()} if official else exact


def metrics(counts: PaperCounts, official: bool = False) -> dict[str, float]:
    """The weighted precision, recall and F1."""
    weight, precision, recall = shares(counts, official).values()
    if official:
        return weighted_f1(precision, recall, weight, 1)
    return weighted_f1(precision, recall, counts.true, int(counts.true.sum()))


# The rules


def join(truth: Side, prediction: Side, options: Options) -> tuple[pd.DataFrame, list[Note]]:
    """A row for each author and paper that either side has.

    An author whom the truth lacks has no key, and so costs nothing.
    """
    if options.missing == "skip":
        raise InputError(
            "In RND, leaving a paper out is an answer, so skipping it would pay a model for that. "
            "To score only some papers, use result.subset(papers=...) in Python.",
            Answer("to score all", "missing", "error"),
        )
    hint = Answer("if its keys are cluster labels", "task", "snd")
    rows, size = joining.stack(truth, prediction, "author_id", hint), len(truth.papers)
    author, number, pair = codes(rows["key"]), rows["number"].to_numpy(), rows["pair"].to_numpy()
    is_true, authors = np.arange(len(rows)) < size, len(truth.ids("author_id"))
    is_known = number <= number[:size].max()

    strangers = rows["key"].cat.categories[authors:].tolist()
    paper, to_true_author = rows["paper"].array, ~is_true & (author < authors)
    questions.are_these_the_same_ids(truth, prediction, strangers, paper[~is_known].tolist())
    questions.which_author_counts(truth, prediction)
    judged = ~is_true & is_known
    if judged.any() and rows["in_truth"].to_numpy()[judged].all():
        questions.which_column_is_the_models(prediction, options)
    if options.missing != "penalize":
        unknown = paper[to_true_author & ~is_known].tolist()
        questions.is_this_the_truth(truth, prediction, number[to_true_author], unknown)

    repeated, _ = joining.repeats(rows, size, is_true)
    notes = joining.note_papers("repeated_in_truth", rows, is_true & repeated)
    notes += joining.note_papers("repeated_in_prediction", rows, ~is_true & repeated)
    notes += note_on("extra_authors", strangers)
    shared = paper[size:][joining.differs(number[size:], author[size:])]
    notes += note_on("several_authors", list(dict.fromkeys(shared)))
    kept, keys = ~joining.is_repeat(pair), np.ones(authors, bool)
    return joining.take(
        rows, kept, keys, author=rows["key"].array, number=number, is_known=is_known
    ), notes


def count(papers: pd.DataFrame) -> PaperCounts:
    """The papers of each true author in a joined table."""
    author, authors = codes(papers["key"]), len(papers["key"].cat.categories)
    author = np.where(author < 0, authors, author)
    is_true, is_given = papers["in_truth"].to_numpy(), papers["in_prediction"].to_numpy()
    return count_papers(author[is_true], author[is_given], author[is_true & is_given], authors)


def weights(counts: PaperCounts) -> Ints:
    """An author weighs as much as their true papers."""
    return counts.true


def table(scored: Scored) -> dict[str, object]:
    """The columns of `Result.table`."""
    names = scored.truth.names
    named = {"name": [names[author] for author in scored.keys]} if names else {}
    headings = "true_papers", "predicted_papers", "correct_papers"
    counts = dict(zip(headings, scored.counts, strict=True))
    return {**named, **counts, **shares(scored.counts, scored.options.official)}


def notes(scored: Scored) -> list[Note]:
    """The notes that depend on which papers were scored."""
    rows = scored.papers
    notes = note_on("empty_authors", scored.keys[scored.counts.true == 0].tolist())
    if not rows["in_prediction"].to_numpy().any():
        notes += note_on("nothing_assigned", scored.keys.tolist())
    if (unknown := ~rows["is_known"].to_numpy() & (codes(rows["key"]) >= 0)).any():
        without = replace(scored, joined=rows[~unknown]).value
        remark = f"Without such papers the score is {percent(without)}."
        notes += note_on("unknown_papers", sorted(set(rows["paper"][unknown])), remark)
    return notes


# The mistakes


def losses(scored: Scored) -> Floats:
    """For each author, the rise in the headline if their list were perfect."""
    weight, precision, recall = shares(scored.counts, scored.options.official).values()
    now = scored.metrics
    repaired = now["precision"] + weight * (1 - precision), now["recall"] + weight * (1 - recall)
    return harmonic_mean(*repaired) - scored.value


def mistakes(scored: Scored) -> pd.DataFrame:
    """A row for each author whose list is wrong, with the gain from repairing it."""
    true, given, correct = scored.counts
    missed, extra = true - correct, given - correct
    kind = np.array(["", "missed", "extra", "both"], object)[(missed > 0) + 2 * (extra > 0)]
    columns = {"kind": kind, "missed": missed, "extra": extra, "gain": losses(scored)}
    return pd.DataFrame({"author": scored.keys.tolist(), **columns}).query("kind != ''")


def _holders(rows: pd.DataFrame, side: str, wanted: pd.Series[int]) -> list[str]:
    """For each wanted paper, the authors who have it on one side, as one text."""
    held, holders = rows[rows[side] & rows["number"].isin(wanted)], dict[int, list[str]]()
    for number, author in zip(held["number"].tolist(), held["author"].tolist(), strict=True):
        holders.setdefault(number, []).append(author)
    return [", ".join(holders.get(number, ())) for number in wanted.tolist()]


def papers(scored: Scored) -> pd.DataFrame:
    """Each author's correct, missed and extra papers."""
    rows = scored.papers[scored.papers["key"].notna()]
    outcome = (~rows["in_prediction"] + 2 * ~rows["in_truth"]).to_numpy()
    author = np.asarray(rows["key"])
    belongs_to, went_to = author.copy(), author.copy()
    went_to[outcome == 1] = _holders(scored.papers, "in_prediction", rows["number"][outcome == 1])
    belongs_to[outcome == 2] = _holders(scored.papers, "in_truth", rows["number"][outcome == 2])
    columns = {
        "author": author,
        "paper": np.asarray(rows["paper"]),
        "true_author": belongs_to,
        "predicted_author": went_to,
        "outcome": np.array(["correct", "missed", "extra"], object)[outcome],
    }
    return pd.DataFrame(columns, rows.index).take(np.lexsort((outcome, codes(rows["key"]))))


def confusions(scored: Scored, key: str | None) -> pd.DataFrame:
    """How many of each author's papers were wrongly given to each other author."""
    own = scored.papers if key is None else scored.papers_of(key)
    true = own.loc[own["in_truth"] & own["key"].notna(), ["author", "number"]]
    given = scored.papers.loc[~scored.papers["in_truth"], ["author", "number"]]
    went = true.merge(given.rename(columns={"author": "given_to"}), on="number")
    counts = went.groupby(["author", "given_to"], observed=True).size().rename("papers")
    found = counts.sort_values(ascending=False, kind="stable").reset_index()
    return found.astype({"author": str, "given_to": str})


def alternatives(scored: Scored) -> dict[str, float]:
    """The value of each look-alike in `LOOK_ALIKES`."""
    weight, precision, recall = shares(scored.counts, scored.options.official).values()
    has_papers = scored.counts.true > 0
    return {
        "mean_of_f1": float(weight @ harmonic_mean(precision, recall)),
        "unweighted": float(harmonic_mean(precision[has_papers].mean(), recall[has_papers].mean())),
        "pooled": metrics(PaperCounts(*(own.sum(keepdims=True) for own in scored.counts)))["f1"],
    }


def baselines(scored: Scored) -> dict[str, float]:
    """The headline of giving all of a name's papers to its largest author, if there are names."""
    if not scored.truth.names:
        return {}
    name, true = pd.factorize(scored.table["name"])[0], scored.counts.true
    largest = pd.Series(true).groupby(name).idxmax().to_numpy()
    rows = scored.papers[scored.papers["in_truth"] & scored.papers["key"].notna()]
    distinct = rows.assign(name=name[codes(rows["key"])]).drop_duplicates(["name", "number"])
    given, correct = np.zeros_like(true), np.zeros_like(true)
    given[largest] = np.bincount(distinct["name"], minlength=len(largest))
    correct[largest] = true[largest]
    found = metrics(PaperCounts(true, given, correct), scored.options.official)
    return {"largest_author_per_name": found["f1"]}
