"""Plain text, as Documents that are yet to be analysed."""

from collections.abc import Iterable, Iterator

from emocause.document import Document, Failure, Source
from emocause.tables.decoding import BAD_BYTES, UNDECODABLE, legible


def read_text(lines: Iterable[str], name: str) -> Iterator[Document]:
    """One document a line, blank lines too, so that results line up with the file."""
    for number, line in enumerate(lines, 1):
        # Files joined with cat carry a byte order mark in the middle.
        text = line.rstrip("\r\n").removeprefix("\ufeff")
        yield plain_document(text, str(number), Source(file=name, row=number))


def plain_document(text: str, document_id: str, source: Source) -> Document:
    error = None
    if UNDECODABLE.search(text):
        error = Failure(code="bad_row", message=f"{source}: {BAD_BYTES}")
    return Document(id=document_id, text=legible(text), source=source, error=error)
