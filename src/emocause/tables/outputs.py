"""Check where a result is to go, and write a table there."""

import os
import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from emocause.errors import EmocauseError
from emocause.tables.atomic import write_atomically
from emocause.tables.cells import kind_of, widen
from emocause.tables.inputs import STDIN

TABLE_SUFFIXES = (".csv", ".xlsx", ".parquet")


def check_output(path: Path, inputs: Iterable[Path], suffixes: Collection[str] | None) -> None:
    """Refuse an output before any work is done. `suffixes` are like ".csv"; None allows any."""
    if path.exists():
        if any(_same_file(path, source) for source in inputs):
            raise EmocauseError("bad_option", f"{path} is an input: choose another output name")
        if not path.is_file():
            raise EmocauseError("bad_option", f"{path} is not a plain file: give a file's name")
    if suffixes is not None and path.suffix.lower() not in suffixes:
        raise _wrong_suffix(path, suffixes)
    if not path.parent.is_dir():
        raise EmocauseError("bad_file", f"no folder {path.parent}: create it first")
    if not os.access(path.resolve().parent, os.W_OK):
        raise EmocauseError("bad_file", f"can't write in {path.parent}: choose another folder")


def write_rows(
    path: Path,
    columns: Sequence[str] | Mapping[str, type],
    rows: Iterable[Sequence[Any]],
    *,
    notify: Callable[[str], None] = lambda _: None,
) -> None:
    """Write CSV, xlsx or Parquet, by suffix, whole or not at all. A row is one value a column.

    Rows are streamed if `columns` maps each name to bool, int, float or str; otherwise they are
    held in memory to find those types. `notify` is told if cells were too long for Excel.
    """
    if not isinstance(columns, Mapping):
        rows = list(rows)
        kinds: list[type | None] = [None] * len(columns)
        for row in rows:
            kinds = [widen(kind, kind_of(value)) for kind, value in zip(kinds, row, strict=True)]
        columns = {name: kind or str for name, kind in zip(columns, kinds, strict=True)}
    with write_atomically(path) as file:
        match path.suffix.lower():
            case ".csv":
                from emocause.tables.write_csv import write_csv

                write_csv(file, columns, rows)
            case ".xlsx":
                from emocause.tables.write_xlsx import write_xlsx

                write_xlsx(file, columns, rows, notify)
            case ".parquet":
                from emocause.tables.write_parquet import write_parquet

                write_parquet(file, columns, rows)
            case _:
                raise _wrong_suffix(path, TABLE_SUFFIXES)


def _same_file(output: Path, source: Path) -> bool:
    try:
        read = os.fstat(sys.stdin.fileno()) if source == STDIN else source.stat()
    except OSError:  # a missing input gets its own message
        return False
    return os.path.samestat(output.stat(), read)


def _wrong_suffix(path: Path, suffixes: Collection[str]) -> EmocauseError:
    return EmocauseError(
        "bad_option", f"can't write {path}: give a name that ends in {' or '.join(suffixes)}"
    )
