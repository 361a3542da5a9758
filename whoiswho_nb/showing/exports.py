"""Reports and CSV files. No text in them can run as a formula in a spreadsheet."""

import csv
import io
import os
import re
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from whoiswho_nb.showing import saving

StrPath = str | os.PathLike[str]

_OUR_PAGE = rb'<!doctype html>\r?\n<html lang="en">.*?<title>WhoIsWho (score|comparison)</title>'
_TITLES = "(,title,authors,venue,year(,org)?)?\r\n"
_SUMMARY = 'item,value\r\n(doubt,.*\n)*{},"?(SND|RND|IND) '
# How each file starts after its byte-order mark, in every task and every release.
_OUR_TABLES = {
    "summary.csv": _SUMMARY.format("headline"),
    "table.csv": "(name|author),.*,weight,.*,(f1|recall|map_normal|gain)\r\n",
    "mistakes.csv": f"(name|author),(.*,)?kind,.*,gain{_TITLES}",
    "papers.csv": f"(name|author),paper,.*,outcome(,.*,(missed_pairs|gain))?{_TITLES}",
    "slices.csv": "by,value,papers,.*,ceiling\r\n",
    "models.csv": "model,.*,covered_papers,total_papers\r\n",
    "pairs.csv": "a,b,difference,low,high,p_value,wins,ties,losses\r\n",
    "by_unit.csv": "(name|author),.+,.+\r\n.*,[01]\\.[0-9]+\r\n",
    "leaderboard.csv": "model,rank,.*,covered_papers,total_papers\r\n",
    "changes.csv": "before_model,after_model,.*,outcome\r\n",
    "verdict.csv": _SUMMARY.format("metric"),
    "units.csv": "columns,unit\r\nprecision recall f1 ",
}
# A spreadsheet that splits at semicolons or tabs starts a new cell inside ours.
_FORMULA_START = re.compile(r'(^|[;\t\r\n])(?=[\s"]*+[=+\-@\uff1d\uff0b\uff0d\uff20])')
_UNITS = {
    "precision recall f1 auc map map_normal weight ceiling": "a fraction of 1",
    "before after from to, and each model in by_unit.csv": "the headline, as a fraction of 1",
    "gain change difference low high": "a difference in the headline; 0.01 is one point",
    "p_value": "a probability",
    "score": "as the prediction gave it",
    "rank year": "as they say",
    "any other number": "a count",
}


def _starts_with(path: Path, pattern: bytes) -> bool:
    with path.open("rb") as stream:
        return re.match(pattern, stream.read(2**16)) is not None


def _is_our_table(path: Path) -> bool:
    # Its headings are the models' own names, so only its companion shows that it is ours.
    has_company = path.name != "by_unit.csv" or path.with_name("pairs.csv").exists()
    return has_company and _starts_with(path, _OUR_TABLES[path.name].encode("utf-8-sig"))


def _inert(cell: Any) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return _FORMULA_START.sub(r"\1'", cell) if isinstance(cell, str) else str(cell)


def _cells(column: "pd.Series[Any]") -> list[str]:
    """Each distinct value is turned into text once, in under half the time that pandas takes."""
    position, distinct = pd.factorize(column)
    return np.array([*map(_inert, distinct.tolist()), ""], object)[position].tolist()  # type: ignore[no-any-return]


def _csv_bytes(frame: pd.DataFrame) -> bytes:
    frame = frame.reset_index(allow_duplicates=True) if frame.index.name else frame
    writer = csv.writer(text := io.StringIO())
    writer.writerow(map(_inert, frame.columns))
    writer.writerows(zip(*(_cells(column) for _, column in frame.items()), strict=True))
    return text.getvalue().encode("utf-8-sig")  # the byte-order mark makes Excel read UTF-8


class Exportable(ABC):
    """The exports that a result and a comparison share. Each gives its own page and tables."""

    _input_paths: list[Path | None]

    @abstractmethod
    def _page(self) -> str: ...

    @abstractmethod
    def _tables(self) -> dict[str, pd.DataFrame]: ...

    def to_html(self, path: StrPath | None = None) -> str | None:
        """Write one self-contained page, or with no path return it. It replaces only a report."""
        if path is None:
            return self._page()
        saving.refuse_inputs(path := Path(path).expanduser(), self._input_paths)
        saving.refuse_foreign(path, "report", lambda page: _starts_with(page, _OUR_PAGE))
        saving.write_all({path: self._page().encode()})
        return None

    def to_csv(self, folder: StrPath | None = None) -> dict[str, bytes] | None:
        """Write the tables as CSV files, which replace only an earlier export.

        With no folder, return each file's name and content.
        """
        units = pd.DataFrame(_UNITS.items(), columns=["columns", "unit"])
        tables = self._tables() | {"units": units}
        files = {f"{name}.csv": _csv_bytes(table) for name, table in tables.items()}
        if folder is None:
            return files
        (folder := Path(folder).expanduser()).mkdir(parents=True, exist_ok=True)
        for name in files:
            saving.refuse_inputs(folder / name, self._input_paths)
            saving.refuse_foreign(folder / name, "export", _is_our_table)
        saving.write_all({folder / name: content for name, content in files.items()})
        return None
