"""Slips in a typed record that reading it would pass over, or report obscurely."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from emocause.document import Cause, Emotion


def shape_faults(emotions: list[Any]) -> Iterator[str]:
    for emotion in emotions:
        yield from _faults(emotion, "an emotion", Emotion)
        causes = emotion.get("causes") or [] if isinstance(emotion, dict) else []
        if not isinstance(causes, list):
            yield '"causes" must be a list'
            continue
        for cause in causes:
            yield from _faults(cause, "a cause", Cause)


def _faults(part: Any, name: str, kind: type[Emotion | Cause]) -> Iterator[str]:
    if not isinstance(part, dict) or not part.get("clause"):
        yield f'{name} must be an object with a "clause"'
        return
    known = [each.name for each in fields(kind)]
    for key, value in part.items():
        if key not in known:
            yield f"{name} has the unknown key {key!r}: use {', '.join(known)}"
        elif key in ("clause", "cue", "phrase") and value and not isinstance(value, dict):
            yield f'"{key}" must be offsets, such as {{"start": 0, "end": 8}}'
