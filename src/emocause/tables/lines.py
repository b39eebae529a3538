"""Plain text and JSON Lines, as Documents that are yet to be analysed."""

import json
from collections.abc import Iterable, Iterator

from emocause.document import Document, Failure, Source
from emocause.rows import document_from_row
from emocause.tables.decoding import UNDECODABLE

_BAD_BYTES = "some bytes don't fit the file's encoding: save it as UTF-8, or give --encoding"


def read_text(lines: Iterable[str], name: str) -> Iterator[Document]:
    """One document a line, blank lines too, so that results line up with the file."""
    for number, line in enumerate(lines, 1):
        yield _plain(_bare(line), str(number), Source(file=name, row=number))


def read_whole(lines: Iterable[str], name: str) -> Iterator[Document]:
    yield _plain("".join(lines).removeprefix("\ufeff"), name, Source(file=name))


def read_json_lines(lines: Iterable[str], name: str) -> Iterator[Document]:
    for number, line in enumerate(map(_bare, lines), 1):
        if line.strip():
            yield _json_row(line, number, Source(file=name, row=number))


def _bare(line: str) -> str:
    # Files joined with cat carry a byte order mark in the middle.
    return line.rstrip("\r\n").removeprefix("\ufeff")


def _plain(text: str, document_id: str, source: Source) -> Document:
    if UNDECODABLE.search(text):
        return _broken(text, document_id, source, _BAD_BYTES)
    return Document(id=document_id, text=text, source=source)


def _json_row(line: str, number: int, source: Source) -> Document:
    if UNDECODABLE.search(line):
        return _broken(line, str(number), source, _BAD_BYTES)
    try:
        # NaN is how Python's json writes an empty cell; in the results it would not be JSON.
        row = json.loads(line, parse_constant=lambda _: None, strict=False)
    except json.JSONDecodeError as fault:
        cause = f"not valid JSON at column {fault.colno} ({fault.msg})"
        return _broken(line, str(number), source, cause)
    except (ValueError, RecursionError) as fault:
        return _broken(line, str(number), source, f"unreadable JSON ({fault})")
    return document_from_row(row, number, source)


def _broken(text: str, document_id: str, source: Source, cause: str) -> Document:
    error = Failure(code="bad_row", message=f"{source}: {cause}")
    return Document(
        id=document_id, text=UNDECODABLE.sub("\ufffd", text), source=source, error=error
    )
