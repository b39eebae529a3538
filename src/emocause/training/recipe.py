"""The recipe of the bundled model: distil an encoder, train extraction, then the context model."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor

from emocause.corpora.partition import Side
from emocause.evaluation.protocols import Samples, sources
from emocause.evaluation.thresholds import LOOSEST, choose_thresholds
from emocause.networks.mgsag import Architecture, Mgsag
from emocause.pipeline.arrays import WindowReader
from emocause.pipeline.folder import Manifest, Polarity
from emocause.pipeline.torch_scorer import TorchScorer
from emocause.training.card import model_card
from emocause.training.clause_vectors import compact_vectors
from emocause.training.distil import distilled
from emocause.training.export import export
from emocause.training.extraction import emotion_words, fit_extraction
from emocause.training.judging import MatchingLearner, MatchingPreset
from emocause.training.loop import Schedule, run_key
from emocause.training.mixture import Mixture, draw_epoch
from emocause.training.teacher import Teacher
from emocause.training.unlabelled import distillation_passages

LABELS: dict[str, Polarity] = {
    "happiness": "positive",
    "sadness": "negative",
    "anger": "negative",
    "fear": "negative",
    "disgust": "negative",
    "surprise": None,
    "dissatisfaction": "negative",
}


@dataclass(frozen=True)
class Recipe:
    name: str = "fast-zh/1"
    architecture: Architecture = field(default_factory=Architecture)
    distillation: Schedule = field(default_factory=lambda: Schedule(epochs=5, learning_rate=3e-3))
    schedule: Schedule = field(default_factory=lambda: Schedule(epochs=6, learning_rate=1e-3))
    mixture: Mixture = field(default_factory=Mixture)
    context: MatchingPreset = field(default_factory=MatchingPreset)


def distilled_encoder(
    recipe: Recipe, data: Path, cache: Path
) -> tuple[Tokenizer, dict[str, Tensor]]:
    """The tokenizer and the encoder's weights. They know no labels, so every fold shares them."""
    teacher, shape = Teacher(cache), recipe.architecture
    passages = distillation_passages(data, teacher.tokenizer)
    return teacher.tokenizer, distilled(shape, teacher, passages, recipe.distillation, cache)


def train(
    recipe: Recipe,
    tokenizer: Tokenizer,
    encoder: dict[str, Tensor],
    *,
    training: Side,
    validation: Side,
    conditional: Samples,
    cache: Path,
    output: Path,
) -> None:
    """Train from a distilled encoder and write the model folder `output`."""
    torch.manual_seed(recipe.schedule.seed)
    network = Mgsag(recipe.architecture, tokenizer.get_vocab_size(), len(LABELS))
    network.encoder.tokens.load_state_dict(encoder)
    words = emotion_words(training.news + training.labelled + training.written)
    read_windows = WindowReader(tokenizer, words)
    manifest = Manifest(
        name=recipe.name,
        language="zh",
        labels=LABELS,
        thresholds=LOOSEST,
        architecture=asdict(recipe.architecture),
    )
    key = run_key(
        recipe.architecture, recipe.schedule, recipe.mixture, encoder, training, validation
    )
    thresholds = fit_extraction(
        network,
        manifest,
        read_windows,
        recipe.schedule,
        draw=lambda make, rng: draw_epoch(training, recipe.mixture, make, rng),
        choose=lambda analyzer: choose_thresholds(analyzer, validation),
        checkpoint=cache / "runs" / f"{key}.pt",
    )

    sides = conditional["train"], conditional["validation"]
    # From news alone, the conditional head takes any short clause, such as 难吃, to need a context.
    conditions = training.conditions, validation.conditions
    pairs = sources(sides[0] + sides[1]) + conditions[0] + conditions[1]
    learner = MatchingLearner(
        recipe.context, compact_vectors(pairs, read_windows, TorchScorer(network))
    )
    context_key = run_key(key, learner.judge, recipe.context, pairs)
    learner.learn(*sides, cache / "runs" / f"{context_key}.pt", conditions)

    learned = {"thresholds": thresholds, "context": asdict(recipe.context.shape)}
    manifest = manifest.model_copy(update=learned)
    export(output, network, learner.judge, manifest, tokenizer, words)
    card = model_card(
        manifest, training, len(sources(sides[0])), json.dumps(asdict(recipe), indent=2)
    )
    (output / "README.md").write_text(card, "utf-8")
