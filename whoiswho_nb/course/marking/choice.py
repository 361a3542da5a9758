"""A question that is answered by choosing."""

from collections.abc import Sequence
from dataclasses import dataclass

from whoiswho_nb.course.marking.feedback import UNANSWERED, Feedback, is_blank


def _plain(text: object) -> str:
    return " ".join(str(text).casefold().replace("`", "").split()).rstrip(".")


@dataclass(frozen=True)
class Choice:
    """`answer` is one of the `options`. `section` is what to reread, as "Lesson 03, Ties"."""

    text: str
    options: Sequence[str]
    answer: str
    reason: str
    hint: str
    section: str

    def __post_init__(self) -> None:
        if self.answer not in self.options or len({*map(_plain, self.options)}) < len(self.options):
            raise ValueError(f"The options must differ, and hold the answer: {self.text}")

    @property
    def solution(self) -> str:
        """The right option, and then the reason."""
        return f"{self.answer.rstrip('.')}. {self.reason}".replace("`", "")

    def check(self, answer: object) -> Feedback:
        """Mark an option's text, in any case and spacing. The reply gives the right option."""
        if _plain(answer) not in map(_plain, self.options):
            if is_blank(answer):
                return UNANSWERED
            listed = ", ".join(f'"{option}"' for option in self.options)
            return Feedback(None, f"That is not an option. Give one of {listed}.")
        if _plain(answer) == _plain(self.answer):
            return Feedback(True, f"Right: {self.solution}")
        return Feedback(False, f"Not so. The answer: {self.solution}")
