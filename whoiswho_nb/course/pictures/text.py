"""Outputs that are HTML and no image."""

import html
from dataclasses import dataclass
from typing import Any

from whoiswho_nb.showing import markup


@dataclass(frozen=True, repr=False)
class Html:
    """An output, with the same in plain words as its `alt`."""

    alt: str
    html: str

    def __repr__(self) -> str:
        return self.alt

    def _repr_html_(self) -> str:
        return self.html


class Folded(Html):
    """An output that stays shut until it is clicked, so that a question can stand above it."""

    def __init__(self, content: Any, label: str = "Answer the question first, then click here"):
        as_html = getattr(content, "as_html", None) or getattr(content, "_repr_html_", None)
        inner = as_html() if as_html else markup.box(f"<pre>{html.escape(str(content))}</pre>")
        page = f"<details><summary>{markup.escape(label)}</summary>{inner}</details>"
        super().__init__(f"{label}:\n{content!r}", page)
