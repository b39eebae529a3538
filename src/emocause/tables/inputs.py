"""Open users' files by their kind."""

import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from emocause.document import Document, Source
from emocause.errors import EmocauseError
from emocause.tables import limits
from emocause.tables.decoding import SAMPLE_BYTES, decode_stream, read_all, read_lines
from emocause.tables.folders import texts_in
from emocause.tables.options import ReadOptions
from emocause.tables.read_csv import read_csv
from emocause.tables.read_json import read_json, read_json_lines
from emocause.tables.read_text import plain_document, read_text
from emocause.tables.records import Notify, read_table

STDIN = Path("-")

_PLAIN = ("", ".txt")
_BINARY = (".xlsx", ".parquet")
_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", *_BINARY)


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
                next(documents, None)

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
    if (options.column, options.id_column) != (None, None) and suffixes.isdisjoint(_TABLES):
        raise EmocauseError(
            "bad_option",
            "plain text has no columns: give a file whose name ends in its kind, such as .csv, "
            "or leave --column and --id-column out",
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
    piped, suffix = path == STDIN, path.suffix.lower()
    name = "stdin" if piped else str(path)
    with open(sys.stdin.fileno() if piped else path, "rb", SAMPLE_BYTES, closefd=not piped) as file:
        text = decode_stream(file, name, options.encoding)  # type: ignore[arg-type]
        if options.whole:
            content = read_all(text, name, limits.LINE_CHARACTERS, "leave --whole out")
            yield plain_document(content, name, Source(file=name))
            return
        if suffix in _PLAIN:
            yield from read_text(read_lines(text, name), name)
            return
        if suffix == ".json":
            content = read_all(text, name, limits.JSON_CHARACTERS, "save it as .jsonl")
            table = read_json(content, name, options.column, notify)
        elif suffix in (".csv", ".tsv"):
            table = read_csv(read_lines(text, name), name, options.column, notify)
        else:
            table = read_json_lines(read_lines(text, name))
        yield from read_table(table, name, options, notify)
