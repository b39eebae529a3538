"""Train the extraction network of a model folder, whatever its language and data."""

import random
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from torch import Tensor

from emocause.document import Document
from emocause.evaluation.thresholds import analyzer_of
from emocause.networks.mgsag import Mgsag, WithinClauses
from emocause.pipeline.analyzer import Analyzer
from emocause.pipeline.arrays import TokenReader, WindowReader, collate, token_ids_of
from emocause.pipeline.folder import Manifest, Thresholds
from emocause.pipeline.model import Model
from emocause.pipeline.torch_scorer import TorchScorer, run_network
from emocause.text.reading import model_copy
from emocause.training.examples import Example, ExampleMaker
from emocause.training.loop import Schedule, fit
from emocause.training.losses import extraction_loss


def fit_extraction(
    network: Mgsag,
    manifest: Manifest,
    read_windows: WindowReader,
    schedule: Schedule,
    *,
    draw: Callable[[ExampleMaker, random.Random], list[list[Example]]],
    choose: Callable[[Analyzer], tuple[float, Thresholds]],
    checkpoint: Path,
    read_tokens: TokenReader = token_ids_of,
) -> Thresholds:
    """`draw` makes an epoch's batches. `choose` gives a validation score and its thresholds."""
    if isinstance(network.encoder, WithinClauses):
        # Frozen, tokens that the labels never show stay comparable with those they do.
        network.encoder.tokens.embedding.requires_grad_(False)
    model = Model(manifest, read_windows, TorchScorer(network, read_tokens))
    analyzer = analyzer_of(model)

    def loss(examples: list[Example]) -> Tensor:
        batch = collate([example.window for example in examples])
        return extraction_loss(run_network(network, batch, read_tokens), examples)

    fit(
        network,
        schedule,
        steps=partial(draw, ExampleMaker(read_windows, list(manifest.labels))),
        loss=loss,
        validate=lambda: choose(analyzer)[0],
        checkpoint=checkpoint,
    )
    return choose(analyzer)[1]


def emotion_words(documents: Iterable[Document]) -> list[str]:
    """Cues labelled at least twice. With every cue listed, no training emotion would lack one."""
    cues = Counter(
        model_copy(e.cue.text, d.language).lower() for d in documents for e in d.emotions if e.cue
    )
    return sorted(cue for cue, count in cues.items() if count > 1 and cue.isalpha())
