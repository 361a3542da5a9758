"""The learner's work, in one file beside their notebooks. No trouble with it stops a lesson."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from whoiswho_nb.core.saving import set_aside, write_whole
from whoiswho_nb.course.contents import course_root

FILE = Path("whoiswho_progress.json")
VERSION = 1
# done: {exercise: true}. answers: {form: [[text, is marked]]}. marks: {test: [right, asked]}.
Work = dict[str, dict[str, Any]]
_SHAPES = {
    "done": lambda value: value is True,
    "answers": lambda value: all([*map(type, entry)] == [str, bool] for entry in value),
    "marks": lambda value: [*map(type, value)] == [int, int],
}
DAMAGED = f"{FILE} is damaged, so it is not read. Your next answer starts a new one beside it."
# What could not be written, by file, so that it lasts at least as long as the kernel.
_unsaved: dict[Path, dict[tuple[str, str], Any]] = {}
# What to call after each change, by folder: the latest progress() that was shown there.
watchers: dict[Path, Callable[[], None]] = {}


def _read() -> tuple[Work, str]:
    empty: Work = {part: {} for part in _SHAPES}
    try:
        stored = json.loads(FILE.read_bytes())
        if stored["version"] > VERSION:
            return empty, f"{FILE} is from a newer whoiswho-nb. Upgrade to keep your work in it."
        if all(all(map(fits, stored[part].values())) for part, fits in _SHAPES.items()):
            return {part: stored[part] for part in _SHAPES}, ""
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
    for (part, key), value in _unsaved.get(FILE.absolute(), {}).items():
        work[part][key] = value
        trouble = trouble or f"Your work is not being kept: {FILE} cannot be written."
    return work, trouble


def keep(part: str, key: str, value: Any) -> str:
    """Store one value, and return the trouble if that failed."""
    trouble = _write(part, key, value)
    if watcher := watchers.get(Path.cwd()):
        watcher()
    return trouble


def _write(part: str, key: str, value: Any) -> str:
    # Read anew, since each open notebook has a kernel of its own that writes here too.
    work, trouble = _read()
    unsaved = _unsaved.setdefault(FILE.absolute(), {})
    unsaved[part, key] = value
    if trouble not in ("", DAMAGED):
        return trouble
    for (its_part, its_key), its_value in unsaved.items():
        work[its_part][its_key] = its_value
    try:
        if trouble:
            set_aside(FILE, FILE.stem, FILE.suffix)
        write_whole(FILE, json.dumps({"version": VERSION, **work}).encode())
    except OSError as error:
        return f"Your work is not being kept: {FILE} cannot be written ({error.strerror})."
    unsaved.clear()
    return ""


def keep_checked(part: str, key: str, value: Any) -> str:
    """As `keep`, for an answer given in code. Tests and tools run such code in the project's own
    folders, so it starts no file there."""
    if Path.cwd() in (course_root(), course_root() / "notebooks") and not FILE.exists():
        return ""
    return keep(part, key, value)
