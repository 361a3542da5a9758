"""An output that does not give an answer away."""

import html
from dataclasses import dataclass
from typing import Any

from whoiswho_nb.showing import markup
from whoiswho_nb.showing.canvas import Picture


@dataclass(frozen=True, repr=False)
class Folded:
    """An output that stays shut until it is clicked, so that a question can stand above it."""

    content: Any
    label: str = "Answer the question first, then click here"

    def __repr__(self) -> str:
        return f"{self.label}:\n{self.content!r}"

    def _repr_html_(self) -> str:
        if isinstance(self.content, Picture):
            inner = self.content.as_html()
        elif hasattr(self.content, "_repr_html_"):
            inner = self.content._repr_html_()
        else:
            inner = markup.box(f"<pre>{html.escape(str(self.content))}</pre>")
        return f"<details><summary>{markup.escape(self.label)}</summary>{inner}</details>"
