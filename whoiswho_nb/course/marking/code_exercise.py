"""Exercises that ask for a function. The package itself marks them, on many seeded cases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from numbers import Real
from pprint import pformat
from statistics import mean
from typing import Any

from whoiswho_nb.audit_cases import MOST_KEYS
from whoiswho_nb.auditing import attempt, has_note, scored_cases
from whoiswho_nb.course.marking.feedback import UNANSWERED, Feedback, is_blank, look_alike
from whoiswho_nb.result import Result, score
from whoiswho_nb.scoring.scored import TASKS
from whoiswho_nb.words import describe

Arguments = tuple[Any, ...]
# Gives a usual wrong value from the right result, with what to say about it.
Slip = tuple[Callable[[Result], float], str]

# Lets through an answer that is rounded to four digits.
TOLERANCE = 6e-5
_PERCENTAGE = "That is the right value as a percentage. Return a fraction of 1, such as 0.68."
# Two scores that differ only in their seventh digit are no tie.
_NEAR_TIE = (
    {"a1": {"normal_data": ["p1"], "outliers": ["p2"]}},
    {"a1": {"p1": 0.5000002, "p2": 0.5000001}},
)


def defined_by(source: str) -> Any:
    """The function that one of our own solutions or scorers defines, with lesson 08's imports."""
    defined: dict[str, Any] = {}
    exec(source, {"combinations": combinations, "mean": mean}, defined)
    return defined.popitem()[1]


@dataclass(frozen=True)
class CodeExercise:
    """Asks for a function, and holds what it returns against `wnb.score` for `task`.

    `solution` is the source of one that passes. The task's look-alikes are named, and so are
    `slips`. `to_arguments` turns a seeded truth and prediction, of at most `most_keys` names or
    profiles, into the function's arguments.
    """

    solution: str
    hint: str
    section: str
    task: str
    slips: Sequence[Slip] = ()
    to_arguments: Callable[[Any, Any], Arguments] = lambda truth, prediction: (truth, prediction)
    most_keys: int = MOST_KEYS

    @cached_property
    def cases(self) -> list[tuple[Arguments, Result]]:
        """The arguments to try, each with its right result, smallest first."""
        extra = [(_NEAR_TIE, score(*_NEAR_TIE))] if self.task == "ind" else []
        cases = scored_cases(self.task, self.most_keys) + extra
        found = [(self.to_arguments(*case), result) for case, result in cases]
        return sorted(found, key=lambda case: len(repr(case[0])))

    def check(self, answer: object) -> Feedback:
        """Run the learner's function on every case, and show the smallest that it gets wrong."""
        if is_blank(answer):
            return UNANSWERED
        if not callable(answer):
            return Feedback(None, "Pass the function itself, without calling it.")
        tried = [(case, result, attempt(answer, case)) for case, result in self.cases]
        if all(value is ... for _, _, value in tried):
            return UNANSWERED
        if all(is_blank(value) for _, _, value in tried):
            return Feedback(None, "Not answered yet: it returned None. Is a `return` missing?")
        for case, _, value in tried:
            if isinstance(value, Exception):
                return Feedback(False, f"It raised {type(value).__name__}: {value}", _call(case))
            if not isinstance(value, Real):
                returned = "None" if value is None else describe(value)
                return Feedback(False, f"It returned {returned}, not a number.", _call(case))
        failures = [row for row in tried if not abs(row[2] - row[1].value) <= TOLERANCE]
        if not failures:
            return Feedback(True, f"Right on all {len(tried)} cases.")
        case, result, value = failures[0]
        return Feedback(
            False,
            self._slip_in(tried) or f"It is wrong on {len(failures)} of {len(tried)} cases.",
            f"The smallest case that shows it:\n{_call(case)}\n"
            f"returned {float(value):.4f}, and should return {result.value:.4f}",
        )

    def _slip_in(self, tried: list[tuple[Arguments, Result, Any]]) -> str:
        """What to say of the usual slip that explains all the values, if one does."""
        # People's slips differ in what they do with a profile that has no outliers.
        telling = [(r, value) for _, r, value in tried if not has_note(r, "no_outliers")]

        def explains(slip: Callable[[Result], float]) -> bool:
            # The wider tolerance names a slip even where its number was rounded.
            return all(abs(value - slip(result)) <= 100 * TOLERANCE for result, value in telling)

        if explains(lambda result: result.value):
            return ""  # on one name or profile, some look-alikes are the metric itself
        look_alikes = [_look_alike(self.task, key) for key in TASKS[self.task].LOOK_ALIKES]
        slips = [(lambda result: 100 * result.value, _PERCENTAGE), *self.slips, *look_alikes]
        return next((text for slip, text in slips if explains(slip)), "")


def _look_alike(task: str, key: str) -> Slip:
    return lambda result: result.alternatives()[key], look_alike(task, key)


def _call(case: Arguments) -> str:
    arguments = [pformat(argument, compact=True, sort_dicts=False) for argument in case]
    return "your_function(\n" + ",\n".join(arguments) + "\n)"
