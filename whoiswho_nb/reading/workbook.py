"""One sheet of an xlsx file as a table of text, laid out as a CSV file may be."""

import io
import re
import warnings
import zipfile
from dataclasses import replace
from typing import Any

from openpyxl import load_workbook
from openpyxl.worksheet.cell_range import CellRange

from whoiswho_nb.errors import InputError
from whoiswho_nb.reading.files import BYTES_PER_CELL, reporting_damage, require_within
from whoiswho_nb.reading.rows import HEADER_WITHIN, find_header, table_under
from whoiswho_nb.reading.table import Fault, Headings, Table, bare
from whoiswho_nb.words import quoted

# The text of a sheet's filled cells, by row and then column, both counted from 1.
Sheet = dict[int, dict[int, str]]


def read_workbook(content: bytes, role: str, headings: Headings, limit: int) -> Table:
    """The table on the sheet that is named after the `role`, or else on the only sheet with one."""
    # openpyxl has no one kind of error for a damaged file, and warns of styles that it lacks.
    with reporting_damage(Exception), warnings.catch_warnings(action="ignore"):
        sheet = _read_sheet(content, role, limit)
    columns = sorted(set().union(*sheet.values()))
    text = sum(len(cell) for row in sheet.values() for cell in row.values())
    require_within(text + len(sheet) * len(columns) * BYTES_PER_CELL, limit)
    rows = {line: [row.get(at, "") for at in columns] for line, row in sorted(sheet.items())}
    first = list(rows)[:HEADER_WITHIN]
    line = first[find_header([rows[line] for line in first], headings)[1]]
    titles = [" ".join(rows.pop(above)).strip() for above in first if above < line]
    return replace(table_under(rows.pop(line), rows, titles, headings), has_faults=True)


def _read_sheet(content: bytes, role: str, limit: int) -> Sheet:
    archive = zipfile.ZipFile(io.BytesIO(content))
    require_within(sum(part.file_size for part in archive.filelist), limit)
    xml = b"".join(archive.read(name) for name in archive.namelist() if name.startswith("xl/work"))
    if b"purl.oclc.org/ooxml/spreadsheetml" in xml:
        raise InputError('it is a "Strict Open XML" workbook. Save it as an ordinary xlsx file.')
    book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    own = [sheet for sheet in visible if bare(sheet.title).removesuffix("s") == role]
    filled = {sheet.title: texts for sheet in own or visible if (texts := _texts(sheet))}
    # A sheet of notes has one cell to a row, and so cannot be the table.
    filled = {t: rows for t, rows in filled.items() if max(map(len, rows.values())) > 1} or filled
    if len(filled) != 1:
        found = f"data on the sheets {quoted(filled)}" if filled else "no data"
        raise InputError(f'it has {found}. Put the table on a sheet called "{role}".')
    title, rows = filled.popitem()

    # Formulas and merged cells each need the file to be loaded in another way.
    if re.search(rb"<(\w+:)?f[ >/]", xml):
        formulas = load_workbook(io.BytesIO(content), read_only=True)[title]
        _mark_unstored(rows, book[title], formulas, b'fullCalcOnLoad="1"' in xml)
    if merged := re.findall(rb'mergeCell ref="([^"]+)"', xml):
        sizes = [CellRange(cells.decode()).size for cells in merged]
        # openpyxl makes an object of about 200 bytes for each cell of a merged range.
        require_within(200 * sum(size["rows"] * size["columns"] for size in sizes), limit)
        for cells in load_workbook(io.BytesIO(content))[title].merged_cells.ranges:
            shown = rows.get(cells.min_row, {}).get(cells.min_col, "")
            for line in rows.keys() & range(cells.min_row, cells.max_row + 1):
                rows[line][cells.min_col] = shown
    return rows


def _cells(sheet: Any) -> Any:
    sheet.reset_dimensions()  # else one far cell would widen every row
    return (cell for row in sheet.iter_rows() for cell in row)


def _texts(sheet: Any) -> Sheet:
    rows: Sheet = {}
    for cell in _cells(sheet):
        if cell.value is not None and (text := _text(cell.value)):
            shown = _fault(text, cell) if cell.data_type == "e" else text
            rows.setdefault(cell.row, {})[cell.column] = shown
    return rows


def _text(value: object) -> str:
    # A sheet holds every number as a float, and keeps 15 digits of one that is typed in.
    if isinstance(value, int | float) and abs(value) >= 1e15:
        value = f"{value:.14e}" if float(f"{value:.14e}") == value else float(value)
    return " ".join(str(value).replace("_x000D_", "\r").strip().splitlines())


def _fault(text: str, cell: Any) -> Fault:
    fault = Fault(text)
    fault.cell = cell.coordinate
    return fault


def _mark_unstored(rows: Sheet, values: Any, formulas: Any, is_uncalculated: bool) -> None:
    """Libraries that cannot calculate store nothing for a formula, or store 0 and say so."""
    for cell, written in zip(_cells(values), _cells(formulas), strict=True):
        is_unstored = cell.value is None or (is_uncalculated and cell.value == 0)
        # A formula whose result is empty text has the type "str".
        if written.data_type == "f" and is_unstored and cell.data_type != "str":
            fault = _fault("a formula with no stored value", cell)
            rows.setdefault(cell.row, {})[cell.column] = fault
