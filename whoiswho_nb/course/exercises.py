"""What a notebook calls to ask an exercise by its name, and to check an answer to it."""

from dataclasses import replace
from difflib import get_close_matches

from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.phrases import quote
from whoiswho_nb.course.content import EXERCISES
from whoiswho_nb.course.marking import record
from whoiswho_nb.course.marking.answer_form import AnswerForm, worked
from whoiswho_nb.course.marking.choice import Choice
from whoiswho_nb.course.marking.feedback import Exercise, Feedback
from whoiswho_nb.course.marking.question import Question


def _find(name: str) -> Exercise:
    if name not in EXERCISES:
        similar = get_close_matches(str(name), list(EXERCISES), 1, cutoff=0)[0]
        raise InputError(f"There is no exercise {quote(str(name))}. Did you mean {quote(similar)}?")
    return EXERCISES[name]


def _is_done(exercise: Exercise, feedback: Feedback) -> bool:
    """A prediction has done its work once it is made, right or wrong."""
    return feedback.correct is not None if isinstance(exercise, Choice) else bool(feedback.correct)


def exercise(name: str) -> AnswerForm:
    """Ask a numeric exercise, with a box for the answer and buttons for a hint and the solution."""
    found = _find(name)
    if not isinstance(found, Question | Choice):
        raise InputError(f'This exercise is answered in code: run course.check("{name}", answer).')

    def keep(marks: dict[int, Feedback]) -> None:
        if _is_done(found, marks[1]):
            record.keep("done", name, True)

    return AnswerForm(name, [found], keep)


def predict(name: str) -> AnswerForm:
    """Ask what will happen. The answer and its reason appear once the learner has chosen."""
    return exercise(name)


def check(name: str, answer: object) -> Feedback:
    """Mark an answer: a number such as 0.5152, "51.52%" or 34/66, or a function.

    >>> check("true-pairs", 24)
    ✓ Right: 24.
    """
    found = _find(name)
    feedback = found.check(answer)
    if _is_done(found, feedback):
        return replace(feedback, footer=record.keep_checked("done", name, True))
    return replace(
        feedback, footer=f'Stuck? Run course.hint("{name}") or course.solution("{name}").'
    )


def hint(name: str) -> Feedback:
    """A nudge for an exercise."""
    return Feedback(None, f"Hint: {_find(name).hint}")


def solution(name: str) -> Feedback:
    """An exercise's worked solution."""
    found = _find(name)
    if isinstance(found, Question | Choice):
        return worked(found)
    return Feedback(None, "One solution:", found.solution)
