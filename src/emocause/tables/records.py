"""Rows with named columns, from any kind of file, as Documents that are yet to be analysed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, NamedTuple

from emocause.document import Document, Failure, Source
from emocause.errors import EmocauseError
from emocause.rows import document_from_row
from emocause.tables.cells import as_text
from emocause.tables.columns import find_text_column, list_names, match_name, require_name
from emocause.tables.options import ReadOptions

SAMPLE_ROWS = 200

Notify = Callable[[str], None]


class Record(NamedTuple):
    """`values` maps columns to cells, or is the bare text. A `problem` fails the row."""

    row: int
    values: Any
    problem: str | None = None


@dataclass(frozen=True)
class Table:
    """`columns` is None for JSON, where each row names its own."""

    records: Iterator[Record]
    columns: Sequence[str] | None = None


def read_table(table: Table, name: str, options: ReadOptions, notify: Notify) -> Iterator[Document]:
    head = list(islice(table.records, SAMPLE_ROWS))
    sample = [record.values for record in head if isinstance(record.values, Mapping)]
    columns = list(dict.fromkeys(chain(table.columns or (), *sample)))
    text_key, id_key = _choose_columns(columns, sample, name, options)
    if head and options.column is None and (table.columns or text_key != "text"):
        notify(f"{name}: reading the text in column {text_key!r}; --column chooses another")
    for number, (row, values, problem) in enumerate(chain(head, table.records), 1):
        source = Source(file=name, row=row)
        its_text, its_id = text_key, id_key
        if table.columns and isinstance(values, dict):
            # In a table, an empty cell is an empty text, and 666 is a review.
            values[text_key] = as_text(values.get(text_key))
        elif isinstance(values, dict):
            its_text = match_name(text_key, values) or text_key
            its_id = match_name(id_key, values) or id_key
        document = document_from_row(values, number, source, text_key=its_text, id_key=its_id)
        if problem:
            place = f"{name}, row {row}" if table.columns else source
            error = Failure(code="bad_row", message=f"{place}: {problem}")
            document = replace(document, error=error)
        yield document


def _choose_columns(
    columns: Sequence[str], sample: Sequence[Mapping[str, Any]], name: str, options: ReadOptions
) -> tuple[str, str]:
    if not columns:
        return options.column or "text", options.id_column or "id"
    if options.id_column is None:
        id_key = match_name("id", columns) or "id"
    else:
        id_key = require_name(options.id_column, columns, name, "--id-column")
    if options.column is not None:
        return require_name(options.column, columns, name, "--column"), id_key
    others = [column for column in columns if column != id_key]
    if not others or (text_key := find_text_column(others, sample)) is None:
        raise EmocauseError(
            "bad_option",
            f"can't tell which column of {name} holds the text: give --column one of "
            f"{list_names(columns)}",
        )
    return text_key, id_key
