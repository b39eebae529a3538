"""JSON and JSON Lines."""

import io
import json
import math
from collections.abc import Iterable, Iterator
from typing import Any

from emocause.errors import EmocauseError
from emocause.tables import limits
from emocause.tables.columns import list_names
from emocause.tables.decoding import BAD_BYTES, UNDECODABLE, legible
from emocause.tables.grid import names_text, unique_names
from emocause.tables.records import Notify, Record, Table


def read_json_lines(lines: Iterable[str]) -> Table:
    numbered = enumerate(lines, 1)
    return Table(_record(number, line) for number, line in numbered if line.strip("\ufeff \t\r\n"))


def read_json(text: str, name: str, column: str | None, notify: Notify) -> Table:
    """A list of rows, an object that holds one such list, or a single row."""
    if not text.strip():
        return Table(iter(()))
    if UNDECODABLE.search(text):
        raise EmocauseError("bad_file", f"{name}: {BAD_BYTES}")
    try:
        value = _parse(text)
    except (ValueError, RecursionError) as fault:
        if isinstance(fault, json.JSONDecodeError) and fault.msg == "Extra data":
            lines = io.StringIO(text, newline="")
            if not _record(1, lines.readline()).problem:  # JSON Lines, under the other name
                lines.seek(0)
                return read_json_lines(lines)
        raise EmocauseError(
            "bad_file", f"{name} is not valid JSON ({fault}): mend it, or export it again"
        ) from None
    rows = _find_rows(value, name, column, notify)
    return Table(Record(number, row) for number, row in enumerate(rows, 1))


def _find_rows(value: Any, name: str, column: str | None, notify: Notify) -> list[Any]:
    if isinstance(value, list):
        return value
    if isinstance(value, dict):
        texts = [key for key, item in value.items() if isinstance(item, str)]
        lists = dict(_lists(value))
        # A service's reply has a "message" of its own beside its rows.
        if names_text(texts, column or "text") or (not lists and names_text(texts, None)):
            return [value]
        if len(lists) == 1:
            ((key, rows),) = lists.items()
            notify(f"{name}: reading the rows in {key!r}, and leaving out what lies around them")
            return rows
        if lists:
            raise EmocauseError(
                "bad_file", f"{name} holds several lists ({list_names(lists)}): keep one of them"
            )
    raise EmocauseError(
        "bad_file", f'{name} holds no list of rows: save it as [{{"text": "..."}}, ...]'
    )


def _lists(value: dict[str, Any], path: str = "") -> Iterator[tuple[str, list[Any]]]:
    for key, item in value.items():
        if isinstance(item, dict):
            yield from _lists(item, f"{path}{key}.")
        elif isinstance(item, list) and item and isinstance(item[0], dict | str):
            yield path + key, item


def _record(number: int, line: str) -> Record:
    line = line.rstrip("\r\n").removeprefix("\ufeff")
    if UNDECODABLE.search(line):
        return Record(number, legible(line), BAD_BYTES)
    try:
        return Record(number, _parse(line))
    except json.JSONDecodeError as fault:
        return Record(number, line, f"not valid JSON at column {fault.colno} ({fault.msg})")
    except (ValueError, RecursionError) as fault:
        return Record(number, line, f"unreadable JSON ({fault})")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) == len(pairs):
        return members
    keys, values = zip(*pairs, strict=True)
    return dict(zip(unique_names(keys), values, strict=True))


def _parse(text: str) -> Any:
    level = [value := _decode(text)]
    for _ in range(limits.JSON_DEPTH + 1):
        level = [
            item
            for part in level
            if isinstance(part, dict | list)
            for item in (part.values() if isinstance(part, dict) else part)
        ]
        if not level:
            return value
    raise ValueError(f"it is nested over {limits.JSON_DEPTH} deep, the limit")


# Python's json writes an empty cell as NaN, and reads 1e999 as infinity; neither is JSON.
_decode = json.JSONDecoder(
    parse_constant=lambda word: None if word == "NaN" else word,
    parse_float=lambda digits: float(digits) if math.isfinite(float(digits)) else digits,
    object_pairs_hook=_object,
    strict=False,
).decode
