"""Labelled documents, cropped and joined, so that length and position say nothing."""

import random
from collections.abc import Sequence
from dataclasses import replace

from emocause.document import Document, Emotion, Span
from emocause.text.clauses import split_clauses


def crop(document: Document, rng: random.Random, most_context: int) -> Document:
    """Keep every labelled span, and up to `most_context` clauses on either side."""
    spans = [e.clause for e in document.emotions] + [cause.clause for _, cause in document.pairs]
    starts = [start for start, _ in split_clauses(document.text)]
    anchor = rng.choice(starts)
    first = min((span.start for span in spans), default=anchor)
    last = max((span.end for span in spans), default=anchor + 1)
    before = [0, *(start for start in starts if start <= first)][-most_context - 1 :]
    after = [*(start for start in starts if start >= last), len(document.text)][: most_context + 1]
    start, end = rng.choice(before), rng.choice(after)
    return Document(text=document.text[start:end], emotions=_shift(document.emotions, -start))


def join(documents: Sequence[Document]) -> Document:
    text = ""
    emotions: tuple[Emotion, ...] = ()
    for document in documents:
        emotions += _shift(document.emotions, len(text))
        text += document.text.rstrip("，,。") + "。"
    return Document(text=text, emotions=emotions)


def retype(document: Document, rng: random.Random) -> Document:
    """Sometimes drop the last stop, or type spaces for commas, as people do."""
    text = document.text
    if rng.random() < 0.3:
        text = text.rstrip("，,。") or text
    elif text.endswith(("，", ",")):
        text = text[:-1] + "。"
    if rng.random() < 0.05:
        spaced = text.replace("，", " ")
        text = spaced if split_clauses(spaced) == split_clauses(text) else text
    return replace(document, text=text)


def _shift(emotions: Sequence[Emotion], by: int) -> tuple[Emotion, ...]:
    def moved(span: Span) -> Span:
        return Span(span.start + by, span.end + by, span.text)

    return tuple(
        replace(
            emotion,
            clause=moved(emotion.clause),
            cue=emotion.cue and moved(emotion.cue),
            causes=tuple(replace(cause, clause=moved(cause.clause)) for cause in emotion.causes),
        )
        for emotion in emotions
    )
