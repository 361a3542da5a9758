"""The errors that users see."""

from collections.abc import Collection
from numbers import Integral

from whoiswho_nb.core.advice import Text, worded
from whoiswho_nb.core.phrases import describe


class InputError(ValueError):
    """The input cannot be scored as it is. The message names the file, the place and the fix.

    `str(error)` is worded for Python. `text` holds the same with its advice as data.
    """

    def __init__(self, *text: Text) -> None:
        super().__init__(worded(text, "python"))
        self.text = text


class UnlabelledError(InputError):
    """The benchmark's unlabelled input stands in the truth's place."""


class ScoreWarning(UserWarning):
    """The input was scored as it stands, which is probably not as it was meant."""


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Raise an InputError that names the argument, unless its value is among the choices."""
    if not isinstance(value, str) or value not in choices:
        allowed = " or ".join(f'"{choice}"' for choice in choices)
        raise InputError(f"{name} must be {allowed}, not {describe(value)}.")


def require_seed(seed: object) -> None:
    """Raise an InputError unless this can seed NumPy."""
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"seed must be a whole number, 0 or more, not {describe(seed)}.")
