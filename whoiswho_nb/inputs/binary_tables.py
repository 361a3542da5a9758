"""Parquet and xlsx as tables, each through its own library, and within the limit for a file."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.notes import examples
from whoiswho_nb.inputs.columns import Vocabulary
from whoiswho_nb.inputs.delimited import parse_delimited
from whoiswho_nb.inputs.files import MAX_BYTES, read_path, reporting_damage, too_large
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.inputs.values import as_list

PARQUET = b"PAR1"
_BYTES_PER_CELL = 8  # what even an empty cell takes in memory
_UNSTORED = "a formula with no stored value"
_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


def parquet_parts(folder: Path, origin: str, limit: int) -> dict[Path, bytes]:
    """The Parquet files under a folder, by their paths within it. It may hold no other files."""
    refusal = InputError(f"{origin} is a folder, and not one of Parquet parts. Give a file's path.")
    parts, size = {}, 0
    with reporting_damage(origin):
        for path in _files_under(folder):
            parts[path.relative_to(folder)] = part = read_path(path, origin, limit)
            if not part.startswith(PARQUET):
                raise refusal
            if (size := size + len(part)) > limit:
                raise too_large(origin, limit)
    if not parts:
        raise refusal
    return parts


def _files_under(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if not path.name.startswith((".", "_")):  # such as Spark's _SUCCESS and checksums
            yield from _files_under(path) if path.is_dir() else [path]


def read_parquet(parts: dict[Path, bytes], origin: str, words: Vocabulary) -> Table:
    """The one table that these Parquet files hold. A column is unpacked only when it is read."""
    import pyarrow
    from pyarrow import parquet

    with reporting_damage(origin, pyarrow.ArrowException, LookupError, TypeError):
        files = [parquet.ParquetFile(io.BytesIO(part)) for part in parts.values()]
        rows = sum(file.metadata.num_rows for file in files)
        if (
            rows * max(len(words.find(files[0].schema_arrow.names)), 1) * _BYTES_PER_CELL
            > MAX_BYTES
        ):
            raise too_large(origin)
        pairs = list(zip(files, map(_implied_columns, files, parts), strict=True))
        header, *others = ([*file.schema_arrow.names, *implied] for file, implied in pairs)
    if any(set(other) != set(header) for other in others):
        raise InputError(f"{origin} holds Parquet files with different columns. Give one table.")

    def column(index: int) -> list[Any]:
        cells: list[Any] = []
        size = 0
        with reporting_damage(origin, pyarrow.ArrowException, OverflowError):
            for file, implied in pairs:
                if header[index] in implied:
                    cells += implied[header[index]]
                    continue
                for batch in file.iter_batches(batch_size=4096, columns=[header[index]]):
                    if (size := size + batch.nbytes) > MAX_BYTES:
                        raise too_large(origin)
                    cells += as_list(batch.column(0))
            if len(cells) != rows:
                raise ValueError("its columns differ in length")
        return cells

    return Table(origin, words, header, column, "row", range(rows))


def _implied_columns(file: Any, path: Path) -> dict[str, Sequence[Any]]:
    """The columns that a part does not store: pandas' range index, and folders like `name=li`."""
    columns: dict[str, Sequence[Any]] = {}
    schema, rows = file.schema_arrow, file.metadata.num_rows
    for index in (schema.pandas_metadata or {}).get("index_columns", ()):
        if isinstance(index, dict) and index["name"] is not None:
            columns[str(index["name"])] = range(index["start"], index["stop"], index["step"])
    for heading, equals, value in (folder.partition("=") for folder in path.parent.parts):
        if equals:
            columns[unquote(heading)] = ["" if value == _NULL_PARTITION else unquote(value)] * rows
    return {
        h: cells for h, cells in columns.items() if len(cells) == rows and h not in schema.names
    }


