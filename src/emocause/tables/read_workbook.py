"""One sheet of an .xlsx, .xls or .ods workbook."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile, is_zipfile
from zlib import error as ZlibError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from emocause.errors import EmocauseError
from emocause.tables.columns import list_names, names_text, require_name
from emocause.tables.grid import grid_table, sample_rows
from emocause.tables.header import find_header
from emocause.tables.options import ReadOptions
from emocause.tables.records import Mark, Notify, Record, Table
from emocause.tables.sheet_xml import Cell, Range, is_ods, ods_merges, uncalculated_cells
from emocause.tables.workbook_size import check_size
from emocause.values import json_value

_DAMAGE = (BadZipFile, ZlibError, CalamineError, ParseError, EOFError, RuntimeError, ValueError)


def read_workbook(path: Path, name: str, options: ReadOptions, notify: Notify) -> Table:
    # An .xls is no archive, and can't outgrow the limits.
    with _refusing(name), ZipFile(path) if is_zipfile(path) else nullcontext() as archive:
        if archive:
            check_size(path)
        ods = archive is not None and is_ods(archive)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            sheet = _choose_sheet(book, ods, name, options, notify)
        if sheet is None:
            return Table(iter(()))
        merges = ods_merges(archive, sheet.name) if archive and ods else sheet.merged_cell_ranges
        uncalculated = uncalculated_cells(archive, sheet.name) if archive else set[Cell]()
    if uncalculated:
        notify(
            f"{name}: formulas that were never calculated are empty ({len(uncalculated):,}, from "
            f"row {min(uncalculated)[0] + 1}): open the workbook and save it"
        )
    return grid_table(_rows(sheet, merges, uncalculated), name, options.column, notify)


@contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        yield
    except BaseException as fault:
        # calamine panics on some damage, and that exception's class can't be imported.
        if not isinstance(fault, _DAMAGE) and type(fault).__name__ != "PanicException":
            raise
        raise EmocauseError(
            "bad_file",
            f"{name} is damaged, locked or not a workbook ({fault}): open it, and save it as "
            ".xlsx with no password",
        ) from None


def _choose_sheet(
    book: CalamineWorkbook, ods: bool, name: str, options: ReadOptions, notify: Notify
) -> CalamineSheet | None:
    # calamine refuses to read the merged cells of an .ods.
    load = partial(book.get_sheet_by_name, load_merged_cells=not ods)
    if options.sheet is not None:
        return load(require_name(options.sheet, book.sheet_names, name, "--sheet"))
    visible = (
        load(about.name)
        for about in book.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    )
    sheets = [sheet for sheet in visible if sheet.height]
    if len(sheets) <= 1:
        return next(iter(sheets), None)
    names = list_names([sheet.name for sheet in sheets])
    with_text = [sheet for sheet in sheets if _has_text_column(sheet, options.column)]
    if len(with_text) != 1:
        raise EmocauseError("bad_option", f"{name} has several sheets: give --sheet one of {names}")
    notify(f"{name}: reading sheet {with_text[0].name!r} of {names}; --sheet chooses another")
    return with_text[0]


def _has_text_column(sheet: CalamineSheet, column: str | None) -> bool:
    head = sample_rows(_rows(sheet))
    return bool(head) and names_text(head[find_header(head, column)].values, column)


def _rows(
    sheet: CalamineSheet, merges: Iterable[Range] = (), uncalculated: Collection[Cell] = ()
) -> Iterator[Record]:
    """A merged cell fills the rows below it. Across, it is a title, or one wide cell."""
    left = (sheet.start or (0, 0))[1]
    bottoms = {start: end[0] for start, end in merges}
    above: dict[int, tuple[int, Any]] = {}
    for row, stored in enumerate(sheet.iter_rows() if sheet.height else ()):
        cells, marks = [_value(cell) for cell in stored], {}
        has_its_own = any(cell is not None for cell in cells)
        for position in range(len(cells) if bottoms or uncalculated else 0):
            bottom, value = above.get(position, (-1, None))
            if (row, left + position) in uncalculated:
                cells[position], marks[position] = None, Mark.UNCALCULATED
            elif row <= bottom and has_its_own and cells[position] in (None, value):
                cells[position], marks[position] = value, Mark.MERGED
            if (row, left + position) in bottoms:
                above[position] = bottoms[row, left + position], cells[position]
        yield Record(row + 1, cells, marks=marks)


def _value(cell: Any) -> Any:
    # A workbook stores 1 as 1.0. Going through its digits keeps 1.23E+20 free of binary noise.
    if isinstance(cell, float) and cell.is_integer():
        return int(Decimal(repr(cell)))
    return None if cell == "" else json_value(cell)
