"""The recipe of the bundled model: distil an encoder, train extraction, then the context model."""

import json
from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from tokenizers import Tokenizer
from torch import Tensor

from emocause.corpora.partition import Side
from emocause.evaluation.protocols import Samples, sources
from emocause.evaluation.thresholds import LOOSEST, choose_thresholds
from emocause.networks.encoder import CompactEncoder
from emocause.networks.mgsag import Architecture, Mgsag
from emocause.pipeline.analyzer import Analyzer
from emocause.pipeline.arrays import WindowReader, collate
from emocause.pipeline.folder import Manifest, Polarity
from emocause.pipeline.torch_scorer import TorchScorer, run_network
from emocause.tables.atomic import write_atomically
from emocause.text.normalize import normalize
from emocause.training.card import model_card
from emocause.training.clause_vectors import compact_vectors
from emocause.training.distil import distil
from emocause.training.examples import Example, ExampleMaker
from emocause.training.export import export
from emocause.training.judging import MatchingLearner, MatchingPreset
from emocause.training.loop import Schedule, fit, run_key
from emocause.training.losses import extraction_loss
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
    key = run_key(shape.width, shape.dilations, recipe.distillation, passages)
    path = cache / "encoders" / f"{key}.safetensors"
    if not path.exists():
        torch.manual_seed(recipe.distillation.seed)
        encoder = CompactEncoder(teacher.tokenizer.get_vocab_size(), shape.width, shape.dilations)
        distil(encoder, teacher, passages, recipe.distillation, path.with_suffix(".pt"))
        with write_atomically(path) as file:
            file.write(save(encoder.state_dict()))
    return teacher.tokenizer, load_file(path)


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
    # Frozen, characters that the labels never show stay comparable with those they do.
    network.encoder.tokens.embedding.requires_grad_(False)
    words = emotion_words(training)
    read_windows = WindowReader(tokenizer, words)
    manifest = Manifest(
        name=recipe.name,
        language="zh",
        labels=LABELS,
        thresholds=LOOSEST,
        architecture=asdict(recipe.architecture),
    )
    analyzer = Analyzer(manifest, read_windows, TorchScorer(network), check_language=False)
    make = ExampleMaker(read_windows, list(LABELS))

    def loss(examples: list[Example]) -> Tensor:
        batch = collate([example.window for example in examples])
        return extraction_loss(run_network(network, batch), examples)

    key = run_key(
        recipe.architecture, recipe.schedule, recipe.mixture, encoder, training, validation
    )
    fit(
        network,
        recipe.schedule,
        steps=lambda rng: draw_epoch(training, recipe.mixture, make, rng),
        loss=loss,
        validate=lambda: choose_thresholds(analyzer, validation)[0],
        checkpoint=cache / "runs" / f"{key}.pt",
    )
    _, thresholds = choose_thresholds(analyzer, validation)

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


def emotion_words(training: Side) -> list[str]:
    """Cues labelled at least twice. With every cue listed, no training emotion would lack one."""
    documents = training.news + training.labelled + training.written
    cues = Counter(normalize(e.cue.text) for d in documents for e in d.emotions if e.cue)
    return sorted(cue for cue, count in cues.items() if count > 1 and cue.isalpha())
