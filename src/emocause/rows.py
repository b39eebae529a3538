"""What a caller or a file hands over, as a Document that is yet to be analysed."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from emocause.document import Document, Failure, Source

Row = str | Mapping[str, Any] | Document

_RECORD_KEYS = {"schema", *(part.name for part in fields(Document))}


def document_from_row(row: object, number: int, source: Source | None = None) -> Document:
    """`number` is the default id. A row with no usable text becomes a failed document."""
    if isinstance(row, Document):
        return row
    if not isinstance(row, Mapping):
        row = {"text": row}
    text, given_id = row.get("text"), row.get("id")
    problem = None
    if "text" not in row:
        problem = f"there is no 'text' among the keys {list(row)}"
    elif not isinstance(text, str):
        problem = f"'text' must be a string, not {'null' if text is None else type(text).__name__}"
    place = source or f"row {number}"
    return Document(
        id=str(number if given_id is None else given_id),
        text=text if isinstance(text, str) else "",
        fields=_other_columns(row),
        source=source,
        error=Failure(code="bad_row", message=f"{place}: {problem}") if problem else None,
    )


def _other_columns(row: Mapping[str, Any]) -> dict[str, Any]:
    # A stored result that is fed back in leaves its old findings behind.
    ours = _RECORD_KEYS if {"schema", "emotions"} <= row.keys() else {"id", "text"}
    others = {key: value for key, value in row.items() if key not in ours}
    nested = row.get("fields")
    if isinstance(nested, Mapping) and not nested.keys() & others.keys():
        others.pop("fields", None)
        return {**nested, **others}
    return others
