"""A sortable, searchable table, in which a row can be chosen."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import pandas as pd
from itables.widget import ITable

from whoiswho_nb.views import markup

# Enough for the benchmark's largest name, and few enough to keep the page quick.
MOST_ROWS = 5000


class DataTable(widgets.VBox):  # type: ignore[misc]
    """`on_choice` gets the first cell of a row that is clicked."""

    def __init__(self, name: str, on_choice: Callable[[str], None] | None = None) -> None:
        self._on_choice = on_choice
        self._keys: list[str] = []
        self._caption = widgets.HTML()
        self._options: dict[str, Any] = {
            "select": {"style": "single", "info": False} if on_choice else False,
            "maxBytes": 0,
            "allow_html": False,
            "showIndex": False,
            "show_dtypes": False,
            "order": [],
            "autoWidth": False,
            "text_in_header_can_be_selected": False,  # so that a click on a heading sorts
            "pageLength": 8,
            "layout": {"topStart": "search", "topEnd": None},
            "style": "width: 100%; margin: 0",
            "classes": "display compact nowrap",
        }
        self.grid = ITable(pd.DataFrame({"": []}), **self._options)
        self.grid.observe(self._clicked, "selected_rows")
        super().__init__([self._caption, self.grid])
        self.add_class(f"wnb-{name}")

    def fill(self, frame: pd.DataFrame, title: str, remark: str = "") -> None:
        if len(frame) > MOST_ROWS:
            remark += f" These are the first {MOST_ROWS:,} of {len(frame):,} rows."
        shown = markup.sortable(frame.head(MOST_ROWS))
        self._keys = (frame.index if frame.index.name else frame.iloc[:, 0]).tolist()
        self._caption.value = markup.section(title, remark)
        self.grid.update(shown, selected_rows=[], **self._options)

    def _clicked(self, change: Any) -> None:
        if change.new and self._on_choice:
            self._on_choice(self._keys[change.new[0]])
