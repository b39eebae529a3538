"""Open users' files by their kind."""

import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from emocause.document import Document, Source
from emocause.errors import EmocauseError
from emocause.tables import limits
from emocause.tables.decoding import open_text, read_all, read_lines
from emocause.tables.folders import texts_in
from emocause.tables.options import ReadOptions
from emocause.tables.read_csv import read_csv
from emocause.tables.read_json import read_json, read_json_lines
from emocause.tables.read_text import plain_document, read_text
from emocause.tables.records import Notify, read_table

STDIN = Path("-")

_PLAIN = ("", ".txt")
_BINARY = (".xlsx", ".parquet")
_JSON_LINES = (".jsonl", ".ndjson")
_TABLES = (".csv", ".tsv", ".json", *_JSON_LINES, *_BINARY)


class Inputs:
    """Files and folders. Iterating reads their Documents lazily and in order, as often as asked.

    The start of each file is read at once, so that a fault in the last doesn't end a long run,
    and `notify` is told of every choice that was made for the user.
    """

    def __init__(self, paths: Sequence[Path], options: ReadOptions, notify: Notify) -> None:
        self.options = options
        self.files = [
            file
            for path in paths
            for file in (texts_in(path, options.whole, notify) if path.is_dir() else [path])
        ]
        for file in self.files:
            _check_name(file, options)
        _check_options_apply(self.files, options)
        self._notify = notify
        for file in filter(_can_reread, self.files):
            with closing(_read(file, options, notify)) as documents:
                if next(documents, None) is None:
                    notify(f"{file} holds no documents")

    @property
    def can_reread(self) -> bool:
        return all(map(_can_reread, self.files))

    @property
    def typed(self) -> bool:
        return STDIN in self.files and sys.stdin.isatty()

    def __iter__(self) -> Iterator[Document]:
        for file in self.files:
            announced = _can_reread(file)
            yield from _read(file, self.options, (lambda _: None) if announced else self._notify)


def _can_reread(path: Path) -> bool:
    return path != STDIN and path.is_file()


def _check_name(path: Path, options: ReadOptions) -> None:
    suffix = path.suffix.lower()
    if path != STDIN and not path.exists():
        raise EmocauseError("bad_file", f"no file {path}: check the path, or use --text")
    if options.whole and suffix in _BINARY:
        raise EmocauseError("bad_option", f"{path} is not plain text: leave --whole out")
    if not options.whole and suffix not in _PLAIN + _TABLES:
        raise EmocauseError(
            "bad_file",
            f"can't read {path}: save it as .csv, .tsv, .xlsx, .json, .jsonl, .parquet or .txt",
        )


def _check_options_apply(files: Sequence[Path], options: ReadOptions) -> None:
    suffixes = set() if options.whole else {file.suffix.lower() for file in files}
    if options.sheet is not None and ".xlsx" not in suffixes:
        raise EmocauseError("bad_option", "no input is an .xlsx workbook: leave --sheet out")
    if options.whole and (options.column, options.id_column) != (None, None):
        raise EmocauseError("bad_option", "--whole reads no columns: leave it out to read a table")
    if options.id_column is not None and options.column is None and suffixes.isdisjoint(_TABLES):
        raise EmocauseError(
            "bad_option", "plain text is read as a table only with --column: give that too"
        )


def _read(path: Path, options: ReadOptions, notify: Notify) -> Generator[Document, None, None]:
    # These two libraries take long to import.
    if path.suffix.lower() == ".xlsx":
        from emocause.tables.read_xlsx import read_xlsx

        yield from read_table(read_xlsx(path, options, notify), str(path), options, notify)
    elif path.suffix.lower() == ".parquet":
        from emocause.tables.read_parquet import read_parquet

        yield from read_table(read_parquet(path), str(path), options, notify)
    else:
        yield from _read_decoded(path, options, notify)


def _read_decoded(path: Path, options: ReadOptions, notify: Notify) -> Iterator[Document]:
    name, suffix = "stdin" if path == STDIN else str(path), path.suffix.lower()
    with open_text(sys.stdin.fileno() if path == STDIN else path, name, options.encoding) as text:
        if options.encoding is None and not text.encoding.lower().startswith("utf"):
            notify(f"{name}: reading it as {text.encoding}; --encoding chooses another")
        if options.whole:
            content = read_all(text, name, limits.LINE_CHARACTERS, "leave --whole out")
            yield plain_document(content, name, Source(file=name))
            return
        # Excel saves UTF-16 tables under the name .txt, and a pipe has no name at all.
        if suffix in _PLAIN and options.column is None:
            yield from read_text(read_lines(text, name), name, notify)
            return
        if suffix == ".json":
            content = read_all(text, name, limits.JSON_CHARACTERS, "save it as .jsonl")
            table = read_json(content, name, options.column, notify)
        elif suffix in _JSON_LINES:
            table = read_json_lines(read_lines(text, name))
        else:
            table = read_csv(read_lines(text, name), name, options.column, notify)
        yield from read_table(table, name, options, notify)
