"""Questions with a numeric answer. Each is a function of its numbers, so that the lessons and the
self-test share one wording, one answer and one list of the usual wrong answers."""

from fractions import Fraction


def look_alike(key: str, slip: str, fix: str) -> str:
    return f"{slip} (the look-alike {key}). {fix}"


def harmonic(precision: Fraction, recall: Fraction) -> Fraction:
    return 2 * precision * recall / (precision + recall) if precision else Fraction(0)
