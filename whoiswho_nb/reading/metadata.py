"""Titles, authors, venues and years. Of a large file, only the scored papers are kept."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import pandas as pd

from whoiswho_nb.errors import InputError
from whoiswho_nb.reading import values
from whoiswho_nb.reading.sources import load, reading
from whoiswho_nb.reading.table import COLUMNS, Headings, Origin, Table, bare
from whoiswho_nb.words import describe, listed, quote, quoted

MAX_BYTES = 2 * 2**30
MOST_AUTHORS = 20
FIELDS = ["title", "authors", "venue", "year"]
HEADINGS = Headings(
    aliases={
        "paper_id": (*COLUMNS["paper_id"], "id"),
        "title": (),
        "authors": ("coauthors",),
        "venue": ("journal",),
        "year": (),
        "org": ("affiliation",),
    }
)
# A year alone, or the year of a date.
_YEAR = re.compile(r"^[1-9]\d{0,3}$|(?<![\d.])[12]\d{3}(?=[01]\d[0-3]\d$|\D|$)|(?<=\d\.)[12]\d{3}$")


class Metadata(NamedTuple):
    """`rows` is indexed by the ids that were asked for and found, any `-N` included."""

    origin: Origin
    rows: pd.DataFrame


def _from_paper_file(content: Any) -> Table:
    """The benchmark's `{paper: {"title": ...}}`."""
    if not isinstance(content, Mapping):
        raise InputError('it is a list. Give {paper: {"title": ...}}, or a table.')
    entries = {paper: entry for paper, entry in content.items() if entry is not None}
    for paper, entry in entries.items():
        if not isinstance(entry, Mapping):
            found = f"expected a title and other fields, found {describe(entry)}"
            raise InputError(f"under {quote(str(paper))}, {found}.")
    header = ["paper_id", *FIELDS, "org"]

    def column(at: int) -> list[Any]:
        return [entry.get(header[at]) for entry in entries.values()] if at else list(entries)

    return Table(header, column, str)


def read_metadata(source: Any, papers: Collection[str]) -> Metadata:
    """The fields of these papers, and any other plain columns that a table has for them."""
    if isinstance(source, Metadata):
        return source
    table = load(source, "metadata", HEADINGS, limit=MAX_BYTES, read_nested=_from_paper_file)
    with reading(table.origin):
        return Metadata(table.origin, _rows(table, papers))


def _rows(table: Table, papers: Collection[str]) -> pd.DataFrame:
    # Where two headings fit a field, its own name serves, and the other is a column like any.
    ours = {
        min(positions, key=lambda at: bare(table.header[at]) != bare(field)): field
        for field, positions in HEADINGS.find(table.header).items()
    }
    if "paper_id" not in ours.values() or len(table.header) < 2:
        found = quoted(table.header, 12)
        raise InputError(f"it has the headings {found}. It needs paper_id, and a column beside it.")
    position = {ours.get(at, heading): at for at, heading in enumerate(table.header) if heading}
    ids = values.as_list(table.column(position.pop("paper_id")))
    row_of = {_text(paper): row for row, paper in enumerate(ids)}

    # An id is looked up as it is, and then without its -N, which says which author is meant.
    found_at, author_at = {}, []
    for paper in papers:
        stem, _, number = (paper, "", "") if paper in row_of else paper.rpartition("-")
        if stem in row_of and stem and (stem == paper or number.isdecimal()):
            found_at[paper] = row_of[stem]
            author_at.append(int(number) if number else None)

    cells: dict[str, list[Any]] = dict.fromkeys([*FIELDS, "org"], [None] * len(found_at))
    for field, at in position.items():
        column = None if bare(field) == "abstract" else table.column(at)
        if field in cells or (column is not None and not values.is_list(next(iter(column), ""))):
            own = values.as_list(column)
            cells[field] = [own[row] for row in found_at.values()]
    cells["org"] = list(map(_org, cells["org"], cells["authors"], author_at))
    convert: dict[str, Any] = {"title": _text, "venue": _text, "authors": _authors, "year": _year}
    columns = {field: list(map(convert.get(field, _other), own)) for field, own in cells.items()}
    return pd.DataFrame(columns, pd.Index(list(found_at), dtype=object), dtype=object)


def _text(value: Any) -> str:
    if isinstance(value, Mapping):  # an author (S2AND's have author_name), or an older venue
        value = value.get("name") or value.get("author_name") or value.get("raw")
    if type(value) is not str:
        value = "" if (value := values.plain(value)) is None else values.whole(str(value))
    if not value.isascii() and re.search("[\udc80-\udcff]", value):
        raise InputError(f"{quote(value)} {values.NOT_UTF8}")
    return " ".join(value.split()).encode("utf-8", "replace").decode()


def _authors(authors: Any) -> str:
    if not values.is_list(authors):
        return _text(authors)
    names = filter(None, map(_text, values.as_list(authors)[:MOST_AUTHORS]))
    return "; ".join(names) + listed([], len(authors) - MOST_AUTHORS)


def _org(org: Any, authors: Any, position: int | None) -> str:
    if position is not None and values.is_list(authors) and position < len(authors):
        org = authors[position].get("org") if isinstance(authors[position], Mapping) else org
    return _text(org)


def _year(value: Any) -> int | None:
    found = _YEAR.search(values.whole(_text(value)))
    return int(found[0]) if found else None


def _other(value: Any) -> Any:
    """A number stays one, so that slices by it come in order. Bad bytes wait until it is used."""
    value = values.plain(value)
    return value if isinstance(value, str | int | float) else "" if value is None else str(value)
