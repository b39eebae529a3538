"""The recipe of `accurate`: MGSAG over frozen BERT states, then calibration and thresholds."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor

from emocause.corpora.partition import Side
from emocause.document import Document
from emocause.evaluation.thresholds import analyzer_of, best_of
from emocause.networks.committee import committee
from emocause.networks.mgsag import Architecture, Mgsag
from emocause.networks.states import OverStates
from emocause.pipeline.analyzer import Analyzer
from emocause.pipeline.arrays import WindowReader
from emocause.pipeline.folder import Manifest, Pretrained, Thresholds
from emocause.pipeline.model import Model
from emocause.pipeline.torch_scorer import TorchScorer
from emocause.training.accurate_mixture import WITHOUT_NEWS, FrozenMixture, draw_epoch, sources
from emocause.training.calibration import calibrate, pair_f1, predict
from emocause.training.card import accurate_card
from emocause.training.encoded import Encoded, encode, run_encoded
from emocause.training.examples import ExampleMaker
from emocause.training.export import export
from emocause.training.extraction import emotion_words
from emocause.training.labels import LABELS
from emocause.training.loop import Schedule, fit, run_key
from emocause.training.losses import extraction_loss
from emocause.training.state_cache import CachedStates
from emocause.training.teacher import REVISION, TEACHER, Teacher

BERT = Pretrained(model=TEACHER, revision=REVISION, layers=(6, 8, 10, 12))
MEMBERS = 3

_GRID = [
    Thresholds(emotion=emotion, cause=cause, further_cause=0.7)
    for emotion, cause in product((0.35, 0.4, 0.45, 0.5, 0.6, 0.7), (0.2, 0.3, 0.4))
]
_FALSE_ALARMS_ALLOWED = 0.15
_STANDARDISED_ON = 200
_SHAPE = Architecture(
    state_width=768, phrase_hidden=64, graph_layers=1, token_dropout=0.3, clause_dropout=0.2
)
_SCHEDULE = Schedule(epochs=4, learning_rate=2e-3)


@dataclass(frozen=True)
class AccurateRecipe:
    name: str = "accurate-zh/1"
    architecture: Architecture = _SHAPE
    warm_up: Schedule = _SCHEDULE
    warm_up_mixture: FrozenMixture = WITHOUT_NEWS
    schedule: Schedule = _SCHEDULE
    mixture: FrozenMixture = field(default_factory=FrozenMixture)

    def member(self, number: int) -> "AccurateRecipe":
        """A committee's members differ only in their seeds."""
        warm_up, schedule = (
            replace(s, seed=s.seed + number) for s in (self.warm_up, self.schedule)
        )
        return replace(self, warm_up=warm_up, schedule=schedule)


class Trained(NamedTuple):
    network: Mgsag
    manifest: Manifest
    emotion_words: list[str]
    analyzer: Analyzer
    epoch: float
    validation: dict[str, float]


