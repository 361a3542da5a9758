"""Exercises that ask for a function. The package itself marks them, on many seeded cases."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from pprint import pformat
from textwrap import indent
from typing import Any

from whoiswho_nb.audit_cases import MOST_KEYS
from whoiswho_nb.auditing import EXCUSED, attempt, has_note, is_excused, scored_cases
from whoiswho_nb.course.marking.feedback import UNANSWERED, Feedback
from whoiswho_nb.result import Result
from whoiswho_nb.scoring.scored import TASKS
from whoiswho_nb.words import describe

Arguments = tuple[Any, ...]
Slip = tuple[Callable[[Result], float], str]

# Lets through an answer that is rounded to four digits.
TOLERANCE = 6e-5
_PERCENTAGE: Slip = (
    lambda result: 100 * result.value,
    "That is the right value as a percentage. Return a fraction of 1, such as 0.68.",
)


@dataclass(frozen=True)
class CodeExercise:
    """Asks for a function, and holds what it returns against `wnb.score` for `task`.

    Each of `slips` gives a usual wrong value from the right result, with what to say about it.
    `to_arguments` turns a seeded truth and prediction, of at most `most_keys` names or profiles,
    into the function's arguments. The solution is the source of `model_answer`, in which each key
    of `edits` is replaced by its value.
    """

    model_answer: Callable[..., float]
    hint: str
    task: str
    slips: Sequence[Slip]
    to_arguments: Callable[[Any, Any], Arguments] = lambda truth, prediction: (truth, prediction)
    most_keys: int = MOST_KEYS
    edits: Mapping[str, str] = field(default_factory=dict)

    @property
    def solution(self) -> str:
        """The source of a function that passes."""
        source = inspect.getsource(self.model_answer)
        for slip, fix in self.edits.items():
            source = source.replace(slip, fix)
        return source

    def check(self, answer: object) -> Feedback:
        """Run the learner's function on every case, and show the smallest that it gets wrong."""
        if answer is None or answer is ...:
            return UNANSWERED
        if not callable(answer):
            return Feedback(None, "Pass the function itself, without calling it.")
        return self._mark(answer)

    @cached_property
    def cases(self) -> list[tuple[Arguments, Result]]:
        """The arguments to try, each with its right result, smallest first."""
        cases = scored_cases(self.task, self.most_keys)
        found = [(self.to_arguments(*case), result) for case, result in cases]
        return sorted(found, key=lambda case: len(repr(case[0])))

    def _mark(self, function: Callable[..., object]) -> Feedback:
        tried = [(case, result, attempt(function, case)) for case, result in self.cases]
        if all(answer is None or answer is ... for _, _, answer in tried):
            return _blank(tried[0][2])
        marked = [(c, r, answer) for c, r, answer in tried if not is_excused(answer, r)]
        for case, _, answer in marked:
            if isinstance(answer, Exception):
                return Feedback(False, f"It raised {type(answer).__name__}: {answer}", _call(case))
            if not isinstance(answer, Real):
                returned = "None" if answer is None else describe(answer)
                return Feedback(False, f"It returned {returned}, not a number.", _call(case))

        is_right = [abs(answer - result.value) <= TOLERANCE for _, result, answer in marked]
        if all(is_right):
            passed = f"Right on all {len(marked)} cases."
            return Feedback(True, f"{passed} {EXCUSED}" if len(marked) < len(tried) else passed)
        # People's slips differ in what they do with a profile that has no outliers.
        telling = [(result, a) for _, result, a in marked if not has_note(result, "no_outliers")]
        named = (
            text
            for slip, text in [_PERCENTAGE, *self.slips]
            # The wider tolerance names a slip even where its number was rounded.
            if all(abs(answer - slip(result)) <= 100 * TOLERANCE for result, answer in telling)
        )
        case, result, answer = marked[is_right.index(False)]
        return Feedback(
            False,
            next(named, f"It is wrong on {is_right.count(False)} of {len(marked)} cases."),
            f"The smallest case that shows it:\n{_call(case)}\n"
            f"returned {float(answer):.4f}, and should return {result.value:.4f}",
        )


def _blank(returned: object) -> Feedback:
    if returned is None:
        return Feedback(None, "Not answered yet: it returned None. Is a `return` missing?")
    return UNANSWERED


def _call(case: Arguments) -> str:
    arguments = [pformat(argument, compact=True, sort_dicts=False) for argument in case]
    if len(call := f"your_function({', '.join(arguments)})") <= 80:
        return call
    return "your_function(\n" + indent(",\n".join(arguments), "    ") + "\n)"


def look_alike_slip(task: str, key: str) -> Slip:
    """The slip of returning a task's look-alike, named by its key in `result.alternatives()`."""
    diagnosis = f"That is {TASKS[task].LOOK_ALIKES[key]} (the look-alike {key})."
    return lambda result: result.alternatives()[key], diagnosis


def scorer_exercise(
    model_answer: Callable[..., float], hint: str, task: str, **options: Any
) -> CodeExercise:
    """An exercise that asks for a whole scorer, which takes a truth and a prediction."""
    slips = [look_alike_slip(task, key) for key in TASKS[task].LOOK_ALIKES]
    return CodeExercise(model_answer, hint, task, slips, **options)
