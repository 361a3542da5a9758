"""`audit`: tries someone's scorer on clean cases, and names the look-alike that it computes."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from math import isnan
from numbers import Real
from pprint import pformat
from textwrap import fill, indent
from typing import Any

from whoiswho_nb.audit_cases import MOST_KEYS, Case, seeded_cases
from whoiswho_nb.errors import InputError
from whoiswho_nb.result import Result, score
from whoiswho_nb.scoring.options import task_name
from whoiswho_nb.scoring.scored import TASKS
from whoiswho_nb.words import describe

Scorer = Callable[[Any, Any], Any]

# Wide enough for the organisers' rounding to 6 decimals.
TOLERANCE = 1e-4
EXCUSED = (
    "It gives no number where a profile has no outliers, which was not held against it. "
    "Such a profile has weight 0, so skip it."
)
# The organisers' functions take the prediction first, and their IND one returns a tuple.
_OTHER_CALLS: dict[str, Callable[[Scorer, Any, Any], Any]] = {
    "function(prediction, truth)": lambda function, t, p: function(p, t),
    "function(truth, prediction)[0]": lambda function, t, p: function(t, p)[0],
    "function(prediction, truth)[0]": lambda function, t, p: function(p, t)[0],
}


@dataclass(frozen=True, repr=False)
class Audit:
    """What an audit found. It is true if the scorer passed.

    Attributes
    ----------
    passed : bool
    looks_like : str or None
        The key of the look-alike that the scorer computes.
    counterexample : (truth, prediction) or None
        The smallest case on which it failed.
    error : Exception or None
        What it raised on that case.
    """

    _report: str = field(compare=False)
    passed: bool
    looks_like: str | None = None
    counterexample: Case | None = None
    error: Exception | None = None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self._report


@cache
def scored_cases(task: str, most_keys: int) -> list[tuple[Case, Result]]:
    """The seeded cases with their results. Some rank below chance, so the direction is given."""
    cases = seeded_cases(task, most_keys)
    return [(case, score(*case, task=task, high_score="normal")) for case in cases]


def attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """What `function` returns for a copy of `arguments`, or else the exception that it raises."""
    try:
        # A print or a warning would otherwise be repeated for every case.
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            return function(*deepcopy(arguments))
    except Exception as error:
        return error


def has_note(result: Result, code: str) -> bool:
    """Whether the result has a note with this code."""
    return any(note.code == code for note in result.notes)


def is_excused(answer: object, result: Result) -> bool:
    """Whether `answer` is an error or NaN, on a case in which a profile has no outliers.

    Such a profile has no AUC, and the organisers' own scorer gives NaN there. Giving no number
    misleads nobody, so only a wrong number fails on such a case.
    """
    is_no_number = isinstance(answer, Exception) or (isinstance(answer, Real) and isnan(answer))
    return is_no_number and has_note(result, "no_outliers")


def _answers(function: Scorer, task: str) -> Iterator[tuple[Case, Result, Any]]:
    """Each case, its result, and the function's number or error, which is None if excused."""

    def as_number(truth: Any, prediction: Any) -> float:
        answer = function(truth, prediction)
        if not isinstance(answer, Real) and getattr(answer, "ndim", None) != 0:
            raise TypeError(f"the function returned {describe(answer)}, not one number")
        return float(answer)

    for case, result in scored_cases(task, MOST_KEYS):
        # The definition's F1 is 0/0 in these two, so a scorer is free to treat them otherwise.
        if not (has_note(result, "no_true_pairs") or (task == "rnd" and result.value == 0)):
            answer = attempt(as_number, case)
            yield case, result, None if is_excused(answer, result) else answer


def _agrees(answer: object, value: float) -> bool:
    return answer is None or (isinstance(answer, float) and abs(answer - value) <= TOLERANCE)


def audit(function: Scorer, task: str) -> Audit:
    """Check a scorer against this package, on clean seeded cases.

    Parameters
    ----------
    function : callable
        Takes `(truth, prediction)` as dicts in the benchmark's shapes, and returns the headline
        as a fraction of 1. A high IND score means normal, and some cases are below chance. The
        organisers' functions take `(prediction, truth)`, and their IND one returns `(auc, map)`:
        wrap it as `lambda t, p: function(p, t)[0]`.
    task : {"snd", "rnd", "cnd", "ind"}

    Returns
    -------
    Audit

    Examples
    --------
    >>> verdict = audit(lambda t, p: score(t, p).alternatives()["pooled"], "snd")
    >>> verdict.passed, verdict.looks_like
    (False, 'pooled')
    """
    if not callable(function):
        raise InputError(f"audit takes a function and a task, but got {describe(function)} first.")
    tried = list(_answers(function, task := task_name(task)))
    metric, look_alikes = f"{task.upper()} {TASKS[task].TITLE}", TASKS[task].LOOK_ALIKES
    cases = sum(answer is not None for _, _, answer in tried)
    if not (failures := [row for row in tried if not _agrees(row[2], row[1].value)]):
        passed = f"Passed: it gives the {metric} on all {cases} cases, within {TOLERANCE}."
        return Audit(f"{passed}\n{fill(EXCUSED, 96)}" if cases < len(tried) else passed, True)

    lines = [f"Failed: it misses the {metric} on {len(failures)} of {cases} cases."]
    numbers = [(result, answer) for _, result, answer in tried if isinstance(answer, float)]
    looks_like = None
    if any(isinstance(answer, float) for _, _, answer in failures):
        # People's look-alikes differ in what they do with a profile that has no outliers.
        telling = [pair for pair in numbers if not has_note(pair[0], "no_outliers")]
        matches = [
            k for k in look_alikes if all(_agrees(a, r.alternatives()[k]) for r, a in telling)
        ]
        if len(matches) == 1:
            looks_like = matches[0]
            lines.append(f'It matches the look-alike "{looks_like}": {look_alikes[looks_like]}.')
        if all(_agrees(answer / 100, result.value) for result, answer in numbers):
            lines.append("It returns a percentage. Return a fraction of 1.")
    for code, call in _OTHER_CALLS.items():
        answers = _answers(lambda t, p: call(function, t, p), task)  # noqa: B023
        if all(_agrees(answer, result.value) for _, result, answer in answers):
            lines.append("It passes with its arguments swapped, or on the first of its numbers.")
            lines.append(f"Audit this: lambda truth, prediction: {code}")
            break

    # An error comes first: it has to be mended before the numbers mean much.
    case, result, answer = next((f for f in failures if isinstance(f[2], Exception)), failures[0])
    lines = [*(fill(line, 96) for line in lines), "The smallest case that shows it:"]
    for role, data in zip(("truth", "prediction"), case, strict=True):
        shown = indent(pformat(data, width=80, sort_dicts=False, compact=True), " " * 15)
        lines.append(f"  {role:<10} = {shown.lstrip()}")
    error = answer if isinstance(answer, Exception) else None
    outcome = f"raised {type(error).__name__}: {error}" if error else f"returned {answer:.4f}"
    lines.append(f"The right value is {result.value:.4f}; it {outcome}")
    return Audit("\n".join(lines), False, looks_like, deepcopy(case), error)
