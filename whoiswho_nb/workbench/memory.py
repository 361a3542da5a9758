"""The file behind `remember=`: paths, pasted text and options. Uploads keep only their names."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from whoiswho_nb.core.aligned import Options
from whoiswho_nb.errors import require_choice
from whoiswho_nb.words import quote
from whoiswho_nb.showing.saving import set_aside, write_all
from whoiswho_nb.scoring.scored import TASKS
from whoiswho_nb.workbench.state import EXTRAS, FileSettings, Settings, Slot, State

VERSION = 2
# Every version starts so. A file that does not is someone else's, unless it is empty.
_OUR_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"version":\s*\d+,\s*"inputs":\s*\{\s*"truth"')
_CHOOSE_AGAIN = "was an upload, and uploads are not kept. Choose it again."


class Memory:
    """Keeps a state in the file at `path`, or nowhere if that is None.

    Trouble with the file never stops the workbench: `message` tells the user of it.
    """

    def __init__(self, path: Path | None) -> None:
        self.path, self.message = path, ""

    def recall(self, sample: Callable[[str], Any]) -> State | None:
        """The stored state, or None if there is none. `sample` gives a sample file by its name."""
        if not self.path:
            return None
        name = quote(self.path.name)
        try:
            if self._is_foreign(self.path) or not self.path.stat().st_size:
                return None
            stored = json.loads(self.path.read_bytes())
            if stored["version"] <= VERSION:
                return _restored(_from_v1(stored) if stored["version"] == 1 else stored, sample)
            self.message = f"{name} is from a newer version, and is left as it is."
        except FileNotFoundError:
            return None
        except OSError as error:
            self.message = f"{name} cannot be read ({error.strerror})."
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            try:
                aside = set_aside(self.path, self.path.name)
                self.message = f"{name} was damaged, and is set aside as {quote(aside.name)}."
                return None
            except OSError as error:
                self.message = f"{name} is damaged, and cannot be set aside ({error.strerror})."
        self.path, self.message = None, f"{self.message} Nothing is remembered."
        return None

    def keep(self, state: State) -> None:
        """Write `state` to the file. The sample alone is not written, so a look at it is free."""
        kinds = {slot.kind for slot in state.slots.values() if slot.source() is not None}
        if not self.path or kinds == {"sample"}:
            return
        stored = {
            "version": VERSION,
            "inputs": {place: _stored(slot) for place, slot in state.slots.items()},
            "options": asdict(state.settings),
            "for_these_files": sorted(state.for_these_files),
        }
        try:
            if not (self.path.exists() and self._is_foreign(self.path)):
                write_all({self.path: json.dumps(stored, indent=1).encode()})
                self.message = ""
        except OSError as error:
            name = quote(self.path.name)
            self.message = f"Your inputs cannot be kept in {name} ({error.strerror})."

    def _is_foreign(self, path: Path) -> bool:
        """Whether the workbench did not write this file. If so, `message` says it."""
        with path.open("rb") as stream:
            if not (start := stream.read(200)) or _OUR_START.match(start):
                return False
        self.message = (
            f"{quote(path.name)} is not a file of the workbench's, and is left as it is. "
            "Nothing is remembered until you give remember= another name."
        )
        return True


def _stored(slot: Slot) -> dict[str, Any]:
    kind = {"lost": "upload", "object": "path"}.get(slot.kind, slot.kind)
    return {"kind": kind, "path": slot.path, "text": slot.text, "name": slot.name} | vars(slot.own)


def _from_v1(stored: Any) -> Any:
    """Version 1 had one set of columns and one direction for all models, and one list of labels."""
    options = stored["options"]
    options["absent_in_truth"] = options["absent_in_prediction"] = options.pop("absent_labels")
    direction = options.pop("high_score").replace("normal", "")  # the default, and so not given
    columns = {role: options.pop(f"{role}_columns") for role in ("truth", "prediction")}
    for place, entry in stored["inputs"].items():
        role = place.split()[0]
        entry["high_score"] = direction if role == "prediction" else ""
        entry["columns"] = columns.get(role, {})
        advised = f"{role}_columns" in stored["for_these_files"]
        entry["for_this_file"] = list(entry["columns"]) if advised else []
    return stored


def _restored(stored: Any, sample: Callable[[str], Any]) -> State:
    """Raises on anything that `keep` would not have written."""
    slots = {}
    for place, entry in stored["inputs"].items():
        kind, path, text, name = texts = [entry[f] for f in ("kind", "path", "text", "name")]
        if not all(isinstance(value, str) for value in texts):
            raise TypeError
        require_choice("kind", kind, ("path", "text", "upload", "sample"))
        require_choice("high_score", entry["high_score"], ("", "normal", "outlier"))
        own = FileSettings(entry["high_score"], {**entry["columns"]}, (*entry["for_this_file"],))
        held = sample(name) if kind == "sample" else _CHOOSE_AGAIN if kind == "upload" else None
        slots[place] = Slot("lost" if kind == "upload" else kind, path, text, name, held, own)
    settings = Settings(**stored["options"])
    if list(map(type, vars(settings).values())) != list(map(type, vars(Settings()).values())):
        raise TypeError
    require_choice("task", settings.task, ("", *TASKS))
    Options(settings.missing)
    models = [place for place in slots if re.fullmatch("prediction( [0-9]+)?", place)]
    slots = {place: slots[place] for place in ("truth", *EXTRAS, *(models or ["prediction"]))}
    return State(slots, settings, frozenset(stored["for_these_files"]) & {"task", "na_values"})
