"""Train a small judge over frozen clause vectors, from labels and the bundled judge's answers."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex
import torch
from safetensors.torch import load_file, save
from torch import Tensor
from torch.nn import functional

from emocause.corpora.partition import Side
from emocause.networks.mgsag import Mgsag
from emocause.networks.small_judge import SmallJudge
from emocause.pipeline.arrays import WindowReader
from emocause.pipeline.branches import branch_manifest
from emocause.pipeline.cases import CONTEXT, Case, collate_cases
from emocause.pipeline.judge import FOLDER, bundled_judge
from emocause.tables.atomic import write_atomically
from emocause.training.clause_vectors import context_vectors
from emocause.training.judge_examples import (
    HOLDS,
    JudgeExample,
    news_examples,
    real_examples,
    written_examples,
)
from emocause.training.loop import Schedule, fit, run_key

_HAN = regex.compile(r"\p{Han}")
_TIMES_THE_JUDGES_REAL_PAIRS = 5
_DRAWS_OF_NEWS = 3


@dataclass(frozen=True)
class SmallJudgeRecipe:
    hidden: int = 96
    dropout: float = 0.4
    schedule: Schedule = field(default_factory=lambda: Schedule(5, 2e-3, weight_decay=0.5))
    batch: int = 128
    asked: int = 170_000
    """How many tokens of each kind of example the bundled judge is asked about."""
    imitation: float = 0.3
    """The share of its answer in a target that has a label too."""


class Lessons(NamedTuple):
    """S examples: their `CaseArrays`, whose context comes first, and their targets."""

    slots: Tensor
    roles: Tensor
    overlap: Tensor
    of_pair: Tensor  # [S, 2]: the probabilities of being possible, and conditional; or NaN
    of_clause: Tensor  # [S, C, 3]: of being harmless, making the pair hold, and making it fail

    def at(self, rows: Sequence[int]) -> "Lessons":
        return Lessons._make(each[list(rows)] for each in self)


def learn_context(
    recipe: SmallJudgeRecipe,
    network: Mgsag,
    reader: WindowReader,
    sides: tuple[Side, Side],
    cache: Path,
    key: str,
) -> SmallJudge:
    """From training and validation. `key` covers all that made `network`."""
    training, validation = map(examples_of, sides)
    texts = list(dict.fromkeys(t for e in chain(*training, *validation) for t in _texts(e)))
    vectors, rows = context_vectors(texts, reader, network), {t: n for n, t in enumerate(texts)}
    taught = [lessons_of(each, rows, recipe, cache) for each in training]
    held = [lessons_of(each, rows) for each in validation]
    key = run_key(key, recipe, training, validation, branch_manifest(FOLDER).checksums)
    return train_small_judge(recipe, vectors, taught, held, cache / "runs" / f"{key}.pt")


def examples_of(side: Side) -> list[list[JudgeExample]]:
    """Written, real and news examples, each in a random order."""
    rng = random.Random(0)
    written = [e for each in side.scenarios.values() for e in written_examples(each, rng)]
    real = list(real_examples(side, rng, _TIMES_THE_JUDGES_REAL_PAIRS))
    news = [
        example
        for _ in range(_DRAWS_OF_NEWS)
        for example in news_examples(side.pairs["conditional-zh"], side.conditions, rng)
    ]
    return [rng.sample(each, len(each)) for each in (written, real, news)]


def lessons_of(
    examples: Sequence[JudgeExample],
    rows: dict[str, int],
    recipe: SmallJudgeRecipe | None = None,
    cache: Path = Path(),
) -> Lessons:
    """Without a `recipe`, the targets are the labels alone."""
    slots, roles, overlap = map(torch.from_numpy, collate_cases([_case(e, rows) for e in examples]))
    known = [(e.possible, np.nan if e.conditional is None else e.conditional) for e in examples]
    of_pair, context = torch.tensor(known, dtype=torch.float32), roles[..., CONTEXT].bool()
    kinds = torch.tensor([kind for example in examples for kind in example.kinds]).long()
    of_kinds = functional.one_hot(kinds, 3).float()
    if recipe:
        pairs, clauses = teachers_answers(examples, recipe.asked, cache)
        # The bundled judge accepts most crossed pairs, which is not to be imitated.
        pairs[:, 0] *= of_pair[: len(pairs), 0]
        for labels, answers in ((of_pair, pairs), (of_kinds, clauses)):
            asked = labels[: len(answers)]
            asked.copy_(asked.lerp(answers, recipe.imitation).where(~asked.isnan(), answers))
    of_clause = torch.zeros_like(roles)
    of_clause[context] = of_kinds
    return Lessons(slots, roles, overlap, of_pair, of_clause)


def teachers_answers(
    examples: Sequence[JudgeExample], tokens: int, cache: Path
) -> tuple[Tensor, Tensor]:
    """Probabilities for the examples in the first so many tokens: [S, 2], and [clauses, 3]."""
    hearings = []
    for example in examples:
        hearings.append(example.hearing)
        if (tokens := tokens - len(example.hearing.roles())) <= 0:
            break
    path = cache / "answers" / f"{run_key(hearings, branch_manifest(FOLDER).checksums)}.safetensors"
    if not path.exists():
        heard = bundled_judge(torch.get_num_threads()).hear(hearings)
        logits = {
            "of_pair": torch.from_numpy(np.stack([each.of_pair for each in heard])),
            "of_clause": torch.from_numpy(np.concatenate([each.of_clause for each in heard])),
        }
        path.parent.mkdir(parents=True, exist_ok=True)
        with write_atomically(path) as file:
            file.write(save(logits))
    logits = load_file(path)
    return logits["of_pair"].sigmoid(), functional.pad(logits["of_clause"], (1, 0)).softmax(1)


def train_small_judge(
    recipe: SmallJudgeRecipe,
    vectors: Tensor,
    taught: Sequence[Lessons],
    held: Sequence[Lessons],
    checkpoint: Path,
) -> SmallJudge:
    torch.manual_seed(recipe.schedule.seed)
    judge = SmallJudge(vectors.shape[1], recipe.hidden, recipe.dropout)
    seen = vectors[torch.unique(torch.cat([lessons.slots.flatten() for lessons in taught]))]
    judge.centre.copy_(seen.mean(0))
    judge.spread.copy_(seen.std(0).clamp(min=1e-2))

    def steps(rng: random.Random) -> Iterator[list[Lessons]]:
        """Each has its share of every kind, and the kinds stay apart to save padding."""
        orders = [rng.sample(range(len(each.slots)), len(each.slots)) for each in taught]
        count = min(-(-sum(map(len, orders)) // recipe.batch), *map(len, orders))
        for step in range(count):
            yield [each.at(order[step::count]) for each, order in zip(taught, orders, strict=True)]

    def loss(kinds: Sequence[Lessons]) -> Tensor:
        summed = torch.stack([_summed_loss(judge, vectors, lessons) for lessons in kinds]).sum()
        return summed / sum(len(lessons.slots) for lessons in kinds)

    fit(
        judge,
        recipe.schedule,
        steps=lambda rng: list(steps(rng)),
        loss=loss,
        validate=lambda: -loss(held).item(),
        checkpoint=checkpoint,
        name="small judge",
    )
    return judge


def _summed_loss(judge: SmallJudge, vectors: Tensor, lessons: Lessons) -> Tensor:
    """The terms of `judge_loss`, for targets that are probabilities."""
    rows, slots = torch.unique(lessons.slots, return_inverse=True)
    of_pair, of_clause = judge.logits(vectors[rows], slots, lessons.roles, lessons.overlap)
    known = ~lessons.of_pair.isnan()
    pairs = functional.binary_cross_entropy_with_logits(
        of_pair[known], lessons.of_pair[known], reduction="sum"
    )
    kinds = lessons.of_clause * functional.pad(of_clause, (1, 0)).log_softmax(2)
    rivals = of_clause[..., 0].masked_fill(lessons.roles[..., CONTEXT] == 0, -1e4)
    condition = lessons.of_clause[..., HOLDS] * rivals.log_softmax(1)
    return pairs - kinds.sum() / 2 - condition.sum()


def _texts(example: JudgeExample) -> list[str]:
    return [*example.context, *dict.fromkeys([example.emotion, *example.causes])]


def _case(example: JudgeExample, rows: dict[str, int]) -> Case:
    texts, first = _texts(example), len(example.context)
    causes = [texts.index(cause, first) for cause in example.causes]
    language = "zh" if _HAN.search(example.emotion) else "en"
    return Case(texts, [rows[text] for text in texts], [first], causes, language)