class AccurateTrainer:
    """Trains on any sides. The encoder's states stay in memory from one run to the next."""

    def __init__(
        self,
        cache: Path,
        source: Pretrained = BERT,
        tokenizer: Tokenizer | None = None,
        members: int = MEMBERS,
    ) -> None:
        self._members = members
        self.tokenizer = tokenizer or Teacher(cache).tokenizer
        self.states, self._cache = CachedStates(source, self.tokenizer, cache), cache
        self._warmed: dict[str, dict[str, Tensor]] = {}

    def train(self, recipe: AccurateRecipe, training: Side, validation: Side) -> Trained:
        words = emotion_words(training.news + training.labelled + training.written)
        read_windows = WindowReader(self.tokenizer, words)
        make = ExampleMaker(read_windows, list(LABELS))
        golds = validation.news, validation.labelled + validation.written
        held = [self._encoded(gold, make) for gold in golds]
        pools, members, epochs = self._pools(training, make), [], []
        for each in map(recipe.member, range(self._members)):
            members.append(self._warmed_up(each, training, golds[1]))
            key = run_key(each, self.states.source, training, golds)
            scores = self._fit(members[-1], each.schedule, each.mixture, pools, held, key)
            epochs.append(scores.index(max(scores)) + 1)
        network = committee(members)
        calibrate(network, predict(network, [each for side in held for each in side]))

        manifest = Manifest(
            name=recipe.name,
            language="zh",
            labels=LABELS,
            thresholds=_GRID[0],
            architecture=asdict(recipe.architecture),
            members=self._members,
            pretrained=self.states.source,
            verdicts_from="fast-zh",
        )
        model = Model(manifest, read_windows, TorchScorer(network, self.states))
        model, figures = best_of(_GRID, model, validation, _FALSE_ALARMS_ALLOWED)
        return Trained(network, model.manifest, words, analyzer_of(model), fmean(epochs), figures)

    def write(self, recipe: AccurateRecipe, training: Side, validation: Side, output: Path) -> None:
        network, manifest, words, *_ = self.train(recipe, training, validation)
        export(output, network, None, manifest, self.tokenizer, words)
        card = accurate_card(manifest, training, json.dumps(asdict(recipe), indent=2))
        (output / "README.md").write_text(card, "utf-8")

    def before_news(self, recipe: AccurateRecipe, training: Side, validation: Side) -> Mgsag:
        """The committee after its warm-up, which knows nothing of the benchmark."""
        gold = validation.labelled + validation.written
        recipes = map(recipe.member, range(self._members))
        return committee([self._warmed_up(each, training, gold) for each in recipes])

    def _warmed_up(self, recipe: AccurateRecipe, training: Side, gold: list[Document]) -> Mgsag:
        """A network trained on all but the benchmark, so that every fold can start from it."""
        others = replace(training, news=[], neutral=[])
        settings = recipe.architecture, recipe.warm_up, recipe.warm_up_mixture
        key = run_key(settings, self.states.source, others, gold)
        torch.manual_seed(recipe.warm_up.seed)
        network = Mgsag(recipe.architecture, self.tokenizer.get_vocab_size(), len(LABELS))
        if key not in self._warmed:
            words = emotion_words(others.labelled + others.written)
            make = ExampleMaker(WindowReader(self.tokenizer, words), list(LABELS))
            pools, held = self._pools(others, make), [self._encoded(gold, make)]
            sample = [each.states for pool in pools.values() for each in pool[:_STANDARDISED_ON]]
            assert isinstance(network.encoder, OverStates)
            network.encoder.standardise_on(torch.cat(sample).float())
            self._fit(network, recipe.warm_up, recipe.warm_up_mixture, pools, held, key)
            self._warmed[key] = {name: w.clone() for name, w in network.state_dict().items()}
        network.load_state_dict(self._warmed[key])
        return network

    def _fit(
        self,
        network: Mgsag,
        schedule: Schedule,
        mixture: FrozenMixture,
        pools: Mapping[str, Sequence[Encoded]],
        held: Sequence[Sequence[Encoded]],
        key: str,
    ) -> list[float]:
        def loss(batch: Sequence[Encoded]) -> Tensor:
            return extraction_loss(run_encoded(network, batch), [each.example for each in batch])

        return fit(
            network,
            schedule,
            steps=partial(draw_epoch, pools, mixture),
            loss=loss,
            validate=lambda: sum(pair_f1(predict(network, each)) for each in held) / len(held),
            checkpoint=self._cache / "runs" / f"{key}.pt",
        )

    def _pools(self, side: Side, make: ExampleMaker) -> dict[str, list[Encoded]]:
        return {name: encode(each, self.states) for name, each in sources(side, make).items()}

    def _encoded(self, gold: Sequence[Document], make: ExampleMaker) -> list[Encoded]:
        return encode((e for document in gold for e in make.from_document(document)), self.states)
