"""One language's model: clauses -> windows -> arrays -> scores -> emotions and verdicts."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from itertools import islice

import numpy as np

from emocause.document import Emotion, Verdict
from emocause.errors import EmocauseError
from emocause.pipeline.arrays import (
    Batch,
    Scorer,
    Scores,
    TokenReader,
    Window,
    WindowReader,
    collate,
    split_scores,
    token_ids_of,
)
from emocause.pipeline.checking import Layout
from emocause.pipeline.decode import decode
from emocause.pipeline.folder import Manifest, ModelFolder, open_model
from emocause.pipeline.onnx_scorer import OnnxScorer
from emocause.pipeline.verdicts import Judge, Question, answer, question_about
from emocause.text.tokens import translation

_WINDOWS_SORTED = 256
# Larger batches outgrow the CPU's cache, and run slower.
_CLAUSES_A_BATCH = 128


@dataclass(frozen=True)
class Model:
    manifest: Manifest
    read_windows: WindowReader
    scorer: Scorer
    judge: Judge | None = None

    def find(
        self, windows: Iterable[tuple[int, str, Window]], context: bool
    ) -> Iterator[tuple[int, list[Emotion]]]:
        """(a document's number, its text, one of its windows) -> (the number, emotions)"""
        waiting = iter(windows)
        while in_hand := list(islice(waiting, _WINDOWS_SORTED)):
            numbers, texts, read = zip(*in_hand, strict=True)
            yield from zip(numbers, self._find(texts, read, context), strict=True)

    def check(self, layout: Layout) -> Verdict:
        if self.judge is None:
            raise EmocauseError(
                "bad_model",
                f"{self.manifest.name} has no measured context model, so it can't judge context: "
                "use the fast model",
            )
        text, clauses, *pair = layout
        # Clause vectors depend on no other clause, so how they are grouped makes no difference.
        scores = self._score([Window([clause], [], range(0)) for clause in clauses])
        vectors = np.concatenate([each.context_vectors for each in scores])
        question = Question(text, clauses, vectors, *pair)
        return answer([question], self.judge, self.manifest.language)[0]

    def _find(
        self, texts: Sequence[str], windows: Sequence[Window], context: bool
    ) -> list[list[Emotion]]:
        """Each window's emotions, with their verdicts."""
        labels, thresholds = self.manifest.labels, self.manifest.thresholds
        scored = list(zip(texts, windows, self._score(windows), strict=True))
        found = [list(decode(*each, labels, thresholds)) for each in scored]
        if not (self.judge and context):
            return found
        questions = [
            question_about(emotion, text, window.clauses, scores.context_vectors)
            for (text, window, scores), emotions in zip(scored, found, strict=True)
            for emotion in emotions
            if emotion.causes
        ]
        verdicts = iter(answer(questions, self.judge, self.manifest.language))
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
                zip(indices, split_scores(self.scorer(collate(batch)), batch), strict=True)
            )
        return [scored[index] for index in range(len(windows))]


def load_model(name: str | os.PathLike[str], threshold: float | None, threads: int | None) -> Model:
    folder = open_model(name)
    manifest = folder.manifest
    if threshold is not None:
        thresholds = manifest.thresholds.model_copy(update={"emotion": threshold})
        manifest = manifest.model_copy(update={"thresholds": thresholds})
    threads = threads and min(threads, os.cpu_count() or 1)
    scorer = OnnxScorer(folder, threads, _token_reader(folder, threads))
    if manifest.verdicts_from is None:
        judge = None if manifest.context is None else scorer.judge
        return Model(manifest, folder.window_reader(), scorer, judge)

    lending = open_model(manifest.verdicts_from)
    lender = OnnxScorer(lending, threads)
    its_ids = translation(folder.tokenizer(), lending.tokenizer().get_vocab())

    def score(batch: Batch) -> Scores:
        lent = lender(batch._replace(token_ids=its_ids[batch.token_ids]))
        return scorer(batch)._replace(context_vectors=lent.context_vectors)

    return Model(manifest, folder.window_reader(), score, lender.judge)


def _token_reader(folder: ModelFolder, threads: int | None) -> TokenReader:
    if folder.manifest.pretrained is None:
        return token_ids_of
    if not (find_spec("torch") and find_spec("transformers")):
        raise EmocauseError(
            "missing_extra",
            f"{folder.manifest.name} needs PyTorch: pip install 'emocause[accurate]'",
        )
    from emocause.pipeline.pretrained import PretrainedStates

    states = PretrainedStates(folder.manifest.pretrained, folder.tokenizer())
    states.load(threads)
    return states
