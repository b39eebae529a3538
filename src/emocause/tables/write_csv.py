"""CSV that Excel opens as it was meant."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, BinaryIO

from emocause.tables.cells import as_text

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?([eE][+-]?\d+)?")


def write_csv(file: BinaryIO, columns: Iterable[str], rows: Iterable[Sequence[Any]]) -> None:
    # Without the byte order mark, Excel reads UTF-8 in the computer's own code page.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file))
    writer.writerows(map(_inert, row) for row in chain([columns], rows))


def _inert(value: Any) -> str:
    text = as_text(value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
