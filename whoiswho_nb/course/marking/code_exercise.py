"""Exercises that ask for a function. The package itself marks them, on many seeded cases."""

import inspect
import io
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from pprint import pformat
from random import Random
from textwrap import indent
from typing import Any

from whoiswho_nb.api import score
from whoiswho_nb.core.phrases import describe
from whoiswho_nb.course.marking.feedback import UNANSWERED, Feedback
from whoiswho_nb.results import Result
from whoiswho_nb.scoring.tasks import TASKS

Arguments = tuple[Any, ...]
Slip = tuple[Callable[[Result], float], str]

# Lets through an answer that is rounded to four digits.
TOLERANCE = 6e-5
CASES_PER_SIZE = 25
SIZES = (1, 2, 3, 4, 6, 12)
_PERCENTAGE: Slip = (
    lambda result: 100 * result.value,
    "That is the right value as a percentage. Return a fraction of 1, such as 0.68.",
)


@dataclass(frozen=True)
class CodeExercise:
    """Asks for a function, and holds what it returns against `wnb.score` for `task`.

    `make_case(rng, size)` draws the function's arguments. `to_inputs` turns those into a truth and
    a prediction. Each of `slips` gives a usual wrong value from the right result, with what to say
    about it. The solution is the source of `model_answer`, in which each key of `edits` is replaced
    by its value.
    """

    model_answer: Callable[..., float]
    hint: str
    task: str
    make_case: Callable[[Random, int], Arguments]
    to_inputs: Callable[..., tuple[Any, Any]]
    slips: Sequence[Slip]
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
            return Feedback(False, "Pass the function itself, without calling it.")
        # A print inside the function would otherwise be repeated for every case.
        with redirect_stdout(io.StringIO()):
            return self._mark(answer)

    @cached_property
    def cases(self) -> list[tuple[Arguments, Result]]:
        """The arguments to try, each with its right result, smallest first."""
        rng = Random(0)
        drawn = (self.make_case(rng, size) for size in SIZES for _ in range(CASES_PER_SIZE))
        distinct = sorted({repr(case): case for case in drawn}.items(), key=lambda c: len(c[0]))
        return [(case, score(*self.to_inputs(*case), task=self.task)) for _, case in distinct]

    def _mark(self, function: Callable[..., object]) -> Feedback:
        answers: list[Any] = []
        for case, _ in self.cases:
            try:
                answers.append(function(*deepcopy(case)))
            except Exception as error:
                return Feedback(False, f"It raised {type(error).__name__}: {error}", _call(case))
        if all(answer is None or answer is ... for answer in answers):
            return _blank(answers[0])
        for answer, (case, _) in zip(answers, self.cases, strict=True):
            if not isinstance(answer, Real):
                returned = "None" if answer is None else describe(answer)
                return Feedback(False, f"It returned {returned}, not a number.", _call(case))

        def misses(expected: Callable[[Result], float], slack: float = 1) -> list[int]:
            errors = (abs(a - expected(r)) for a, (_, r) in zip(answers, self.cases, strict=True))
            return [index for index, error in enumerate(errors) if not error <= slack * TOLERANCE]

        if not (wrong := misses(lambda result: result.value)):
            return Feedback(True, f"Right on all {len(answers)} cases.")
        # The slack names a slip even where its number was rounded.
        named = (text for slip, text in [_PERCENTAGE, *self.slips] if not misses(slip, 100))
        case, result = self.cases[wrong[0]]
        return Feedback(
            False,
            next(named, f"It is wrong on {len(wrong)} of {len(answers)} cases."),
            f"The smallest case that shows it:\n{_call(case)}\n"
            f"returned {float(answers[wrong[0]]):.4f}, and should return {result.value:.4f}",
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
    diagnosis = f"That is {TASKS[task].look_alikes[key]} (the look-alike {key})."
    return lambda result: result.alternatives()[key], diagnosis


def scorer_exercise(
    model_answer: Callable[..., float], hint: str, task: str, **options: Any
) -> CodeExercise:
    """An exercise that asks for a whole scorer, which takes a truth and a prediction."""
    slips = [look_alike_slip(task, key) for key in TASKS[task].look_alikes]
    make_case = TASKS[task].random_case
    return CodeExercise(model_answer, hint, task, make_case, lambda *pair: pair, slips, **options)
