"""What calamine doesn't tell of a sheet, read from the workbook's own XML. Cells count from 0."""

import re
from collections.abc import Iterator
from functools import reduce
from pathlib import PurePosixPath
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

Cell = tuple[int, int]
Range = tuple[Cell, Cell]

_CHUNK = 1 << 20
_FORMULA = re.compile(rb"[<:]f[ >]")
_ADDRESS = re.compile(r"([A-Z]+)(\d+)")
_XLSX_BOOK, _XLSX_LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
_XLSX_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_ODS_CONTENT = "content.xml"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


class OdsCell(NamedTuple):
    """`last` is its last copy, where it is repeated."""

    sheet: str
    first: Cell
    last: Cell
    rows_merged: int


def uncalculated_cells(archive: ZipFile, sheet: str) -> set[Cell]:
    """The formulas of an .xlsx that were written by a program, and have no result."""
    if not {_XLSX_BOOK, _XLSX_LINKS} <= set(archive.namelist()):
        return set()
    book = fromstring(archive.read(_XLSX_BOOK))
    links = {e.get("Id"): e.get("Target", "") for e in fromstring(archive.read(_XLSX_LINKS))}
    ids = (e.get(_XLSX_LINK) for e in book.iterfind(".//{*}sheet") if e.get("name") == sheet)
    part = str(PurePosixPath("/xl", links.get(next(ids, None), ""))).lstrip("/")
    if part not in archive.namelist():
        return set()
    # XlsxWriter stores 0 for every result, and asks Excel to calculate on opening.
    asks = any(e.get("fullCalcOnLoad") in ("1", "true") for e in book.iterfind("{*}calcPr"))
    with archive.open(part) as file:
        if not any(search_file(_FORMULA, file)):
            return set()
    with archive.open(part) as file:
        return set(_without_results(file, ("", "0") if asks else ("",)))


def is_ods(archive: ZipFile) -> bool:
    return _ODS_CONTENT in archive.namelist()


def ods_merges(archive: ZipFile, sheet: str) -> list[Range]:
    merged = (cell for cell in ods_cells(archive) if cell.sheet == sheet and cell.rows_merged > 1)
    return [(c.first, (c.first[0] + c.rows_merged - 1, c.first[1])) for c in merged]


def ods_cells(archive: ZipFile) -> Iterator[OdsCell]:
    """The filled ones. Another kind of workbook has none."""
    if not is_ods(archive):
        return
    sheet, row = "", 0
    with archive.open(_ODS_CONTENT) as file:
        for event, element in iterparse(file, ("start", "end")):
            if (event, element.tag) == ("start", f"{_ODS}table"):
                sheet, row = element.get(f"{_ODS}name", ""), 0
            elif (event, element.tag) == ("end", f"{_ODS}table-row"):
                column, height = 0, _count(element, "rows-repeated")
                for cell in element:
                    width = _count(cell, "columns-repeated")
                    if _ODS_TYPE in cell.attrib:
                        last = row + height - 1, column + width - 1
                        yield OdsCell(sheet, (row, column), last, _count(cell, "rows-spanned"))
                    column += width
                row += height
                element.clear()


def search_file(pattern: re.Pattern[bytes], file: IO[bytes]) -> Iterator[Any]:
    """Like `findall`, in flat memory and much quicker than parsing. A match may come twice."""
    overlap = b""
    while chunk := file.read(_CHUNK):
        yield from pattern.findall(overlap + chunk)
        overlap = chunk[-200:]


def column_number(letters: bytes) -> int:
    """A is 1."""
    return reduce(lambda number, letter: number * 26 + letter - 64, letters, 0)


def _without_results(sheet: IO[bytes], placeholders: tuple[str, ...]) -> Iterator[Cell]:
    for _, row in iterparse(sheet):
        if row.tag.endswith("}row"):
            for cell in row:
                address = _ADDRESS.fullmatch(cell.get("r", ""))
                # A formula that gave an empty text has the type "str".
                is_formula = cell.find("{*}f") is not None and cell.get("t", "n") == "n"
                if address and is_formula and cell.findtext("{*}v", "") in placeholders:
                    yield int(address[2]) - 1, column_number(address[1].encode()) - 1
            row.clear()


def _count(element: Element, name: str) -> int:
    return int(element.get(f"{_ODS}number-{name}", "1"))
