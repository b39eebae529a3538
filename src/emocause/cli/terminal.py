"""What a person reads on a terminal."""

import re
import sys

from rich.console import Console
from rich.text import Text

from emocause.document import Document, Emotion, Span

_COLOURS = {"positive": "green", "negative": "red"}
_CAUSE_STYLE = "cyan underline"
# Users' text must not steer the terminal. One character replaces one, so offsets still hold.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def warn(message: str) -> None:
    print("emocause:", _printable(message).replace("\n", " "), file=sys.stderr, flush=True)


def show(document: Document, console: Console) -> None:
    """The text with its spans coloured, then each emotion and cause in words."""
    body = Text(_printable(document.text))
    for _, cause in document.pairs:
        body.stylize(_CAUSE_STYLE, cause.clause.start, cause.clause.end)
    for emotion in document.emotions:
        body.stylize(_style(emotion), emotion.clause.start, emotion.clause.end)
    lines = [Text.assemble((f"[{_printable(document.id)}] ", "dim"), body)]
    if document.error:
        lines.append(Text(f"  error: {_printable(document.error.message)}", "yellow"))
    elif not document.emotions:
        lines.append(Text("  no emotion", "dim"))
    for emotion in document.emotions:
        lines.append(_finding(f"  {emotion.label}", emotion.score, emotion.clause, _style(emotion)))
        lines += [_finding("    cause", c.score, c.clause, _CAUSE_STYLE) for c in emotion.causes]
        if not emotion.causes:
            lines.append(Text("    no cause given", "dim"))
    console.print(Text("\n").join(lines), soft_wrap=True)


def _finding(name: str, score: float, clause: Span, style: str) -> Text:
    return Text.assemble(name, (f" {score:.2f}  ", "dim"), (_printable(clause.text), style))


def _style(emotion: Emotion) -> str:
    return f"bold {_COLOURS.get(emotion.polarity or '', 'magenta')}"


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text).replace("\r", " ")
