"""Finds each key's papers on both sides, and settles what one side lacks (SND and IND)."""

from collections.abc import Iterator
from itertools import chain, pairwise, repeat
from typing import NamedTuple

import numpy as np

from whoiswho_nb.core.advice import Fix
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.notes import EXAMPLES_SHOWN, Note, examples, note_on
from whoiswho_nb.core.phrases import counted, mid_sentence
from whoiswho_nb.core.sides import Flags, Ints, Side, pick, sum_by
from whoiswho_nb.core.spelling import near_miss, refuse_wrong_file


class Absent(NamedTuple):
    """Names, authors or papers that a prediction lacks, with a few examples."""

    noun: str
    total: int
    ids: list[str]
    under: list[str]
    hint: str

    def note(self, verb: str) -> list[Note]:
        """The note that they were "skipped" or "penalized", or are "absent" from a submission."""
        code = f"{verb}_{self.noun}s"
        return note_on(code, self.ids, self.hint, count=self.total, under=self.under)

    def __str__(self) -> str:
        return f"{counted(self.total, self.noun)} ({examples(self.ids, self.total, self.under)})"


class Pairing:
    """Gives each paper of both sides a number, so that arrays show what is repeated or absent.

    Write the truth's papers in a row, and the prediction's after them. A paper's number is the
    first place in that row where its id stands under the same key. `true_at` has the numbers of
    the truth's papers, and `predicted_at` those of the prediction's.

    >>> def side(papers):
    ...     return Side(origin="", keys=["A"], sizes=np.array([3]), papers=list(papers))
    >>> pairing = Pairing(side("ppq"), side("zpp"), "author")
    >>> pairing.true_at.tolist(), pairing.predicted_at.tolist()
    ([0, 0, 2], [3, 0, 0])

    For each true paper, `is_first` says that it is no repeat, and `covered` that the prediction
    has it. For each predicted paper, `predicted_twice` says that its key has it more than once.

    >>> pairing.is_first.tolist(), pairing.covered.tolist(), pairing.predicted_twice.tolist()
    ([True, False, True], [True, True, False], [False, True, True])
    """

    def __init__(self, truth: Side, prediction: Side, key_noun: str) -> None:
        refuse_wrong_file(truth, prediction, key_noun)
        self.truth, self.prediction, self.key_noun = truth, prediction, key_noun
        keys, true_count = len(truth.keys), len(truth.papers)
        # Where the truth has each predicted key; one past its end if it does not.
        self._home = np.fromiter(map(truth.position.get, prediction.keys, repeat(keys)), np.intp)
        self._known = self._home[prediction.key_of] < keys
        self.covered_keys: Flags = np.bincount(self._home, minlength=keys + 1)[:keys] > 0

        self.true_at = np.arange(true_count)
        numbers = chain.from_iterable(self._predicted_numbers())
        self.predicted_at = np.fromiter(numbers, np.intp, len(prediction.papers))
        # A key with no predicted papers may have repeats in the truth too.
        predicted_sizes = sum_by(self._home, prediction.sizes, keys + 1)[:keys]
        for key in np.flatnonzero(predicted_sizes == 0).tolist():
            self._number_true_papers(key)
        self.is_first: Flags = self.true_at == np.arange(true_count)
        times_predicted = np.bincount(self.predicted_at, minlength=true_count)
        self.covered: Flags = times_predicted[self.true_at] > 0
        self.predicted_twice: Flags = times_predicted[self.predicted_at] > 1

    def _number_true_papers(self, key: int) -> dict[str, int]:
        start, end = self.truth.bounds[key], self.truth.bounds[key + 1]
        papers = self.truth.papers[start:end]
        first = dict(zip(reversed(papers), range(end - 1, start - 1, -1), strict=True))
        if len(first) < len(papers):
            self.true_at[start:end] = np.fromiter(map(first.__getitem__, papers), np.intp)
        return first

    def _predicted_numbers(self) -> Iterator[Iterator[int]]:
        # Many small dicts are several times faster than one large one.
        papers, offset = self.prediction.papers, len(self.true_at)
        spans = pairwise(self.prediction.bounds)
        for key, (start, end) in zip(self._home.tolist(), spans, strict=True):
            rows = range(offset + start, offset + end)
            if key < len(self.covered_keys):
                yield map(self._number_true_papers(key).setdefault, papers[start:end], rows)
            else:
                yield iter(rows)

    def last_rows(self) -> Ints:
        """For each paper's number, the last row of the prediction that lists it, or -1."""
        rows = np.full(len(self.true_at) + len(self.predicted_at), -1)
        np.maximum.at(rows, self.predicted_at, np.arange(len(self.predicted_at)))
        return rows

    def note_true(self, code: str, flagged: Flags) -> list[Note]:
        """A note on the flagged true papers, each counted once."""
        return self.truth.note_papers(code, flagged, self.true_at)

    def note_predicted(self, code: str, flagged: Flags) -> list[Note]:
        """A note on the flagged predicted papers, each counted once."""
        return self.prediction.note_papers(code, flagged, self.predicted_at)

    def _extra_keys(self) -> list[str]:
        return pick(self.prediction.keys, self._home == len(self.truth.keys))

    def extras(self) -> list[Note]:
        """Notes on the keys and the papers that only the prediction has."""
        extra_papers = self._known & (self.predicted_at >= len(self.true_at))
        notes = note_on(f"extra_{self.key_noun}s", self._extra_keys())
        return notes + self.note_predicted("extra_papers", extra_papers)

    def _find_absences(self, wanted: Flags) -> list[Absent]:
        truth, found = self.truth, []
        has_papers = sum_by(truth.key_of, wanted, len(truth.keys)) > 0
        if keys := pick(truth.keys, has_papers & ~self.covered_keys):
            hint = near_miss(keys, self._extra_keys())
            found.append(Absent(self.key_noun, len(keys), keys, [], hint))
        if len(rows := np.flatnonzero(wanted & ~self.covered & self.covered_keys[truth.key_of])):
            shown = [truth.place(row) for row in rows[:EXAMPLES_SHOWN]]
            hints = (near_miss([paper], self.prediction.papers_of(key)) for key, paper in shown)
            under, ids = map(list, zip(*shown, strict=True))
            found.append(Absent("paper", len(rows), ids, under, next(filter(None, hints), "")))
        return found

    def absences(self, wanted: Flags, missing: str, *, skip_keys: bool = False) -> list[Absent]:
        """The keys that lack all their `wanted` papers, and then the papers that other keys lack.

        With `missing="error"` they raise an InputError, though absent keys not with `skip_keys`.
        """
        absences = self._find_absences(wanted)
        refused = [absent for absent in absences if absent.noun == "paper" or not skip_keys]
        if missing == "error" and refused:
            hints = "".join(f" {absent.hint}" for absent in refused if absent.hint)
            raise InputError(
                f"{self.prediction.origin} covers {(wanted & self.covered).sum():,} of the "
                f"{counted(int(wanted.sum()), 'paper')} in {mid_sentence(self.truth.origin)}. It "
                f"lacks {' and '.join(map(str, refused))}.{hints} ",
                ["Complete it, or ", Fix("missing", "skip"), " to score only what it covers, "],
                ["or ", Fix("missing", "penalize"), " to count the rest against it."],
            )
        return absences
