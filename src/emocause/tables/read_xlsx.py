"""One sheet of an Excel workbook."""

from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any
from zipfile import BadZipFile
from zlib import error as ZlibError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from emocause.errors import EmocauseError
from emocause.tables.columns import list_names, require_name
from emocause.tables.grid import find_header, grid_table, names_text, sample_rows
from emocause.tables.options import ReadOptions
from emocause.tables.records import Notify, Record, Table
from emocause.tables.xlsx_size import check_size
from emocause.values import json_value


def read_xlsx(path: Path, options: ReadOptions, notify: Notify) -> Table:
    try:
        check_size(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            sheet = _choose_sheet(book, str(path), options, notify)
    except (BadZipFile, ZlibError, CalamineError, EOFError, RuntimeError, UnicodeError) as fault:
        raise EmocauseError(
            "bad_file",
            f"{path} is damaged, locked or not a workbook ({fault}): open it, and save it as "
            ".xlsx with no password",
        ) from None
    return grid_table(_rows(sheet) if sheet else (), str(path), options.column, notify)


def _choose_sheet(
    book: CalamineWorkbook, name: str, options: ReadOptions, notify: Notify
) -> CalamineSheet | None:
    if options.sheet is not None:
        return book.get_sheet_by_name(
            require_name(options.sheet, book.sheet_names, name, "--sheet")
        )
    visible = (
        book.get_sheet_by_name(about.name)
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


def _rows(sheet: CalamineSheet) -> Iterator[Record]:
    for number, cells in enumerate(sheet.iter_rows() if sheet.height else (), 1):
        yield Record(number, [_value(cell) for cell in cells])


def _value(cell: Any) -> Any:
    # A workbook stores 1 as 1.0. Going through its digits keeps 1.23E+20 free of binary noise.
    if isinstance(cell, float) and cell.is_integer():
        return int(Decimal(repr(cell)))
    return None if cell == "" else json_value(cell)
