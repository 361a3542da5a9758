"""The notebooks' marking as data. The pages' script looks things up in it, and decides nothing."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations
from typing import Any

from whoiswho_nb.course import mentor_line
from whoiswho_nb.course.answer_form import Asked
from whoiswho_nb.course.content import sitting
from whoiswho_nb.course.marking import outcomes, typed
from whoiswho_nb.course.marking.choice import Choice
from whoiswho_nb.course.marking.feedback import UNANSWERED, Feedback
from whoiswho_nb.course.marking.question import NOT_RIGHT

# Stands for the reader's own words in a reply.
_TYPED = "{typed}"


def replies(question: Asked) -> dict[str, Any]:
    """Every reply that a question can give, each with the events that it adds."""

    def reply(feedback: Feedback) -> dict[str, Any]:
        events = outcomes.events_of(question, feedback)
        return {"correct": feedback.correct, "text": repr(feedback), "events": events}

    if isinstance(question, Choice):
        options = {option: reply(question.check(option)) for option in question.options}
        return {"blank": reply(UNANSWERED), "options": options}
    return {
        "blank": reply(UNANSWERED),
        "isShare": isinstance(question.answer, Fraction),
        "unreadable": reply(question.check(_TYPED)),
        "rangesByPlaces": [
            [(low, high, reply(feedback)) for low, high, feedback in question.ranges(places)]
            for places in range(typed.MOST_PLACES + 1)
        ],
        "otherwise": reply(NOT_RIGHT),
    }


def reading() -> dict[str, Any]:
    """The patterns by which a typed number is read. They mean the same in JavaScript."""
    return {
        "number": typed._NUMBER.pattern,
        "thousands": typed._THOUSANDS.pattern,
        "spellings": [(old, new.replace("\\", "$")) for old, new in typed._SPELLINGS.items()],
        "mostCharacters": typed.MOST_CHARACTERS,
        "mostPlaces": typed.MOST_PLACES,
    }


def line(sittings: Sequence[str]) -> dict[str, Any]:
    """What the line for a mentor is made of, where the tests on offer are these sittings."""
    kinds = outcomes.RIGHT, outcomes.WRONG, outcomes.HINT, outcomes.SOLUTION
    histories = [order for count in range(len(kinds) + 1) for order in permutations(kinds, count)]
    # Only a sitting that has begun is a part of the line.
    begun = {key: [outcomes.HINT] for name in sittings for key in sitting(name)}
    parts = []
    for part in mentor_line.parts(begun, {}):
        counts = outcomes.tally([begun.get(key, ()) for key in part.questions]).words
        seed = part.words.removeprefix(counts)
        parts.append({"label": part.label, "keys": list(part.questions), "seed": seed})
    return {
        "opening": mentor_line.OPENING,
        "parts": parts,
        "outcomeOf": {",".join(events): outcomes.outcome(events) for events in histories},
        "outcomes": [outcomes.FIRST, outcomes.LATER, outcomes.UNSOLVED, outcomes.OPEN],
    }
