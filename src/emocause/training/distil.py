"""Teach the compact encoder to predict BERT's token states, before it sees any label."""

import logging
import random
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Protocol

import torch
from safetensors.torch import load_file, save
from tokenizers import Tokenizer
from torch import Tensor, nn

from emocause.networks.encoder import CompactEncoder
from emocause.networks.mgsag import Architecture
from emocause.pipeline.pretrained import PretrainedStates
from emocause.tables.atomic import write_atomically
from emocause.training.loop import Schedule, fit, run_key
from emocause.training.precision import has_bfloat16
from emocause.training.teacher import Passage, principal_axes

log = logging.getLogger(__name__)

_SHARD = 1000
_PASSAGES_A_STEP = 32


class StateTeacher(Protocol):
    tokenizer: Tokenizer

    def embeddings(self, width: int) -> Tensor: ...

    def states(self, passages: Sequence[Passage]) -> list[Tensor]: ...


class WindowTeacher:
    """The states that `accurate` reads, so that one pass of BERT serves both kinds of lesson."""

    def __init__(self, states: PretrainedStates, tokenizer: Tokenizer) -> None:
        self._states, self.tokenizer = states, tokenizer

    def embeddings(self, width: int) -> Tensor:
        return principal_axes(self._states.input_embeddings(), width)

    def states(self, passages: Sequence[Passage]) -> list[Tensor]:
        return self._states.of([tuple(chain.from_iterable(passage)) for passage in passages])


def distilled(
    shape: Architecture,
    teacher: StateTeacher,
    passages: Sequence[Passage],
    schedule: Schedule,
    cache: Path,
) -> dict[str, Tensor]:
    """The encoder's weights, trained once and then read from the cache."""
    key = run_key(shape.width, shape.dilations, shape.attention_layers, schedule, passages)
    path = cache / "encoders" / f"{key}.safetensors"
    if not path.exists():
        torch.manual_seed(schedule.seed)
        encoder = shape.compact_encoder(teacher.tokenizer.get_vocab_size())
        distil(encoder, teacher, passages, schedule, path.with_suffix(".pt"))
        with write_atomically(path) as file:
            file.write(save(encoder.state_dict()))
    return load_file(path)


def distil(
    encoder: CompactEncoder,
    teacher: StateTeacher,
    passages: Sequence[Passage],
    schedule: Schedule,
    checkpoint: Path,
) -> None:
    """Train `encoder` in place. The validation score is the share of variance explained."""
    states: list[Tensor] = []
    for start in range(0, len(passages), _SHARD):
        log.info("teacher states: %d of %d passages", start, len(passages))
        states += teacher.states(passages[start : start + _SHARD])
    sample = torch.cat(states[:_SHARD]).float()
    mean, spread = sample.mean(0), sample.std(0)
    with torch.no_grad():
        encoder.embedding.weight.copy_(teacher.embeddings(encoder.embedding.embedding_dim))
    encoder.in_bfloat16 = has_bfloat16()
    projection = nn.Linear(encoder.embedding.embedding_dim, len(mean))
    held_out = max(len(passages) // 100, 1)

    def steps(rng: random.Random) -> list[Sequence[int]]:
        order = rng.sample(range(held_out, len(passages)), len(passages) - held_out)
        return [order[i : i + _PASSAGES_A_STEP] for i in range(0, len(order), _PASSAGES_A_STEP)]

    def loss(indices: Sequence[int]) -> Tensor:
        clauses = [clause for index in indices for clause in passages[index]]
        token_ids = torch.tensor([token for clause in clauses for token in clause])
        token_clauses = torch.repeat_interleave(torch.tensor([len(clause) for clause in clauses]))
        target = (torch.cat([states[index] for index in indices]).float() - mean) / spread
        return nn.functional.mse_loss(projection(encoder(token_ids, token_clauses)), target)

    fit(
        nn.ModuleList([encoder, projection]),
        schedule,
        steps=steps,
        loss=loss,
        validate=lambda: 1 - loss(range(held_out)).item(),
        checkpoint=checkpoint,
    )
