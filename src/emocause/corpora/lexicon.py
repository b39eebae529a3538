"""An emotion lexicon: the DLUT table (Xu et al. 2008), or any list with a word a line."""

import re
from pathlib import Path

from emocause.errors import EmocauseError
from emocause.tables.decoding import file_lines

_HEADING = "词语"
# The published table doesn't quote its cells, so it isn't read as CSV.
_CELL_END = re.compile(r"[,;\t]")
_LONGEST = 40


def read_lexicon(path: Path, encoding: str | None = None) -> frozenset[str]:
    """The cells under the DLUT heading, or else the first column."""
    lines = file_lines(path, encoding)
    rows = [[cell.strip().strip('"') for cell in _CELL_END.split(line)] for line in lines]
    headed = ((n, row.index(_HEADING)) for n, row in enumerate(rows, 1) if _HEADING in row)
    skipped, column = next(headed, (0, 0))
    words = set()
    for number, row in enumerate(rows[skipped:], skipped + 1):
        word = "".join(row[column : column + 1])
        if any(row) and not 0 < len(word) <= _LONGEST:
            raise EmocauseError(
                "bad_file",
                f"{path}, line {number}: expected a word in column {column + 1}, "
                f"found {word[:_LONGEST]!r}",
            )
        words.add(word)
    words.discard("")
    # A few of DLUT's words are numbers, but a column of them is an index.
    if 2 * sum(any(map(str.isalpha, word)) for word in words) <= len(words):
        raise EmocauseError("bad_file", f"{path} has no column of words: start each line with one")
    return frozenset(words)
