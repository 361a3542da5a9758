"""CSV and TSV text as a table. Every cell stays text, so `007` and `NA` survive."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice

from whoiswho_nb.inputs.columns import find_columns, is_header
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.messages import InputError, quote
from whoiswho_nb.notes import Findings

DELIMITERS = ",;\t|"
HEADER_WITHIN_LINES = 50
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def parse_delimited(text: str, origin: str) -> Table:
    header_line, delimiter, header = _find_header(text, origin)
    findings = Findings()
    titles = (line.strip() for line in islice(_lines(text), header_line - 1))
    findings.add("skipped_lines", [title for title in titles if title.strip(delimiter)])

    named = [index for index, heading in enumerate(header) if heading]
    first_named, width = named[0], named[-1] + 1
    columns = find_columns(header)
    cells: dict[int, list[str]] = {index: [] for index in chain(*columns.values())}
    headings = {header[index] for index in cells}
    line_numbers = []
    for line, row in _rows(text, delimiter, header_line, origin):
        if not any(row[first_named:]) and (len(row) >= width or not any(row)):
            continue
        if row == ["```"] or (not headings.isdisjoint(row) and is_header(row)):
            if len(row) > 1 and find_columns(row) != columns:
                raise InputError(
                    f"{origin}, line {line}: a second header, with other columns than the first. "
                    "Give all rows the same columns in the same order."
                )
            findings.add("skipped_lines", [delimiter.join(row)])
            continue
        if len(row) < width or any(row[len(header) :]):
            raise _ragged_row(origin, line, row, header)
        line_numbers.append(line)
        for index, column in cells.items():
            column.append(row[index])
    return Table(origin, header, cells, "line", line_numbers, delimiter, tuple(findings.notes()))


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in _LINE.finditer(text))


def _find_header(text: str, origin: str) -> tuple[int, str, list[str]]:
    candidates = []
    for number, line in enumerate(islice(_lines(text), HEADER_WITHIN_LINES), 1):
        for delimiter in DELIMITERS:
            cells = next(csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True))
            if is_header(cells):
                candidates.append((number, delimiter, [cell.strip() for cell in cells]))
    if candidates:
        # A title such as "Author, Name" has column words too, but no paper column.
        return max(candidates, key=lambda candidate: "paper_id" in find_columns(candidate[2]))
    start = next(_lines(text.lstrip())).strip()
    if start.startswith(("```", "//", "/*")):
        fix = "Remove the comment or code fence around the data."
    else:
        fix = (
            f"A table needs, within its first {HEADER_WITHIN_LINES} lines, a header that names "
            "its columns, such as author_id,paper_id."
        )
    raise InputError(
        f"{origin}, line 1: neither JSON nor a table with known columns; it starts with "
        f"{quote(start)}. {fix}"
    )


def _without_padding(body: str, delimiter: str) -> str:
    """Strict reading catches an unclosed quote, but would also refuse spaces after a closed one."""
    cell_end = rf"(?=[{delimiter}\r\n]|$)"
    if not re.search(f'" +{cell_end}', body):
        return body
    # Whole cells are matched, so that spaces after an escaped quote inside one stay.
    quoted_cell = rf'(?<![^{delimiter}\r\n]) *+("[^"]*+(?:""[^"]*+)*+")'
    return re.sub(f"{quoted_cell}(?: +{cell_end})?", r"\1", body)


def _rows(text: str, delimiter: str, skip: int, origin: str) -> Iterator[tuple[int, list[str]]]:
    body_start = sum(map(len, islice(_lines(text), skip)))
    lines = _lines(_without_padding(text[body_start:], delimiter))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = skip + 1
    try:
        for row in reader:
            yield line, [cell.strip() for cell in row]
            line = skip + reader.line_num + 1
    except csv.Error as error:
        opening = next(islice(_lines(text), line - 1, None), "").rfind('"')
        raise InputError(
            f"{origin}, line {line}, column {max(opening, 0) + 1}: a quote is not closed properly, "
            f"or the file is cut off ({error}). Mend the quotes, or write the file again."
        ) from None


def _ragged_row(origin: str, line: int, row: list[str], header: list[str]) -> InputError:
    if len(row) < len(header):
        column, fix = len(row) + 1, "If the file is cut off, write it again; else complete the row."
    else:
        column, fix = len(header) + 1, "Put quotes around any cell that holds the separator."
    return InputError(
        f"{origin}, line {line}, column {column}: the header has {len(header)} cells and this row "
        f"has {len(row)}. {fix}"
    )
