"""Eq. 9, plus the label, cue, phrase and whole-text losses. Each sums over a window."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from emocause.networks.mgsag import Logits
from emocause.training.examples import UNKNOWN, Example

_AUXILIARY = 0.3
_LABEL = 0.5
_CUE = 0.3
_PHRASE = 0.3


def extraction_loss(logits: Logits, examples: Sequence[Example], somewhere: float = 0.5) -> Tensor:
    emotion = _padded([example.emotion for example in examples])
    label = _padded([example.label for example in examples])
    pair = _padded([example.pair for example in examples])
    cue = torch.from_numpy(np.concatenate([example.cue for example in examples]))
    phrase = torch.from_numpy(np.concatenate([example.phrase for example in examples]))
    # A clause is a cause if any emotion names it, and unknown where the window has no emotion.
    cause = pair.amax(1)
    label_loss = functional.cross_entropy(
        logits.label.flatten(0, 1), label.flatten(), ignore_index=UNKNOWN, reduction="sum"
    )
    total = (
        _binary(logits.pair, pair)
        + _binary(logits.emotion, emotion)
        + _AUXILIARY * _binary(logits.auxiliary_emotion, emotion)
        + _AUXILIARY * _binary(logits.auxiliary_cause, cause)
        + _LABEL * label_loss
        + _CUE * _binary(logits.cue, cue)
        + _PHRASE * _binary(logits.phrase, phrase)
        + somewhere * _somewhere(logits, examples)
    )
    return total / len(examples)


def _binary(logits: Tensor, targets: Tensor) -> Tensor:
    known = targets != UNKNOWN
    return functional.binary_cross_entropy_with_logits(
        logits[known], targets[known].float(), reduction="sum"
    )


def _somewhere(logits: Logits, examples: Sequence[Example]) -> Tensor:
    """-log max_i P(clause i is an emotion) P(its label is among those of the whole text)"""
    allowed = torch.from_numpy(np.stack([example.somewhere for example in examples]))
    sizes = torch.tensor([len(example.emotion) for example in examples])
    padding = torch.arange(logits.emotion.shape[1]) >= sizes[:, None]
    fitting = logits.label.log_softmax(2).masked_fill(~allowed[:, None], -1e4).logsumexp(2)
    best = (functional.logsigmoid(logits.emotion) + fitting).masked_fill(padding, -1e4).amax(1)
    return -best[allowed.any(1)].sum()


def _padded(targets: Sequence[np.ndarray]) -> Tensor:
    padded = np.full((len(targets), *max(target.shape for target in targets)), UNKNOWN)
    for row, target in zip(padded, targets, strict=True):
        row[tuple(map(slice, target.shape))] = target
    return torch.from_numpy(padded)
