"""A question that is answered with a number."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from whoiswho_nb.course.marking.feedback import UNANSWERED, Feedback, is_blank
from whoiswho_nb.course.marking.typed import MOST_CHARACTERS, Typed, read_number
from whoiswho_nb.words import describe, percent

# One unit in the last place of 51.52%, so that cutting off passes as well as rounding.
TOLERANCE = Fraction(1, 10_000)
# About as far as rounding to three digits along the way can move an answer.
_CLOSE = Fraction(1, 1000)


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
    wrong: list[tuple[Fraction | int, str]]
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

    def check(self, answer: object) -> Feedback:
        """Mark a number, or text that holds one, and name the usual slip that it matches."""
        if is_blank(answer):
            return UNANSWERED
        is_share = isinstance(self.answer, Fraction)
        if (typed := read_number(answer, is_share)) is None:
            forms = "0.25, 25% or 1/4" if is_share else "12"
            advice = f"Give one number, like {forms}, in at most {MOST_CHARACTERS} characters."
            return Feedback(None, f"Not marked: got {describe(answer)}. {advice}")
        known = [(self.answer, Feedback(True, f"Right: {shown(self.answer)}."))]
        known += [(value, Feedback(False, diagnosis)) for value, diagnosis in self.wrong]
        for value, reply in known:
            if abs(typed.value - value) < TOLERANCE:
                return reply
        if is_share and (rounded := self._as_rounded(typed, known)):
            return rounded
        return Feedback(False, "Not right, and not one of the usual slips.")

    def _as_rounded(
        self, typed: Typed, known: list[tuple[Fraction | int, Feedback]]
    ) -> Feedback | None:
        if typed.places is None or typed.places < 1:
            return None
        unit = Fraction(1, 10**typed.places)
        fits = {value: reply for value, reply in known if abs(typed.value - value) <= unit / 2}
        cut_off = {value: reply for value, reply in known if 0 <= value - typed.value < unit}
        if typed.places >= 3:
            fits |= cut_off
        may_be_right = self.answer in cut_off and self.answer not in fits
        if may_be_right or len(fits) > 1 or (fits and typed.places == 1):
            return Feedback(None, "Not marked: too few digits to tell right from wrong. Give four.")
        if self.answer in fits:
            return Feedback(True, f"Right, to fewer digits. It is {shown(self.answer)}.")
        if fits:
            return fits.popitem()[1]
        nearest = min((value for value, _ in known), key=lambda value: abs(typed.value - value))
        if nearest == self.answer and abs(typed.value - nearest) < _CLOSE:
            return Feedback(False, "Close. Keep fractions to the end, then give four digits.")
        return None
