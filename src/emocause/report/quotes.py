"""Show a cause with enough of its sentence to be understood."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from emocause.document import Document, Span
from emocause.themes.passages import passage_of, within

# In Latin letters. A Chinese character says about as much as three.
_ROOM = 135
_WIDE = 3
_SENTENCE_END = re.compile(r"[。！？\n]+[”」）]?\s*|[.!?]+[\"”)]?\s+")
_CLAUSE_END = re.compile(r"[，；、,;:：]\s*")
_WORD_END = re.compile(r"\s+|(?<=[\u3400-\u9fff])")


class Quote(NamedTuple):
    """A cause with the words around it. An ellipsis shows where its sentence goes on."""

    before: str
    cause: str
    after: str


def quote_in(document: Document, cause: Span) -> Quote:
    """In a conversation, a quote has only the words of its own turn."""
    start, end = passage_of(document, cause)
    own = within(document.text, cause, (start, end))
    return quote(document.text[start:end], Span(own.start - start, own.end - start, own.text))


def quote(text: str, cause: Span) -> Quote:
    """The whole text if it fits, else the sentence, else as many clauses or words as fit."""
    if _width(cause.text[: 2 * _ROOM + 1]) > 2 * _ROOM:
        ends = _ends(_WORD_END, text, cause.start, cause.start + 2 * _ROOM)
        fitting = [end for end in ends if 0 < _width(text[cause.start : end]) <= 2 * _ROOM]
        return Quote("", text[cause.start : max(fitting, default=cause.start + _ROOM)].strip(), "…")
    near = max(0, cause.start - _ROOM), min(len(text), cause.end + _ROOM)
    stops = {0, len(text), *_ends(_SENTENCE_END, text, *near)}
    start, end = cause.start, cause.end
    for edges in (stops, _ends(_CLAUSE_END, text, *near), _ends(_WORD_END, text, *near)):
        start, end = _widen(text, start, end, {*stops, *edges})
        if _width(text[start:end]) >= _ROOM / 2 or {start, end} <= stops:
            break
    return Quote(
        "…" * (start not in stops) + text[start : cause.start].lstrip(),
        cause.text,
        text[cause.end : end].rstrip(" \n\r，,、") + "…" * (end not in stops),
    )


def _widen(text: str, start: int, end: int, edges: Iterable[int]) -> tuple[int, int]:
    """Move the ends outward from edge to edge, the nearest first, while the text fits."""
    for edge in sorted(edges, key=lambda edge: max(start - edge, edge - end)):
        wider = min(start, edge), max(end, edge)
        if wider[1] - wider[0] <= _ROOM and _width(text[slice(*wider)]) <= _ROOM:
            start, end = wider
    return start, end


def _ends(pattern: re.Pattern[str], text: str, start: int, end: int) -> list[int]:
    return [match.end() for match in pattern.finditer(text, start, end)]


def _width(text: str) -> int:
    return sum(_WIDE if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
