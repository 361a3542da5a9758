"""RND's scoring rules. Leaving a paper out is a legal answer, so `missing=` plays no part."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from whoiswho_nb.core.advice import Fix, Text
from whoiswho_nb.core.aligned import About, Aligned, Options
from whoiswho_nb.core.notes import note_on
from whoiswho_nb.core.sides import Flags, Ints, first_positions, numbered, pick, repeats
from whoiswho_nb.core.spelling import near_miss, refuse_wrong_file
from whoiswho_nb.rnd.read import Assignment


class Given(NamedTuple):
    """One entry for each paper given to an author, without repeats. `author` is a position in
    `AlignedAuthors.everyone`, and `paper` is a paper's number."""

    author: Ints
    paper: Ints
    is_correct: Flags

    def only(self, kept: Flags) -> "Given":
        """The entries whose flag is set."""
        return Given(self.author[kept], self.paper[kept], self.is_correct[kept])


@dataclass(frozen=True, eq=False, kw_only=True)
class AlignedAuthors(Aligned):
    """A paper's number is where it first stands in the truth's papers, then `unknown_papers`.

    For each true paper, `paper_of` has its number, and `found` says that its author was given it.
    The truth {A: [p, q], B: [p]} has the `paper_of` [0, 1, 0]. With the prediction {A: [p, z]},
    `found` is [1, 0, 0], and `given` has the authors [0, 0] and the papers [0, 3].
    """

    about = About("rnd", "weighted F1", "author", "f1")
    truth: Assignment
    paper_of: Ints
    found: Flags
    given: Given
    unknown_authors: list[str]
    unknown_papers: list[str]

    @property
    def everyone(self) -> list[str]:
        """The true authors, and then those whom only the prediction has."""
        return self.truth.keys + self.unknown_authors

    @property
    def all_papers(self) -> list[str]:
        return self.truth.papers + self.unknown_papers

    def only_papers(self, wanted: Flags) -> Self:
        """The prediction is cut too, since a paper that is wrongly given costs precision."""
        return replace(super().only_papers(wanted), given=self.given.only(wanted[self.given.paper]))

    @cached_property
    def scored_keys(self) -> Flags:
        return self.in_scope

    @cached_property
    def names(self) -> list[str]:
        """Each scored author's name, or nothing where the truth has no names."""
        return pick(self.truth.names, self.scored_keys) if self.truth.names else []

    @cached_property
    def coverage(self) -> dict[str, list[int]]:
        """An author is covered if they were given a paper, and a paper if anyone was given it."""
        authors = np.flatnonzero(self.papers_per_key(self.rows))
        return {
            "groups": [int(np.isin(authors, self.given.author).sum()), len(authors)],
            "papers": [int(self.covered[self.rows].sum()), len(self.rows)],
        }


def _among(numbers: Ints, others: Ints) -> Flags:
    """As `np.isin`, in a third of the memory."""
    ordered = np.sort(np.append(others, -1))  # -1 matches nothing, and keeps it from being empty
    return np.asarray(ordered.take(ordered.searchsorted(numbers), mode="clip") == numbers)


def _number_papers(truth: Assignment, prediction: Assignment) -> tuple[Ints, Ints, list[str]]:
    """The number of each true and each predicted paper, and the papers that the truth lacks."""
    known = len(truth.papers)
    true_paper, paper = np.split(first_positions(chain(truth.papers, prediction.papers)), [known])
    unknown = paper >= known
    number, unknown_papers = numbered(pick(prediction.papers, unknown))
    paper[unknown] = known + number
    return true_paper, paper, unknown_papers


def align(truth: Assignment, prediction: Assignment, options: Options) -> AlignedAuthors:
    """Mark each paper given to an author as correct or not.

    A paper repeated within one author's list counts once, on either side. A paper under several
    authors counts for each of them. Both get a note, except several authors in the truth.
    """
    as_clusters: Text = [" If the keys are cluster labels, ", Fix("task", "snd"), "."]
    refuse_wrong_file(truth, prediction, "author", as_clusters)
    true_paper, paper, unknown_papers = _number_papers(truth, prediction)
    all_papers = truth.papers + unknown_papers
    width = len(all_papers)
    strangers = [key for key in prediction.keys if key not in truth.position]
    position = truth.position | {key: len(truth.keys) + i for i, key in enumerate(strangers)}
    homes = np.fromiter(map(position.__getitem__, prediction.keys), np.intp)
    author = np.repeat(homes, prediction.sizes)

    # One number for each (author, paper).
    true_pair, pair = truth.key_of * width + true_paper, author * width + paper
    repeated_truth, repeated = repeats(true_pair), repeats(pair)
    found, is_correct = _among(true_pair, pair), _among(pair, true_pair)
    notes = truth.note_papers("repeated_in_truth", repeated_truth, true_pair)
    notes += prediction.note_papers("repeated_in_prediction", repeated, pair)
    del true_pair, pair  # lowers the peak
    given = Given(author, paper, is_correct).only(~repeated)
    times_given = np.bincount(given.paper, minlength=width)

    shared = pd.unique(given.paper[times_given[given.paper] > 1])
    notes += [
        *note_on("extra_authors", strangers, near_miss(strangers, truth.keys)),
        *note_on("several_authors", [all_papers[number] for number in shared]),
    ]
    return AlignedAuthors(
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
