"""Refuse a workbook that is small on disk and too large in memory, before it is loaded."""

import re
from collections.abc import Iterable, Iterator
from functools import reduce
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from emocause.errors import EmocauseError
from emocause.tables import limits

_CHUNK = 1 << 20
# A sheet's stated dimension can't be used: it counts cells that are only coloured, or is wrong.
_FILLED_CELL = re.compile(rb'[<:]c (?:[^<>]* )?r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')


def check_size(path: Path) -> None:
    with ZipFile(path) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
        if (size := sum(part.file_size for part in parts)) > limits.XLSX_UNPACKED_BYTES:
            raise EmocauseError(
                "bad_file",
                f"{path} unpacks to {size:,} bytes and the limit is "
                f"{limits.XLSX_UNPACKED_BYTES:,}: save the sheet as CSV, which has no limit",
            )
        for part in parts:
            with archive.open(part) as file:
                if (
                    "worksheets/" in part.filename
                    and _area(_filled_cells(file)) > limits.XLSX_CELLS
                ):
                    raise EmocauseError(
                        "bad_file",
                        f"a sheet of {path} spans over {limits.XLSX_CELLS:,} cells, the limit: "
                        "delete any stray cells far from the table, or save it as CSV",
                    )


def _filled_cells(sheet: IO[bytes]) -> Iterator[tuple[bytes, bytes]]:
    overlap = b""
    while chunk := sheet.read(_CHUNK):
        yield from _FILLED_CELL.findall(overlap + chunk)
        overlap = chunk[-200:]


def _area(cells: Iterable[tuple[bytes, bytes]]) -> int:
    """The whole rectangle up to the farthest filled cell is loaded, empty cells included."""
    height, columns = 0, set()
    for letters, row in cells:
        height = max(height, int(row))
        columns.add(letters)
    numbers = (reduce(lambda n, letter: n * 26 + letter - 64, letters, 0) for letters in columns)
    return height * max(numbers, default=0)
