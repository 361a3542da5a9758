"""What has happened to a question, and which outcome that comes to."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from whoiswho_nb.course.marking import Choice, Exercise, Feedback

# Each kind of event that has happened to one question, in the order in which they first did.
Events = Sequence[str]

# These words are stored in the learner's file. UNRECORDED stands for tries that were not kept.
RIGHT, WRONG, HINT, SOLUTION, UNRECORDED = "right", "wrong", "hint", "solution", "unknown"
FIRST, LATER, UNSOLVED, OPEN = "right at first try", "right later", "not solved", "not answered"


def events_of(question: Exercise, reply: Feedback) -> Events:
    """The events that a reply adds. An answer that is not marked adds none."""
    if reply.correct is None:
        return ()
    if reply.correct:
        return (RIGHT,)
    # The reply to a wrong choice names the right one.
    return (WRONG, SOLUTION) if isinstance(question, Choice) else (WRONG,)


def outcome(events: Events) -> str:
    """How a question went. Nothing that follows its first right answer changes that."""
    before = set(takewhile(lambda event: event != RIGHT, events))
    if RIGHT in events and SOLUTION not in before:
        return LATER if before & {WRONG, HINT} else FIRST
    return UNSOLVED if before & {WRONG, SOLUTION} else OPEN


class Tally(NamedTuple):
    """How many questions were right unaided at the `first` try, and all outcomes in `words`."""

    first: int
    words: str


def tally(histories: Sequence[Events], old_total: int = 0) -> Tally:
    """Count the outcomes of some questions. `old_total` is a test's mark from a file of version 1.

    >>> tally([["right"], ["hint", "right"], ["solution", "right"], []]).words
    '1 of 4 right at first try, 1 right later, 1 not solved, 1 not answered'
    """
    counts = Counter(map(outcome, histories))
    if old_total > counts[FIRST]:
        counts = Counter({FIRST: old_total})
    is_sure = not old_total and not any(UNRECORDED in h and outcome(h) == FIRST for h in histories)
    how = FIRST if is_sure else "right with tries not recorded"
    rest = [f"{counts[kind]} {kind}" for kind in (LATER, UNSOLVED, OPEN) if counts[kind]]
    return Tally(counts[FIRST], ", ".join([f"{counts[FIRST]} of {len(histories)} {how}", *rest]))
