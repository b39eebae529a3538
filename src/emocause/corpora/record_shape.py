"""Slips in a typed record that reading it would pass over, or report obscurely."""

from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any

from emocause.corpora.alignment import labelled_spans
from emocause.document import Cause, Document, Emotion
from emocause.text.turns import turn_of


def shape_faults(emotions: list[Any]) -> Iterator[str]:
    for emotion in emotions:
        yield from _faults(emotion, "an emotion", Emotion)
        causes = emotion.get("causes") or [] if isinstance(emotion, dict) else []
        if not isinstance(causes, list):
            yield '"causes" must be a list'
            continue
        for cause in causes:
            yield from _faults(cause, "a cause", Cause)


def turn_faults(document: Document) -> Iterator[str]:
    """Only the turns of a conversation are read, so a label elsewhere would go to other words."""
    turns = document.turns or ()
    for emotion in document.emotions if turns else ():
        for span in labelled_spans(emotion):
            if not turn_of(turns, span):
                yield f"{span.text!r} lies in no turn: mark what is said, not a name or a time"
        turn = turn_of(turns, emotion.cue or emotion.clause)
        if turn and emotion.speaker not in (None, turn.speaker):
            yield f"{emotion.clause.text!r} is said by {turn.speaker!r}, not {emotion.speaker!r}"


def with_speakers(document: Document) -> Document:
    """Labels needn't repeat what the turns say."""
    emotions = (
        replace(emotion, speaker=turn.speaker)
        if (turn := turn_of(document.turns, emotion.cue or emotion.clause))
        else emotion
        for emotion in document.emotions
    )
    return replace(document, emotions=tuple(emotions))


def _faults(part: Any, name: str, kind: type[Emotion | Cause]) -> Iterator[str]:
    if not isinstance(part, dict) or not part.get("clause"):
        yield f'{name} must be an object with a "clause"'
        return
    known = [each.name for each in fields(kind)]
    for key, value in part.items():
        if key not in known:
            yield f"{name} has the unknown key {key!r}: use {', '.join(known)}"
        elif (
            key in ("clause", "cue", "phrase", "experiencer")
            and value
            and not isinstance(value, dict)
        ):
            yield f'"{key}" must be offsets, such as {{"start": 0, "end": 8}}'
