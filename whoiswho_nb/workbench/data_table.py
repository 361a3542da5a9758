"""A sortable, searchable table, in which a row can be chosen."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import pandas as pd
from itables.widget import ITable

from whoiswho_nb.words import printable
from whoiswho_nb.showing import markup
from whoiswho_nb.workbench.parts import show

# Enough for the benchmark's largest name, and few enough to keep the page quick.
MOST_ROWS = 5000


def sortable(frame: pd.DataFrame) -> pd.DataFrame:
    """Shares in percent and differences in points, with the units in the headings."""
    columns = {}
    for name, column in frame.items():
        heading = markup.heading_text(str(name)).replace("_", " ")
        if name in markup.SHARES | markup.POINTS:
            column = (100 * column).round(4 if name == "gain" else 2)
        elif name == "weight":
            column = column.round(5)
        # As text, a score keeps all its digits. The table still sorts it, and "-", as numbers.
        if name == "score" or column.hasnans:
            column = column.astype(object).map(lambda value: "-" if pd.isna(value) else str(value))
        elif not pd.api.types.is_numeric_dtype(column):
            column = column.map(printable)
        columns[f"{heading} (%)" if name in markup.SHARES else heading] = column
    return pd.DataFrame(columns)


class DataTable(widgets.VBox):  # type: ignore[misc]
    """A table with the CSS class `wnb-NAME`.

    `on_choice` is called with the first cell of a row that is clicked, or opened with Enter.
    """

    def __init__(self, name: str, on_choice: Callable[[str], None] | None = None) -> None:
        self._on_choice = on_choice
        self._keys: dict[str, str] = {}
        self._caption = widgets.HTML()
        self._options: dict[str, Any] = {
            "maxBytes": 0,
            "allow_html": False,
            "showIndex": False,
            "show_dtypes": False,
            "order": [],
            "autoWidth": False,
            "text_in_header_can_be_selected": False,  # so that a click on a heading sorts
            "pageLength": 8,
            "lengthMenu": [8, 25, 100, 500],
            "layout": {"topStart": "search", "topEnd": "pageLength"},
            "style": "width: 100%; margin: 0",
            "classes": "display compact",
        }
        self.grid = ITable(pd.DataFrame({"": []}), **self._options)
        super().__init__([self._caption, self.grid])
        self.css_class = f"wnb-{name}"
        self.add_class(self.css_class)
        if on_choice:
            self.add_class("wnb-choosable")

    def fill(self, frame: pd.DataFrame, title: str, remark: str = "") -> None:
        """Show `frame` under a title and a remark. With no rows, the whole table is hidden."""
        show(self, len(frame))
        if frame.empty:
            self._keys = {}
            return
        if len(frame) > MOST_ROWS:
            remark += f" These are the first {MOST_ROWS:,} of {len(frame):,} rows."
        frame = frame.head(MOST_ROWS).reset_index(drop=not frame.index.name)
        # These follow the key, so that they are on screen however narrow that is.
        for column in frame.columns.intersection(["f1", "auc", "gain"]):
            frame.insert(1, column, frame.pop(column))
        keys = frame.iloc[:, 0].tolist() if self._on_choice else []
        self._keys = {printable(key).strip(): key for key in keys} | {printable(k): k for k in keys}
        self._caption.value = markup.section(title, remark)
        # Told each column's type, the table need not try every cell against every type.
        numeric = [pd.api.types.is_numeric_dtype(dtype) for dtype in frame.dtypes]
        types = [{"targets": i, "type": "num" if n else "string"} for i, n in enumerate(numeric)]
        self.grid.update(sortable(frame), columnDefs=types, **self._options)

    def choose(self, first_cell: str) -> None:
        """Open the row whose first cell shows this text in the browser."""
        if self._on_choice and first_cell in self._keys:
            self._on_choice(self._keys[first_cell])
