"""Labels of every strength, turned into targets for one window."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from emocause.corpora.alignment import clause_index
from emocause.corpora.posts import Post
from emocause.document import Document, Span
from emocause.pipeline.arrays import Window, WindowReader

UNKNOWN = -1
"""A target that the labels can't inform. Every loss skips it."""


@dataclass(frozen=True)
class Example:
    window: Window
    emotion: np.ndarray  # [C]
    label: np.ndarray  # [C]
    pair: np.ndarray  # [C, C]
    cue: np.ndarray  # [T]
    phrase: np.ndarray  # [T]
    somewhere: np.ndarray  # [labels]: some clause has one of these


class ExampleMaker:
    def __init__(self, read_windows: WindowReader, labels: Sequence[str]) -> None:
        self._read_windows = read_windows
        self._labels = list(labels)

    def from_document(
        self, document: Document, *, exhaustive: bool = True, cues: bool = True
    ) -> Iterator[Example]:
        """Where labels aren't `exhaustive`, an unlabelled clause may still hold an emotion.

        Where the corpus marks no `cues`, an emotion without one may still have one.
        """
        clauses = self._read_windows.split(document.text)
        for window in self._read_windows(document.text, clauses):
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
                example.pair[index] = [other in causes for other in present]
                if cues or emotion.cue:
                    _mark(example.cue, window, index, emotion.cue)
                for cause, phrase in causes.items():
                    if phrase and cause in present:
                        _mark(example.phrase, window, cause, phrase)
            yield example

    def from_post(self, post: Post) -> Iterator[Example]:
        windows = list(self._read_windows(post.text, self._read_windows.split(post.text)))
        # With several windows, nothing says which of them holds the emotion.
        if len(windows) == 1:
            example = self._blank(windows[0], UNKNOWN if post.labels else 0)
            example.somewhere[:] = [label in post.labels for label in self._labels]
            yield example

    def _blank(self, window: Window, unlabelled: int) -> Example:
        count, tokens = len(window.clauses), sum(len(c.token_ids) for c in window.clauses)
        return Example(
            window,
            emotion=np.full(count, unlabelled),
            label=np.full(count, UNKNOWN),
            pair=np.full((count, count), UNKNOWN),
            cue=np.full(tokens, unlabelled),
            phrase=np.full(tokens, UNKNOWN),
            somewhere=np.zeros(len(self._labels), bool),
        )


def _mark(targets: np.ndarray, window: Window, index: int, span: Span | None) -> None:
    """Within one clause, set the span's tokens to 1 and the others to 0."""
    clause = window.clauses[index]
    before = sum(len(earlier.token_ids) for earlier in window.clauses[:index])
    own = targets[before : before + len(clause.token_ids)]
    own[:] = 0
    if span:
        own[clause.tokens_within(span.start - clause.start, span.end - clause.start)] = 1
