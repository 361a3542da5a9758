"""A sortable, searchable table."""

from typing import Any

import ipywidgets as widgets
import pandas as pd
from itables.widget import ITable

from whoiswho_nb.showing import markup, text
from whoiswho_nb.words import printable
from whoiswho_nb.workbench.controls import WORDING
from whoiswho_nb.workbench.parts import show

_OPTIONS: dict[str, Any] = {
    "maxBytes": 0,
    "allow_html": False,
    "showIndex": False,
    "show_dtypes": False,
    "order": [],
    "autoWidth": False,
    "text_in_header_can_be_selected": False,  # so that a click on a heading sorts
    "lengthMenu": [8, 25, 100, 500],
    "layout": {"topStart": "search", "topEnd": "pageLength"},
    "style": "width: 100%; margin: 0",
    "classes": "display compact",
}


def _sortable(name: str, column: "pd.Series[Any]") -> "pd.Series[Any]":
    """Shares in percent and differences in points, with the unit in the heading."""
    if name in text.SHARES | text.POINTS:
        column = (100 * column).round(4 if name == "gain" else 2)
    elif name == "weight":
        column = column.round(5)
    # As text, a score keeps all its digits. The table still sorts it, and "-", as numbers.
    if name == "score" or column.hasnans or not pd.api.types.is_numeric_dtype(column):
        column = column.astype(object).map(lambda v: "-" if pd.isna(v) else printable(str(v)))
    heading = f"{name} (%)" if name in text.SHARES else text.heading_of(name)
    return column.rename(heading.replace("_", " "))


class DataTable(widgets.VBox):  # type: ignore[misc]
    """A table with the CSS class `wnb-NAME`. In the browser, watch.js lets its rows be opened.

    `ids` leads from the text of each first cell to its id. The usual `most` rows are enough for
    the benchmark's largest name, and few enough to keep the page quick.
    """

    def __init__(self, name: str, opens: bool = False, most: int = 5000) -> None:
        self.ids, self._about, self._most = dict[str, str](), WORDING.about.get(name, ""), most
        self._caption, self._grid = widgets.HTML(), ITable(pd.DataFrame({"": []}), **_OPTIONS)
        super().__init__([self._caption, self._grid])
        self.add_class(f"wnb-{name}").add_class("wnb-opens" if opens else "wnb-list")

    def fill(self, frame: pd.DataFrame, title: str, remark: str = "") -> None:
        """Show `frame` under a title and a remark. With no rows, the whole table is hidden."""
        show(self, len(frame))
        if frame.empty:
            return
        remark = remark or self._about
        if len(frame) > self._most:
            remark += f" These are the first {self._most:,} of {len(frame):,} rows."
        frame = frame.head(self._most).reset_index(drop=not frame.index.name)
        # These follow the key, so that they are on screen however narrow that is.
        for column in frame.columns.intersection(["f1", "auc", "gain"]):
            frame.insert(1, column, frame.pop(column))
        self.ids = {printable(key): key for key in frame.iloc[:, 0].tolist()}
        self._caption.value = markup.part("section", title, remark)
        # Told each column's type, the table need not try every cell against every type.
        numeric = map(pd.api.types.is_numeric_dtype, frame.dtypes)
        types = [{"targets": i, "type": "num" if n else "string"} for i, n in enumerate(numeric)]
        shown = pd.concat([_sortable(str(name), own) for name, own in frame.items()], axis=1)
        self._grid.update(shown, columnDefs=types, **_OPTIONS)
