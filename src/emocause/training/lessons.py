"""A teacher's logits beside a window's labels, and the loss that draws a student toward both."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from emocause.networks.mgsag import Logits, Mgsag
from emocause.pipeline.arrays import Scores, collate, split_scores
from emocause.pipeline.pretrained import PretrainedStates
from emocause.pipeline.torch_scorer import run_network
from emocause.training.encoded import encode, run_encoded
from emocause.training.examples import Example
from emocause.training.losses import extraction_loss

_TAUGHT_TOGETHER = 48


class Lesson(NamedTuple):
    example: Example
    teacher: Scores | None = None


@dataclass(frozen=True)
class Weights:
    """Of the teacher's scores, and of a whole text's label being the top emotion's, or any's."""

    teacher: float = 1.0
    top: float = 0.5
    somewhere: float = 0.5


@torch.no_grad()
def teach(teacher: Mgsag, states: PretrainedStates, examples: Sequence[Example]) -> list[Lesson]:
    """Shortest first."""
    encoded = sorted(encode(examples, states), key=lambda each: len(each.example.emotion))
    lessons: list[Lesson] = []
    for start in range(0, len(encoded), _TAUGHT_TOGETHER):
        batch = encoded[start : start + _TAUGHT_TOGETHER]
        logits = run_encoded(teacher, batch)._replace(context_vectors=torch.zeros(0))
        scores = Scores._make(getattr(logits, name).numpy() for name in Scores._fields)
        own = split_scores(scores, [each.example.window for each in batch])
        lessons += map(Lesson, (each.example for each in batch), own)
    return lessons


def lesson_loss(network: Mgsag, lessons: Sequence[Lesson], weights: Weights) -> Tensor:
    examples = [lesson.example for lesson in lessons]
    batch = collate([example.window for example in examples])
    logits = run_network(network, batch)
    present = torch.from_numpy(batch.window_clauses >= 0)
    imitation = _imitation(logits, lessons, present, torch.from_numpy(batch.token_clauses))
    extra = weights.teacher * imitation + weights.top * _top(logits, examples, present)
    return extraction_loss(logits, examples, weights.somewhere) + extra / len(lessons)


def _imitation(
    logits: Logits, lessons: Sequence[Lesson], present: Tensor, token_clauses: Tensor
) -> Tensor:
    """A label or cause counts as far as the teacher believes in its emotion."""

    def padded(name: str) -> Tensor:
        targets = np.zeros(getattr(logits, name).shape, np.float32)
        for row, (_, teacher) in zip(targets, lessons, strict=True):
            if teacher:
                own = getattr(teacher, name)
                row[tuple(map(slice, own.shape))] = own
        return torch.from_numpy(targets)

    def packed(name: str) -> Tensor:
        own = [getattr(teacher or example, name) for example, teacher in lessons]
        return torch.from_numpy(np.concatenate(own)).float()

    def binary(own: Tensor, targets: Tensor, weight: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(own, targets, weight, reduction="sum")

    taught = (present & torch.tensor([bool(each.teacher) for each in lessons])[:, None]).float()
    emotion, pair = padded("emotion").sigmoid() * taught, padded("pair").sigmoid()
    counted = emotion[:, :, None] * taught[:, None]
    cause = (pair * counted).amax(1)
    label = -(padded("label").softmax(2) * logits.label.log_softmax(2)).sum(2)
    return (
        binary(logits.emotion, emotion, taught)
        + binary(logits.pair, pair, counted)
        + (label * emotion).sum()
        + 0.3 * binary(logits.auxiliary_emotion, emotion, taught)
        + 0.3 * binary(logits.auxiliary_cause, cause, taught)
        + 0.3 * binary(logits.cue, packed("cue").sigmoid(), taught[present][token_clauses])
        + 0.3 * binary(logits.phrase, packed("phrase").sigmoid(), cause[present][token_clauses])
    )


def _top(logits: Logits, examples: Sequence[Example], present: Tensor) -> Tensor:
    """-log sum_i P(clause i has the top score) P(its label is among those of the whole text)"""
    allowed = torch.from_numpy(np.stack([example.somewhere for example in examples]))
    fitting = logits.label.log_softmax(2).masked_fill(~allowed[:, None], -1e4).logsumexp(2)
    top = logits.emotion.masked_fill(~present, -1e4).log_softmax(1)
    return -(top + fitting).logsumexp(1)[allowed.any(1)].sum()
