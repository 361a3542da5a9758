"""The learner's work, in one file beside their notebooks. No trouble with it stops a lesson.

Each answer has its own key. An exercise's key is its name. That of a test's question is its place
and then its fingerprint, as in "SelfTest 1 #3 5f2c9a01". Version 1 kept no fingerprints, so its
answers wait under the place alone until they are next changed.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from whoiswho_nb.course.contents import course_root
from whoiswho_nb.course.marking.feedback import Feedback
from whoiswho_nb.course.marking.history import DONE, UNKNOWN, Answer
from whoiswho_nb.showing.saving import set_aside, write_all

FILE = Path("whoiswho_progress.json")
LOCK = Path(".whoiswho_progress.lock")
LOCK_SECONDS = 5
VERSION = 2
DAMAGED = f"{FILE} is damaged, so it is not read. Your next answer starts a new one beside it."
# The claims of JudgementTest have been replaced since version 1. No question has this fingerprint.
_RETIRED = {("JudgementTest", number): " retired" for number in range(10, 16)}


class Change(NamedTuple):
    """Events to add to the answer under `key`, and its box's new (text, is marked), if any."""

    key: str
    events: tuple[str, ...] = ()
    entry: tuple[str, bool] | None = None


class Work(NamedTuple):
    """`answers` by key, oldest first. `marks` has the totals that version 1 kept of its tests, as
    in {"SelfTest 1": [12, 15], "SelfTest 3, in code": [1, 15]}."""

    answers: dict[str, Answer]
    marks: dict[str, list[int]]

    def answer(self, key: str) -> Answer:
        """What is kept under a key, or a blank answer."""
        return self.answers.get(key) or self.answers.get(_place(key), Answer())

    def apply(self, change: Change) -> None:
        """Make one change, in memory."""
        old = self.answer(change.key)
        text, marked = change.entry or (old.text, old.marked)
        events = tuple(dict.fromkeys(old.events + change.events))
        if place := _place(change.key):
            self.answers.pop(place, None)
        elif events != old.events:
            self.answers.pop(change.key, None)  # so that the latest exercise comes last
        self.answers[change.key] = Answer(text, marked, events)


def _place(key: str) -> str:
    return key.rpartition(" ")[0]


# What could not be written, by file, so that it lasts at least as long as the kernel.
_unsaved: dict[Path, list[Change]] = {}
# What to call after each event, by folder: the refresh of the latest progress().
watchers: dict[Path, Callable[[], None]] = {}


def _key_in_version_1(form: str, number: int) -> str:
    test, _, seed = form.partition(" ")
    return f"{form} #{number}{_RETIRED.get((test, number), '')}" if seed else form


def _from_version_1(stored: Any) -> Work:
    """Version 1 had `done`: {exercise: true}, `answers`: {form: [[text, is marked]]}, `marks`."""
    work = Work({}, stored["marks"])
    for name in stored["done"].keys():  # noqa: SIM118, since a list is damage
        work.apply(Change(name, (UNKNOWN, DONE)))
    for form, entries in stored["answers"].items():
        for number, (text, marked) in enumerate(entries, 1):
            if text:
                work.apply(Change(_key_in_version_1(form, number), (UNKNOWN,), (text, marked)))
    for form in work.marks:
        # Any of its 15 questions may have been tried, and a notebook will mark them again.
        if form.endswith(", in code"):
            for number in range(1, 16):
                key = _key_in_version_1(form.removesuffix(", in code"), number)
                work.apply(Change(key, (UNKNOWN,)))
    return work


def _from_version_2(stored: Any) -> Work:
    answers = {
        key: Answer(answer["text"], answer["marked"], tuple(answer["events"]))
        for key, answer in stored["answers"].items()
    }
    return Work(answers, stored["marks"])


def _is_sound(work: Work) -> bool:
    return all([*map(type, mark)] == [int, int] for mark in work.marks.values()) and all(
        isinstance(marked, bool) and all(isinstance(word, str) for word in (text, *events))
        for text, marked, events in work.answers.values()
    )


def _read() -> tuple[Work, str]:
    empty = Work({}, {})
    try:
        stored = json.loads(FILE.read_bytes())
        if stored["version"] > VERSION:
            return empty, f"{FILE} is from a newer whoiswho-nb. Upgrade to keep your work in it."
        work = _from_version_1(stored) if stored["version"] == 1 else _from_version_2(stored)
        if _is_sound(work):
            return work, ""
    except FileNotFoundError:
        return empty, ""
    except OSError as error:
        return empty, f"Your work is not being kept: {FILE} cannot be read ({error.strerror})."
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    return empty, DAMAGED


def load() -> tuple[Work, str]:
    """The work so far, and what is wrong with its file, if anything."""
    work, trouble = _read()
    for change in _unsaved.get(FILE.absolute(), []):
        work.apply(change)
        trouble = trouble or f"Your work is not being kept: {FILE} cannot be written."
    return work, trouble


def _write(changes: list[Change]) -> str:
    # Each open notebook has a kernel of its own that writes here too.
    with FileLock(LOCK, timeout=LOCK_SECONDS):
        work, trouble = _read()
        if trouble == DAMAGED:
            set_aside(FILE, FILE.stem, FILE.suffix)
        elif trouble:
            return trouble
        for change in changes:
            work.apply(change)
        answers = {key: answer._asdict() for key, answer in work.answers.items()}
        stored = {"version": VERSION, "answers": answers, "marks": work.marks}
        write_all({FILE: json.dumps(stored).encode()})
    return ""


def keep(changes: Sequence[Change]) -> str:
    """Store changes, and return the trouble if that failed."""
    unsaved = _unsaved.setdefault(FILE.absolute(), [])
    unsaved += [change for change in changes if change.events or change.entry]
    try:
        trouble = _write(unsaved) if unsaved else ""
    except OSError as error:
        cause = error.strerror or "another notebook is holding it"  # the lock's timeout has none
        trouble = f"Your work is not being kept: {FILE} cannot be written ({cause})."
    if not trouble:
        unsaved.clear()
    if Path.cwd() in watchers and any(change.events for change in changes):
        watchers[Path.cwd()]()
    return trouble


def keep_checked(changes: Sequence[Change]) -> str:
    """As `keep`, for what is done in code. Tests and tools run such code in the project's own
    folders, so it starts no file there."""
    if Path.cwd() in (course_root(), course_root() / "notebooks") and not FILE.exists():
        return ""
    return keep(changes)


def noted(reply: Feedback, key: str, *events: str) -> Feedback:
    """Keep the events of a reply that is given in code. Any trouble becomes its footer."""
    return replace(reply, footer=keep_checked([Change(key, events)]) or reply.footer)
