"""The error that users see. Where it is a question, it carries its answers as data."""

import json
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from whoiswho_nb.words import describe, printable, shorten

# Stands in an answer where the user has to choose the heading.
HEADING = "HEADING"


class Answer(NamedTuple):
    """One way to settle an error: `when` it is the right one, an `option` and its `value`."""

    when: str
    option: str
    value: Any


def as_argument(answer: Answer) -> str:
    """The answer as it is given in Python."""
    literal = json.dumps(answer.value, ensure_ascii=False).replace('": null}', '": None}')
    literal = {"true": "True", "false": "False"}.get(literal, literal)
    return f"pass {answer.option}={printable(shorten(literal, 300))}"


class InputError(ValueError):
    """The input cannot be scored as it is. The message says what was seen, and what to do.

    >>> print(InputError("The AUC is low.", Answer("if it is meant", "high_score", "normal")))
    The AUC is low. If it is meant, pass high_score="normal".
    """

    def __init__(self, message: str, *answers: Answer) -> None:
        super().__init__(message, *answers)
        self.message, self.answers = message, answers

    def worded(self, spell: Callable[[Answer], str]) -> str:
        """The message and its answers. `spell` writes one as an argument, a flag or a control."""
        advice = "; ".join(f"{answer.when}, {spell(answer)}" for answer in self.answers)
        return f"{self.message} {advice[0].upper()}{advice[1:]}." if advice else self.message

    def __str__(self) -> str:
        return self.worded(as_argument)


class UnlabelledError(InputError):
    """The benchmark's unlabelled input stands in the truth's place."""


class ScoreWarning(UserWarning):
    """An interval comes from so few names or authors that it is likely too narrow."""


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Raise an InputError that names the argument, unless its value is among the choices."""
    if not isinstance(value, str) or value not in choices:
        allowed = " or ".join(f'"{choice}"' for choice in choices)
        raise InputError(f"{name} must be {allowed}, not {describe(value)}.")
