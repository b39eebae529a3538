"""Find the turn of a conversation in which something was said."""

from emocause.document import Document, Span, Turn, span_of
from emocause.text.turns import turn_at


def turn_of(document: Document, span: Span) -> Turn | None:
    """The last turn that the span reaches into."""
    if not document.turns:
        return None
    turn = document.turns[turn_at(document.turns, span.end - 1)]
    return turn if turn.start < span.end and span.start < turn.end else None


def passage_of(document: Document, span: Span) -> tuple[int, int]:
    """The part of the text that may be read with the span: its turn, or else everything."""
    if not document.turns:
        return 0, len(document.text)
    passage = turn_of(document, span) or span
    return passage.start, passage.end


def within(text: str, span: Span, passage: tuple[int, int]) -> Span:
    """The part of the span that lies in the passage."""
    return span_of(text, max(span.start, passage[0]), min(span.end, passage[1]))
