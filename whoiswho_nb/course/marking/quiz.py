"""A test: numbered questions that are marked together."""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from whoiswho_nb.course.contents import section_link
from whoiswho_nb.course.marking import record
from whoiswho_nb.course.marking.answer_form import AnswerForm, Asked, as_text, worked
from whoiswho_nb.course.marking.feedback import UNANSWERED, Feedback
from whoiswho_nb.course.marking.history import HINT, SOLUTION, events_of
from whoiswho_nb.course.marking.question import Question
from whoiswho_nb.errors import InputError
from whoiswho_nb.showing import markup
from whoiswho_nb.words import describe

_LABELS = {True: "Right", False: "Wrong", None: "Not marked"}


@dataclass(frozen=True, repr=False)
class Marks:
    """A marked self-test: `feedback` by question number, and the sections to `reread`.

    `footer` is shown last, in grey.
    """

    feedback: dict[int, Feedback]
    reread: list[str]
    footer: str = ""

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
        lines = [" ".join(self._summary()), *self._remarks(), *reread, self.footer]
        return "\n".join(filter(None, lines))

    def _html(self, details: str = "") -> str:
        total, *rest = self._summary()
        footer = markup.muted(self.footer) if self.footer else ""
        return markup.box(f"<b>{total}</b> {' '.join(rest)}{details}{footer}")

    def _repr_html_(self) -> str:
        links = "".join(f"<div>Reread {section_link(section)}.</div>" for section in self.reread)
        return self._html(markup.part("bullets", self._remarks()) + links)


def _fingerprint(question: Asked) -> str:
    """Changes when the question does. A calculation may be worded anew, if its numbers stay."""
    asked = re.findall("[0-9]+", question.text) if isinstance(question, Question) else question.text
    return f"{zlib.crc32(f'{asked} {question.answer}'.encode()):08x}"


class Quiz:
    """Numbered `questions` that come from a seed, and the `keys` that their answers are kept by."""

    def __init__(self, seed: int, questions: Sequence[Asked]) -> None:
        self._name = f"{type(self).__name__} {seed}"
        self.questions = dict(enumerate(questions, 1))
        self.keys = {n: f"{self._name} #{n} {_fingerprint(q)}" for n, q in self.questions.items()}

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
        changes = [
            record.Change(self.keys[number], events_of(question, marks.feedback[number]))
            for number, question in self.questions.items()
        ]
        return replace(marks, footer=record.keep_checked(changes))

    def hint(self, number: int) -> Feedback:
        """A nudge for the question with this number."""
        reply = Feedback(None, f"Hint: {self._question(number).hint}")
        return record.noted(reply, self.keys[number], HINT)

    def solution(self, number: int) -> Feedback:
        """The worked solution of the question with this number."""
        return record.noted(worked(self._question(number)), self.keys[number], SOLUTION)

    def form(self) -> AnswerForm:
        """The questions, each with a place for its answer. The answers are kept."""
        footer = ""
        if old := record.load()[0].marks.get(self._name):
            footer = f"An earlier release marked this seed {old[0]} of {old[1]}. That mark is kept."
        return AnswerForm(
            {self.keys[number]: question for number, question in self.questions.items()},
            lambda marked: replace(self._marks(marked), footer=footer)._html(),
        )

    def __repr__(self) -> str:
        return "\n".join(f"{n}. {as_text(question)}" for n, question in self.questions.items())
