"""The learner's work, in one file beside their notebooks. No trouble with it stops a lesson.

Each answer has its own key. An exercise's key is its name. That of a test's question is its place
and then its fingerprint, as in "SelfTest 1 #3 5f2c9a01".
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from whoiswho_nb.course.marking.outcomes import Events
from whoiswho_nb.course.old_records import from_version_1, from_version_2
from whoiswho_nb.course.route import COURSE_ROOT
from whoiswho_nb.showing.saving import set_aside, write_all

FILE = Path("whoiswho_progress.json")
LOCK = Path(".whoiswho_progress.lock")
LOCK_SECONDS = 5
VERSION = 3
DAMAGED = f"{FILE} is damaged, so it is not read. Your next answer starts a new one beside it."


class Answer(NamedTuple):
    """What is kept for a question: the `text` in its box, whether that is `marked`, and events."""

    text: str = ""
    marked: bool = False
    events: Events = ()


class Change(NamedTuple):
    """Events to add to the answer under `key`, and its box's new (text, is marked), if any."""

    key: str
    events: Events = ()
    entry: tuple[str, bool] | None = None


@dataclass(frozen=True)
class Work:
    """`answers` by key, the `old_totals` that version 1 kept of its tests, as {"SelfTest 1": 12},
    and the `trouble` with the file, if any."""

    answers: dict[str, Answer] = field(default_factory=dict)
    old_totals: dict[str, int] = field(default_factory=dict)
    trouble: str = ""

    def answer(self, key: str) -> Answer:
        """What is kept under a key, or a blank answer."""
        return self.answers.get(key, Answer())

    def after(self, changes: Sequence[Change]) -> "Work":
        """The work with these changes made. Sittings stay in the order in which they began, and
        the exercise that has just had an event comes last."""
        answers = dict(self.answers)
        for key, events, entry in changes:
            old = answers.get(key, Answer())
            new = tuple(dict.fromkeys([*old.events, *events]))
            if "#" not in key and len(new) > len(old.events):
                answers.pop(key, None)
            answers[key] = Answer(*(entry or old[:2]), new)
        return replace(self, answers=answers)


# What could not be written, by folder, so that it lasts at least as long as the kernel.
_unsaved: dict[Path, list[Change]] = {}
# What to call after each event, by folder: the refresh of the latest progress().
watchers: dict[Path, Callable[[], None]] = {}


def _is_sound(work: Work) -> bool:
    return all(isinstance(total, int) for total in work.old_totals.values()) and all(
        isinstance(marked, bool) and all(isinstance(word, str) for word in (text, *events))
        for text, marked, events in work.answers.values()
    )


def _read() -> Work:
    try:
        stored = json.loads(FILE.read_bytes())
        if stored["version"] > VERSION:
            return Work(trouble=f"{FILE} is from a newer whoiswho-nb. Upgrade to keep your work.")
        stored = from_version_1(stored) if stored["version"] == 1 else stored
        stored = from_version_2(stored) if stored["version"] == 2 else stored
        answers = {k: Answer(*map(a.get, Answer._fields)) for k, a in stored["answers"].items()}
        if _is_sound(work := Work(answers, stored["old_totals"])):
            return work
    except FileNotFoundError:
        return Work()
    except OSError as error:
        return Work(trouble=f"Your work is not being kept: {FILE}: {error.strerror}.")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    return Work(trouble=DAMAGED)


def load() -> Work:
    """The work so far."""
    work, unsaved = _read(), _unsaved.get(Path.cwd(), [])
    trouble = f"Your work is not being kept: {FILE} cannot be written." if unsaved else ""
    return replace(work.after(unsaved), trouble=work.trouble or trouble)


def _write(changes: list[Change]) -> str:
    # Each open notebook has a kernel of its own that writes here too.
    with FileLock(LOCK, timeout=LOCK_SECONDS):
        work = _read().after(changes)
        if work.trouble == DAMAGED:
            set_aside(FILE, FILE.stem, FILE.suffix)
        elif work.trouble:
            return work.trouble
        answers = {key: answer._asdict() for key, answer in work.answers.items()}
        stored = {"version": VERSION, "answers": answers, "old_totals": work.old_totals}
        write_all({FILE: json.dumps(stored).encode()})
    changes.clear()
    return ""


def keep(changes: Sequence[Change], in_code: bool = False) -> Work:
    """Store changes, and give the work with them in it.

    Tests and tools run code in the project's own folders, so `in_code` starts no file there.
    """
    if in_code and Path.cwd() in (COURSE_ROOT, COURSE_ROOT / "notebooks") and not FILE.exists():
        return Work().after(changes)
    unsaved = _unsaved.setdefault(Path.cwd(), [])
    unsaved += [change for change in changes if change.events or change.entry]
    try:
        trouble = _write(unsaved) if unsaved else ""
    except OSError as error:
        cause = error.strerror or "another notebook is holding it"  # the lock's timeout has none
        trouble = f"Your work is not being kept: {FILE} cannot be written ({cause})."
    if Path.cwd() in watchers and any(change.events for change in changes):
        watchers[Path.cwd()]()
    return replace(load(), trouble=trouble)
