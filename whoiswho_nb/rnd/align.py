"""RND's scoring rules. Leaving a paper out is a legal answer, so `missing=` plays no part."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from whoiswho_nb.core.advice import (
    Fix,
    Text,
)
from whoiswho_nb.core.notes import Note, note_on
from whoiswho_nb.core.scored import About, Options, Scored
from whoiswho_nb.core.sides import Flags, Floats, Ints, first_positions, pick, repeats
from whoiswho_nb.core.spelling import near_miss, refuse_wrong_file
from whoiswho_nb.rnd import metric
from whoiswho_nb.rnd.read import Assignment

OFFICIAL_DECIMALS = 6


class Shares(NamedTuple):
    weight: Floats
    precision: Floats
    recall: Floats


def weigh(counts: metric.PaperCounts, official: bool) -> tuple[Shares, dict[str, float]]:
    """Each author's shares, and the metrics. The organisers round the shares with `round`."""
    shares = Shares(counts.weight, counts.precision, counts.recall)
    if not official:
        return shares, metric.weighted_f1(*shares[1:], counts.true, int(counts.true.sum()))
    shares = Shares(*np.array([[round(v, OFFICIAL_DECIMALS) for v in s.tolist()] for s in shares]))
    return shares, metric.weighted_f1(*shares[1:], shares.weight, 1)


class Given(NamedTuple):
    """The prediction, without repeats. `author` is a position in `ScoredAuthors.everyone`."""

    author: Ints
    paper: Ints
    is_correct: Flags


@dataclass(frozen=True, eq=False, kw_only=True)
class ScoredAuthors(Scored):
    """A paper's number is its position in the truth's papers followed by `unknown_papers`."""

    about = About("rnd", "weighted F1", "author", "f1")
    truth: Assignment
    paper_of: Ints
    found: Flags
    given: Given
    unknown_authors: list[str]
    unknown_papers: list[str]

    @property
    def everyone(self) -> list[str]:
        return self.truth.keys + self.unknown_authors

    @cached_property
    def scored_keys(self) -> Flags:
        return self.in_scope

    @cached_property
    def counts(self) -> metric.PaperCounts:
        true, given = self.truth.key_of[self.rows], self.given.author
        counts = metric.count_papers(
            true, given, given[self.given.is_correct], len(self.scored_keys)
        )
        return metric.PaperCounts(*(count[self.scored_keys] for count in counts))

    @cached_property
    def _weighed(self) -> tuple[Shares, dict[str, float]]:
        if not len(self.rows):
            raise self.nothing_left("author with a paper")
        return weigh(self.counts, self.options.official)

    @property
    def shares(self) -> Shares:
        return self._weighed[0]

    @property
    def metrics(self) -> dict[str, float]:
        return self._weighed[1]

    @cached_property
    def names(self) -> list[str]:
        return pick(self.truth.names, self.scored_keys) if self.truth.names else []

    @cached_property
    def coverage(self) -> dict[str, list[int]]:
        given = self.counts.given[self.counts.true > 0]
        papers = [int(self.covered[self.rows].sum()), len(self.rows)]
        return {"groups": [int(np.count_nonzero(given)), len(given)], "papers": papers}

    def _notes_on_outcome(self) -> list[Note]:
        notes = note_on("empty_authors", pick(self.keys, self.counts.true == 0))
        return notes + note_on("nothing_assigned", [] if len(self.given.paper) else self.keys)

    def table(self) -> pd.DataFrame:
        headings = "true_papers", "predicted_papers", "correct_papers"
        columns = dict(zip(headings, self.counts, strict=True)) | self.shares._asdict()
        named = {"name": self.names} if self.names else {}
        return pd.DataFrame(named | columns, pd.Index(self.keys, name="author"))


def _among(numbers: Ints, others: Ints) -> Flags:
    """As `np.isin`, in a third of the memory."""
    ordered = np.sort(np.append(others, -1))
    return np.asarray(ordered.take(ordered.searchsorted(numbers), mode="clip") == numbers)


def _number_papers(truth: Assignment, prediction: Assignment) -> tuple[Ints, Ints, list[str]]:
    """The number of each true and each predicted paper, and the papers that the truth lacks."""
    known = len(truth.papers)
    true_paper, paper = np.split(first_positions(chain(truth.papers, prediction.papers)), [known])
    is_new, unknown = paper == known + np.arange(len(paper)), paper >= known
    paper[unknown] = known + is_new.cumsum()[paper[unknown] - known] - 1
    return true_paper, paper, pick(prediction.papers, is_new)


def align(truth: Assignment, prediction: Assignment, options: Options) -> ScoredAuthors:
    as_clusters: Text = [" If the keys are cluster labels, ", Fix("task", "snd"), "."]
    refuse_wrong_file(truth, prediction, "author", as_clusters)
    true_paper, paper, unknown_papers = _number_papers(truth, prediction)
    true_count, papers = len(true_paper), len(true_paper) + len(unknown_papers)
    strangers = [key for key in prediction.keys if key not in truth.position]
    position = truth.position | {key: len(truth.keys) + i for i, key in enumerate(strangers)}
    homes = np.fromiter(map(position.__getitem__, prediction.keys), np.intp)
    author = np.repeat(homes, prediction.sizes)

    # One number for each (author, paper).
    true_pair, pair = truth.key_of * papers + true_paper, author * papers + paper
    repeated_truth, repeated = repeats(true_pair), repeats(pair)
    found, is_correct = _among(true_pair, pair), _among(pair, true_pair)
    notes = truth.note_papers("repeated_in_truth", repeated_truth, true_pair)
    notes += prediction.note_papers("repeated_in_prediction", repeated, pair)
    del true_pair, pair  # lowers the peak
    given = Given(author[~repeated], paper[~repeated], is_correct[~repeated])
    times_given = np.bincount(given.paper, minlength=papers)

    against = np.unique(paper[(paper >= true_count) & (author < len(truth.keys))]) - true_count
    costly = sorted(unknown_papers[index] for index in against.tolist())
    hint = near_miss(costly, pick(truth.papers, ~found)) if costly else ""
    shared = pd.unique(given.paper[times_given[given.paper] > 1])
    ids = [truth.papers[p] if p < true_count else unknown_papers[p - true_count] for p in shared]
    notes += [
        *note_on("extra_authors", strangers, near_miss(strangers, truth.keys)),
        *note_on("unknown_papers", costly, hint),
        *note_on("several_authors", ids),
    ]
    return ScoredAuthors(
        truth=truth,
        prediction_origin=prediction.origin,
        options=options,
        counted=~repeated_truth,
        covered=times_given[true_paper] > 0,
        covered_keys=np.isin(np.arange(len(truth.keys)), homes),
        input_notes=[*truth.notes, *prediction.notes, *notes],
        paper_of=true_paper,
        found=found,
        given=given,
        unknown_authors=strangers,
        unknown_papers=unknown_papers,
    )
