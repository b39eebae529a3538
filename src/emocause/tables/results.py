"""Read saved results back."""

import json
from collections.abc import Iterator
from pathlib import Path

from emocause.document import Document
from emocause.errors import EmocauseError
from emocause.tables.decoding import UNDECODABLE, open_text

_REMEDY = "give a .jsonl file that emocause extract wrote"


def read_results(path: Path) -> Iterator[Document]:
    """A bad line refuses the whole file, since counts made from the rest would mislead."""
    if not path.is_file():
        raise EmocauseError("bad_file", f"no file {path}: {_REMEDY}")
    with open_text(path, str(path), None) as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                yield _read_result(line, f"{path}, line {number}")


def _read_result(line: str, place: str) -> Document:
    try:
        record = None if UNDECODABLE.search(line) else json.loads(line.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict) or "emotions" not in record:
        raise EmocauseError("bad_file", f"{place} is not a result: {_REMEDY}")
    try:
        return Document.from_dict(record)
    except EmocauseError as fault:
        raise EmocauseError("bad_file", f"{place}: {fault}") from None
