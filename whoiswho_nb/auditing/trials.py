"""Tries someone's scorer on clean cases, and names the look-alike that it computes."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from numbers import Real
from random import Random
from typing import Any, NamedTuple

from whoiswho_nb.core.cases import Case
from whoiswho_nb.core.phrases import describe
from whoiswho_nb.scoring.tasks import TASKS, score_dicts

Scorer = Callable[[Any, Any], Any]

# Wide enough for the organisers' rounding to 6 decimals.
TOLERANCE = 1e-4
CASES_PER_SIZE = 12
SIZES = range(1, 6)


class Trial(NamedTuple):
    case: Case
    value: float
    alternatives: dict[str, float]


@dataclass(frozen=True)
class Audited:
    task: str
    cases: int
    failures: int = 0
    looks_like: str | None = None
    counterexample: Case | None = None
    expected: float | None = None
    returned: float | None = None
    error: Exception | None = None
    wrapper: str = ""
    passes_as_percent: bool = False


@cache
def trials(task: str) -> list[Trial]:
    """Seeded clean cases, smallest first. An AUC below 0.5 is clean, and must be among them."""
    rng = Random(0)
    found: list[Trial] = []
    for size in SIZES:
        while len(found) < size * CASES_PER_SIZE:
            case = TASKS[task].random_case(rng, size)
            scored = score_dicts(task, *case)
            if all(note.code == "looks_reversed" for note in scored.notes):
                found.append(Trial(case, scored.value, TASKS[task].alternatives(scored)))
    return sorted(found, key=lambda trial: len(repr(trial.case)))


def _call(function: Scorer, case: Case) -> float | Exception:
    try:
        # The organisers' scorers print on every call.
        with redirect_stdout(io.StringIO()):
            answer = function(*deepcopy(case))
        if not isinstance(answer, Real) and getattr(answer, "ndim", None) != 0:
            raise TypeError(f"the function returned {describe(answer)}, not one number")
        return float(answer)
    except Exception as error:
        return error


def _agrees(answer: float | Exception, value: float) -> bool:
    return isinstance(answer, float) and abs(answer - value) <= TOLERANCE


def _wrapper_that_passes(function: Scorer, task: str) -> str:
    """The organisers' functions take the prediction first, and their IND one returns a tuple."""
    wrappers: dict[str, Scorer] = {
        "function(prediction, truth)": lambda t, p: function(p, t),
        "function(truth, prediction)[0]": lambda t, p: function(t, p)[0],
        "function(prediction, truth)[0]": lambda t, p: function(p, t)[0],
    }
    for call, wrapped in wrappers.items():
        if all(_agrees(_call(wrapped, trial.case), trial.value) for trial in trials(task)):
            return call
    return ""


def audit(function: Scorer, task: str) -> Audited:
    outcomes = [(trial, _call(function, trial.case)) for trial in trials(task)]
    failures = [(trial, answer) for trial, answer in outcomes if not _agrees(answer, trial.value)]
    if not failures:
        return Audited(task, len(outcomes))
    numbers = [(trial, answer) for trial, answer in outcomes if isinstance(answer, float)]
    matches = [
        key
        for key in TASKS[task].look_alikes
        if all(_agrees(answer, trial.alternatives[key]) for trial, answer in numbers)
    ]
    gave_a_wrong_number = any(isinstance(answer, float) for _, answer in failures)
    # An error comes first: it has to be mended before the numbers mean much.
    trial, answer = next((f for f in failures if isinstance(f[1], Exception)), failures[0])
    return Audited(
        task,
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
