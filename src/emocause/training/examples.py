"""Labels of every strength, turned into targets for one window."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from emocause.corpora.alignment import clause_index
from emocause.corpora.posts import Post
from emocause.document import Cause, Document, Emotion, Span, span_of
from emocause.mentions import CLAUSES_BACK
from emocause.pipeline.arrays import Window, WindowReader

UNKNOWN = -1
"""A target that the labels can't inform. Every loss skips it."""

_LEAD_IN = re.compile(r"\b(?:about|at|by|of|over|with|for|to|that|from) $")
_LINK = re.compile(
    r"(?:[.\s]*@\w+[\s,:]*|(?:and|but|so|because|also|however|plus|yet)\b[\s,]*"
    r"|但是|可是|不过|而且|因为|由于|结果|就是|只是|另外|所以|但)*",
    re.IGNORECASE,
)


class Answers(NamedTuple):
    """A teacher's logits for one window, and its clause vectors."""

    emotion: np.ndarray  # [C]
    label: np.ndarray  # [C, labels]
    pair: np.ndarray  # [C, C]
    cue: np.ndarray  # [T]
    phrase: np.ndarray  # [T]
    vectors: np.ndarray  # [C, D]


@dataclass(frozen=True)
class Example:
    window: Window
    emotion: np.ndarray  # [C]
    label: np.ndarray  # [C]
    pair: np.ndarray  # [C, C]
    cue: np.ndarray  # [T]
    phrase: np.ndarray  # [T]
    somewhere: np.ndarray  # [labels]: some clause has one of these
    experiencers: list[np.ndarray] = field(default_factory=list)
    """For each emotion whose experiencer is known, even to be unnamed: [T, CLAUSES_BACK]."""
    answers: Answers | None = None


class ExampleMaker:
    def __init__(self, readers: Mapping[str, WindowReader], labels: Iterable[str]) -> None:
        self._readers = readers
        self._labels = list(labels)

    def from_document(
        self,
        document: Document,
        *,
        exhaustive: bool = True,
        cues: bool = True,
        experiencers: bool = False,
    ) -> Iterator[Example]:
        """Where labels aren't `exhaustive`, an unlabelled clause may still hold an emotion, and
        an emotion with no cause may have one.

        Where the corpus marks no `cues`, an emotion without one may still have one. So too with
        `experiencers`, except that a feeling which is only implied is taken as the writer's.
        """
        read = self._readers[document.language or "zh"]
        clauses = read.split(document.text, document.turns)
        for window in read(document.text, clauses, document.turns):
            example = self._blank(window, 0 if exhaustive else UNKNOWN)
            if not cues:
                example.cue[:] = UNKNOWN
            first = clauses.index((window.clauses[0].start, window.clauses[0].end))
            present = range(len(window.clauses))
            for emotion in document.emotions:
                index = clause_index(emotion.clause, clauses) - first
                if index not in present:
                    continue
                causes = {clause_index(c.clause, clauses) - first: c.phrase for c in emotion.causes}
                example.emotion[index] = 1
                example.label[index] = self._labels.index(emotion.label)
                if exhaustive or causes:
                    example.pair[index] = [other in causes for other in present]
                if cues or emotion.cue:
                    _mark(example.cue, window, index, emotion.cue)
                for cause, phrase in causes.items():
                    if phrase and cause in present:
                        _mark(example.phrase, window, cause, phrase)
                unnamed = exhaustive and (experiencers or (cues and not emotion.cue))
                named = _mentions(window, index, emotion.experiencer)
                if (named == 1).any() if emotion.experiencer else unnamed:
                    example.experiencers.append(named)
            yield example

    def from_post(self, post: Post) -> Iterator[Example]:
        read = self._readers[post.language]
        windows = list(read(post.text, read.split(post.text)))
        if post.labels is None:
            yield from (self._blank(window, UNKNOWN) for window in windows)
        # With several windows, nothing says which of them holds the emotion.
        elif len(windows) == 1:
            example = self._blank(windows[0], UNKNOWN if post.labels else 0)
            example.somewhere[:] = [label in (post.labels or ()) for label in self._labels]
            yield example

    def _blank(self, window: Window, unlabelled: int) -> Example:
        count, tokens = len(window.clauses), window.size
        return Example(
            window,
            emotion=np.full(count, unlabelled),
            label=np.full(count, UNKNOWN),
            pair=np.full((count, count), UNKNOWN),
            cue=np.full(tokens, unlabelled),
            phrase=np.full(tokens, UNKNOWN),
            somewhere=np.zeros(len(self._labels), bool),
        )


def with_phrases(document: Document) -> Document:
    """One rule for every source's phrases. The labels must be on whole clauses.

    A cause clause with no phrase and no cue is all cause, bar its opening links and handles.
    After a cue, an English phrase takes its preposition, as emotion-stimulus has it.
    """
    text, cued = document.text, {emotion.clause for emotion in document.emotions if emotion.cue}

    def phrased(cause: Cause) -> Cause:
        clause, phrase = cause.clause, cause.phrase
        if phrase is None and clause not in cued:
            link = _LINK.match(clause.text)
            skipped = link.end() if link and link.end() < len(clause.text) else 0
            phrase = span_of(text, clause.start + skipped, clause.end)
        elif phrase and (lead_in := _LEAD_IN.search(text, clause.start, phrase.start)):
            phrase = span_of(text, lead_in.start(), phrase.end)
        return replace(cause, phrase=phrase)

    def changed(emotion: Emotion) -> Emotion:
        return replace(emotion, causes=tuple(map(phrased, emotion.causes)))

    return replace(document, emotions=tuple(map(changed, document.emotions)))


def _mentions(window: Window, emotion: int, span: Span | None) -> np.ndarray:
    """1 on the span's tokens, and 0 on the others that could name this emotion's experiencer."""
    targets = np.full((window.size, len(CLAUSES_BACK)), UNKNOWN)
    for column, back in enumerate(CLAUSES_BACK):
        if 0 <= emotion - back < len(window.clauses):
            _mark(targets[:, column], window, emotion - back, span)
    return targets


def _mark(targets: np.ndarray, window: Window, index: int, span: Span | None) -> None:
    """Within one clause, set the span's tokens to 1 and the others to 0."""
    clause = window.clauses[index]
    own = targets[window.token_slices()[index]]
    own[:] = 0
    if span:
        own[clause.tokens_within(max(span.start - clause.start, 0), span.end - clause.start)] = 1
