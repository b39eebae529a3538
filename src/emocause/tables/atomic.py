"""Write a file so that it appears whole or not at all."""

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def write_atomically(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only if the block ends without an exception."""
    path = path.resolve()  # a link keeps pointing at the result
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            if path.exists():
                shutil.copymode(path, draft)  # a private result stays private
            yield file
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave the name on an empty file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(path: Path) -> None:
    """Remove what a killed process left of its attempt to write `path`."""
    path = path.resolve()
    for draft in path.parent.glob(f".{glob.escape(path.name)}.[0-9]*.tmp"):
        draft.unlink(missing_ok=True)
