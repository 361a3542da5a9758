"""A question that is answered with a number."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from whoiswho_nb.course.marking.feedback import UNANSWERED, Feedback, Slips, is_blank
from whoiswho_nb.course.marking.typed import MOST_CHARACTERS, MOST_PLACES, read_number
from whoiswho_nb.words import describe, percent

# The lowest and the highest number that get a reply, and the reply.
Range = tuple[float, float, Feedback]

# Keeps the ends of a range off the numbers that people type, where floats could go either way.
_HAIR = 1e-9
# Under one unit in the last place of 51.52%, so that cutting off passes as well as rounding.
TOLERANCE = 1e-4 - _HAIR
# About as far as rounding each step to two places can move an answer.
_DRIFT = 0.0125 + _HAIR
_NEAR = 0.005 + _HAIR
MORE_DIGITS = Feedback(
    None,
    "Not marked, and no try is used: too few digits to tell. "
    "Keep fractions or four digits in each step, and answer again.",
)
NOT_RIGHT = Feedback(False, "Not right, and not one of the usual slips.")


def shown(value: Fraction | int) -> str:
    """A count as it is, and a share as a percentage, such as 51.52%."""
    return str(value) if isinstance(value, int) else percent(float(value))


@dataclass(frozen=True)
class Question:
    """A question with a number for its answer: an int for a count, a Fraction for a share of 1.

    `story` is the whole question, unless a `quantity` such as "the AUC" is given, to be asked for
    after it. `wrong` has the value of each usual slip, with what to say about it. `working` leads
    to the answer. `section` is what to reread, as "Lesson 03, Ties".
    """

    story: str
    answer: Fraction | int
    wrong: Slips
    hint: str
    working: str
    section: str
    quantity: str = ""

    @property
    def text(self) -> str:
        """The whole question."""
        return f"{self.story} What is {self.quantity}?" if self.quantity else self.story

    @property
    def solution(self) -> str:
        """The working, and then the answer."""
        return f"{self.working} = {shown(self.answer)}"

    def is_clear(self) -> bool:
        """Whether the right answer and each usual wrong one are told apart at a glance."""
        values = sorted([self.answer, *(value for value, _ in self.wrong)])
        return all(high - low > Fraction(1, 200) for low, high in pairwise(values))

    def ranges(self, places: int) -> list[Range]:
        """All of the marking, as data: the first range that holds a number gives its reply, and
        any other number gets NOT_RIGHT. `places` is that of `typed.Typed`, 0 to MOST_PLACES."""
        answer, right = float(self.answer), Feedback(True, f"Right: {shown(self.answer)}.")
        slips = [(float(value), Feedback(False, diagnosis)) for value, diagnosis in self.wrong]
        known = [(answer, right), *slips]
        ranges = [(value - TOLERANCE, value + TOLERANCE, reply) for value, reply in known]
        if not places or isinstance(self.answer, int):
            return ranges
        cut, half = 10**-places - _HAIR, 10**-places / 2 + _HAIR
        if places == 3:
            ranges += [(value - cut, value + half, reply) for value, reply in known]
        if places == 2 and all(abs(round(answer, 2) - slip) > half for slip, _ in slips):
            ranges.append((answer - half, answer + half, right))
        # Rounding on the way cannot be told from a small mistake, so the learner is asked again.
        ranges.append((answer - max(cut, _DRIFT), answer + max(half, _DRIFT), MORE_DIGITS))
        for slip, reply in slips:
            near = Feedback(False, f"Not right, and near a usual slip. {reply.message}")
            ranges.append((slip - _NEAR, slip + _NEAR, near))
        return ranges

    def check(self, answer: object) -> Feedback:
        """Mark a number, or text that holds one, and name the usual slip that it matches."""
        if is_blank(answer):
            return UNANSWERED
        is_share = isinstance(self.answer, Fraction)
        if (typed := read_number(answer, is_share)) is None:
            forms = "0.25, 25% or 1/4" if is_share else "12"
            advice = f"Give one number, like {forms}, in at most {MOST_CHARACTERS} characters."
            return Feedback(None, f"Not marked: got {describe(answer)}. {advice}")
        ranges = self.ranges(min(typed.places, MOST_PLACES))
        return next((reply for low, high, reply in ranges if low <= typed.value <= high), NOT_RIGHT)
