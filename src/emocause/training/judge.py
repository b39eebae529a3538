"""Train the judge over the kept states of `base`'s frozen layers."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file, save
from torch import Tensor
from torch.nn import functional

from emocause.networks.judge import Findings, JudgeNetwork
from emocause.networks.transformer import Padding
from emocause.pipeline.branches import Passage, like_sized, trunk
from emocause.pipeline.folder import Pretrained
from emocause.pipeline.hearings import AFTER, Hearing, segments_of
from emocause.tables.atomic import write_atomically
from emocause.training.encoders import published_branch
from emocause.training.judge_examples import HOLDS, JudgeExample
from emocause.training.loop import Schedule, fit, run_key

_TRANSFORMER_RATE = 0.15


@dataclass(frozen=True)
class JudgeRecipe:
    """`source.layers` says how deep it is. `after` is the share of clauses put after the pair."""

    name: str
    source: Pretrained
    schedule: Schedule
    batch: int = 1024
    after: float = 0.35


class Taught(NamedTuple):
    """Examples, and the share of them that an epoch takes."""

    examples: Sequence[JudgeExample]
    share: float = 1.0


class _Kept(NamedTuple):
    """An example, and the frozen layers' states of its passage."""

    example: JudgeExample
    passage: Passage
    states: Tensor


def untrained_judge(recipe: JudgeRecipe) -> JudgeNetwork:
    torch.manual_seed(recipe.schedule.seed)
    stack = published_branch(recipe.source)
    return JudgeNetwork(stack, len(stack.norm.weight))


def train_judge(
    network: JudgeNetwork,
    recipe: JudgeRecipe,
    training: Sequence[Taught],
    validation: Sequence[JudgeExample],
    cache: Path,
    key: str,
) -> None:
    """One stage. `key` covers all that made the network and the examples."""
    kept = [(_keep(examples, network, cache), share) for examples, share in training]
    held = _batches(_keep(validation, network, cache), recipe.batch, random.Random(0))

    def steps(rng: random.Random) -> list[list[_Kept]]:
        drawn = (
            rng.sample(its, round(share * len(its))) if share < 1 else its for its, share in kept
        )
        return _batches(list(chain(*drawn)), recipe.batch, rng)

    def loss(batch: Sequence[_Kept], after: float = 0) -> Tensor:
        examples, passages, states = zip(*batch, strict=True)
        hearings = [_some_after(example.hearing, after) for example in examples]
        arrays = map(torch.from_numpy, (*trunk().pack(passages)[1:], *segments_of(hearings)))
        return judge_loss(network.above(torch.cat(states).float(), *arrays), examples)

    fit(
        network,
        recipe.schedule,
        steps=steps,
        loss=lambda batch: loss(batch, recipe.after),
        validate=lambda: -sum(loss(batch).item() * len(batch) for batch in held) / len(validation),
        checkpoint=cache / "runs" / f"{key}.pt",
        rate_factor=lambda weight: _TRANSFORMER_RATE if "transformer." in weight else 1.0,
    )


@torch.no_grad()
def _keep(examples: Sequence[JudgeExample], network: JudgeNetwork, cache: Path) -> list[_Kept]:
    passages = [example.hearing.passage() for example in examples]
    path = cache / "judge" / run_key(passages, trunk().checksum())
    if not path.exists():
        states: dict[int, Tensor] = {}
        for batch in like_sized(passages):
            together = [passages[n] for n in batch]
            embedded, *padding = map(torch.from_numpy, trunk().pack(together))
            lower = network.eval().transformer.lower(embedded, Padding(*padding)).half()
            states.update(zip(batch, _of_each(lower, together), strict=True))
        path.parent.mkdir(parents=True, exist_ok=True)
        with write_atomically(path) as file:
            file.write(save({"states": torch.cat([states[n] for n in sorted(states)])}))
    return list(map(_Kept, examples, passages, _of_each(load_file(path)["states"], passages)))


def _batches(kept: Sequence[_Kept], tokens: int, rng: random.Random) -> list[list[_Kept]]:
    """Long and short examples are of different kinds, so every batch has both."""
    batches: list[list[_Kept]] = [[]]
    for each in rng.sample(kept, len(kept)):
        if sum(len(taken.states) for taken in batches[-1]) >= tokens:
            batches.append([])
        batches[-1].append(each)
    return batches


def judge_loss(findings: Findings, examples: Sequence[JudgeExample]) -> Tensor:
    """The pair's two answers, each clause's kind, and which clause is the condition."""
    total, first = torch.zeros(()), 0
    for example in examples:
        possible, conditional, kinds = example.possible, example.conditional, example.kinds
        known = torch.tensor([possible] if conditional is None else [possible, conditional]).float()
        of_pair = findings.of_pair[first, : len(known)]
        total = total + functional.binary_cross_entropy_with_logits(of_pair, known, reduction="sum")
        odds = findings.of_clause[first + 1 : first + 1 + len(kinds)]
        if kinds:
            logits, targets = functional.pad(odds, (1, 0)), torch.tensor(kinds)
            total = total + functional.cross_entropy(logits, targets, reduction="sum") / 2
        if HOLDS in kinds:
            total = total - odds[:, 0].log_softmax(0)[kinds.index(HOLDS)]
        first += 1 + len(kinds)
    return total / len(examples)


def _some_after(hearing: Hearing, share: float) -> Hearing:
    moved = (torch.rand(len(hearing.context)) < share).tolist()
    context = zip(hearing.context, moved, strict=True)
    return hearing._replace(context=[c._replace(role=AFTER) if move else c for c, move in context])


def _of_each(packed: Tensor, passages: Sequence[Passage]) -> Sequence[Tensor]:
    return torch.split(packed, [len(passage.token_ids) for passage in passages])
