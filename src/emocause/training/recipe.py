"""The recipe of `fast`: distil BERT's states, then `accurate`'s scores, then learn the news."""

import json
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from itertools import chain, product
from pathlib import Path
from statistics import fmean

import torch
from torch import Tensor

from emocause.corpora.partition import Side
from emocause.document import Document
from emocause.evaluation.protocols import Samples, sources
from emocause.evaluation.thresholds import analyzer_of, best_of
from emocause.networks.mgsag import Architecture, Mgsag
from emocause.pipeline.arrays import WindowReader
from emocause.pipeline.folder import Manifest, Thresholds
from emocause.pipeline.model import Model
from emocause.pipeline.torch_scorer import TorchScorer
from emocause.training.accurate_recipe import AccurateRecipe, AccurateTrainer, Trained
from emocause.training.calibration import calibrate, pair_f1, predict
from emocause.training.card import model_card
from emocause.training.clause_vectors import compact_vectors
from emocause.training.distil import WindowTeacher, distilled
from emocause.training.encoded import Encoded, as_tokens
from emocause.training.examples import ExampleMaker
from emocause.training.export import export
from emocause.training.extraction import emotion_words
from emocause.training.fast_mixture import WITHOUT_NEWS, Mixture, draw_epoch, to_be_taught
from emocause.training.judging import MatchingLearner, MatchingPreset
from emocause.training.labels import LABELS
from emocause.training.lessons import Lesson, Weights, lesson_loss, teach
from emocause.training.loop import Schedule, fit, run_key
from emocause.training.precision import has_bfloat16

Pools = Mapping[str, Sequence[Lesson]]

_GRID = [
    Thresholds(emotion=emotion, cause=cause, further_cause=0.7)
    for emotion, cause in product((0.3, 0.35, 0.4, 0.45, 0.5, 0.6), (0.2, 0.3, 0.4))
]
_LONGEST_PASSAGE = 400
# Inside the 20% and 70% aimed for, since the validation posts are few.
_FALSE_ALARMS_ALLOWED, _POSTS_WANTED = 0.16, 0.75
_SHAPE = Architecture(
    phrase_dilations=(2, 4, 8, 1), graph_layers=1, token_dropout=0.1, clause_dropout=0.2
)


@dataclass(frozen=True)
class Recipe:
    name: str = "fast-zh/2"
    architecture: Architecture = _SHAPE
    teacher: AccurateRecipe = field(default_factory=AccurateRecipe)
    distillation: Schedule = field(default_factory=lambda: Schedule(3, 3e-3))
    warm_up: Schedule = field(default_factory=lambda: Schedule(4, 1.5e-3))
    warm_up_mixture: Mixture = WITHOUT_NEWS
    schedule: Schedule = field(default_factory=lambda: Schedule(4, 1e-3))
    mixture: Mixture = field(default_factory=Mixture)
    weights: Weights = field(default_factory=Weights)
    context: MatchingPreset = field(default_factory=MatchingPreset)


