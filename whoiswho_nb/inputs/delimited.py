"""CSV and TSV text as a table. Every cell stays text, so `007` and `NA` survive."""

import csv
import io
import re
from array import array
from contextlib import suppress
from itertools import chain, islice, repeat
from typing import NamedTuple

from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.notes import note_on
from whoiswho_nb.core.phrases import quote
from whoiswho_nb.inputs.columns import Vocabulary
from whoiswho_nb.inputs.tables import Table

DELIMITERS = ",;\t|"
HEADER_WITHIN_LINES = 50
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


class Split(NamedTuple):
    """One of a file's first lines, split at one delimiter, as a candidate for the header."""

    line: int
    delimiter: str
    cells: list[str]


def parse_delimited(text: str, origin: str, words: Vocabulary) -> Table:
    """The table in this text. Its header is the first line that has two of our headings."""
    opening = [match[0] for match in islice(_LINE.finditer(text), HEADER_WITHIN_LINES + 1)]
    splits = [
        Split(number, delimiter, _cells(line, delimiter))
        for number, line in enumerate(opening[:HEADER_WITHIN_LINES], 1)
        for delimiter in DELIMITERS
    ]
    if known := [split for split in splits if words.is_header(split.cells)]:
        # A title such as "Author, Name" has column words too, but no paper column.
        header = max(known, key=lambda split: "paper_id" in words.find(split.cells))
        return _under(header, text, opening, origin, words)
    start = next(filter(None, map(str.strip, opening)), "")
    if start.startswith(("```", "//", "/*")):
        raise _no_table(origin, start, "Remove the comment or code fence around the data.")
    # The fullest line gives headings to list in an error, and to choose from.
    widest = max(splits, key=lambda split: sum(map(bool, split.cells)))
    with suppress(InputError):
        if sum(map(bool, map(str.strip, widest.cells))) > 1:
            return _under(widest, text, opening, origin, words)
    fix = f"A table needs a header, like author_id,paper_id, within {HEADER_WITHIN_LINES} lines."
    raise _no_table(origin, start, fix)


def _no_table(origin: str, start: str, fix: str) -> InputError:
    return InputError(
        f"{origin}, line 1: neither JSON nor a table; it starts with {quote(start)}. {fix}"
    )


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True))


def _under(split: Split, text: str, opening: list[str], origin: str, words: Vocabulary) -> Table:
    """The table under one header line."""
    header_line, delimiter, written = split
    # R gives its row names no heading. They are quoted, or are row numbers.
    first_line = "".join(opening[header_line : header_line + 1])
    first = _cells(first_line, delimiter)
    has_row_names = (
        len(first) == len(written) + 1
        and first[-1].strip() != ""
        and (first[0].isdigit() or first_line[0] == opening[header_line - 1][0] == '"')
    )
    written = ["", *written] if has_row_names else written
    header = [heading.strip() for heading in written]
    skipped = [
        line.strip() for line in opening[: header_line - 1] if line.strip(f"{delimiter} \t\r\n")
    ]
    columns, width = words.find(header), len(header)
    last_named = max(index for index, heading in enumerate(header) if heading)
    headings = {form[index] for index in chain(*columns.values()) for form in (header, written)}

    def regular(row: list[str], line: int) -> list[str]:
        """An odd row at the header's width, or [] where it holds no data."""
        row = [cell.strip() for cell in row]
        if not any(row):
            return []
        if row == ["```"] or (not headings.isdisjoint(row) and words.is_header(row)):
            if len(row) > 1 and words.find(row) != columns:
                raise InputError(
                    f"{origin}, line {line}: a second header, with other columns than the first. "
                    "Give all rows the same columns in the same order."
                )
            skipped.append(delimiter.join(row))
            return []
        if len(row) <= last_named or any(row[width:]):
            raise _ragged_row(origin, line, len(row), width)
        return (row + [""] * width)[:width]

    body = _without_padding(text[sum(map(len, opening[:header_line])) :], delimiter)
    if not has_row_names and (plain := _plain_cells(body, delimiter, width, headings)):
        rows = range(header_line + 1, header_line + 1 + len(plain) // width)
        notes = tuple(note_on("skipped_lines", skipped))
        return Table(
            origin, words, header, lambda i: plain[i::width], "line", rows, delimiter, notes
        )
    stream = io.StringIO(body, newline="")
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True)
    cells: list[str] = []
    every_line: list[str] = []
    lines, line = array("q"), header_line + 1
    try:
        for row in reader:
            end = header_line + reader.line_num
            if end > line:
                every_line = every_line or _LINE.findall(text)
                if _swallows_rows(every_line[line - 1 : end], delimiter, width):
                    raise csv.Error(f"it runs on to line {end}, over whole rows")
            if (len(row) == width and headings.isdisjoint(row)) or (row := regular(row, line)):
                cells += row
                lines.append(line)
            line = end + 1
    except csv.Error as error:
        raise InputError(
            f"{origin}, line {line}: a quote is not closed properly, or the file is cut off "
            f"({error}). Mend the quotes, or write the file again."
        ) from None
    if has_row_names and len(set(cells[::width])) < len(lines):
        raise _ragged_row(origin, lines[0], width, width - 1)
    notes = tuple(note_on("skipped_lines", skipped))
    return Table(origin, words, header, lambda i: cells[i::width], "line", lines, delimiter, notes)


def _plain_cells(body: str, delimiter: str, width: int, headings: set[str]) -> list[str]:
    """Every cell, if there is no quote, odd row or second header. Splitting is twice as fast."""
    body = body.replace("\r\n", "\n").rstrip("\n")
    if '"' in body or "\r" in body or any(heading in body for heading in headings):
        return []
    regular = set(map(str.count, body.split("\n"), repeat(delimiter))) == {width - 1}
    return body.replace("\n", delimiter).split(delimiter) if regular else []


def _swallows_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Whether a cell that spans lines is rather whole rows, caught between two stray quotes."""
    whole_rows = all(line.count(delimiter) == width - 1 for line in lines)
    is_prose = delimiter != "\t" and any(f"{delimiter} " in line for line in lines[1:])
    return whole_rows and lines[0].count('"') == 1 and not is_prose


def _without_padding(body: str, delimiter: str) -> str:
    """Strict reading catches an unclosed quote, but would also refuse spaces after a closed one."""
    cell_end = rf"(?=[{delimiter}\r\n]|$)"
    if not re.search(f'" +{cell_end}', body):
        return body
    # Whole cells are matched, so that spaces after an escaped quote inside one stay.
    quoted_cell = rf'(?<![^{delimiter}\r\n]) *+("[^"]*+(?:""[^"]*+)*+")'
    return re.sub(f"{quoted_cell}(?: +{cell_end})?", r"\1", body)


def _ragged_row(origin: str, line: int, cells: int, width: int) -> InputError:
    if cells < width:
        fix = "If the file is cut off, write it again; else complete the row."
    else:
        fix = "Put quotes around any cell that holds the separator."
    return InputError(
        f"{origin}, line {line}, column {min(cells, width) + 1}: the header has {width} cells and "
        f"this row has {cells}. {fix}"
    )
