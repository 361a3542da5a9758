"""Pictures that move. A scene draws its fixed frame once, and then only what changes."""

import io
from typing import Any, Protocol

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.image import imsave

from whoiswho_nb.showing.canvas import DPI, Picture, literal
from whoiswho_nb.showing.notation import Explanation
from whoiswho_nb.workbench.parts import RUN_ALL

_CAPTION_LINE_HEIGHT = 0.21


class Scene(Protocol):
    """What an explorer draws. `size` is in inches, and `alt` describes the picture in words.

    A state is whatever the scene needs to know of the controls. Each scene says what its own is.
    """

    size: tuple[float, float]
    alt: str

    def frame(self, figure: Figure) -> Any:
        """Draw what never changes, and return the axes."""

    def draw(self, axes: Any, state: Any) -> list[Artist]:
        """Draw one state on the axes that `frame` gave, and return all that was added."""

    def explain(self, state: Any) -> Explanation:
        """The formulas, with the numbers of one state in them."""

    def shares(self, state: Any) -> dict[str, float]:
        """The numbers to watch, by name."""


class LivePicture:
    """Draws a scene's states quickly, each over a kept copy of the frame."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.figure = Picture(scene.alt, figsize=scene.size, layout=None)
        self._axes = scene.frame(self.figure)
        canvas: Any = self.figure.canvas
        canvas.draw()
        self._canvas, self._background = canvas, canvas.copy_from_bbox(self.figure.bbox)

    def _pixels(self, state: Any) -> Any:
        self._canvas.restore_region(self._background)
        for artist in self.scene.draw(self._axes, state):
            self.figure.draw_artist(artist)
            artist.remove()
        return self._canvas.buffer_rgba()

    def png(self, state: Any) -> bytes:
        """The picture of one state, as the bytes of a PNG file."""
        buffer = io.BytesIO()
        imsave(buffer, self._pixels(state), format="png", pil_kwargs={"compress_level": 1})
        return buffer.getvalue()

    def still(self, state: Any) -> Picture:
        """The picture with its numbers written under it, for a reader who has no kernel."""
        lines = [line.strip() for line in str(self.scene.explain(state)).splitlines()]
        lines.append(f"{RUN_ALL} to get the controls.")
        caption = _CAPTION_LINE_HEIGHT * (len(lines) + 1)
        alt = " ".join([self.scene.alt, "; ".join(lines[:-1])])
        still = Picture(alt, self.scene.size[1] + caption, layout=None)
        still.figimage(np.array(self._pixels(state)), yo=round(caption * DPI))
        still.text(0.03, 0.02, "\n".join(lines), **literal(fontsize=9.5, linespacing=1.55))
        return still
