"""The one trainer of extraction models. It runs a `Recipe`, for a bundled model or a user's."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import torch

from emocause.corpora.alignment import on_readable_copy
from emocause.corpora.partition import Side, Text
from emocause.document import Document
from emocause.evaluation.measures import Goal
from emocause.networks.mgsag import Mgsag
from emocause.pipeline.analyzer import Analyzer, as_loaded
from emocause.pipeline.arrays import Scorer, Window, WindowReader, window_readers
from emocause.pipeline.folder import WEIGHTS, Manifest, open_model
from emocause.pipeline.model import Model
from emocause.pipeline.onnx_scorer import OnnxScorer
from emocause.pipeline.torch_scorer import TorchScorer
from emocause.text.reading import model_copy
from emocause.training.calibration import calibrate
from emocause.training.distillation import TaughtPool, Teacher
from emocause.training.encoders import Start, Stored
from emocause.training.examples import Example, ExampleMaker
from emocause.training.export import export
from emocause.training.loop import fit, run_key
from emocause.training.mixture import Draw, Pool, batches_of
from emocause.training.objective import Objective, Step
from emocause.training.recipe import Recipe, Stage
from emocause.training.small_judge import learn_context
from emocause.training.thresholds import LOOSEST, STRICTEST_EMOTION, choose_thresholds

_TRANSFORMER_RATE = 0.1


class Trained(NamedTuple):
    """`key` covers all that made the network."""

    network: Mgsag
    manifest: Manifest
    start: Start
    emotion_words: list[str]
    key: str

    def readers(self) -> dict[str, WindowReader]:
        return window_readers(self.start.tokenizer, self.emotion_words, self.manifest.language)

    def scorer(self) -> TorchScorer:
        return TorchScorer(self.network, self.start.read_tokens)

    def analyzer(self) -> Analyzer:
        models = {
            code: Model(self.manifest, reader, self.scorer())
            for code, reader in self.readers().items()
        }
        return Analyzer(as_loaded(models), context=False, check_language=len(models) > 1)


@dataclass(frozen=True)
class Trainer:
    """Every epoch is kept in `cache`, so a run resumes, and runs share the stages they agree on."""

    training: Side
    validation: Side
    cache: Path
    threads: int = 1
    device: str = "cpu"

    def checkpoint(self, key: str) -> Path:
        return self.cache / "runs" / f"{key}.pt"

    def train(self, recipe: Recipe) -> Trained:
        torch.set_num_threads(self.threads)
        start = recipe.encoder.start(self.training, self.cache)
        trained = self._untrained(recipe, start)
        for stage in recipe.stages:
            trained = self._after(stage, trained)
        network, gold = trained.network, self._gold(recipe.stages[-1])
        if recipe.calibrated:
            make = ExampleMaker(trained.readers(), recipe.labels)
            calibrate(network, trained.scorer(), _fully_labelled(gold, make), recipe.labels)
        of_turns = {goal: its for goal, its in gold.items() if goal.measure == "turn_pair_f1"}
        of_texts = {goal: its for goal, its in gold.items() if goal not in of_turns}
        thresholds = choose_thresholds(trained.analyzer(), of_texts).thresholds
        of_roles = {}
        if of_turns:
            of_roles["customer"] = choose_thresholds(trained.analyzer(), of_turns).thresholds
            of_roles["staff"] = thresholds.model_copy(update={"emotion": STRICTEST_EMOTION})
        network.in_haste(False)
        changes = {"thresholds": thresholds, "role_thresholds": of_roles}
        return trained._replace(manifest=trained.manifest.model_copy(update=changes))

    def write(self, recipe: Recipe, output: Path) -> Trained:
        """Train, add the recipe's context model, and write the model folder `output`."""
        trained, judge = self.train(recipe), None
        manifest = trained.manifest
        if recipe.context:
            # Every language's reader spells a clause alike.
            reader, sides = next(iter(trained.readers().values())), (self.training, self.validation)
            judge = learn_context(
                recipe.context, trained.network, reader, sides, self.cache, trained.key
            )
            manifest = manifest.model_copy(update={"context": {"hidden": recipe.context.hidden}})
        tokenizer = trained.start.tokenizer
        export(output, trained.network, judge, manifest, tokenizer, trained.emotion_words)
        return trained._replace(manifest=manifest)

    def _untrained(self, recipe: Recipe, start: Start) -> Trained:
        def windows_of(draws: Sequence[Draw]) -> list[Window]:
            make = ExampleMaker(window_readers(start.tokenizer, [], recipe.language), recipe.labels)
            rng, pools = random.Random(0), (Pool(draw, self.training) for draw in draws)
            windows = [e.window for pool in pools for e in pool.examples(make, rng, steady=True)]
            return rng.sample(windows, len(windows))

        torch.manual_seed(recipe.stages[0].schedule.seed)
        network = start.network(list(recipe.labels), windows_of).in_haste()
        manifest = Manifest(
            name=recipe.name,
            language=recipe.language,
            labels=dict(recipe.labels),
            thresholds=LOOSEST,
            architecture=asdict(network.shape),
            members=len(network.heads),
            pretrained=start.pretrained,
            scores_polarity=True,
        )
        key = run_key(recipe.encoder, recipe.labels, start.made_from, start.tokenizer.to_str())
        return Trained(network, manifest, start, list(start.emotion_words), key)

    def _after(self, stage: Stage, before: Trained) -> Trained:
        """Trains the network in place."""
        pools, gold = [Pool(draw, self.training) for draw in stage.draws], self._gold(stage)
        teachers = [self._teacher(lesson.teacher) for lesson in stage.lessons]
        taught = [[Pool(draw, self.training) for draw in each.draws] for each in stage.lessons]
        texts = [pool.texts for pool in chain(pools, *taught)]
        words = emotion_words((text for each in texts for text in each), before.manifest.language)
        trained = before._replace(
            emotion_words=sorted({*before.emotion_words, *words}),
            key=run_key(before.key, stage, texts, gold, [teacher.key for teacher in teachers]),
        )
        make = ExampleMaker(trained.readers(), trained.manifest.labels)
        student = trained.start.tokenizer.to_str()
        lessons = [
            [TaughtPool(pool, make, teacher, self.cache, student) for pool in its]
            for teacher, its in zip(teachers, taught, strict=True)
        ]
        objective = Objective(
            stage, trained.network, trained.manifest, trained.start.read_tokens, teachers
        )

        def steps(rng: random.Random) -> list[Step]:
            steady = bool(trained.start.pretrained)
            plain = [example for pool in pools for example in pool.examples(make, rng, steady)]
            every = [Step(batch) for batch in batches_of(plain, stage.batch, rng)]
            for number, its in enumerate(lessons):
                examples = [example for pool in its for example in pool.draw(rng)]
                every += [Step(batch, number) for batch in batches_of(examples, stage.batch, rng)]
            return rng.sample(every, len(every)) if lessons else every

        trained.network.to(self.device)
        weights = [weight for weight in trained.network.parameters() if weight.requires_grad]
        earlier = [(weight, weight.detach().clone()) for weight in weights if stage.kept]
        fit(
            objective,
            stage.schedule,
            steps=steps,
            loss=objective,
            validate=lambda: choose_thresholds(trained.analyzer(), gold).score,
            checkpoint=self.checkpoint(trained.key),
            rate_factor=lambda weight: _TRANSFORMER_RATE if ".transformer." in weight else 1.0,
        )
        with torch.no_grad():
            for weight, its_earlier in earlier:
                weight.lerp_(its_earlier, stage.kept)
        trained.network.cpu()
        return trained

    def _teacher(self, teacher: Recipe | Stored) -> Teacher:
        scorer: Scorer
        if isinstance(teacher, Recipe):
            trained = self.train(teacher)
            trained.network.in_haste().to(self.device)
            key, manifest, readers = trained.key, trained.manifest, trained.readers()
            scorer = trained.scorer()
        else:
            folder = open_model(teacher.model)
            manifest, readers = folder.manifest, folder.window_readers()
            key, scorer = manifest.checksums[WEIGHTS], OnnxScorer(folder, self.threads)
        width = manifest.architecture["width"] * manifest.members
        return Teacher(key, ExampleMaker(readers, manifest.labels), scorer, width)

    def _gold(self, stage: Stage) -> dict[Goal, list[Text]]:
        return {goal: texts for goal in stage.goals if (texts := goal.texts(self.validation))}


def emotion_words(texts: Iterable[Text], language: str) -> list[str]:
    """Cues labelled at least twice. With every cue listed, no training emotion would lack one."""
    documents = {text.text: text for text in texts if isinstance(text, Document)}.values()
    cues = Counter(
        model_copy(e.cue.text, language).lower() for d in documents for e in d.emotions if e.cue
    )
    return sorted(cue for cue, count in cues.items() if count > 1 and cue.isalpha())


def _fully_labelled(gold: Mapping[Goal, Sequence[Text]], make: ExampleMaker) -> list[Example]:
    texts = (text for goal, its in gold.items() if goal.measure == "pair_f1" for text in its)
    documents = (on_readable_copy(text) for text in texts if isinstance(text, Document))
    return [example for document in documents for example in make.from_document(document)]
