"""The part of a text that may be read with a span."""

from emocause.document import Document, Span, span_of
from emocause.text.turns import turn_of


def passage_of(document: Document, span: Span) -> tuple[int, int]:
    """Its turn, or else everything."""
    if not document.turns:
        return 0, len(document.text)
    passage = turn_of(document.turns, span) or span
    return passage.start, passage.end


def within(text: str, span: Span, passage: tuple[int, int]) -> Span:
    """The part of the span that lies in the passage."""
    return span_of(text, max(span.start, passage[0]), min(span.end, passage[1]))
