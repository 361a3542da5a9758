"""The one way in: any source becomes a document, holding a nested dict or a table."""

import io
import os
from collections.abc import Callable, Collection, Mapping, Set, Sized
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

import pandas as pd

from whoiswho_nb.core.advice import ByCaller
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.phrases import counted, describe, printable, shorten
from whoiswho_nb.inputs import binary_tables, files, frames
from whoiswho_nb.inputs.columns import Vocabulary
from whoiswho_nb.inputs.delimited import parse_delimited
from whoiswho_nb.inputs.forms import NO_NAME
from whoiswho_nb.inputs.json_text import looks_like_json, parse_json
from whoiswho_nb.inputs.tables import Table
from whoiswho_nb.inputs.values import is_list, is_table

Content: TypeAlias = Mapping[Any, Any] | Table
ONE_LABEL_EACH = " For one label per paper, use snd_score, rnd_score or ind_score in Python."


class Upload(NamedTuple):
    """A file that arrived as bytes."""

    name: str
    content: bytes


class Document(NamedTuple):
    """A source that has been parsed into nested data or a table, but not yet read as a task's.

    `role` says what it is for, such as "truth" or "prediction". `origin` is how errors refer to
    it, and `label` how a result does. `absent` holds the labels declared to mean "none".
    """

    role: str
    origin: str
    label: str
    content: Content
    path: Path | None = None
    absent: frozenset[str] = frozenset()


# Also the tables of polars and Arrow.
Source: TypeAlias = (
    str | os.PathLike[str] | IO[Any] | Mapping[Any, Any] | pd.DataFrame | Collection[Any] | Document
)


def parse_text(text: str, origin: str, words: Vocabulary) -> Content:
    """The nested data or the table in a file's text, which is JSON, JSON Lines or delimited."""
    if not text or text.isspace():
        fix = ByCaller("Write it again; an open file must be at its start.", "Write it again.")
        raise InputError(f"{origin}, line 1, column 1: the file is empty. ", fix)
    if not looks_like_json(text):
        return parse_delimited(text, origin, words)
    values, lines = parse_json(text, origin)
    if len(values) == 1:
        return _from_object(values[0], origin, words)
    if not _is_record(values[0], words):
        raise InputError(
            f"{origin}, line {lines[1]}: a second JSON value follows the first. Write one dict, "
            'or JSON Lines with a record like {"author_id": "A", "paper_id": "p1"} on each line.'
        )
    return frames.from_records(values, origin, words, lines)


def load(
    source: Source,
    role: str,
    words: Vocabulary,
    model: str = "",
    *,
    limit: int = files.MAX_BYTES,
    parse: Callable[[str, str, Vocabulary], Content] = parse_text,
) -> Document:
    """Read and parse a source. `model` tells several predictions apart in errors.

    `parse` is for a file that holds text.
    """
    if isinstance(source, Document):
        if isinstance(source.content, Table):
            source = source._replace(content=replace(source.content, vocabulary=words))
        return source._replace(absent=words.absent)
    if is_file(source):
        name, origin, path = locate(source, role)
        size, content = _text_or_table(source, origin, words, limit)
        if isinstance(content, str):
            content = parse(content, origin, words)
        return Document(role, origin, _file_label(name, size), content, path, words.absent)
    origin = f'{role.capitalize()} "{printable(model)}"' if model else f"The {role}"
    if is_table(source) and isinstance(source, Sized):
        label = f"{type(source).__name__} ({counted(len(source), 'row')})"
        content = frames.from_frame(source, origin, words)
    elif isinstance(source, Mapping | list | tuple | Set):
        kind, part = ("dict", "key") if isinstance(source, Mapping) else ("list", "record")
        label = f"{kind} ({counted(len(source), part)})"
        content = _from_object(source, origin, words)
    else:
        hint = ONE_LABEL_EACH if is_list(source) else ""
        raise InputError(
            f"{origin} is {describe(source)}. Pass a path, a dict or a DataFrame.{hint}"
        )
    return Document(role, origin, label, content, None, words.absent)


def is_file(source: object) -> bool:
    """Whether a source is a path, an open file or a file's bytes, and not data in memory."""
    return isinstance(source, bytes | Upload | str | os.PathLike) or hasattr(source, "read")


def locate(file: object, role: str) -> tuple[str, str, Path | None]:
    """A file's name, how errors refer to it, and its path if it has one."""
    given = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    name = str(Path(given)) if isinstance(given, str | os.PathLike) else type(file).__name__
    on_disk = not isinstance(file, Upload) and isinstance(given, str | os.PathLike)
    path = Path(os.path.expanduser(name)).absolute() if on_disk else None  # noqa: PTH111
    return name, f'{role.capitalize()} file "{printable(shorten(name, 300))}"', path


def _file_label(path: str, size: int) -> str:
    amount = f"{size / 1e3:.1f} kB" if size < 1e6 else f"{size / 1e6:.1f} MB"
    return f"{printable(Path(path).name)} ({counted(size, 'byte') if size < 1000 else amount})"


def _text_or_table(file: Any, origin: str, words: Vocabulary, limit: int) -> tuple[int, Any]:
    """The file's size, and its text, or its table if it is not text."""
    if isinstance(file, str | os.PathLike):
        # Unlike Path's methods, these two raise nothing on a bad path.
        if os.path.isdir(folder := os.path.expanduser(file)):  # noqa: PTH111, PTH112
            parts = binary_tables.parquet_parts(Path(folder), origin, limit)
            return sum(map(len, parts.values())), binary_tables.read_parquet(parts, origin, words)
        content = files.read_path(Path(file), origin, limit)
    else:
        held = file.content if isinstance(file, Upload) else file
        stream = io.BytesIO(held) if isinstance(held, bytes) else held
        content = files.read_open_file(stream, origin, limit)
    size, content = len(content), files.unpack(content, origin, limit)
    if content.startswith(binary_tables.PARQUET):
        return size, binary_tables.read_parquet({Path(): content}, origin, words)
    if files.is_workbook(content, origin):
        return size, binary_tables.read_workbook(content, origin, words)
    return size, files.decode(content, origin)


def _is_record(value: object, words: Vocabulary) -> bool:
    if not isinstance(value, dict):
        return False
    is_flat = not any(isinstance(field, dict | list) for field in value.values())
    return is_flat or "paper_id" in words.find(value)


def _from_object(value: Collection[Any], origin: str, words: Vocabulary) -> Content:
    if isinstance(value, Mapping):
        if (table := frames.from_pandas_json(value, origin, words)) is not None:
            return table
        as_columns = frames.holds_columns(value, words)
        return frames.from_columns(value, origin, words) if as_columns else value
    if not value:
        return {}
    if isinstance(first := next(iter(value)), Mapping):
        return frames.from_records(list(value), origin, words)
    if is_list(first) and frames.holds_columns(first, words):
        raise InputError(f"{origin} is a list of rows under a header. Give records or a table.")
    return {NO_NAME: value}
