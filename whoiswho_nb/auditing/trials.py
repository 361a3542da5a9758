"""Tries someone's scorer on clean cases, and names the look-alike that it computes."""

import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from math import isnan
from numbers import Real
from typing import Any, NamedTuple

from whoiswho_nb.auditing.cases import Case, seeded_cases
from whoiswho_nb.core.notes import Note
from whoiswho_nb.core.phrases import describe
from whoiswho_nb.scoring.tasks import TASKS, score_dicts

ScoringFunction = Callable[[Any, Any], Any]
# Another way to call a function: as Python, and in words.
Wrapper = tuple[str, str]

# Wide enough for the organisers' rounding to 6 decimals.
TOLERANCE = 1e-4
EXCUSED = (
    "It gives no number where a profile has no outliers, which was not held against it. "
    "Such a profile has weight 0, so skip it."
)


class Trial(NamedTuple):
    """A case, with its right headline, its look-alikes by key, and its notes."""

    case: Case
    value: float
    alternatives: dict[str, float]
    notes: list[Note]


@dataclass(frozen=True)
class Audited:
    """What an audit found. The fields after `cases` tell how the scorer failed, if it did.

    On the `counterexample` it `returned` a number that is not `expected`, or raised `error`.
    `wrapper` is a way of calling it that passes. `was_excused` is explained by `is_excused`.
    """

    task: str
    was_excused: bool
    cases: int
    failures: int = 0
    looks_like: str | None = None
    counterexample: Case | None = None
    expected: float | None = None
    returned: float | None = None
    error: Exception | None = None
    wrapper: Wrapper | None = None
    passes_as_percent: bool = False


@cache
def trials(task: str) -> list[Trial]:
    """The seeded cases on which the benchmark's definition settles the score, smallest first."""
    found = []
    for case in seeded_cases(task):
        scored = score_dicts(task, *case)
        # The definition's F1 is 0/0 in these two, so a scorer is free to treat them otherwise.
        lacks_true_pairs = any(note.code == "no_true_pairs" for note in scored.notes)
        if not (lacks_true_pairs or (task == "rnd" and scored.value == 0)):
            found.append(Trial(case, scored.value, TASKS[task].alternatives(scored), scored.notes))
    return found


def attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """What `function` returns for a copy of `arguments`, or else the exception that it raises."""
    try:
        # A print or a warning would otherwise be repeated for every case.
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            return function(*deepcopy(arguments))
    except Exception as error:
        return error


def lacks_outliers(notes: Iterable[Note]) -> bool:
    """Whether a case's notes say that one of its profiles has no outliers."""
    return any(note.code == "no_outliers" for note in notes)


def is_excused(answer: object, notes: Iterable[Note]) -> bool:
    """Whether `answer` is an error or NaN, on a case in which a profile has no outliers.

    Such a profile has no AUC, and the organisers' own scorer gives NaN there. Giving no number
    misleads nobody, so only a wrong number fails on such a case.
    """
    is_no_number = isinstance(answer, Exception) or (isinstance(answer, Real) and isnan(answer))
    return is_no_number and lacks_outliers(notes)


def _answers(function: ScoringFunction, task: str) -> Iterator[tuple[Trial, float | Exception]]:
    """Each trial with the function's number or error, but for those in which it is excused."""

    def as_number(truth: Any, prediction: Any) -> float:
        answer = function(truth, prediction)
        if not isinstance(answer, Real) and getattr(answer, "ndim", None) != 0:
            raise TypeError(f"the function returned {describe(answer)}, not one number")
        return float(answer)

    for trial in trials(task):
        answer = attempt(as_number, trial.case)
        if not is_excused(answer, trial.notes):
            yield trial, answer


def _agrees(answer: float | Exception, value: float) -> bool:
    return isinstance(answer, float) and abs(answer - value) <= TOLERANCE


def _wrapper_that_passes(function: ScoringFunction, task: str) -> Wrapper | None:
    """The organisers' functions take the prediction first, and their IND one returns a tuple."""
    swap, first = "with its arguments swapped", "on the first number that it returns"
    wrappers: dict[Wrapper, ScoringFunction] = {
        ("function(prediction, truth)", swap): lambda t, p: function(p, t),
        ("function(truth, prediction)[0]", first): lambda t, p: function(t, p)[0],
        ("function(prediction, truth)[0]", f"{swap} and {first}"): lambda t, p: function(p, t)[0],
    }
    for wrapper, wrapped in wrappers.items():
        if all(_agrees(answer, trial.value) for trial, answer in _answers(wrapped, task)):
            return wrapper
    return None


def audit(function: ScoringFunction, task: str) -> Audited:
    """Try `function(truth, prediction)` on the trials of `task`, and say how it errs, if at all."""
    outcomes = list(_answers(function, task))
    was_excused = len(outcomes) < len(trials(task))
    failures = [(trial, answer) for trial, answer in outcomes if not _agrees(answer, trial.value)]
    if not failures:
        return Audited(task, was_excused, len(outcomes))
    numbers = [(trial, answer) for trial, answer in outcomes if isinstance(answer, float)]
    # People's look-alikes differ in what they do with a profile that has no outliers.
    telling = [(trial, answer) for trial, answer in numbers if not lacks_outliers(trial.notes)]
    matches = [
        key
        for key in TASKS[task].look_alikes
        if all(_agrees(answer, trial.alternatives[key]) for trial, answer in telling)
    ]
    gave_a_wrong_number = any(isinstance(answer, float) for _, answer in failures)
    # An error comes first: it has to be mended before the numbers mean much.
    trial, answer = next((f for f in failures if isinstance(f[1], Exception)), failures[0])
    return Audited(
        task,
        was_excused,
        len(outcomes),
        len(failures),
        looks_like=matches[0] if gave_a_wrong_number and len(matches) == 1 else None,
        counterexample=deepcopy(trial.case),
        expected=trial.value,
        returned=answer if isinstance(answer, float) else None,
        error=answer if isinstance(answer, Exception) else None,
        wrapper=_wrapper_that_passes(function, task),
        passes_as_percent=gave_a_wrong_number
        and all(_agrees(answer / 100, trial.value) for trial, answer in numbers),
    )
