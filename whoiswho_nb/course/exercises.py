"""What a notebook calls to ask an exercise by its name, and to check an answer to it."""

from dataclasses import replace
from difflib import get_close_matches

from whoiswho_nb.course.content import EXERCISES
from whoiswho_nb.course.marking import record
from whoiswho_nb.course.marking.answer_form import AnswerForm, worked
from whoiswho_nb.course.marking.choice import Choice
from whoiswho_nb.course.marking.feedback import Exercise, Feedback
from whoiswho_nb.course.marking.history import HINT, SOLUTION, events_of
from whoiswho_nb.course.marking.question import Question
from whoiswho_nb.errors import InputError
from whoiswho_nb.words import quote


def _find(name: str) -> Exercise:
    if name not in EXERCISES:
        similar = get_close_matches(str(name), list(EXERCISES), 1, cutoff=0)[0]
        raise InputError(f"There is no exercise {quote(str(name))}. Did you mean {quote(similar)}?")
    return EXERCISES[name]


def exercise(name: str) -> AnswerForm:
    """Ask a numeric exercise, with a box for the answer and buttons for a hint and the solution."""
    found = _find(name)
    if not isinstance(found, Question | Choice):
        raise InputError(f'This exercise is answered in code: run course.check("{name}", answer).')
    return AnswerForm({name: found})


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
    events = events_of(found, feedback)
    if not feedback.correct and SOLUTION not in events:
        stuck = f'Stuck? Run course.hint("{name}") or course.solution("{name}").'
        feedback = replace(feedback, footer=stuck)
    return record.noted(feedback, name, *events)


def hint(name: str) -> Feedback:
    """A nudge for an exercise."""
    return record.noted(Feedback(None, f"Hint: {_find(name).hint}"), name, HINT)


def solution(name: str) -> Feedback:
    """An exercise's worked solution."""
    found = _find(name)
    if isinstance(found, Question | Choice):
        return record.noted(worked(found), name, SOLUTION)
    return record.noted(Feedback(None, "One solution:", found.solution), name, SOLUTION)
