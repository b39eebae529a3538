"""Open users' files by their kind."""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from emocause.document import Document
from emocause.errors import EmocauseError
from emocause.tables.decoding import SAMPLE_BYTES, decode_stream
from emocause.tables.lines import read_json_lines, read_text, read_whole

STDIN = Path("-")

_READERS = {"": read_text, ".txt": read_text, ".jsonl": read_json_lines, ".ndjson": read_json_lines}


def read_documents(
    paths: Sequence[Path], *, whole: bool = False, encoding: str | None = None
) -> Iterator[Document]:
    """Check every path now, then read them lazily, in order."""
    for path in paths:
        if path != STDIN and not path.exists():
            raise EmocauseError("bad_file", f"no file {path}: check the path, or use --text")
        if path.is_dir():
            raise EmocauseError("bad_file", f"{path} is a folder: name the files in it")
        if not whole and path.suffix.lower() not in _READERS:
            raise EmocauseError("bad_file", f"can't read {path}: save it as .txt or .jsonl")
    return chain.from_iterable(_read(path, whole, encoding) for path in paths)


def _read(path: Path, whole: bool, encoding: str | None) -> Iterator[Document]:
    piped = path == STDIN
    name = "stdin" if piped else str(path)
    reader = read_whole if whole else _READERS[path.suffix.lower()]
    with open(sys.stdin.fileno() if piped else path, "rb", SAMPLE_BYTES, closefd=not piped) as file:
        yield from reader(decode_stream(file, name, encoding), name)  # type: ignore[arg-type]
