"""Rows of cells, as in a CSV file or a sheet: find the header, and name the cells by it."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, count, islice, zip_longest
from statistics import median_high
from typing import Any

from emocause.errors import EmocauseError
from emocause.tables.cells import as_text
from emocause.tables.columns import fold, is_text_name
from emocause.tables.records import SAMPLE_ROWS, Notify, Record, Table

_TITLE_ROWS = 20
_NOT_A_NAME = re.compile(r"[\d.\-/: ]+|[^，。！]*[，。！].*", re.DOTALL)


def grid_table(rows: Iterable[Record], name: str, column: str | None, notify: Notify) -> Table:
    """Each row's `values` is a list of cells. Rows with nothing in them are not data."""
    filled = (row for row in rows if _filled(row.values))
    head = list(islice(filled, SAMPLE_ROWS))
    if not head:
        return Table(iter(()))
    index = find_header(head, column)
    header = head[index]
    if header.problem:
        raise EmocauseError("bad_file", f"{name}, row {header.row}: {header.problem}")
    if column is None and _holds_values(header.values) and not names_text(header.values, None):
        raise EmocauseError(
            "bad_file",
            f"{name}, row {header.row} looks like data, not column names: add a header row, or "
            "name the text's column with --column",
        )
    if index:
        notify(f"{name}: the header is row {header.row}, and the rows above it are left out")
    names = unique_names([as_text(cell) for cell in header.values])
    named = [names[position] for position in _filled(header.values)]
    rest = chain(head[index + 1 :], filled)
    return Table((_name_cells(row, names, set(named)) for row in rest), named)


def sample_rows(rows: Iterable[Record]) -> list[Record]:
    return list(islice((row for row in rows if _filled(row.values)), SAMPLE_ROWS))


def find_header(head: Sequence[Record], column: str | None) -> int:
    """The index of the header: titles above it are narrower than the table, or set apart."""
    filled = [_filled(row.values) for row in head]
    width = median_high(positions[-1] for positions in filled)
    cells = min(2, median_high(map(len, filled)))
    top = range(min(len(head), _TITLE_ROWS))
    wide = next((i for i in top if filled[i][-1] >= width and len(filled[i]) >= cells), 0)
    named = [i for i in top if names_text(head[i].values, column)]
    above = [i for i in named if i <= wide]
    if above and len(filled[above[-1]]) >= cells:
        return above[-1]
    # Lower down, "评论" may be a cell of the data, so it takes more evidence.
    below = [
        i
        for i in named
        if i > wide
        and (
            column
            or head[i].row > head[i - 1].row + 1
            or len(filled[i]) > len(filled[wide])
            or cells == 1
            or (_holds_values(head[wide].values) and not _holds_values(head[i].values))
        )
    ]
    return below[0] if below else above[-1] if above else wide


def names_text(cells: Sequence[Any], column: str | None) -> bool:
    """Whether one of the cells is the name of the text column."""
    names = (cell for cell in cells if isinstance(cell, str) and len(cell) < 1000)
    return any(fold(name) == fold(column) if column else is_text_name(name) for name in names)


def unique_names(header: Sequence[str]) -> list[str]:
    """Blank names become column_3, and repeated ones note, note_2."""
    given = [name.replace("\ufeff", "").strip() for name in header]
    names: dict[str, None] = {}
    for position, name in enumerate(given, 1):
        if not name or name in names:
            spare = (f"{name or 'column'}_{n}" for n in count(2 if name else position))
            name = next(other for other in spare if other not in names and other not in given)
        names[name] = None
    return list(names)


def _filled(cells: Sequence[Any]) -> list[int]:
    return [i for i, cell in enumerate(cells) if cell is not None and str(cell).strip()]


def _holds_values(cells: Sequence[Any]) -> bool:
    """Whether a cell is a number, a date or a sentence."""
    return any(_NOT_A_NAME.fullmatch(as_text(cell).strip()) for cell in cells)


def _name_cells(row: Record, names: list[str], named: set[str]) -> Record:
    cells, problem = row.values, row.problem
    if len(cells) > len(names):
        if _filled(cells[len(names) :]) and not problem:
            problem = (
                f"it has {len(cells)} cells and the header has {len(names)}: put quotes around "
                "any cell that holds the separator"
            )
        names = unique_names([*names, *[""] * (len(cells) - len(names))])
    pairs = zip_longest(names, cells, fillvalue="")
    values = {name: cell for name, cell in pairs if name in named or cell not in ("", None)}
    return Record(row.row, values, problem)
