"""Teach the compact encoder to predict BERT's token states, before it sees any label."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from torch import Tensor, nn

from emocause.networks.encoder import CompactEncoder
from emocause.networks.mgsag import Architecture
from emocause.tables.atomic import write_atomically
from emocause.training.loop import Schedule, fit, run_key
from emocause.training.teacher import Passage, Teacher

log = logging.getLogger(__name__)

_SHARD = 1000
_PASSAGES_A_STEP = 32


def distilled(
    shape: Architecture,
    teacher: Teacher,
    passages: Sequence[Passage],
    schedule: Schedule,
    cache: Path,
) -> dict[str, Tensor]:
    """The encoder's weights, trained once and then read from the cache."""
    key = run_key(shape.width, shape.dilations, schedule, passages)
    path = cache / "encoders" / f"{key}.safetensors"
    if not path.exists():
        torch.manual_seed(schedule.seed)
        encoder = CompactEncoder(teacher.tokenizer.get_vocab_size(), shape.width, shape.dilations)
        distil(encoder, teacher, passages, schedule, path.with_suffix(".pt"))
        with write_atomically(path) as file:
            file.write(save(encoder.state_dict()))
    return load_file(path)


def distil(
    encoder: CompactEncoder,
    teacher: Teacher,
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
