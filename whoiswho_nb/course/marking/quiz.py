"""A test: numbered questions that are marked together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.phrases import describe
from whoiswho_nb.course.contents import section_link
from whoiswho_nb.course.marking import record
from whoiswho_nb.course.marking.answer_form import AnswerForm, Asked, as_text, worked
from whoiswho_nb.course.marking.feedback import UNANSWERED, Feedback
from whoiswho_nb.views import markup

_LABELS = {True: "Right", False: "Wrong", None: "Not marked"}


@dataclass(frozen=True, repr=False)
class Marks:
    """A marked self-test: `feedback` by question number, and the sections to `reread`."""

    feedback: dict[int, Feedback]
    reread: list[str]

    @property
    def right(self) -> int:
        """How many answers are right."""
        return sum(feedback.correct is True for feedback in self.feedback.values())

    def _summary(self) -> list[str]:
        numbers: dict[str, list[str]] = {label: [] for label in _LABELS.values()}
        for number, mark in self.feedback.items():
            label = "Not answered" if mark == UNANSWERED else _LABELS[mark.correct]
            numbers.setdefault(label, []).append(str(number))
        if all(mark == UNANSWERED for mark in self.feedback.values()):
            return ["There is no answer to mark here yet."]
        lists = [f"{label}: {', '.join(own)}." for label, own in numbers.items() if own]
        return [f"{self.right} of {len(self.feedback)} right.", *lists]

    def _remarks(self) -> list[str]:
        return [
            f"Question {number}: {mark.message}"
            for number, mark in self.feedback.items()
            if not mark.correct and mark != UNANSWERED
        ]

    def __repr__(self) -> str:
        reread = [f"Reread: {section}." for section in self.reread]
        return "\n".join([" ".join(self._summary()), *self._remarks(), *reread])

    def _html(self, details: str = "") -> str:
        total, *rest = self._summary()
        return markup.box(f"<b>{total}</b> {' '.join(rest)}{details}")

    def _repr_html_(self) -> str:
        links = "".join(f"<div>Reread {section_link(section)}.</div>" for section in self.reread)
        return self._html(markup.bullets(self._remarks()) + links)


class Quiz:
    """Numbered questions that come from a seed."""

    def __init__(self, seed: int, questions: Sequence[Asked]) -> None:
        self._key = f"{type(self).__name__} {seed}"
        self.questions = dict(enumerate(questions, 1))

    def _question(self, number: int) -> Asked:
        if number not in self.questions:
            raise InputError(
                f"Give a question's number, 1 to {len(self.questions)}, not {describe(number)}."
            )
        return self.questions[number]

    def _marks(self, marked: Mapping[int, Feedback]) -> Marks:
        feedback = {number: marked.get(number, UNANSWERED) for number in self.questions}
        sections = (q.section for n, q in self.questions.items() if feedback[n].correct is False)
        return Marks(feedback, list(dict.fromkeys(sections)))

    def mark(self, answers: Mapping[int, object]) -> Marks:
        """Mark answers, given by question number."""
        if not isinstance(answers, Mapping):
            raise InputError('Give the answers by question number, as in {1: 12, 2: "34/66"}.')
        marks = self._marks({n: self._question(n).check(given) for n, given in answers.items()})
        if marks.right:
            key = f"{self._key}, in code"  # so that it never replaces the form's own mark
            record.keep_checked("marks", key, [marks.right, len(self.questions)])
        return marks

    def hint(self, number: int) -> Feedback:
        """A nudge for the question with this number."""
        return Feedback(None, f"Hint: {self._question(number).hint}")

    def solution(self, number: int) -> Feedback:
        """The worked solution of the question with this number."""
        return worked(self._question(number))

    def form(self) -> AnswerForm:
        """The questions, each with a place for its answer. The answers are kept."""

        def keep(marked: dict[int, Feedback]) -> None:
            if any(mark.correct is not None for mark in marked.values()):
                record.keep("marks", self._key, [self._marks(marked).right, len(marked)])

        questions = list(self.questions.values())
        return AnswerForm(self._key, questions, keep, lambda marked: self._marks(marked)._html())

    def __repr__(self) -> str:
        return "\n".join(f"{n}. {as_text(question)}" for n, question in self.questions.items())