class FastTrainer:
    """Trains on any sides. All that comes before the news is done once, and shared."""

    def __init__(self, cache: Path, teacher: AccurateTrainer | None = None) -> None:
        self._cache, self._teacher = cache, teacher or AccurateTrainer(cache)
        self.tokenizer = self._teacher.tokenizer
        self._taught: dict[str, Pools] = {}

    def train(self, recipe: Recipe, training: Side, validation: Side) -> Trained:
        network, pools, key = self._warmed_up(recipe, training, validation)
        words = emotion_words(training.news + training.labelled + training.written)
        read_windows = WindowReader(self.tokenizer, words)
        make = ExampleMaker(read_windows, list(LABELS))
        teacher = self._teacher.train(recipe.teacher, training, validation).network
        news = [example for document in training.news for example in make.from_document(document)]
        # The finished teacher reads the news and its nearest kin; the rest keep their lessons.
        again = {"news": news, "ceac": [lesson.example for lesson in pools["ceac"]]}
        pools = {**pools, **{n: teach(teacher, self._teacher.states, e) for n, e in again.items()}}
        golds = validation.news, validation.labelled + validation.written
        held = [_as_tokens(gold, make) for gold in golds]
        key = run_key(key, recipe.schedule, recipe.mixture, recipe.weights, training.news, golds)
        steps = partial(draw_epoch, training, pools, recipe.mixture, make)
        scores = self._fit(network, recipe.schedule, recipe.weights, steps, held, key)
        calibrate(network, predict(network, list(chain(*held))))

        manifest = Manifest(
            name=recipe.name,
            language="zh",
            labels=LABELS,
            thresholds=_GRID[0],
            architecture=asdict(recipe.architecture),
        )
        model = Model(manifest, read_windows, TorchScorer(network))
        model, figures = best_of(_GRID, model, validation, _FALSE_ALARMS_ALLOWED, _POSTS_WANTED)
        epoch = scores.index(max(scores)) + 1
        return Trained(network, model.manifest, words, analyzer_of(model), epoch, figures)

    def write(
        self, recipe: Recipe, training: Side, validation: Side, conditional: Samples, output: Path
    ) -> Trained:
        """Train, add the context model, and write the model folder `output`."""
        trained = self.train(recipe, training, validation)
        network, manifest, words, *_ = trained
        sides = conditional["train"], conditional["validation"]
        # From news alone, the conditional head takes any short clause, such as 难吃, to need one.
        conditions = training.conditions, validation.conditions
        pairs = sources(sides[0] + sides[1]) + conditions[0] + conditions[1]
        vectors = compact_vectors(pairs, WindowReader(self.tokenizer, words), TorchScorer(network))
        learner = MatchingLearner(recipe.context, vectors)
        key = run_key(recipe, network.state_dict(), pairs)
        learner.learn(*sides, self._cache / "runs" / f"{key}.pt", conditions)

        manifest = manifest.model_copy(update={"context": asdict(recipe.context.shape)})
        export(output, network, learner.judge, manifest, self.tokenizer, words)
        described = json.dumps(asdict(recipe), indent=2)
        card = model_card(manifest, training, len(sources(sides[0])), described)
        (output / "README.md").write_text(card, "utf-8")
        return trained

    def before_news(self, recipe: Recipe, training: Side, validation: Side) -> Mgsag:
        """The network after its warm-up, which knows nothing of the benchmark."""
        return self._warmed_up(recipe, training, validation)[0]

    def _warmed_up(
        self, recipe: Recipe, training: Side, validation: Side
    ) -> tuple[Mgsag, Pools, str]:
        """A network that has seen no benchmark text, its lessons, and a key to both."""
        others = replace(training, news=[], neutral=[])
        gold = validation.labelled + validation.written
        words = emotion_words(others.labelled + others.written)
        make = ExampleMaker(WindowReader(self.tokenizer, words), list(LABELS))
        states = self._teacher.states
        key = run_key(recipe.teacher, states.source, others, gold)
        if key not in self._taught:
            teacher = self._teacher.before_news(recipe.teacher, others, validation)
            self._taught[key] = {
                name: teach(teacher, states, examples)
                for name, examples in to_be_taught(others, make).items()
            }
        pools, shape = self._taught[key], recipe.architecture

        windows = [lesson.example.window for lesson in chain(*pools.values())]
        passages = [[clause.token_ids for clause in window.clauses] for window in windows]
        passages = [each for each in passages if sum(map(len, each)) <= _LONGEST_PASSAGE]
        random.Random(0).shuffle(passages)
        reader = WindowTeacher(states, self.tokenizer)
        encoder = distilled(shape, reader, passages, recipe.distillation, self._cache)
        torch.manual_seed(recipe.warm_up.seed)
        network = Mgsag(shape, self.tokenizer.get_vocab_size(), len(LABELS))
        network.encoder.tokens.load_state_dict(encoder)
        # Frozen, tokens that the lessons never show stay comparable with those they do.
        network.encoder.tokens.embedding.requires_grad_(False)
        network.encoder.tokens.in_bfloat16 = has_bfloat16()

        stages = recipe.distillation, recipe.warm_up, recipe.warm_up_mixture, recipe.weights
        key = run_key(key, shape, stages)
        steps = partial(draw_epoch, others, pools, recipe.warm_up_mixture, make)
        self._fit(network, recipe.warm_up, recipe.weights, steps, [_as_tokens(gold, make)], key)
        return network, pools, key

    def _fit(
        self,
        network: Mgsag,
        schedule: Schedule,
        weights: Weights,
        steps: Callable[[random.Random], list[list[Lesson]]],
        held: Sequence[Sequence[Encoded]],
        key: str,
    ) -> list[float]:
        def loss(lessons: Sequence[Lesson]) -> Tensor:
            return lesson_loss(network, lessons, weights)

        return fit(
            network,
            schedule,
            steps=steps,
            loss=loss,
            validate=lambda: fmean(pair_f1(predict(network, each)) for each in held),
            checkpoint=self._cache / "runs" / f"{key}.pt",
        )


def _as_tokens(gold: Sequence[Document], make: ExampleMaker) -> list[Encoded]:
    return [as_tokens(example) for document in gold for example in make.from_document(document)]
