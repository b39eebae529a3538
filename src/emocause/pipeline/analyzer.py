"""The analyzer: text -> clauses -> windows -> arrays -> scores -> Document."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from emocause.document import Document, Emotion, Failure, Verdict
from emocause.errors import EmocauseError
from emocause.pipeline.arrays import Scorer, Scores, Window, WindowReader, collate, split_scores
from emocause.pipeline.checking import lay_out
from emocause.pipeline.decode import decode
from emocause.pipeline.folder import Manifest, Thresholds, open_model
from emocause.pipeline.onnx_scorer import OnnxScorer
from emocause.pipeline.verdicts import Judge, Question, answer, question_about
from emocause.rows import Row, document_from_row
from emocause.text.clauses import split_clauses
from emocause.text.ignore import Ignorer
from emocause.text.language import is_foreign
from emocause.text.tokens import Clause

MAX_CHARACTERS = 1_000_000

_CHARACTERS_IN_HAND = 100_000
_WINDOWS_SORTED = 256
_CLAUSES_A_BATCH = 256


class Analyzer:
    """Finds emotions and their causes. Get one from `emocause.load`."""

    def __init__(
        self,
        manifest: Manifest,
        read_windows: WindowReader,
        scorer: Scorer,
        *,
        judge: Judge | None = None,
        context: bool = True,
        check_language: bool = True,
        ignore: str | Iterable[str] | None = None,
    ) -> None:
        self._manifest = manifest
        self._read_windows = read_windows
        self._scorer = scorer
        self._judge = judge
        self._context = context
        self._check_language = check_language
        self._blank_ignored = Ignorer(ignore)

    def __call__(self, text: str) -> Document:
        """Analyse one text. Raises `EmocauseError` where `pipe` would yield a failed document."""
        (document,) = self.pipe([text])
        if document.error:
            raise EmocauseError(document.error.code, document.error.message)
        return document

    def pipe(self, rows: Iterable[Row], *, batch_size: int = 256) -> Iterator[Document]:
        """Analyse texts, `{"id", "text", "fields"}` mappings or Documents, lazily and in order.

        At most `batch_size` rows are read ahead. A row that fails comes out with its `error`.
        """
        if isinstance(rows, str | bytes | Mapping):
            raise EmocauseError("bad_option", "pipe takes many rows: for one, call analyzer(text)")
        if batch_size < 1:
            raise EmocauseError("bad_option", f"batch_size must be 1 or more, not {batch_size}")
        documents = (self._prepare(row, number) for number, row in enumerate(rows, 1))
        return (done for group in _groups(documents, batch_size) for done in self._analyse(group))

    def check(
        self,
        *,
        emotion: str,
        causes: Sequence[str],
        before: Sequence[str] = (),
        after: Sequence[str] = (),
    ) -> Verdict:
        """Judge whether `causes` explain `emotion`, given the text `before` and `after` them.

        The verdict's spans index those texts in the order before, causes, emotion, after, joined
        by line breaks.
        """
        if self._judge is None:
            raise EmocauseError("bad_model", "this model can't judge context: use the fast model")

        def read_clauses(piece: str) -> list[Clause]:
            kept = self._blank_ignored(piece)
            return self._read_windows.clauses(kept, split_clauses(kept))

        text, clauses, *pair = lay_out(read_clauses, emotion, causes, before, after)
        if refusal := self._refusal(Document(text=text)):
            raise EmocauseError(refusal.code, refusal.message)
        # Clause vectors depend on no other clause, so how they are grouped makes no difference.
        scores = self._score([Window([clause], [], range(0)) for clause in clauses])
        vectors = np.concatenate([each.context_vectors for each in scores])
        return answer([Question(text, clauses, vectors, *pair)], self._judge)[0]

    def _prepare(self, row: Row, number: int) -> Document:
        document = document_from_row(row, number)
        error = document.error if document.error and document.error.code == "bad_row" else None
        error = error or self._refusal(document)
        return replace(
            document,
            language=None if error else self._manifest.language,
            clauses=() if error else tuple(split_clauses(self._blank_ignored(document.text))),
            emotions=(),
            model=self._manifest.name,
            error=error,
        )

    def _refusal(self, document: Document) -> Failure | None:
        place = f"{document.source}: " if document.source else ""
        if len(document.text) > MAX_CHARACTERS:
            return Failure(
                code="too_long",
                message=f"{place}the text has {len(document.text):,} characters and the limit is "
                f"{MAX_CHARACTERS:,}: split it into several documents",
            )
        if self._check_language and is_foreign(self._blank_ignored(document.text)):
            return Failure(
                code="unsupported_language",
                message=f"{place}the text is not Chinese, the only language that this model "
                "reads: set language to zh to have it read anyway",
            )
        return None

    def _analyse(self, documents: Sequence[Document]) -> Iterator[Document]:
        found: list[list[Emotion]] = [[] for _ in documents]
        windows = (
            (index, window)
            for index, document in enumerate(documents)
            if document.clauses
            for window in self._read_windows(self._blank_ignored(document.text), document.clauses)
        )
        while in_hand := list(islice(windows, _WINDOWS_SORTED)):
            texts = [documents[index].text for index, _ in in_hand]
            emotions = self._find(texts, [window for _, window in in_hand])
            for (index, _), in_window in zip(in_hand, emotions, strict=True):
                found[index] += in_window
        for document, its_emotions in zip(documents, found, strict=True):
            yield replace(document, emotions=tuple(its_emotions))

    def _find(self, texts: Sequence[str], windows: Sequence[Window]) -> list[list[Emotion]]:
        """Each window's emotions, with their verdicts."""
        labels, thresholds = self._manifest.labels, self._manifest.thresholds
        scored = list(zip(texts, windows, self._score(windows), strict=True))
        found = [list(decode(*each, labels, thresholds)) for each in scored]
        if not (self._judge and self._context):
            return found
        questions = [
            question_about(emotion, text, window.clauses, scores.context_vectors)
            for (text, window, scores), emotions in zip(scored, found, strict=True)
            for emotion in emotions
            if emotion.causes
        ]
        verdicts = iter(answer(questions, self._judge))
        return [
            [replace(e, context=next(verdicts)) if e.causes else e for e in emotions]
            for emotions in found
        ]

    def _score(self, windows: Sequence[Window]) -> list[Scores]:
        """Batch windows of like length, since padding costs as much as clauses do."""
        longest_first = sorted(range(len(windows)), key=lambda index: -len(windows[index].clauses))
        scored: dict[int, Scores] = {}
        while waiting := longest_first[len(scored) :]:
            indices = waiting[: _CLAUSES_A_BATCH // len(windows[waiting[0]].clauses)]
            batch = [windows[index] for index in indices]
            scored.update(
                zip(indices, split_scores(self._scorer(collate(batch)), batch), strict=True)
            )
        return [scored[index] for index in range(len(windows))]


def load(
    model: str | os.PathLike[str] = "fast",
    *,
    language: str | None = None,
    threshold: float | None = None,
    context: bool = True,
    threads: int | None = None,
    ignore: str | Iterable[str] | None = None,
) -> Analyzer:
    """Load the bundled model, "fast", or a model folder.

    Args:
        language: "zh" reads every text as Chinese. By default, other languages get an error.
        threshold: the lowest emotion score to report. By default, the model's own.
        context: False leaves each emotion's `context` empty, which is quicker.
        threads: how many the network may use. By default, one for each core.
        ignore: regular expressions whose matches are left out of the analysis. Offsets still
            index the whole text.
    """
    if threshold is not None and not 0 <= threshold <= 1:
        raise EmocauseError("bad_option", f"threshold must be from 0 to 1, not {threshold}")
    if threads is not None and threads < 1:
        raise EmocauseError("bad_option", f"threads must be 1 or more, not {threads}")
    folder = open_model(model)
    manifest = folder.manifest
    if language not in (None, manifest.language):
        raise EmocauseError(
            "bad_option", f"this model can't read {language!r}: its language is {manifest.language}"
        )
    if threshold is not None:
        thresholds = Thresholds(emotion=threshold, cause=manifest.thresholds.cause)
        manifest = manifest.model_copy(update={"thresholds": thresholds})
    scorer = OnnxScorer(folder, threads and min(threads, os.cpu_count() or 1))
    return Analyzer(
        manifest,
        folder.window_reader(),
        scorer,
        judge=None if manifest.context is None else scorer.judge,
        context=context,
        check_language=language is None,
        ignore=ignore,
    )


def _groups(documents: Iterable[Document], size: int) -> Iterator[list[Document]]:
    group: list[Document] = []
    characters = 0
    for document in documents:
        group.append(document)
        characters += len(document.text)
        if len(group) == size or characters >= _CHARACTERS_IN_HAND:
            yield group
            group, characters = [], 0
    if group:
        yield group