class _Sheet(NamedTuple):
    """The text of a sheet's filled cells, by row and then column, both counted from 1.

    `faults` has the row and the column of each error, and of each formula with no stored value.
    """

    rows: dict[int, dict[int, str]]
    faults: list[tuple[int, int]]


def read_workbook(content: bytes, origin: str, words: Vocabulary) -> Table:
    """The one filled sheet. It goes through CSV, so that titles and empty rows are as in a file."""
    from openpyxl.utils import get_column_letter

    rows, faults = _only_sheet(content, origin)
    columns, height = sorted(set().union(*rows.values())), max(rows)
    size = sum(sum(map(len, row.values())) for row in rows.values())
    if size + height * len(columns) * _BYTES_PER_CELL > MAX_BYTES:
        raise too_large(origin)
    text = io.StringIO()
    csv.writer(text).writerows(map(rows.get(at, {}).get, columns) for at in range(1, height + 1))
    table = parse_delimited(text.getvalue(), origin, words)
    first_row: Any = next(iter(table.row_labels), height + 1)
    found: dict[int, dict[str, str]] = {}
    for row, column in faults:
        if row >= first_row:
            cell = f"{get_column_letter(column)}{row}"
            found.setdefault(columns.index(column), {}).setdefault(rows[row][column], cell)
    return replace(table, faults=found)


def _only_sheet(content: bytes, origin: str) -> _Sheet:
    from openpyxl import load_workbook

    # openpyxl has no one kind of error for a damaged file, and warns of styles that it lacks.
    with reporting_damage(origin, Exception), warnings.catch_warnings(action="ignore"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(part.file_size for part in archive.filelist) > MAX_BYTES:
            raise too_large(origin)
        # Libraries that cannot calculate store 0 for a formula, and set this flag.
        uncalculated = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
        book = load_workbook(io.BytesIO(content), read_only=True)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheets in (visible, book.worksheets):
            filled = {s.title: read for s in sheets if (read := _read_sheet(s, uncalculated)).rows}
            if filled:
                break
    # A sheet of notes has one cell to a row, and so cannot be the table.
    filled = {t: s for t, s in filled.items() if max(map(len, s.rows.values())) > 1} or filled
    if len(filled) != 1:
        found = f"data on the sheets {examples(list(filled), len(filled))}" if filled else "no data"
        raise InputError(f"{origin} has {found}. Save the one sheet to score, alone.")
    return filled.popitem()[1]


def _read_sheet(sheet: Any, uncalculated: bool) -> _Sheet:
    # Only openpyxl's own parser gives values, formulas and merged cells in one quick pass.
    from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

    book, rows, faults = sheet.parent, dict[int, dict[int, str]](), []

    class Parser(WorkSheetParser):  # type: ignore[misc]
        """openpyxl's parser, which also marks the formulas that were never calculated."""

        def parse_cell(self, element: Any) -> Any:
            """A formula with no stored value counts as an error cell, which has the type "e"."""
            cell = super().parse_cell(element)
            is_unstored = cell["value"] is None or (uncalculated and cell["value"] == 0)
            # A formula whose result is empty text has the type "str".
            if is_unstored and cell["data_type"] != "str" and element.find(FORMULA_TAG) is not None:
                cell |= {"value": _UNSTORED, "data_type": "e"}
            return cell

    with sheet._get_source() as source:
        parser = Parser(source, sheet._shared_strings, True, book.epoch, book._date_formats)
        for row, cells in parser.parse():
            for cell in cells:
                # With no line break in a cell, a line of the CSV is a row of the sheet.
                if cell["value"] is not None and (text := str(cell["value"]).strip()):
                    rows.setdefault(row, {})[cell["column"]] = " ".join(text.splitlines())
                    if cell["data_type"] == "e":
                        faults.append((row, cell["column"]))
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        if shown := rows.get(merged.min_row, {}).get(merged.min_col):
            for row in range(merged.min_row, merged.max_row + 1):
                if row in rows:
                    rows[row][merged.min_col] = shown
    return _Sheet(rows, faults)
