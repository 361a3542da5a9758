"""A Parquet file as a table. A column is unpacked only when it is read, and only within a limit."""

import io
from typing import Any

import pyarrow as pa
from pyarrow import compute, parquet

from whoiswho_nb.reading.files import BYTES_PER_CELL, reporting_damage, require_within
from whoiswho_nb.reading.table import Table


def read_parquet(content: bytes, limit: int) -> Table:
    """The file's columns, and a named index of pandas' even where it is stored as a range."""
    with reporting_damage(pa.ArrowException, LookupError, TypeError):
        file = parquet.ParquetFile(io.BytesIO(content))
        require_within(file.metadata.num_rows * BYTES_PER_CELL, limit)
        ranges = {
            str(index["name"]): range(index["start"], index["stop"], index["step"])
            for index in (file.schema_arrow.pandas_metadata or {}).get("index_columns", ())
            if isinstance(index, dict) and index["name"] not in (None, *file.schema_arrow.names)
        }
    header = file.schema_arrow.names
    header += [heading for heading, rows in ranges.items() if len(rows) == file.metadata.num_rows]

    def column(at: int) -> Any:
        with reporting_damage(pa.ArrowException):
            return ranges.get(header[at]) or _unpack(content, file.metadata, header[at], limit)

    return Table(header, column, "row {}".format)


def _unpack(content: bytes, about: Any, heading: str, limit: int) -> Any:
    groups = map(about.row_group, range(about.num_row_groups))
    chunks = [group.column(at) for group in groups for at in range(about.num_columns)]
    chunks = [chunk for chunk in chunks if f"{chunk.path_in_schema}.".startswith(f"{heading}.")]
    require_within(sum(chunk.total_uncompressed_size for chunk in chunks), limit)
    require_within(sum(chunk.num_values for chunk in chunks) * BYTES_PER_CELL, limit)
    # Text that stays a dictionary can be measured before it is unpacked. The rest comes in sips.
    coded = {chunk.path_in_schema for chunk in chunks if chunk.has_dictionary_page}
    file = parquet.ParquetFile(io.BytesIO(content), read_dictionary=list(coded))
    parts, size = [], 0
    for batch in file.iter_batches(2**16 if coded else 2**8, columns=[heading]):
        require_within(size := size + _unpacked_bytes(batch.column(0)), limit)
        parts.append(batch.column(0))
    cells = pa.chunked_array(parts, file.schema_arrow.field(heading).type)
    if len(cells) != about.num_rows:
        raise ValueError("its columns differ in length")
    return cells.cast(cells.type.value_type) if pa.types.is_dictionary(cells.type) else cells


def _unpacked_bytes(cells: Any) -> int:
    """Arrow's `nbytes` counts a dictionary's entry once, however many cells repeat it."""
    if pa.types.is_dictionary(cells.type):
        lengths = compute.binary_length(cells.dictionary).take(cells.indices)
        return int(compute.sum(lengths).as_py() or 0)
    if pa.types.is_struct(cells.type):
        return sum(map(_unpacked_bytes, cells.flatten()))
    return _unpacked_bytes(cells.flatten()) if pa.types.is_nested(cells.type) else int(cells.nbytes)
