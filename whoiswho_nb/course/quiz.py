"""The two tests: numbered questions that come from a seed, and are counted together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from whoiswho_nb.course import record
from whoiswho_nb.course.answer_form import AnswerForm, as_text, help_with
from whoiswho_nb.course.content import sitting
from whoiswho_nb.course.exercises import noted
from whoiswho_nb.course.marking import Feedback
from whoiswho_nb.course.marking.feedback import UNANSWERED
from whoiswho_nb.course.marking.outcomes import HINT, SOLUTION, Tally, events_of, tally
from whoiswho_nb.errors import InputError
from whoiswho_nb.words import describe


@dataclass(frozen=True, repr=False)
class Marks(Feedback):
    """A marked test: how many are `right` at first try, the `feedback` by question number, and the
    sections to `reread`."""

    right: int = 0
    feedback: Mapping[int, Feedback] = field(default_factory=dict)
    reread: Sequence[str] = ()


class Quiz:
    """Numbered `questions` that come from a seed, and the `keys` that their answers are kept by."""

    def __init__(self, seed: int = 0) -> None:
        self._name = f"{type(self).__name__} {seed}"
        self._asked = sitting(self._name)
        self.keys = dict(enumerate(self._asked, 1))
        self.questions = dict(enumerate(self._asked.values(), 1))

    def _key(self, number: int) -> str:
        if number not in self.keys:
            raise InputError(f"Give a number from 1 to {len(self.keys)}, not {describe(number)}.")
        return self.keys[number]

    def _total(self, work: record.Work) -> Tally:
        histories = [work.answer(key).events for key in self._asked]
        return tally(histories, work.old_totals.get(self._name, 0))

    def mark(self, answers: Mapping[int, object]) -> Marks:
        """Mark answers, given by question number. The total is that of the whole sitting."""
        if not isinstance(answers, Mapping):
            raise InputError('Give the answers by question number, as in {1: 12, 2: "34/66"}.')
        replies = {n: self._asked[self._key(n)].check(given) for n, given in answers.items()}
        events = {self.keys[n]: events_of(self.questions[n], reply) for n, reply in replies.items()}
        work = record.keep([record.Change(*change) for change in events.items()], in_code=True)
        wrong = [self.questions[n] for n, reply in replies.items() if reply.correct is False]
        reread = list(dict.fromkeys(question.section for question in wrong))
        lines = [f"{n}. {reply}" for n, reply in replies.items() if reply != UNANSWERED]
        details = "\n".join(lines + [f"Reread: {section}." for section in reread])
        right, words = self._total(work)
        feedback = dict.fromkeys(self.keys, UNANSWERED) | replies
        return Marks(None, words, details, work.trouble, right, feedback, reread)

    def hint(self, number: int) -> Feedback:
        """A nudge for the question with this number."""
        return noted(help_with(self._asked[self._key(number)], HINT), self.keys[number], HINT)

    def solution(self, number: int) -> Feedback:
        """The worked solution of the question with this number."""
        key = self._key(number)
        return noted(help_with(self._asked[key], SOLUTION), key, SOLUTION)

    def form(self) -> AnswerForm:
        """The questions, each with a place for its answer. The answers are kept."""
        return AnswerForm(self._asked, self._total)

    def __repr__(self) -> str:
        return "\n".join(f"{n}. {as_text(question)}" for n, question in self.questions.items())


class SelfTest(Quiz):
    """Fifteen calculations across the three tasks. Each seed gives new numbers."""


class JudgementTest(Quiz):
    """Fifteen choices that test judgement more than arithmetic. Each seed gives a new set."""
