"""Fine-tune a model folder on a user's own labels."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import torch
from torch import nn

from emocause.corpora.gold import same_text
from emocause.corpora.splits import text_hash
from emocause.document import Document
from emocause.errors import EmocauseError
from emocause.evaluation.scoring import figures
from emocause.evaluation.thresholds import tighten
from emocause.networks.mgsag import AcrossClauses
from emocause.pipeline.analyzer import Analyzer
from emocause.pipeline.arrays import WindowReader, token_ids_of
from emocause.pipeline.folder import FORMAT, ModelFolder, Polarity, Thresholds
from emocause.pipeline.torch_scorer import load_network
from emocause.training.augment import retype
from emocause.training.examples import Example, ExampleMaker
from emocause.training.export import export
from emocause.training.extraction import emotion_words, fit_extraction
from emocause.training.loop import Schedule, run_key
from emocause.training.mixture import batches_of
from emocause.training.state_cache import CachedStates

FEWEST_TEXTS = 20

_BATCH = 8
# The middle first, so that a tie on a small validation share keeps a moderate threshold.
_GRID = [Thresholds(emotion=e, cause=c) for e, c in product((0.5, 0.4, 0.6, 0.7), (0.3, 0.5))]
_LOOSEST = Thresholds(emotion=0.4, cause=0.3)


@dataclass(frozen=True)
class Tuning:
    name: str
    labels: Mapping[str, Polarity]
    schedule: Schedule
    threads: int = 1


def hold_out(documents: Sequence[Document], share: float) -> tuple[list[Document], list[Document]]:
    """Training and validation texts. Copies of a text stay together, whatever the file's order."""
    keys = sorted({same_text(document.text) for document in documents}, key=text_hash)
    if len(keys) < FEWEST_TEXTS:
        raise EmocauseError(
            "bad_file", f"training needs {FEWEST_TEXTS} different texts, and there are {len(keys)}"
        )
    held = set(keys[: max(round(share * len(keys)), 1)])
    train, validation = (
        [document for document in documents if (same_text(document.text) in held) == side]
        for side in (False, True)
    )
    if not all(any(document.emotions for document in side) for side in (train, validation)):
        raise EmocauseError(
            "bad_file", "the training or the validation share has no emotion: label more texts"
        )
    return train, validation


def fine_tune(
    base: ModelFolder,
    tuning: Tuning,
    train: Sequence[Document],
    validation: Sequence[Document],
    *,
    cache: Path,
    output: Path,
) -> None:
    """The result has no context model: that one was measured on the encoder as it was."""
    torch.set_num_threads(tuning.threads)
    torch.manual_seed(tuning.schedule.seed)
    network = load_network(base)
    for head in network.heads:
        _relabel(head, list(base.manifest.labels), list(tuning.labels))
    words = sorted({*base.emotion_words(), *emotion_words(train)})
    changes = {"name": tuning.name, "labels": dict(tuning.labels), "thresholds": _LOOSEST}
    without_verdicts = {"format": FORMAT, "context": None, "verdicts_from": None}
    manifest = base.manifest.model_copy(update=changes | without_verdicts)
    cues = any(emotion.cue for document in train for emotion in document.emotions)

    def draw(make: ExampleMaker, rng: random.Random) -> list[list[Example]]:
        examples = [e for d in train for e in make.from_document(retype(d, rng), cues=cues)]
        return batches_of(examples, _BATCH, rng)

    def choose(analyzer: Analyzer) -> tuple[float, Thresholds]:
        loose = list(analyzer.pipe(validation))
        scores = {each: overall(figures(tighten(loose, each), validation)) for each in _GRID}
        return max(scores.values()), max(scores, key=scores.__getitem__)

    key = run_key(base.manifest.checksums, tuning.labels, tuning.schedule, train, validation)
    checkpoint = cache / "runs" / f"{key}.pt"
    reader = WindowReader(base.tokenizer(), words, manifest.language)
    source = manifest.pretrained
    thresholds = fit_extraction(
        network,
        manifest,
        reader,
        tuning.schedule,
        draw=draw,
        choose=choose,
        checkpoint=checkpoint,
        read_tokens=CachedStates(source, base.tokenizer(), cache) if source else token_ids_of,
    )
    manifest = manifest.model_copy(update={"thresholds": thresholds})
    export(output, network, None, manifest, base.tokenizer(), words)
    checkpoint.unlink()


def overall(measured: Mapping[str, float]) -> float:
    """The mean of pair F1 and of the F1 of emotions with their labels."""
    return (measured["pair_f1"] + measured["emotion_f1"] * measured["label_accuracy"]) / 2


@torch.no_grad()
def _relabel(head: AcrossClauses, old: list[str], new: list[str]) -> None:
    """A label that the model already has keeps what it learned."""
    before = head.label
    head.label = after = nn.Linear(before.in_features, len(new))
    for row, label in enumerate(new):
        if label in old:
            after.weight[row] = before.weight[old.index(label)]
            after.bias[row] = before.bias[old.index(label)]
