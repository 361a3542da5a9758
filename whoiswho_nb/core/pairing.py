"""Finds each key's papers on both sides, and settles what one side lacks (SND and IND)."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise, repeat
from typing import NamedTuple

import numpy as np

from whoiswho_nb.core.advice import (
    Fix,
)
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
        code = f"{verb}_{self.noun}s"
        return note_on(code, self.ids, self.hint, count=self.total, under=self.under)

    def __str__(self) -> str:
        return f"{counted(self.total, self.noun)} ({examples(self.ids, self.total, self.under)})"


class Pairing:
    """Numbers each paper by where, under its key, it first stands in truth + prediction.

    One pass of hashing thus turns repeats, extras and absences into comparisons of arrays.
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
        for key in np.flatnonzero(
            sum_by(self._home, prediction.sizes, keys + 1)[:keys] == 0
        ).tolist():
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
        """For each number, the last row of the prediction that has it; -1 if none does."""
        rows = np.full(len(self.true_at) + len(self.predicted_at), -1)
        np.maximum.at(rows, self.predicted_at, np.arange(len(self.predicted_at)))
        return rows

    def note_true(self, code: str, flagged: Flags) -> list[Note]:
        return self.truth.note_papers(code, flagged, self.true_at)

    def note_predicted(self, code: str, flagged: Flags) -> list[Note]:
        return self.prediction.note_papers(code, flagged, self.predicted_at)

    def _extra_keys(self) -> list[str]:
        return pick(self.prediction.keys, self._home == len(self.truth.keys))

    def extras(self) -> list[Note]:
        extra_papers = self._known & (self.predicted_at >= len(self.true_at))
        notes = note_on(f"extra_{self.key_noun}s", self._extra_keys())
        return notes + self.note_predicted("extra_papers", extra_papers)

    def absences(self, wanted: Flags) -> list[Absent]:
        """The keys that lack all their wanted papers, and the papers that other keys lack."""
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

    def settle(self, wanted: Flags, missing: str, *, skip_keys: bool = False) -> list[Note]:
        """Refuse what is absent or note it, as `missing=` says, and note what is extra."""
        absences = self.absences(wanted)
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
        verb = "penalized" if missing == "penalize" else "skipped"
        return self.extras() + [note for absent in absences for note in absent.note(verb)]


def as_problems(notes: list[Note]) -> tuple[list[Note], list[Note]]:
    """Parts the notes of a run that skips into a submission's problems and its other notes."""
    problems, others = [], []
    for note in notes:
        if (noun := note.code.removeprefix("skipped_")) in ("names", "authors", "papers"):
            (problem,) = note_on(f"absent_{noun}", count=note.count)
            message = f"{problem.message[:-1]}: {note.message.partition(': ')[2]}"
            problems.append(replace(problem, examples=note.examples, message=message, text=message))
        elif note.code != "repeated_in_truth":
            others.append(note)
    return problems, others
