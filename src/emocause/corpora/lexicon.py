"""An emotion lexicon: the DLUT table (Xu et al. 2008), or any list with a word a line."""

import re
from pathlib import Path

from emocause.errors import EmocauseError
from emocause.tables.decoding import file_lines

_HEADING = "词语"
_CELL_END = re.compile(r"[,;\t]")
_LONGEST = 40


def read_lexicon(path: Path, encoding: str | None = None) -> frozenset[str]:
    """The first column. The published table doesn't quote its cells, so it isn't read as CSV."""
    words = set()
    for number, line in enumerate(file_lines(path, encoding), 1):
        cells = [cell.strip().strip('"') for cell in _CELL_END.split(line)]
        if not any(cells) or cells[0] == _HEADING:
            continue
        if not 0 < len(cells[0]) <= _LONGEST:
            raise EmocauseError(
                "bad_file",
                f"{path}, line {number}: expected a word in the first column, "
                f"found {cells[0][:_LONGEST]!r}",
            )
        words.add(cells[0])
    # A few of DLUT's words are numbers, but a column of them is an index.
    if 2 * sum(any(map(str.isalpha, word)) for word in words) <= len(words):
        raise EmocauseError("bad_file", f"{path} has no column of words: start each line with one")
    return frozenset(words)
