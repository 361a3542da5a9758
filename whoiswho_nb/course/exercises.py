"""What a notebook calls to ask an exercise by its name, and to check an answer to it."""

from dataclasses import replace
from difflib import get_close_matches

from whoiswho_nb.course import record
from whoiswho_nb.course.answer_form import AnswerForm, help_with
from whoiswho_nb.course.content import EXERCISES
from whoiswho_nb.course.marking import Asked, CodeExercise, Exercise, Feedback
from whoiswho_nb.course.marking.code_exercise import defined_by
from whoiswho_nb.course.marking.outcomes import HINT, SOLUTION, events_of
from whoiswho_nb.errors import InputError
from whoiswho_nb.words import quote


def _find(name: str) -> Exercise:
    if name not in EXERCISES:
        similar = get_close_matches(str(name), list(EXERCISES), 1, cutoff=0)[0]
        raise InputError(f"There is no exercise {quote(str(name))}. Did you mean {quote(similar)}?")
    return EXERCISES[name]


def noted(reply: Feedback, key: str, *events: str) -> Feedback:
    """Keep the events of a reply that is given in code. Any trouble becomes its footer."""
    trouble = record.keep([record.Change(key, events)], in_code=True).trouble
    return replace(reply, footer=trouble or reply.footer)


def _meant_for_another(name: str, answer: object) -> Feedback | None:
    """The reply to a function that has the name or the code of another exercise's solution.

    Any right scorer passes for every scorer of its task, so marking it would prove nothing.
    """
    if code := getattr(answer, "__code__", None):
        for other, asked in EXERCISES.items():
            if other != name and isinstance(asked, CodeExercise):
                theirs = defined_by(asked.solution).__code__
                if code.co_name == theirs.co_name or code.co_code == theirs.co_code:
                    return Feedback(None, f'Not marked: that function belongs to "{other}".')
    return None


def exercise(name: str) -> AnswerForm:
    """Ask a numeric exercise, with a box for the answer and buttons for a hint and the solution."""
    found = _find(name)
    if not isinstance(found, Asked):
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
    reply = _meant_for_another(name, answer) or found.check(answer)
    events = events_of(found, reply)
    if not reply.correct and SOLUTION not in events:
        stuck = f'Stuck? Run course.hint("{name}") or course.solution("{name}").'
        reply = replace(reply, footer=stuck)
    return noted(reply, name, *events)


def hint(name: str) -> Feedback:
    """A nudge for an exercise."""
    return noted(help_with(_find(name), HINT), name, HINT)


def solution(name: str) -> Feedback:
    """An exercise's worked solution."""
    return noted(help_with(_find(name), SOLUTION), name, SOLUTION)
