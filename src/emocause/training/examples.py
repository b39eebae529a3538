"""Labels of every strength, turned into targets for one window."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from emocause.corpora.posts import Post
from emocause.document import Document
from emocause.evaluation.metrics import clause_index
from emocause.pipeline.arrays import Window, WindowReader
from emocause.text.clauses import split_clauses

UNKNOWN = -1
"""A target that the labels can't inform. Every loss skips it."""


@dataclass(frozen=True)
class Example:
    window: Window
    emotion: np.ndarray  # [C]
    label: np.ndarray  # [C]
    pair: np.ndarray  # [C, C]
    cue: np.ndarray  # [T]
    somewhere: np.ndarray  # [labels]: some clause has one of these


class ExampleMaker:
    def __init__(self, read_windows: WindowReader, labels: Sequence[str]) -> None:
        self._read_windows = read_windows
        self._labels = list(labels)

    def from_document(self, document: Document, *, exhaustive: bool = True) -> Iterator[Example]:
        """Where labels aren't `exhaustive`, an unlabelled clause may still hold an emotion."""
        clauses = split_clauses(document.text)
        for window in self._read_windows(document.text, clauses):
            example = self._blank(window, 0 if exhaustive else UNKNOWN)
            first = clauses.index((window.clauses[0].start, window.clauses[0].end))
            present = range(len(window.clauses))
            for emotion in document.emotions:
                index = clause_index(emotion.clause, clauses) - first
                if index not in present:
                    continue
                causes = {clause_index(cause.clause, clauses) - first for cause in emotion.causes}
                example.emotion[index] = 1
                example.label[index] = self._labels.index(emotion.label)
                example.pair[index] = [other in causes for other in present]
                clause = window.clauses[index]
                before = sum(len(earlier.token_ids) for earlier in window.clauses[:index])
                cue = example.cue[before : before + len(clause.token_ids)]
                cue[:] = 0
                if emotion.cue:
                    start, end = emotion.cue.start - clause.start, emotion.cue.end - clause.start
                    cue[clause.tokens_within(start, end)] = 1
            yield example

    def from_post(self, post: Post) -> Iterator[Example]:
        windows = list(self._read_windows(post.text, split_clauses(post.text)))
        # With several windows, nothing says which of them holds the emotion.
        if len(windows) == 1:
            example = self._blank(windows[0], UNKNOWN if post.labels else 0)
            example.somewhere[:] = [label in post.labels for label in self._labels]
            yield example

    def _blank(self, window: Window, unlabelled: int) -> Example:
        count = len(window.clauses)
        return Example(
            window,
            emotion=np.full(count, unlabelled),
            label=np.full(count, UNKNOWN),
            pair=np.full((count, count), UNKNOWN),
            cue=np.full(sum(len(clause.token_ids) for clause in window.clauses), unlabelled),
            somewhere=np.zeros(len(self._labels), bool),
        )
