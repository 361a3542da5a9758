"""Controls, a picture and its formulas, kept in step. Each explorer owns all of its state."""

import base64
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

from whoiswho_nb.course.explorers.live_picture import LivePicture, Scene
from whoiswho_nb.showing.canvas import image_html
from whoiswho_nb.words import percent
from whoiswho_nb.workbench.parts import Panel, button, problem, row


def _reading(name: str, share: float, at_start: float) -> str:
    now, before = percent(share), percent(at_start)
    change = "" if now == before else f" ({'up' if share > at_start else 'down'} from {before})"
    return (
        f'<span style="margin-left: 14px; white-space: nowrap">{name} <b>{now}</b>{change}</span>'
    )


class Explorer(Panel):
    """A scene with its controls, which redraws whenever one of `inputs` changes.

    `controls` is the widget that lays the inputs out. `read()` gives the scene's state from their
    values.
    """

    def __init__(
        self, scene: Scene, inputs: Sequence[Any], controls: Any, read: Callable[[], Any]
    ) -> None:
        self.scene, self.inputs, self.read, self.live = scene, inputs, read, LivePicture(scene)
        self.readout, self.picture = widgets.HTML(layout={"flex": "1"}), widgets.HTML()
        # Beside a narrow picture, and under a wide one.
        self.formulas = widgets.HTML(layout={"flex": "1 1 360px"})
        self._paused = False
        self._start = [control.value for control in inputs]
        self._at_start = scene.shares(read())
        for control in inputs:
            control.observe(self.update, "value")
        results = row(self.picture, self.formulas)
        super().__init__([controls, row(button("Reset", self.reset), self.readout), results])
        self.add_class("wnb-explorer")
        self.update()

    def reset(self) -> None:
        """Put each input back to the value that it started with."""
        with self.one_update():
            for control, value in zip(self.inputs, self._start, strict=True):
                control.value = value

    @contextmanager
    def one_update(self) -> Iterator[None]:
        """Change several controls, and redraw once."""
        was_paused, self._paused = self._paused, True
        try:
            yield
        finally:
            self._paused = was_paused
        self.update()

    def update(self, _change: object = None) -> None:
        """Redraw the numbers, the formulas and the picture from the controls."""
        if self._paused:
            return
        try:
            state = self.read()
            self.readout.value = " ".join(
                _reading(name, share, self._at_start[name])
                for name, share in self.scene.shares(state).items()
            )
            self.formulas.value = self.scene.explain(state).as_html()
            self.picture.value = image_html(self.live.png(state), self.scene.alt)
        except Exception as error:  # a callback's exception would appear nowhere
            self.readout.value = self.picture.value = ""
            self.formulas.value = problem(error)

    def without_kernel(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The picture that a saved notebook shows in place of the controls, and its metadata."""
        still = self.live.still(self.read())
        data = {"text/plain": still.alt, "image/png": base64.b64encode(still.png()).decode()}
        return data, {"image/png": {"alt": still.alt}}
