"""Questions with a numeric answer. Each is a function of its numbers, so that the lessons and the
self-test share one wording, one answer and one list of the usual wrong answers."""

from collections.abc import Sequence
from fractions import Fraction

from whoiswho_nb.course.marking.feedback import Slips


def harmonic(precision: Fraction, recall: Fraction) -> Fraction:
    """The F1 of a precision and a recall. It is 0 where nothing is right."""
    return 2 * precision * recall / (precision + recall) if precision else Fraction(0)


def weighted(values: Sequence[Fraction], sizes: Sequence[int]) -> Fraction:
    """The mean in which each value weighs as much as its size."""
    return Fraction(sum(v * size for v, size in zip(values, sizes, strict=True)), sum(sizes))


def f1_slips(precision: Fraction | float, recall: Fraction | float) -> Slips:
    """What people give in place of the F1 of a precision and a recall."""
    return [
        (precision, "That is the precision alone. F1 combines it with the recall."),
        (recall, "That is the recall alone. F1 combines it with the precision."),
        ((precision + recall) / 2, "That is the plain mean. F1 is 2 × P × R / (P + R)."),
    ]
