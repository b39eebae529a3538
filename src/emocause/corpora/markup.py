"""Turn inline tags into offsets."""

import re

from emocause.document import Span, span_of


def strip_tags(marked: str, tag: re.Pattern[str]) -> tuple[str, list[tuple[str, Span]]]:
    """Return the bare text and each tag's name and span. `tag` has groups `close` and `name`."""
    text = tag.sub("", marked)
    opened: dict[str, int] = {}
    spans = []
    removed = 0
    for match in tag.finditer(marked):
        position, name = match.start() - removed, match["name"]
        removed += len(match[0])
        if not match["close"]:
            opened[name] = position
        elif name in opened:
            spans.append((name, span_of(text, opened.pop(name), position)))
    return text, spans
