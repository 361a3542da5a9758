"""The file behind `remember=`: paths, pasted text and options. Uploads keep only their names."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from whoiswho_nb.core.aligned import Options
from whoiswho_nb.core.errors import require_choice
from whoiswho_nb.core.phrases import quote
from whoiswho_nb.core.saving import set_aside, write_whole
from whoiswho_nb.scoring.tasks import TASKS
from whoiswho_nb.widgets.state import Settings, Slot, State

VERSION = 1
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
            stored = json.loads(self.path.read_bytes())
            if stored["version"] <= VERSION:
                return _restored(stored, sample)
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
        """Write `state` to the file."""
        if not self.path:
            return
        slots = {place: _stored(slot) for place, slot in state.slots.items()}
        settings = {
            "options": asdict(state.settings),
            "for_these_files": sorted(state.for_these_files),
        }
        try:
            content = json.dumps({"version": VERSION, "inputs": slots, **settings}, indent=1)
            write_whole(self.path, content.encode())
            self.message = ""
        except OSError as error:
            self.message = (
                f"Your inputs cannot be kept in {quote(self.path.name)} ({error.strerror})."
            )


def _stored(slot: Slot) -> dict[str, str]:
    kind = {"lost": "upload", "object": "path"}.get(slot.kind, slot.kind)
    return {"kind": kind, "path": slot.path, "text": slot.text, "name": slot.name}


def _restored(stored: Any, sample: Callable[[str], Any]) -> State:
    """Raises on anything that `keep` would not have written."""
    slots = {}
    for place, entry in stored["inputs"].items():
        kind, path, text, name = texts = [entry[f] for f in ("kind", "path", "text", "name")]
        if not all(isinstance(value, str) for value in texts):
            raise TypeError
        require_choice("kind", kind, ("path", "text", "upload", "sample"))
        held = sample(name) if kind == "sample" else _CHOOSE_AGAIN if kind == "upload" else None
        slots[place] = Slot("lost" if kind == "upload" else kind, path, text, name, held)
    settings = Settings(**stored["options"])
    if list(map(type, vars(settings).values())) != list(map(type, vars(Settings()).values())):
        raise TypeError
    require_choice("task", settings.task, ("", *TASKS))
    Options(settings.missing, settings.official, settings.high_score)
    for option in ("truth_columns", "prediction_columns"):
        settings = settings.with_option(option, getattr(settings, option))
    passing = frozenset(stored["for_these_files"]) & {"na_values", *vars(settings)}
    state = State({place: slots[place] for place in State.empty().slots}, settings, passing)
    return state.with_predictions(slots[place] for place in slots if place.startswith("prediction"))
