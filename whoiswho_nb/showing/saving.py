"""Writes files whole or not at all, and replaces only what is ours."""

import filecmp
import shutil
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from uuid import uuid4

from whoiswho_nb.errors import InputError
from whoiswho_nb.words import quote

# Windows refuses to replace a file while another program, such as a virus scanner, has it open.
_WAITS = (0.05, 0.1, 0.2, 0.4, 0.8)


def refuse_inputs(path: Path, inputs: Iterable[Path | None]) -> None:
    """Raise an InputError if the file at this path is one that was read."""
    if not path.is_file():
        return
    for read in inputs:
        # On some network drives, samefile is true of any two files.
        if read and read.is_file() and path.samefile(read) and filecmp.cmp(path, read, False):
            raise InputError(f"{quote(path.name)} is one of the inputs. Write somewhere else.")


def refuse_foreign(path: Path, kind: str, is_ours: Callable[[Path], object]) -> None:
    """Raise an InputError unless the path holds nothing, or an earlier output of this kind."""
    if path.is_file() and path.stat().st_size and not is_ours(path):
        raise InputError(
            f"{quote(path.name)} exists and is not an earlier {kind}, so it is not replaced. "
            "Write somewhere else, or delete it first."
        )


def set_aside(path: Path, start: str, end: str = "") -> Path:
    """Rename a damaged file to `start`.damaged-N`end`, with the first N that is free."""
    names = (path.with_name(f"{start}.damaged-{n}{end}") for n in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def _patiently(action: Callable[..., object], *arguments: object) -> None:
    for wait in _WAITS:
        with suppress(PermissionError):
            action(*arguments)
            return
        time.sleep(wait)
    action(*arguments)


def write_all(files: Mapping[Path, bytes]) -> None:
    """Write all the files, or change none. Links and permissions stay. Raises OSError."""
    drafts: dict[Path, Path] = {}
    replaced: list[Path] = []
    try:
        for path, content in files.items():
            if path.exists() and not path.is_file():
                path.write_bytes(content)  # a pipe or a device cannot be replaced
                continue
            # Not by tempfile: its files are private, and on Windows it can hang in a locked folder.
            target = path.resolve()
            drafts[target] = draft = target.with_name(f".{uuid4().hex}.new")
            draft.write_bytes(content)
            if target.exists():
                _patiently(lambda own: own.open("ab").close(), target)  # it may be read-only
                shutil.copymode(target, draft)
                shutil.copy2(target, draft.with_suffix(".old"))
        for target, draft in drafts.items():
            _patiently(draft.replace, target)
            replaced.append(target)
    except BaseException:
        for target in replaced:
            earlier = drafts.pop(target).with_suffix(".old")
            _patiently(earlier.replace, target) if earlier.exists() else target.unlink()
        raise
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
            draft.with_suffix(".old").unlink(missing_ok=True)
