"""Parquet, a batch at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from emocause.errors import EmocauseError
from emocause.tables.grid import unique_names
from emocause.tables.records import Record, Table
from emocause.values import json_value

_ROWS_A_BATCH = 1024
_BUFFER_BYTES = 1 << 20


def read_parquet(path: Path) -> Table:
    with path.open("rb") as file, _refusing(path):
        names = unique_names(pq.read_schema(file).names)
    rows = enumerate(_rows(path), 1)
    return Table((Record(n, dict(zip(names, row, strict=True))) for n, row in rows), names)


def _rows(path: Path) -> Iterator[tuple[Any, ...]]:
    # pyarrow can't open a file whose name is not UTF-8, as from a zip made on Windows.
    with path.open("rb") as file, _refusing(path):
        table = pq.ParquetFile(file, buffer_size=_BUFFER_BYTES, pre_buffer=False)
        for batch in table.iter_batches(_ROWS_A_BATCH, use_threads=False):
            yield from zip(*map(_values, batch.columns), strict=True)


def _values(column: Any) -> list[Any]:
    # Python's own times stop at microseconds.
    if pa.types.is_timestamp(column.type) and column.type.unit == "ns":
        try:
            column = column.cast(pa.timestamp("us", column.type.tz))
        except pa.ArrowInvalid:
            column = column.cast(pa.string())
    return [json_value(value) for value in column.to_pylist()]


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, ValueError, OverflowError) as fault:
        cause = str(fault).partition("\n")[0]
        raise EmocauseError(
            "bad_file", f"can't read {path} as Parquet ({cause}): export it again"
        ) from None
