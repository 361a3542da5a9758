"""Questions with a numeric answer. Each is a function of its numbers, so that the lessons and the
self-test share one wording, one answer and one list of the usual wrong answers."""

from fractions import Fraction


def look_alike(key: str, slip: str, fix: str) -> str:
    """What to say about a slip that gives a look-alike: the slip, its key, and the fix."""
    return f"{slip} (the look-alike {key}). {fix}"


def harmonic(precision: Fraction, recall: Fraction) -> Fraction:
    """The F1 of a precision and a recall. It is 0 where nothing is right."""
    return 2 * precision * recall / (precision + recall) if precision else Fraction(0)
