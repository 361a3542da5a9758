"""From a file's bytes to its text. Content decides the format, never the extension."""

import gzip
import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from whoiswho_nb.core.advice import ByCaller, Text
from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.notes import examples
from whoiswho_nb.core.phrases import printable, shorten

MAX_BYTES = 512 * 2**20
_CHUNK = 2**18
_ZIP = b"PK\3\4", b"PK\5\6"
_XLS = b"\xd0\xcf\x11\xe0"
# RuntimeError is zipfile's word for a password, and for a method that it lacks.
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


def too_large(origin: str, limit: int = MAX_BYTES) -> InputError:
    """The error for a file that holds more than `limit` bytes."""
    return InputError(
        f"{origin} holds more than {limit // 2**20:,} MiB, the limit for it. Check that it "
        "is the right file.",
        ByCaller(" A dict or a DataFrame has no limit."),
    )


@contextmanager
def reporting_damage(origin: str, *errors: type[Exception]) -> Iterator[None]:
    """Turn what a library raises on a damaged file, and these `errors`, into an InputError."""
    try:
        yield
    except InputError:
        raise
    except _DAMAGE + errors as error:
        reason = printable(shorten(str(error), 200))
        raise InputError(
            f"{origin} is cut off, damaged or locked ({reason}). Copy or save it again."
        ) from None


def read_path(path: Path, origin: str, limit: int) -> bytes:
    """A file's bytes. One over the limit is refused without being held."""
    try:
        with path.expanduser().open("rb") as stream:
            return _read_whole(stream, origin, limit)
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        absent = isinstance(error, FileNotFoundError)
        reason = getattr(error, "strerror", None) or error
        if str(path).lstrip().startswith(("{", "[")) or "\n" in str(path):
            how = ByCaller(" Parse it with json.loads, or wrap it in io.StringIO.")
            fix: Text = ["It looks like data, but text is always taken for a path.", how]
        elif absent and not path.is_absolute():
            fix = f"Check the path: it starts from {printable(str(Path.cwd()))}."
        else:
            fix = "Check the path."
        problem = "does not exist" if absent else f"cannot be opened ({reason})"
        raise InputError(f"{origin} {problem}. ", fix) from None


def chunks(stream: Any, origin: str, limit: int) -> Iterator[bytes]:
    """The rest of a binary or a text stream, up to the limit."""
    size = 0
    while chunk := stream.read(_CHUNK):
        chunk = chunk.encode("utf-8", "surrogatepass") if isinstance(chunk, str) else chunk
        if (size := size + len(chunk)) > limit:
            raise too_large(origin, limit)
        yield chunk


def read_open_file(stream: Any, origin: str, limit: int) -> bytes:
    """The bytes of an open file, from where it stands. Text becomes UTF-8."""
    try:
        return b"".join(chunks(stream, origin, limit))
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"{origin} cannot be read ({error}). Pass its path instead.") from None


def _read_whole(stream: IO[bytes] | gzip.GzipFile, origin: str, limit: int) -> bytes:
    if not stream.seekable():
        return b"".join(chunks(stream, origin, limit))
    # A first pass refuses a large file without holding it. It reads, as seeking skips a zip's CRC.
    size = sum(map(len, chunks(stream, origin, limit)))
    stream.seek(0)
    return stream.read(size)


def unpack(content: bytes, origin: str, limit: int) -> bytes:
    """Take off one layer of gzip or zip. A workbook is a zip too, and stays whole."""
    with reporting_damage(origin):
        if content.startswith(b"\x1f\x8b"):
            return _read_whole(gzip.GzipFile(fileobj=io.BytesIO(content)), origin, limit)
        if content.startswith(_ZIP) and not is_workbook(content, origin):
            return _read_whole(
                _only_member(zipfile.ZipFile(io.BytesIO(content)), origin), origin, limit
            )
    return content


def is_workbook(content: bytes, origin: str) -> bool:
    """Whether these bytes are an xlsx file. Any other kind of spreadsheet is refused."""
    with reporting_damage(origin):
        names = zipfile.ZipFile(io.BytesIO(content)).namelist() if content.startswith(_ZIP) else []
    if content.startswith(_XLS) or {"xl/workbook.bin", "content.xml"}.intersection(names):
        raise InputError(
            f"{origin} is an xls, xlsb or ods file, or a workbook with a password. Save it as "
            'xlsx with no password, or as "CSV UTF-8".'
        )
    return "xl/workbook.xml" in names


def _only_member(archive: zipfile.ZipFile, origin: str) -> IO[bytes]:
    # macOS adds hidden companions to every archive.
    files = [n for n in archive.namelist() if n[-1:] != "/" and PurePosixPath(n).name[:1] != "."]
    if len(files) != 1:
        found = examples(files, len(files)) or "no file"
        raise InputError(f"{origin} is a zip of {found}. Zip the one file to score, alone.")
    member = archive.getinfo(files[0])
    # zipfile unpacks the other methods without a bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{origin} is a zip with an unusual compression. Unpack it first.")
    return archive.open(member)


def decode(content: bytes, origin: str) -> str:
    """Bytes in UTF-8, UTF-16 or UTF-32 as text, without a byte-order mark."""
    try:
        return content.decode(json.detect_encoding(content)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{origin}, line {line}: the file is not UTF-8 text ({error.reason}). Save it as "
            f'UTF-8 (in Excel, "CSV UTF-8"). Of other kinds of file, only Parquet, xlsx and one '
            "layer of gzip or zip are read, and a pickle never is."
        ) from None
