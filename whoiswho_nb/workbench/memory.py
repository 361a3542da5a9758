"""The file behind `remember=`, and the folder beside it in which uploads are kept."""

import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from whoiswho_nb.errors import InputError, require_choice
from whoiswho_nb.reading.sources import Upload, load
from whoiswho_nb.reading.table import Headings
from whoiswho_nb.scoring.options import Options
from whoiswho_nb.showing.saving import set_aside, write_all
from whoiswho_nb.words import quote
from whoiswho_nb.workbench.work import PLACES, SHARED, File, Work

VERSION = 3
# Every version starts so. A file that does not is someone else's, unless it is empty.
_OUR_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"version":\s*(\d+),\s*"inputs":\s*\{\s*"truth"')


class Memory:
    """Keeps the work at `path`. Trouble never stops the workbench: `trouble` tells of it."""

    def __init__(self, path: Path) -> None:
        self.path, self.folder, self.trouble = path, Path(f"{path}.uploads"), ""

    def recall(self) -> Work | None:
        """The stored work, or None if there is none."""
        try:
            if content := self._own_content():
                try:
                    return self._restored(json.loads(content))
                except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                    aside = set_aside(self.path, self.path.name)
                    self.trouble = f"A damaged file was set aside as {quote(aside.name)}."
        except OSError as error:
            self._report(error)
        return None

    def keep(self, work: Work) -> Work:
        """Store the work, and return it with each upload as the path at which it is kept."""
        try:
            self._own_content()
            kept = work._replace(files={p: self._on_disk(file) for p, file in work.files.items()})
            stored = {
                "version": VERSION,
                "inputs": {place: self._stored(file) for place, file in kept.files.items()},
                "options": {option: getattr(work, option) for option in SHARED},
            }
            write_all({self.path: json.dumps(stored, indent=1).encode()})
        except OSError as error:
            self._report(error)
            return work
        self.trouble = ""
        return kept

    def _report(self, error: OSError) -> None:
        self.trouble = f"Nothing is remembered in {quote(self.path.name)}: {error.strerror}."

    def _own_content(self) -> bytes:
        """What the file holds. Raises OSError if that must not be replaced."""
        content = self.path.read_bytes() if self.path.exists() else b""
        start = _OUR_START.match(content)
        if content and not (start and int(start[2]) <= VERSION):
            whose = "from a newer version" if start else "not a file of the workbench's"
            raise OSError(0, f"it is {whose}, and is left as it is. Give remember= another name")
        return content

    def _on_disk(self, file: File) -> File:
        if not (file.name and isinstance(file.held, Upload)):
            return file
        # Named by its content, an upload replaces no other, and is the same file the next time.
        digest = hashlib.sha256(file.held.content).hexdigest()[:12]
        path = self.folder / digest / Path(file.name).name
        for folder in (self.folder, path.parent):
            folder.mkdir(exist_ok=True)
        write_all({path: file.held.content})
        return file._replace(kind="path", path=str(path), held=None)

    def _stored(self, file: File) -> dict[str, Any]:
        if file.kind == "held":  # an object from Python, which only the cell can give again
            file = File()
        if file.name and file.path:  # so that the two can be moved together
            file = file._replace(path="/".join(Path(file.path).parts[-2:]))
        return {field: value for field, value in file._asdict().items() if field != "held"}

    def _restored(self, stored: Any) -> Work:
        """Raises on anything that `keep` would not have written."""
        files, options = {}, {option: stored["options"][option] for option in SHARED}
        for place in (*PLACES[:1], *PLACES[2:], *stored["inputs"]):
            entry = stored["inputs"][place]
            file = File(**entry) if stored["version"] == VERSION else _upgraded(stored, place)
            require_choice("kind", file.kind, ("path", "text", "sample", "lost"))
            Options(high_score=file.high_score, truth_columns=file.columns)
            "".join([file.path, file.text, file.name, *file.absent_labels]), file.identity
            is_upload = file.name and file.path
            files[place] = file._replace(path=str(self.folder / file.path)) if is_upload else file
        Options(**options | {"task": options["task"] or None})
        (work := Work(files, **options)).with_model()
        return work


def _upgraded(stored: Any, place: str) -> File:
    """An input of version 1 or 2. Their options held for all files, or outlasted the file."""
    entry, options, role = stored["inputs"][place], stored["options"], place.split()[0]
    kind = "lost" if entry["kind"] == "upload" else entry["kind"]
    name = entry["name"] if kind in ("lost", "sample") else ""
    file = File(kind, "" if name else entry["path"].strip().strip("\"'"), entry["text"], name)
    if role not in ("truth", "prediction"):
        return file
    if stored["version"] == 1:
        columns, absent = options[f"{role}_columns"], options["absent_labels"]
        direction = options["high_score"].replace("normal", "")  # the default, and so not said
    else:
        columns, absent = entry["columns"], options[f"absent_in_{role}"]
        direction = entry["high_score"]
    with suppress(InputError):  # a heading held only for a table that had it
        headings = Headings(columns)
        found = headings.find(load(file.source, role, headings).header) if columns else {}
        columns = {c: heading for c, heading in columns.items() if heading is None or c in found}
    absent = absent or ("" if options["keep_placeholders"] else None)
    return file._replace(columns=columns, high_score=direction or None, absent=absent)
