"""Platt scaling (Platt 1999) of the emotion and cause scores, folded into their last layers."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn

from emocause.evaluation.pairs import best_threshold, pairs_above
from emocause.networks.mgsag import Mgsag
from emocause.training.encoded import Encoded, run_encoded
from emocause.training.examples import UNKNOWN, Example

_PREDICTED_TOGETHER = 32


class Predicted(NamedTuple):
    """One window's logits."""

    example: Example
    emotion: Tensor  # [C]
    pair: Tensor  # [C, C]


@torch.no_grad()
def predict(network: Mgsag, encoded: Sequence[Encoded]) -> list[Predicted]:
    """Shortest first."""
    ordered, predicted = sorted(encoded, key=lambda each: len(each.example.emotion)), []
    for start in range(0, len(ordered), _PREDICTED_TOGETHER):
        batch = ordered[start : start + _PREDICTED_TOGETHER]
        logits = run_encoded(network, batch)
        for (example, _), emotion, pair in zip(batch, logits.emotion, logits.pair, strict=True):
            real = slice(len(example.emotion))
            predicted.append(Predicted(example, emotion[real], pair[real, real]))
    return predicted


def pair_f1(predicted: Sequence[Predicted]) -> float:
    scores = [(p.emotion.sigmoid()[:, None] * p.pair.sigmoid()).numpy() for p in predicted]
    gold = [pairs_above(each.example.pair, 1) for each in predicted]
    return best_threshold(scores, gold)[0]


def calibrate(network: Mgsag, held_out: Sequence[Predicted]) -> None:
    for name, path in (("emotion", "emotion"), ("pair", "pair.score")):
        logits = np.concatenate([getattr(each, name).numpy().ravel() for each in held_out])
        targets = np.concatenate([getattr(each.example, name).ravel() for each in held_out])
        for head in network.heads:
            layer = cast(nn.Linear, head.get_submodule(path))
            rescale(layer, logits[targets != UNKNOWN], targets[targets != UNKNOWN])


@torch.no_grad()
def rescale(layer: nn.Linear, logits: np.ndarray, targets: np.ndarray) -> None:
    fitted = LogisticRegression().fit(logits[:, None], targets)
    slope, shift = fitted.coef_.item(), fitted.intercept_.item()
    layer.weight.mul_(slope)
    layer.bias.mul_(slope).add_(shift)
