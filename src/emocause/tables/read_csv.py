"""CSV and TSV."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice

from emocause.tables import limits
from emocause.tables.decoding import BAD_BYTES, UNDECODABLE, legible
from emocause.tables.grid import find_header, grid_table, names_text, sample_rows
from emocause.tables.records import Notify, Record, Table

_SAMPLE_LINES = 500
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')
_BAD_QUOTES = 'a quoted cell is not closed properly: close it, and write any " inside it as ""'


def read_csv(lines: Iterator[str], name: str, column: str | None, notify: Notify) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    head = list(islice(lines, _SAMPLE_LINES))
    if head and (hint := _EXCEL_HINT.fullmatch(head[0])):
        separator, head = hint[1], head[1:]
    else:
        usual = ",\t;|" if name.lower().endswith(".csv") else "\t,;|"
        separator = max(usual, key=lambda candidate: _fit(head, candidate, column))
    # In a table typed by hand, a space follows the separator on every line, and is part of it.
    rests = [line.partition(separator)[2] for line in head if separator in line]
    spaced = len(rests) > 1 and all(rest.startswith(" ") for rest in rests)
    return grid_table(_rows(chain(head, lines), separator, spaced), name, column, notify)


def _fit(lines: list[str], separator: str, column: str | None) -> tuple[bool, bool, float]:
    """How well a separator explains the lines. csv.Sniffer is misled by titles and by prose."""
    rows = sample_rows(_rows(lines, separator, spaced=True))
    if not rows:
        return False, False, 0
    rows = rows[find_header(rows, column) :]
    header = rows[0].values
    regular = sum(len(row.values) == len(header) and not row.problem for row in rows) / len(rows)
    return names_text(header, column), len(header) > 1 and regular > 0.5, regular


def _rows(lines: Iterable[str], separator: str, spaced: bool) -> Iterator[Record]:
    """Rows are numbered as a spreadsheet shows them. A stray quote spoils only its own line."""
    feed = _Feed(lines)
    reader = csv.reader(feed, delimiter=separator, skipinitialspace=spaced, strict=True)
    for number in count(1):
        feed.taken.clear()
        problem = None
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = feed.keep_first().rstrip("\r\n").split(separator)
            # Many programs write TSV with no quoting at all, so there a quote is just text.
            problem = None if separator == "\t" else _BAD_QUOTES
        if any(map(UNDECODABLE.search, cells)):
            cells, problem = [legible(cell) for cell in cells], BAD_BYTES
        yield Record(number, cells, problem)


class _Feed:
    """Lines for the csv module, which can be handed back when it has read too far."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._returned: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        self.taken.append(self._returned.popleft() if self._returned else next(self._lines))
        return self.taken[-1]

    def keep_first(self) -> str:
        self._returned.extendleft(reversed(self.taken[1:]))
        return self.taken[0]
