"""The line for a mentor, from the list of each lesson's exercises and the events alone."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from whoiswho_nb.course.content import EXERCISES, LESSON_OF_TEST, sitting
from whoiswho_nb.course.marking import Exercise
from whoiswho_nb.course.marking.outcomes import Events, tally
from whoiswho_nb.course.route import lesson_of

OPENING = "WhoIsWho course (a first try uses no hint or solution)."
EXIT_CHECK = "exit check"


class Part(NamedTuple):
    """What is counted by itself: a lesson's exercises, the exit check, or a sitting of a test.

    `questions` are by the keys of their events. `words` is empty until one has an event.
    """

    lesson: str
    label: str
    questions: Mapping[str, Exercise]
    first: int
    words: str


def parts(events: Mapping[str, Events], old_totals: Mapping[str, int]) -> list[Part]:
    """Every part of the course, by lesson. A test has one for each sitting, oldest first."""

    def part(lesson: str, label: str, questions: Mapping[str, Exercise], name: str = "") -> Part:
        histories = [events.get(key, ()) for key in questions]
        first, words = tally(histories, old_totals.get(name, 0))
        words += f" (seed {name.partition(' ')[2]})" if name else ""
        return Part(lesson, label, questions, first, words if first or any(histories) else "")

    lists: dict[tuple[str, str], dict[str, Exercise]] = defaultdict(dict)
    for name, asked in EXERCISES.items():
        lesson = lesson_of(asked.section)
        lists[lesson, EXIT_CHECK if name.startswith("exit-") else f"{lesson}:"][name] = asked
    sat = dict.fromkeys([*old_totals, *(key.rpartition(" #")[0] for key in events if events[key])])
    found = [part(lesson, label, questions) for (lesson, label), questions in lists.items()]
    for test, lesson in LESSON_OF_TEST.items():
        names = [name for name in sat if name.startswith(f"{test} ")]
        sittings = [part(lesson, f"{lesson}:", sitting(name), name) for name in names]
        found += sittings or [part(lesson, f"{lesson}:", {})]
    return sorted(found, key=lambda part: part.lesson)


def line(course: list[Part]) -> str:
    """The parts in one line.

    >>> print(line(parts({"exit-macro-f1": ["right"]}, {})).replace(". ", ".\\n"))
    WhoIsWho course (a first try uses no hint or solution).
    exit check 1 of 6 right at first try, 5 not answered.
    Not started: 00, 01, 02, 03, 04, 05, 07, 08, 09, 10.
    """
    started = "; ".join(f"{part.label} {part.words}" for part in course if part.words)
    others = ", ".join(part.label.rstrip(":") for part in course if not part.words)
    sentences = OPENING, started and f"{started}.", others and f"Not started: {others}."
    return " ".join(filter(None, sentences))
