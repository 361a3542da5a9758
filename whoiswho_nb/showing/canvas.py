"""The figure that all pictures are drawn on, and ids made safe to draw. No pyplot state."""

import base64
import io
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from whoiswho_nb.errors import InputError
from whoiswho_nb.reading.values import Floats
from whoiswho_nb.showing import markup
from whoiswho_nb.words import printable, shorten

WIDTH = 8.4
DPI = 100
_CJK_FONTS = (
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "WenQuanYi Zen Hei",
    "Arial Unicode MS",
)


class Picture(Figure):
    """A Figure with alt text, which shows itself in a notebook. White, so legible in any theme."""

    def __init__(self, alt: str = "", height: float = 3.4, **options: Any) -> None:
        usual: dict[str, Any] = {"figsize": (WIDTH, height), "dpi": DPI, "layout": "constrained"}
        super().__init__(**(usual | options), facecolor="white")
        self.alt = alt
        FigureCanvasAgg(self)

    def __repr__(self) -> str:
        return f"Figure: {self.alt}"

    def png(self, **options: Any) -> bytes:
        """The picture as a PNG file. The options go to `savefig`."""
        buffer = io.BytesIO()
        self.savefig(buffer, format="png", dpi=DPI, metadata={"Software": None}, **options)
        return buffer.getvalue()

    def as_html(self) -> str:
        """The picture as an <img>, with its alt text."""
        return image_html(self.png(pil_kwargs={"compress_level": 2}), self.alt)

    def _repr_png_(self) -> tuple[bytes, dict[str, str]]:
        return self.png(), {"alt": self.alt}


def drawing_on(ax: object, picture: Picture, panels: Sequence[Axes]) -> tuple[Picture, list[Axes]]:
    """The figure to return, and its panels. The caller's Axes take the first panels' places."""
    if ax is None:
        return picture, list(panels)
    given = list(np.ravel(np.array(ax, object)))
    if not 0 < len(given) <= len(panels) or not all(isinstance(one, Axes) for one in given):
        most = f", or a list of up to {len(panels)}" if len(panels) > 1 else ""
        raise InputError(f"ax must be a matplotlib Axes{most}.")
    return given[0].figure.figure, [*given, *panels[len(given) :]]


def image_html(png: bytes, alt: str) -> str:
    """An <img> that holds the picture itself, and so needs no other file."""
    return markup.part("image", base64.b64encode(png).decode(), alt)


@cache
def _fonts() -> tuple[list[str], frozenset[int]]:
    installed = set(font_manager.get_font_names())
    families = ["DejaVu Sans", *[family for family in _CJK_FONTS if family in installed][:1]]
    paths = (font_manager.findfont(font_manager.FontProperties(family=[f])) for f in families)
    return families, frozenset().union(*(font_manager.get_font(p).get_charmap() for p in paths))


def drawable(text: str, length: int = 18) -> str:
    """Text cut to fit, with a character that no installed font has given as its code point."""
    known = _fonts()[1]
    spelled = (c if ord(c) in known else f"[{ord(c):04X}]" for c in printable(text))
    return shorten("".join(spelled), length)


def literal(**style: Any) -> dict[str, Any]:
    """Text options for anything that holds an id: `$x_1$` is not mathematics."""
    return {"parse_math": False, "usetex": False, "fontfamily": _fonts()[0], **style}


def steps(edges: Any, heights: Any) -> tuple[Floats, Floats]:
    """The corners of a step curve. As a line, it draws far faster than `Axes.stairs`."""
    return np.repeat(edges, 2)[1:-1], np.repeat(np.asarray(heights), 2)


def label_axes(axes: Axes, x: str, y: str, percent_on: str = "") -> None:
    """Label both axes, and write the ticks of those in `percent_on` ("x", "y") as percentages."""
    axes.set_xlabel(x, **literal())
    axes.set_ylabel(y, **literal())
    axes.spines[["top", "right"]].set_visible(False)
    for name in percent_on:
        getattr(axes, f"{name}axis").set_major_formatter(PercentFormatter(1, decimals=0))
