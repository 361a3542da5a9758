"""From a file's bytes to its text. Content decides the format, never the extension."""

import gzip
import io
import json
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import IO

from whoiswho_nb.messages import InputError, listed, printable, quote

MAX_BYTES = 512 * 2**20

_AS_FRAME = "Save it as CSV, or load it yourself with pandas.{}(path) and pass the DataFrame."
_SPREADSHEET = "is a spreadsheet (xlsx, xls or ods). " + _AS_FRAME.format("read_excel")
_PICKLES = (*(bytes([0x80, n]) for n in range(2, 6)), b"(dp0", b"(lp0", b"}q\0", b"ccopy_reg\n")
_UNSUPPORTED = {
    (b"\xd0\xcf\x11\xe0",): _SPREADSHEET,
    (b"PAR1",): "is a Parquet file. " + _AS_FRAME.format("read_parquet"),
    (b"ARROW1",): "is a Feather file. " + _AS_FRAME.format("read_feather"),
    _PICKLES: (
        "is a pickle, which can run code and so is never opened here. If you trust it, "
        "load it yourself with pandas.read_pickle(path) and pass the dict or DataFrame."
    ),
    (b"\x93NUMPY",): "is a NumPy array. Put it in a dict or a DataFrame with the ids.",
    (b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!", b"\x1f\x8b", b"PK\3\4"): (
        "is packed, but not as one layer of gzip or zip. Unpack it first."
    ),
}
# RuntimeError is zipfile's word for a password, and for a method that it lacks.
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


def read_path(path: Path, origin: str) -> str:
    try:
        stream = path.expanduser().open("rb")
    except FileNotFoundError:
        if str(path).lstrip().startswith(("{", "[")) or "\n" in str(path):
            fix = "A str is always a path: parse JSON text with json.loads first."
        elif path.is_absolute():
            fix = "Check the path."
        else:
            fix = f"Check the path: it starts from {printable(str(Path.cwd()))}."
        raise InputError(f"{origin} does not exist. {fix}") from None
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{origin} cannot be opened ({reason}). Give a file's path.") from None
    with stream:
        if not stream.seekable():
            return read_bytes(stream.read(MAX_BYTES + 1), origin)
        return _decode(_unpack(stream, origin), origin)


def read_bytes(content: bytes, origin: str) -> str:
    return _decode(_unpack(io.BytesIO(content), origin), origin)


def _unpack(stream: IO[bytes], origin: str) -> bytes:
    try:
        magic = stream.read(4)
        stream.seek(0)
        if magic.startswith(b"\x1f\x8b"):
            with gzip.GzipFile(fileobj=stream) as unpacked:
                return _read_within_limit(unpacked, origin)
        if magic in (b"PK\3\4", b"PK\5\6"):
            with zipfile.ZipFile(stream) as archive, _only_member(archive, origin) as member:
                return _read_within_limit(member, origin)
        return _read_within_limit(stream, origin)
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            f"{origin} is cut off, damaged or locked ({printable(str(error))}). "
            "Copy or pack it again."
        ) from None


def _only_member(archive: zipfile.ZipFile, origin: str) -> IO[bytes]:
    names = archive.namelist()
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise InputError(f"{origin} {_SPREADSHEET}")
    # macOS adds hidden companions to every archive.
    files = [n for n in names if not n.endswith("/") and not PurePosixPath(n).name.startswith(".")]
    if len(files) != 1:
        found = listed([quote(name) for name in files[:3]], len(files)) or "no file"
        raise InputError(f"{origin} is a zip of {found}. Zip the one file to score, alone.")
    member = archive.getinfo(files[0])
    # zipfile unpacks the other methods without a bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{origin} is a zip with an unusual compression. Unpack it first.")
    return archive.open(member)


def _read_within_limit(stream: IO[bytes] | gzip.GzipFile, origin: str) -> bytes:
    # Seeking unpacks and discards, so an oversized file is refused without being held.
    stream.seek(MAX_BYTES)
    if stream.read(1):
        raise InputError(
            f"{origin} holds more than {MAX_BYTES // 2**20} MiB, the limit for a file. "
            "Check that it is the right file, or load it yourself and pass a dict or DataFrame."
        )
    stream.seek(0)
    return stream.read()


def _decode(content: bytes, origin: str) -> str:
    for signatures, refusal in _UNSUPPORTED.items():
        if content.startswith(signatures):
            raise InputError(f"{origin} {refusal}")
    if content[257:263] in (b"ustar\0", b"ustar "):
        raise InputError(f"{origin} is a tar archive. Unpack it first.")
    encoding = json.detect_encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        if error.reason in ("unexpected end of data", "truncated data"):
            cause = "is cut off inside a character, or is not UTF-8. Write it again as UTF-8"
        else:
            cause = "is not UTF-8 text. Save it as UTF-8"
        raise InputError(
            f'{origin}, {position(before, len(before))}: the file {cause} (in Excel, "CSV UTF-8"; '
            'in Python, encoding="utf-8").'
        ) from None
    if "\0" in text:
        place = position(text, text.index("\0"))
        raise InputError(f"{origin}, {place}: a NUL byte, which text never has. Save it as UTF-8.")
    return text.lstrip("\ufeff")


def position(text: str, offset: int) -> str:
    line = text.count("\n", 0, offset) + 1
    column = offset - text.rfind("\n", 0, offset)
    return f"line {line}, column {column}"
