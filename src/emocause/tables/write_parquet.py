"""Parquet, a row group at a time."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from emocause.tables.cells import as_kind, as_text

_ROWS_A_GROUP = 4096
_TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.string()}


def write_parquet(
    file: BinaryIO, columns: Mapping[str, type], rows: Iterable[Sequence[Any]]
) -> None:
    schema = pa.schema((as_text(name), _TYPES[kind]) for name, kind in columns.items())
    waiting = iter(rows)
    with pq.ParquetWriter(file, schema) as writer:
        while group := list(islice(waiting, _ROWS_A_GROUP)):
            arrays = [
                [as_kind(row[index], kind) for row in group]
                for index, kind in enumerate(columns.values())
            ]
            writer.write_table(pa.table(arrays, schema=schema))
