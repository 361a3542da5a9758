"""A file's bytes, unpacked and within a limit. Content decides the format, never the extension."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Any

from whoiswho_nb.errors import InputError
from whoiswho_nb.words import printable, quoted, shorten

MAX_BYTES = 512 * 2**20
BYTES_PER_CELL = 8  # what even an empty cell takes in memory
ZIP = b"PK\3\4", b"PK\5\6"
_XLS = b"\xd0\xcf\x11\xe0"
_PACKINGS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
# RuntimeError is zipfile's word for a password.
_DAMAGE = OSError, EOFError, ValueError, RuntimeError, zipfile.error, zlib.error, lzma.LZMAError


def require_within(size: int, limit: int) -> None:
    """Refuse a file that holds more than `limit` bytes."""
    if size > limit:
        raise InputError(
            f"it holds more than {limit // 2**20:,} MiB once unpacked, which is the limit. Check "
            "that it is the right file. A dict or a DataFrame has no limit."
        )


@contextmanager
def reporting_damage(*errors: type[Exception]) -> Iterator[None]:
    """Turn what a library raises on a damaged file, and these `errors`, into an InputError."""
    damage: tuple[type[Exception], ...] = (*_DAMAGE, *errors)
    try:
        yield
    except (InputError, MemoryError):
        raise
    except damage as error:
        reason = printable(shorten(str(error), 200))
        raise InputError(f"it is cut off, damaged or locked ({reason}). Save it again.") from None


def _chunks(stream: Any, limit: int) -> Iterator[bytes]:
    size = 0
    while chunk := stream.read(2**18):
        chunk = chunk.encode("utf-8", "surrogatepass") if isinstance(chunk, str) else chunk
        require_within(size := size + len(chunk), limit)
        yield chunk


def read_stream(stream: Any, limit: int, is_ours: bool = False) -> bytes:
    """The rest of a stream. One that `is_ours` is measured first, so a large one is never held."""
    with reporting_damage():
        if not (is_ours and stream.seekable()):
            return b"".join(_chunks(stream, limit))
        size = sum(map(len, _chunks(stream, limit)))
        stream.seek(0)
        return bytes(stream.read(size))


def read_path(path: Path, limit: int) -> bytes:
    """The bytes of the file at this path."""
    try:
        if path.is_dir():
            raise InputError(
                "it is a folder. Give one file; or, for a folder of Parquet parts, pass "
                "pd.read_parquet(folder) in Python."
            )
        stream = path.open("rb")
    except InputError:
        raise
    except (OSError, ValueError) as error:
        if "{" in str(path) or "\n" in str(path):
            fix = "Text is taken for a path: parse data with json.loads, or wrap it in io.StringIO."
        else:
            fix = f"Check the path: a relative one starts from {printable(str(Path.cwd()))}."
        reason = f"cannot be opened ({getattr(error, 'strerror', error)})"
        problem = "does not exist" if isinstance(error, FileNotFoundError) else reason
        raise InputError(f"it {problem}. {fix}") from None
    with stream:
        return read_stream(stream, limit, is_ours=True)


def is_workbook(content: bytes) -> bool:
    """Whether these bytes are an xlsx file. Any other kind of spreadsheet is refused."""
    with reporting_damage():
        names = zipfile.ZipFile(io.BytesIO(content)).namelist() if content.startswith(ZIP) else []
    if content.startswith(_XLS) or {"xl/workbook.bin", "content.xml"}.intersection(names):
        raise InputError(
            "it is an xls, xlsb or ods file, or a workbook with a password. Save it as xlsx with "
            'no password, or as "CSV UTF-8".'
        )
    return "xl/workbook.xml" in names


def unpack(content: bytes, limit: int) -> bytes:
    """Take off one layer of gzip, bz2, xz or zip. A workbook is a zip too, and stays whole."""
    for start, opener in _PACKINGS.items():
        if content.startswith(start):
            return read_stream(opener(io.BytesIO(content)), limit, is_ours=True)
    if not content.startswith(ZIP) or is_workbook(content):
        return content
    archive = zipfile.ZipFile(io.BytesIO(content))
    # macOS adds hidden companions to every archive.
    names = [n for n in archive.namelist() if n[-1:] != "/" and PurePosixPath(n).name[:1] != "."]
    if len(names) != 1:
        raise InputError(f"it is a zip of {quoted(names) or 'no file'}. Zip the one file, alone.")
    # zipfile unpacks the other methods without a bound on memory.
    if archive.getinfo(names[0]).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("it is a zip with an unusual compression. Unpack it first.")
    with reporting_damage():
        return read_stream(archive.open(names[0]), limit, is_ours=True)
