"""Rows of text as a table: finding the header, skipping what is no data, and splitting CSV."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from statistics import median_high
from typing import Any

from whoiswho_nb.errors import InputError
from whoiswho_nb.reading.table import Headings, Table
from whoiswho_nb.words import quote

SEPARATORS = ",;\t|"
HEADER_WITHIN = 50
# A Markdown rule or a code fence.
_RULE = re.compile(r"[\s:]*-{3}[\s:-]*|```")


def find_header(rows: list[list[str]], headings: Headings) -> tuple[tuple[int, ...], int]:
    """How good the best header among these rows is, and its position.

    It is the first row with two headings of ours, or else the first that is as full as the data.
    """
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    usual = median_high([count for count in filled if count] or [0])
    width = median_high([len(row) for row, count in zip(rows, filled, strict=True) if count] or [0])

    def merit(at: int) -> tuple[int, ...]:
        found = headings.find(rows[at])
        # A title such as "Author, Name" has our words too, but no paper column.
        is_ours, has_paper = len(found) >= 2 and not _is_data(rows, at, found), "paper_id" in found
        is_full = len(rows[at]) >= width and filled[at] >= max(usual - 1, 1 if has_paper else 2)
        return is_ours and has_paper, is_ours, is_ours or is_full, usual

    best = max(range(len(rows)), key=merit)
    return merit(best), best


def _is_data(rows: list[list[str]], at: int, found: dict[str, list[int]]) -> bool:
    """Data can hold our words, such as "paper". But a row beside it shares its other cells."""
    others = {(n, cell) for n, cell in enumerate(rows[at]) if cell.strip()}
    others -= {(n, rows[at][n]) for positions in found.values() for n in positions}
    beside = rows[max(at - 1, 0) : at + 2]
    return bool(others) and any(row != rows[at] and others <= set(enumerate(row)) for row in beside)


def table_under(
    header: list[str], rows: dict[int, Any], titles: list[str], headings: Headings
) -> Table:
    """The table of these rows, which are given by their line numbers. `titles` stood above them."""
    known = {header[at] for positions in headings.find(header).values() for at in positions}
    header, skipped = [heading.strip() for heading in header], list(filter(None, titles))
    known, width = known | set(map(str.strip, known)), len(header)
    odd = [line for line, row in rows.items() if len(row) != width or not known.isdisjoint(row)]
    for line in sorted({*odd, *islice(rows, 1)}):
        cells = [cell.strip() for cell in rows[line]]
        is_header = not known.isdisjoint(cells) and len(headings.find(cells)) >= min(width, 2)
        if is_header and headings.find(cells) != headings.find(header):
            raise InputError(
                f"at line {line}, a second header has other columns than the first. Give all rows "
                "the same columns in the same order."
            )
        if is_header or _RULE.fullmatch("".join(cells)):
            skipped.append(" ".join(rows.pop(line)).strip())
    last = next(reversed(rows), 0)
    if last and next(filter(str.strip, rows[last])).strip(" *:").lower() == "total":
        skipped.append(" ".join(rows.pop(last)).strip())
    for line in filter(rows.__contains__, odd):
        if any(header[len(rows[line]) :]) or "".join(rows[line][width:]).strip():
            raise _ragged(line, len(rows[line]), width)
        rows[line] = [*rows[line], *[""] * width]
    lines, data = list(rows), list(rows.values())
    return Table(
        header, lambda at: [row[at] for row in data], lambda row: f"line {lines[row]}", skipped
    )


def _ragged(line: int, cells: int, width: int) -> InputError:
    too_few = "If the file is cut off, write it again; else complete the row."
    fix = too_few if cells < width else "Put quotes around any cell that holds the separator."
    return InputError(
        f"at line {line}, column {min(cells, width) + 1}, the header has {width} cells and this "
        f"row has {cells}. {fix}"
    )


def read_delimited(text: str, headings: Headings) -> Table:
    """The table in CSV or TSV text. Every cell stays text, so `007` and `NA` survive."""
    opening = list(islice(io.StringIO(text[: 2**22], newline=""), HEADER_WITHIN + 1))
    splits = {separator: _split_each(opening, separator) for separator in SEPARATORS}
    found = {sep: find_header(rows[:HEADER_WITHIN], headings) for sep, rows in splits.items()}
    separator = max(found, key=lambda separator: found[separator][0])
    (_, is_ours, is_header, _), at = found[separator]
    start = next(filter(None, map(str.strip, opening)), "")
    if not is_header or (not is_ours and start.startswith(("```", "//", "/*"))):
        raise InputError(
            f"it is neither JSON nor a table: it starts with {quote(start[:20])}. JSON takes no "
            f"comment or code fence, and a table needs a header within {HEADER_WITHIN} lines. Of "
            "other files, only Parquet, xlsx and one layer of packing are read; a pickle never is."
        )
    header, body = splits[separator][at], text[sum(map(len, opening[: at + 1])) :]
    usual_limit = csv.field_size_limit(2**31 - 1)  # a long abstract is no fault
    try:
        rows = _split(body, separator, at + 2, len(header))
    finally:
        csv.field_size_limit(usual_limit)
    has_row_names = len(header) > len(_split_each(opening[at : at + 1], separator)[0])
    if has_row_names and len({row[0] for row in rows.values()}) < len(rows):
        raise _ragged(at + 2, len(header), len(header) - 1)
    titles = [line.strip(f"{separator} \t\r\n") for line in opening[:at]]
    return replace(table_under(header, rows, titles, headings), separator=separator)


def _split_each(lines: list[str], separator: str) -> list[list[str]]:
    """Each line's cells, taken alone, so that a title's open quote does no harm."""
    dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": True}
    rows = [next(csv.reader([line[:100_000]], **dialect)) for line in lines]
    # R gives its row names no heading. They are quoted, or are row numbers.
    for at, below in enumerate(rows[1:]):
        is_wider = len(below) == len(rows[at]) + 1 > 2 and below[-1].strip()
        if is_wider and (below[0].isdigit() or lines[at][0] == lines[at + 1][0] == '"'):
            rows[at] = ["", *rows[at]]
    return rows


def _split(text: str, separator: str, first_line: int, width: int) -> dict[int, Sequence[str]]:
    """The cells of each row that is not blank, by its line number."""
    cell_end = rf"(?=[{separator}\r\n]|$)"
    # Strict reading catches an unclosed quote, but would also refuse spaces after a closed one.
    if re.search(f'" +{cell_end}', text):
        quoted_cell = rf'(?<![^{separator}\r\n]) *+("[^"]*+(?:""[^"]*+)*+")'
        text = re.sub(f"{quoted_cell}(?: +{cell_end})?", r"\1", text)
    lines = list(io.StringIO(text, newline=""))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows: dict[int, Sequence[str]] = {}
    start = 0
    try:
        for row in reader:
            end = reader.line_num
            if end > start + 1 and _swallows_rows(lines[start:end], separator, width):
                raise csv.Error(f"it runs on to line {first_line + end - 1}, over whole rows")
            if any(map(str.strip, row)):
                rows[first_line + start] = tuple(row)
            start = end
    except csv.Error as error:
        raise InputError(
            f"at line {first_line + start}, a quote is not closed properly, or the file is cut "
            f"off ({error}). Mend the quotes, or write the file again."
        ) from None
    return rows


def _swallows_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether a cell that spans lines is rather whole rows, caught between two stray quotes."""
    whole_rows = all(line.count(separator) == width - 1 for line in lines)
    is_prose = separator != "\t" and any(f"{separator} " in line for line in lines[1:])
    return whole_rows and lines[0].count('"') == 1 and not is_prose
