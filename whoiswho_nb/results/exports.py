"""Writes reports and tables, without harming a file and without letting text become a formula."""

import csv
import io
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.phrases import quote
from whoiswho_nb.core.saving import write_all
from whoiswho_nb.core.sides import take

StrPath = str | os.PathLike[str]

_HTML_START = re.compile(rb"(\xef\xbb\xbf)?\s*(<!--.*?-->\s*)*<(!doctype\s+)?html", re.I | re.S)
_TITLES = "(,title,authors,venue,year(,org)?)?"
# The first line of each file, in every task and every release.
_OUR_HEADINGS = {
    "summary.csv": "item,value",
    "table.csv": "(name|author),.*,weight,.*,(f1|recall|map_normal|gain)",
    "mistakes.csv": f"(name|author),(.*,)?kind,.*,gain{_TITLES}",
    "papers.csv": f"(name|author),paper,.*,outcome(,.*,(missed_pairs|gain))?{_TITLES}",
    "models.csv": "model,.*,covered_papers,total_papers",
    "pairs.csv": "a,b,difference,low,high,p_value,wins,ties,losses",
    "by_unit.csv": "(name|author),.+,.+",
    "leaderboard.csv": "model,rank,.*,covered_papers,total_papers",
    "changes.csv": "before_model,after_model,.*,outcome",
    "verdict.csv": "item,value",
    "units.csv": "columns,unit",
}
# A spreadsheet that splits at semicolons or tabs starts a new cell inside ours.
_FORMULA_START = re.compile(r'(^|[;\t\r\n])(?=[\s"]*+[=+\-@\uff1d\uff0b\uff0d\uff20])')
_UNITS = pd.DataFrame(
    [
        ("precision recall f1 auc map map_normal weight", "a fraction of 1"),
        ("before after from to, and each model in by_unit.csv", "the headline, as a fraction of 1"),
        ("gain change difference low high", "a difference in the headline; 0.01 is one point"),
        ("p_value", "a probability"),
        ("score", "as the prediction gave it"),
        ("rank year", "as they say"),
        ("any other number", "a count"),
    ],
    columns=["columns", "unit"],
)


def refuse_inputs(targets: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Raise an InputError if a file to be written is one that was read."""
    existing = [path for path in inputs if path.exists()]
    for path in targets:
        if path.is_file() and any(map(path.samefile, existing)):
            raise InputError(f"{quote(path.name)} is one of the inputs. Write somewhere else.")


def _refuse_foreign(path: Path, our_start: re.Pattern[bytes], ours: str) -> None:
    """An export replaces only an empty file, or one that starts as ours do."""
    if path.is_file():
        with path.open("rb") as stream:
            start = stream.read(2**16)
        if start and not our_start.match(start):
            raise InputError(
                f"{quote(path.name)} exists and is not {ours}, so the export will not replace it. "
                "Write somewhere else."
            )


def _inert(cell: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return _FORMULA_START.sub(r"\1'", cell) if isinstance(cell, str) else cell


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """A frame as a CSV file in which no text can run as a formula."""
    frame = frame.reset_index(allow_duplicates=True) if frame.index.name else frame
    columns = [_cells(column) for _, column in frame.items()]
    writer = csv.writer(text := io.StringIO())
    writer.writerow(map(_inert, frame.columns))
    writer.writerows(zip(*columns, strict=True))
    return text.getvalue().encode("utf-8-sig")  # the byte-order mark makes Excel read UTF-8


def _cells(column: "pd.Series[Any]") -> list[str]:
    """Each distinct value is turned into text once, in under half the time that pandas takes."""
    value_of, distinct = pd.factorize(column)
    texts = list(map(str, values := distinct.tolist()))
    if not pd.api.types.is_numeric_dtype(column) and _FORMULA_START.search(";".join(texts)):
        texts = [str(_inert(value)) for value in values]
    return take([*texts, ""], value_of).tolist()  # type: ignore[no-any-return]


class Exportable(ABC):
    """The exports that a result and a comparison share. Each gives its own page and tables."""

    _input_paths: list[Path]

    @abstractmethod
    def _page(self) -> str: ...

    @abstractmethod
    def _tables(self) -> dict[str, pd.DataFrame]: ...

    def to_html(self, path: StrPath | None = None) -> str | None:
        """Write one self-contained page. With no path, return it as text.

        It replaces only an empty file or an HTML page.
        """
        if path is None:
            return self._page()
        refuse_inputs([path := Path(path).expanduser()], self._input_paths)
        _refuse_foreign(path, _HTML_START, "an HTML page")
        write_all({path: self._page().encode()})
        return None

    def to_csv(self, folder: StrPath | None = None) -> dict[str, bytes] | None:
        """Write the tables as CSV files that are safe in a spreadsheet.

        With no folder, return each file's name and content. It replaces only earlier exports.
        """
        tables = self._tables() | {"units": _UNITS}
        files = {f"{name}.csv": csv_bytes(table) for name, table in tables.items()}
        if folder is None:
            return files
        (folder := Path(folder).expanduser()).mkdir(parents=True, exist_ok=True)
        refuse_inputs([folder / name for name in files], self._input_paths)
        for name in files:
            headings = re.compile(rb"(\xef\xbb\xbf)?%b\r?\n" % _OUR_HEADINGS[name].encode())
            _refuse_foreign(folder / name, headings, "a table with our headings")
        write_all({folder / name: content for name, content in files.items()})
        return None
