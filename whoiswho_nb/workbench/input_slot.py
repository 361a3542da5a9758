"""The controls of one input: an upload, a path or pasted text."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from whoiswho_nb.reading.sources import Upload
from whoiswho_nb.showing import markup
from whoiswho_nb.workbench import UPLOAD_LIMIT_VARIABLE
from whoiswho_nb.workbench.parts import button, row, row_title, show
from whoiswho_nb.workbench.state import Slot

JUPYTERS_OWN_LIMIT = 10 * 2**20
_ENVELOPE = 2048


def upload_advice() -> str:
    """A sentence on how large an upload can be, and what to do with a larger file."""
    if UPLOAD_LIMIT_VARIABLE in os.environ:
        return f"Uploads can be up to {_upload_limit() // 2**20} MiB. For more, use the path box."
    return (
        f"Jupyter drops uploads over {JUPYTERS_OWN_LIMIT // 2**20} MiB, unless `whoiswho-nb lab` "
        "started it. For a larger file, use the path box."
    )


def _upload_limit() -> int:
    return int(os.environ.get(UPLOAD_LIMIT_VARIABLE, JUPYTERS_OWN_LIMIT - _ENVELOPE))


class Chooser(anywidget.AnyWidget):  # type: ignore[misc]
    """The Upload button. It sends a file of up to `limit` bytes as a custom message."""

    _esm = Path(__file__).with_name("chooser.js").read_text(encoding="utf-8")
    limit = traitlets.Int().tag(sync=True)


class InputSlot(widgets.VBox):  # type: ignore[misc]
    """The row of controls for one place, such as "truth" or "prediction 2".

    It calls `give` with the place, the new slot (None to clear it), and whether the user is still
    typing.
    """

    def __init__(self, place: str, give: Callable[[str, Slot | None, bool], None]) -> None:
        self._place, self._give, self._slot = place, give, Slot()
        self.chooser = Chooser(limit=_upload_limit()).add_class("wnb-chooser")
        self.chooser.on_msg(self._uploaded)
        self.path = widgets.Text(placeholder="or type a path", layout={"width": "250px"})
        self.text = widgets.Textarea(
            placeholder="JSON, CSV or TSV", rows=4, layout={"width": "95%"}
        )
        for kind, box in (("path", self.path), ("text", self.text)):
            box.add_class("wnb-typed").observe(
                lambda change, k=kind: self._typed(k, change.new), "value"
            )
        self._paste, self._label = button("Paste", self._switch), widgets.HTML()
        clear = button("Clear", lambda: give(place, None, False)).add_class("wnb-clear")
        controls = self.chooser, self.path, self._paste, clear, self._label
        super().__init__([row(row_title(place.capitalize()), *controls), self.text])
        self.add_class("wnb-" + place.replace(" ", "-"))

    def draw(self, slot: Slot) -> None:
        """Make the controls show `slot`."""
        self._slot, pasting = slot, slot.kind == "text"
        self.path.value, self.text.value = slot.path, slot.text
        show(self.path, not pasting)
        show(self.text, pasting)
        self._paste.description = "Use a path" if pasting else "Paste"
        name = markup.escape(slot.name)
        labels = {"sample": "<b>the sample</b>", "lost": f"<b>choose {name} again</b>"}
        self._label.value = "" if slot.kind in ("path", "text") else labels.get(slot.kind, name)

    def _become(self, kind: Any, typing: bool = False, **fields: Any) -> None:
        slot = replace(Slot(kind, self._slot.path, self._slot.text), **fields)
        self._give(self._place, slot, typing)

    def _typed(self, kind: str, value: str) -> None:
        if value != getattr(self._slot, kind):
            self._become(kind, typing=True, **{kind: value})

    def _switch(self) -> None:
        self._become("path" if self._slot.kind == "text" else "text")

    def _uploaded(self, _chooser: object, file: dict[str, Any], buffers: list[memoryview]) -> None:
        name = file["name"]
        if buffers:
            kind, held = "upload", Upload(name, bytes(buffers[0]))
        else:
            too_large = f"is too large to upload. {upload_advice()}"
            kind, held = "lost", "cannot be read." if file["fits"] else too_large  # type: ignore[assignment]
        try:
            self._become(kind, path="", name=name, held=held)
        finally:
            self.chooser.send("arrived")
