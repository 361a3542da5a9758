"""Writes files whole or not at all."""

import shutil
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from uuid import uuid4


def write_whole(path: Path, content: bytes) -> None:
    """Write one file, as `write_all` does."""
    write_all({path: content})


def set_aside(path: Path, start: str, end: str = "") -> Path:
    """Rename a damaged file to `start`.damaged-N`end`, with the first N that is free."""
    names = (path.with_name(f"{start}.damaged-{n}{end}") for n in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def write_all(files: Mapping[Path, bytes]) -> None:
    """No file is replaced until all are written. Links and permissions stay. Raises OSError."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            if path.exists() and not path.is_file():
                path.write_bytes(content)  # a pipe or a device cannot be replaced
                continue
            target = path.resolve()
            if target.exists():
                target.open("ab").close()  # raises for a file that is protected from writing
            # Not by tempfile: its files are private, and on Windows it can hang in a locked folder.
            drafts[target] = target.with_name(f".{uuid4().hex}.tmp")
            drafts[target].write_bytes(content)
            if target.exists():
                shutil.copymode(target, drafts[target])
        for target, draft in drafts.items():
            draft.replace(target)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
