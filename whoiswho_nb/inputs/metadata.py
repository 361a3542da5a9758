"""Titles, authors, venues and years. Of a large file, only what is shown is kept."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.phrases import describe, listed, quote
from whoiswho_nb.core.spelling import SUFFIXED
from whoiswho_nb.inputs.columns import SHARED_ALIASES, Vocabulary
from whoiswho_nb.inputs.documents import Content, Source, load, parse_text
from whoiswho_nb.inputs.labels import as_whole
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.inputs.values import Unknown, as_list, is_list, plain

MAX_BYTES = 2 * 2**30
MOST_AUTHORS = 20
FIELDS = ["title", "authors", "venue", "year"]
ALIASES = {
    "paper_id": (*SHARED_ALIASES["paper_id"], "id"),
    "title": (),
    "authors": ("coauthors",),
    "venue": ("journal",),
    "year": (),
    "org": ("affiliation",),
}
_WORDS = Vocabulary(ALIASES)
_KEY = re.compile(r'\s*([{,])\s*("(?:[^"\\]|\\.)*+")\s*:\s*')


class Metadata(NamedTuple):
    """`rows` is indexed by the ids that were asked for and found, any `-N` included."""

    label: str
    path: Path | None
    rows: pd.DataFrame


def read_metadata(source: Source | Metadata, papers: Collection[str]) -> Metadata:
    """The titles and other fields of these papers, from any source."""
    if isinstance(source, Metadata):
        return source
    split = {paper: SUFFIXED.fullmatch(paper) if "-" in paper else None for paper in papers}
    wanted = split.keys() | {match[1] for match in split.values() if match}
    document = load(source, "metadata", _WORDS, limit=MAX_BYTES, parse=partial(_only, wanted))
    entries = {key: entry for key, entry in _entries(document.content) if key in wanted}
    rows = {}
    for paper, match in split.items():
        key, position = (
            (paper, None) if paper in entries or not match else (match[1], int(match[2]))
        )
        if isinstance(entry := entries.get(key), Mapping):
            rows[paper] = _row(entry, position)
        elif entry is not None:
            raise InputError(
                f"{document.origin}, under {quote(key)}: expected a title and other fields, found "
                f'{describe(entry)}. Metadata is {{paper: {{"title": ...}}}}, or a table.'
            )
    frame = pd.DataFrame(
        list(rows.values()), pd.Index(list(rows), dtype=object), [*FIELDS, "org"], object
    )
    return Metadata(document.label, document.path, frame)


def _only(wanted: Collection[str], text: str, origin: str, words: Vocabulary) -> Content:
    """Parses the benchmark's paper file entry by entry, and lets the unwanted ones go."""
    key = _KEY.match(text)
    is_entry = key and key[1] == "{" and text.startswith(("{", "null"), key.end())
    if key and is_entry and not words.meaning(key[2][1:-1]):
        decoder, kept, end = json.JSONDecoder(), {}, 0
        with suppress(ValueError, RecursionError):  # the usual way then says what is wrong
            while (key := _KEY.match(text, end)) and (key[1] == ",") == (end > 0):
                entry, end = decoder.raw_decode(text, key.end())
                if (paper := json.loads(key[2])) in wanted:
                    if isinstance(entry, dict):
                        entry = {field: entry.get(field) for field in (*FIELDS, "org")}
                    kept[paper] = entry
            if text[end:].strip() == "}":
                return kept
    return parse_text(text, origin, words)


def _entries(content: Content) -> Iterator[tuple[str, Any]]:
    if not isinstance(content, Table):
        return ((_text(key), entry) for key, entry in content.items())
    if "paper_id" not in content.columns or len(content.columns) < 2:
        raise InputError(
            f"{content.origin} has the headings {content.headings()}. A table of metadata needs "
            f"paper_id, and some of {', '.join(FIELDS)} and org."
        )
    cells = {column: as_list(content.column_at(at[0])) for column, at in content.columns.items()}
    rows = (dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True))
    return ((_text(row["paper_id"]), row) for row in rows)


def _text(value: Any) -> str:
    if not isinstance(value, str):
        if isinstance(value, Mapping):  # an author (S2AND's have author_name), or an older venue
            return _text(value.get("name") or value.get("author_name") or value.get("raw"))
        known = plain(value)
        value = as_whole(str(value if isinstance(known, Unknown) else known))
    return " ".join(value.split()).encode("utf-8", "replace").decode()


def _row(entry: Mapping[str, Any], position: int | None) -> tuple[Any, ...]:
    authors, org = entry.get("authors"), entry.get("org")
    if is_list(authors):
        authors = as_list(authors)
        if position is not None and position < len(authors):
            org = authors[position].get("org") if isinstance(authors[position], Mapping) else org
        names = list(filter(None, map(_text, authors[:MOST_AUTHORS])))
        authors = "; ".join(names) + listed([], len(authors) - MOST_AUTHORS)
    year = as_whole(_text(entry.get("year")))
    known_year = int(year) if re.fullmatch("[1-9][0-9]{0,3}", year) else None
    return (
        _text(entry.get("title")),
        _text(authors),
        _text(entry.get("venue")),
        known_year,
        _text(org),
    )
