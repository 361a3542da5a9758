"""What has happened to one question, and what that comes to."""

from enum import StrEnum
from typing import NamedTuple

from whoiswho_nb.course.marking.choice import Choice
from whoiswho_nb.course.marking.feedback import Exercise, Feedback

# The events. These words are stored in the learner's file.
RIGHT, WRONG, HINT, SOLUTION = "right", "wrong", "hint", "solution"
# From a file of version 1: tries that were not kept, and an exercise that it counted as done.
UNKNOWN, DONE = "unknown", "done"


class Answer(NamedTuple):
    """What is kept for a question: the `text` in its box, whether that is `marked`, and each kind
    of event that has happened to it, in the order in which they first did."""

    text: str = ""
    marked: bool = False
    events: tuple[str, ...] = ()


class Grade(StrEnum):
    """How a question went, in the words and the order of the line for a mentor."""

    FIRST = "right at first try"
    OLD = "right at an unknown try"
    HINTED = "right after a hint"
    LATER = "right later"
    SHOWN = "shown"
    WRONG = "wrong"
    MARK_LOST = "with an unknown mark"
    OPEN = "still open"


# The first of these events that a question has decides its grade.
_RIGHT_AFTER = {SOLUTION: Grade.SHOWN, WRONG: Grade.LATER, UNKNOWN: Grade.OLD, HINT: Grade.HINTED}
_NEVER_RIGHT = {WRONG: Grade.WRONG, SOLUTION: Grade.SHOWN, DONE: Grade.MARK_LOST}


def events_of(question: Exercise, feedback: Feedback) -> tuple[str, ...]:
    """The events that a reply adds. An answer that is not marked adds none."""
    if feedback.correct is None:
        return ()
    if feedback.correct:
        return (RIGHT,)
    # The reply to a wrong choice names the right one.
    return (WRONG, SOLUTION) if isinstance(question, Choice) else (WRONG,)


def _history(question: Exercise, answer: Answer) -> tuple[str, ...]:
    """An answer's events, with the mark that version 1 gave it but did not keep."""
    if DONE in answer.events and not isinstance(question, Choice):
        return UNKNOWN, RIGHT
    if UNKNOWN in answer.events and answer.marked and not {RIGHT, WRONG} & set(answer.events):
        return UNKNOWN, *events_of(question, question.check(answer.text)), *answer.events
    return answer.events


def is_done(question: Exercise, answer: Answer) -> bool:
    """Whether it was ever right. A choice has done its work once it is made, right or wrong."""
    enough = {RIGHT, WRONG, DONE} if isinstance(question, Choice) else {RIGHT}
    return not enough.isdisjoint(_history(question, answer))


def grade(question: Exercise, answer: Answer) -> Grade:
    """How a question went. Nothing that follows its first right answer changes that."""
    events = _history(question, answer)
    if RIGHT in events:
        before = events[: events.index(RIGHT)]
        return next((how for event, how in _RIGHT_AFTER.items() if event in before), Grade.FIRST)
    return next((how for event, how in _NEVER_RIGHT.items() if event in events), Grade.OPEN)
