"""The recipe of the bundled English model."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor

from emocause.corpora.english import (
    EnglishSide,
    conditional_samples,
    ordinary_pairs,
    unlabelled_english,
)
from emocause.evaluation.english import LOOSEST, choose_thresholds, gold_sets
from emocause.evaluation.protocols import sources
from emocause.networks.mgsag import Architecture, Mgsag
from emocause.pipeline.arrays import WindowReader
from emocause.pipeline.folder import Manifest
from emocause.pipeline.torch_scorer import TorchScorer
from emocause.training.card import english_card
from emocause.training.clause_vectors import compact_vectors
from emocause.training.distil import distilled
from emocause.training.english_mixture import EnglishMixture, draw_english
from emocause.training.export import export
from emocause.training.extraction import emotion_words, fit_extraction
from emocause.training.judging import MatchingLearner, MatchingPreset
from emocause.training.labels import LABELS
from emocause.training.loop import Schedule, run_key
from emocause.training.teacher import Teacher
from emocause.training.unlabelled import passages_from

_TOKENS_FROM = {
    "goemotions": 550_000,
    "brighter": 50_000,
    "labelled": 150_000,
    "reman": 100_000,
    "banking77": 30_000,
    "headlines": 80_000,
    "tweets": 60_000,
}
_POSTS_VALIDATED = 700
_ORDINARY_STEP = 3


@dataclass(frozen=True)
class EnglishRecipe:
    name: str = "fast-en/1"
    architecture: Architecture = field(
        default_factory=lambda: Architecture(
            width=192, lstm_hidden=64, phrase_dilations=(2, 4, 8, 1)
        )
    )
    distillation: Schedule = field(default_factory=lambda: Schedule(epochs=3, learning_rate=3e-3))
    schedule: Schedule = field(default_factory=lambda: Schedule(epochs=5, learning_rate=1.5e-3))
    mixture: EnglishMixture = field(default_factory=EnglishMixture)
    context: MatchingPreset = field(
        default_factory=lambda: MatchingPreset(schedule=Schedule(10, 2e-3, weight_decay=0.1))
    )


def distilled_english(
    recipe: EnglishRecipe, data: Path, training: EnglishSide, cache: Path
) -> tuple[Tokenizer, dict[str, Tensor]]:
    teacher = Teacher(cache, language="en")
    texts = unlabelled_english(data, training)
    passages = passages_from(texts, _TOKENS_FROM, teacher.tokenizer, "en")
    weights = distilled(recipe.architecture, teacher, passages, recipe.distillation, cache)
    return teacher.tokenizer, weights


def train_english(
    recipe: EnglishRecipe,
    tokenizer: Tokenizer,
    encoder: dict[str, Tensor],
    *,
    training: EnglishSide,
    validation: EnglishSide,
    cache: Path,
    output: Path,
) -> None:
    """Train from a distilled encoder and write the model folder `output`."""
    torch.manual_seed(recipe.schedule.seed)
    network = Mgsag(recipe.architecture, tokenizer.get_vocab_size(), len(LABELS))
    network.encoder.tokens.load_state_dict(encoder)
    words = emotion_words(training.written + training.hard + training.conditional + training.reman)
    read_windows = WindowReader(tokenizer, words, "en")
    manifest = Manifest(
        name=recipe.name,
        language="en",
        labels=LABELS,
        thresholds=LOOSEST,
        architecture=asdict(recipe.architecture),
        context=asdict(recipe.context.shape),
    )
    gold = gold_sets(validation, _POSTS_VALIDATED)
    key = run_key(recipe.architecture, recipe.schedule, recipe.mixture, encoder, training, gold)
    thresholds = fit_extraction(
        network,
        manifest,
        read_windows,
        recipe.schedule,
        draw=lambda make, rng: draw_english(training, recipe.mixture, make, rng),
        choose=lambda analyzer: choose_thresholds(analyzer, gold),
        checkpoint=cache / "runs" / f"{key}.pt",
    )

    sides = conditional_samples(training), conditional_samples(validation)
    # From stories alone, the conditional head takes any short complaint to need a context.
    ordinary = (
        ordinary_pairs(training)[::_ORDINARY_STEP],
        ordinary_pairs(validation)[::_ORDINARY_STEP],
    )
    pairs = sources(sides[0] + sides[1]) + ordinary[0] + ordinary[1]
    vectors = compact_vectors(pairs, read_windows, TorchScorer(network))
    learner = MatchingLearner(recipe.context, vectors)
    checkpoint = cache / "runs" / f"{run_key(key, recipe.context, list(vectors))}.pt"
    learner.learn(*sides, checkpoint, ordinary)

    manifest = manifest.model_copy(update={"thresholds": thresholds})
    export(output, network, learner.judge, manifest, tokenizer, words)
    card = english_card(manifest, training, json.dumps(asdict(recipe), indent=2))
    (output / "README.md").write_text(card, "utf-8")
