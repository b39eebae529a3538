"""One language's model: clauses -> windows -> arrays -> scores -> emotions and verdicts."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from itertools import islice

from emocause.document import Emotion
from emocause.errors import EmocauseError
from emocause.pipeline.arrays import (
    Scorer,
    Scores,
    TokenReader,
    Window,
    WindowReader,
    collate,
    split_scores,
    token_ids_of,
)
from emocause.pipeline.decode import decode
from emocause.pipeline.folder import Manifest, ModelFolder, open_model
from emocause.pipeline.graph import CPU
from emocause.pipeline.judge import bundled_judge
from emocause.pipeline.onnx_scorer import OnnxScorer
from emocause.pipeline.own_judge import OwnJudge
from emocause.pipeline.verdicts import Answer, question_about

WINDOWS_SORTED = 256

# Larger batches outgrow the CPU's cache, and run slower.
_CLAUSES_A_BATCH = 128
_TOKENS_A_BATCH = 1536


@dataclass(frozen=True)
class Model:
    """`get_judge` loads the judge only when a verdict is first wanted."""

    manifest: Manifest
    read_windows: WindowReader
    scorer: Scorer
    get_judge: Callable[[], Answer] = bundled_judge

    def find(
        self,
        windows: Iterable[tuple[int, str, Window]],
        context: bool,
        windows_at_once: int = WINDOWS_SORTED,
    ) -> Iterator[tuple[int, list[Emotion]]]:
        """(a document's number, its text, one of its windows) -> (the number, emotions)"""
        waiting = iter(windows)
        while in_hand := list(islice(waiting, windows_at_once)):
            numbers, texts, read = zip(*in_hand, strict=True)
            yield from zip(numbers, self._find(texts, read, context), strict=True)

    def _find(
        self, texts: Sequence[str], windows: Sequence[Window], context: bool
    ) -> list[list[Emotion]]:
        """Each window's emotions, with their verdicts."""
        scored = list(zip(texts, windows, score_windows(self.scorer, windows), strict=True))
        found = [list(decode(*each, self.manifest)) for each in scored]
        questions = [
            question_about(emotion, text, window, scores.context_vectors)
            for (text, window, scores), emotions in zip(scored, found, strict=True)
            for emotion in emotions
            if context and emotion.causes
        ]
        if not questions:
            return found
        verdicts = iter(self.get_judge()(questions))
        return [
            [replace(e, context=next(verdicts)) if e.causes else e for e in emotions]
            for emotions in found
        ]


def score_windows(scorer: Scorer, windows: Sequence[Window]) -> list[Scores]:
    """Batch windows of like length, since padding costs as much as text does."""
    if windows and isinstance(scorer, OnnxScorer) and scorer.within_clauses:
        return list(split_scores(scorer(collate(windows)), windows))
    sizes = [window.size for window in windows]
    waiting = sorted(range(len(windows)), key=sizes.__getitem__)
    scored: dict[int, Scores] = {}
    while waiting:
        longest = windows[waiting[-1]]
        room = min(_TOKENS_A_BATCH // longest.size, _CLAUSES_A_BATCH // len(longest.clauses))
        indices = [waiting.pop() for _ in range(min(max(room, 1), len(waiting)))]
        batch = [windows[index] for index in indices]
        scored.update(zip(indices, split_scores(scorer(collate(batch)), batch), strict=True))
    return [scored[index] for index in range(len(windows))]


def load_models(
    name: str | os.PathLike[str],
    threshold: float | None,
    threads: int | None,
    device: str = CPU,
) -> dict[str, Model]:
    """One for each language that the folder reads. They share its network.

    Verdicts come from the bundled judge, unless the folder has a context model of its own.
    """
    folder = open_model(name)
    manifest = folder.manifest
    if threshold is not None:
        thresholds = manifest.thresholds.model_copy(update={"emotion": threshold})
        manifest = manifest.model_copy(update={"thresholds": thresholds, "role_thresholds": {}})
    threads = threads and min(threads, os.cpu_count() or 1)
    scorer = OnnxScorer(folder, threads, _token_reader(folder, threads), device)

    def judge_getter(language: str) -> Callable[[], Answer]:
        if manifest.context is None:
            return partial(bundled_judge, threads, device)
        return partial(OwnJudge, scorer, language)

    return {
        language: Model(manifest, reader, scorer, judge_getter(language))
        for language, reader in folder.window_readers().items()
    }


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
