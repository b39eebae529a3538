"""A folder of texts."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from emocause.errors import EmocauseError
from emocause.tables.records import Notify


def texts_in(folder: Path, whole: bool, notify: Notify) -> list[Path]:
    """The .txt files at any depth, by name. Hidden files and folders are not the user's texts."""
    entries = sorted(_entries(folder))
    texts = [path for path in entries if path.suffix.lower() == ".txt" and not path.is_dir()]
    if not texts:
        raise EmocauseError("bad_file", f"{folder} holds no .txt file: name the files to read")
    how = "each as one document" if whole else "one document a line (--whole: one a file)"
    notify(f"{folder}: reading its .txt files ({len(texts):,}), {how}")
    if others := sorted(set(entries) - set(texts)):
        notify(f"{folder}: leaving out what is not .txt ({len(others):,}), such as {others[0]}")
    return texts


def _entries(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder, onerror=_raise):
        folders[:] = [name for name in folders if not name.startswith(".")]
        links = [name for name in folders if Path(parent, name).is_symlink()]  # never entered
        yield from (Path(parent, name) for name in files + links if not name.startswith("."))


def _raise(fault: OSError) -> NoReturn:
    raise fault
