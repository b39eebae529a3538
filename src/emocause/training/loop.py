"""The one training loop: seeded, resumable, and keeping the epoch that validates best."""

import hashlib
import logging
import random
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

from emocause.tables.atomic import write_atomically

log = logging.getLogger(__name__)

Step = TypeVar("Step")

_WARMUP = 0.05


@dataclass(frozen=True)
class Schedule:
    """AdamW with a linear warm-up and decay."""

    epochs: int
    learning_rate: float
    weight_decay: float = 0.01
    seed: int = 0


def run_key(*inputs: object) -> str:
    """A checkpoint's name, so that a run resumes only from its own."""
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]


def fit(
    model: nn.Module,
    schedule: Schedule,
    *,
    steps: Callable[[random.Random], Sequence[Step]],
    loss: Callable[[Step], Tensor],
    validate: Callable[[], float],
    checkpoint: Path,
    rate_factor: Callable[[str], float] = lambda _: 1.0,
    name: str = "",
    constant_rate: bool = False,
    patience: int = 0,
    averaged: bool = False,
    watch: Callable[[], float] | None = None,
) -> list[float]:
    """Train `model` and leave it at its best epoch. Returns each epoch's validation score.

    Every epoch is seeded on its own, so a run resumed from `checkpoint` ends as an unbroken one.
    `rate_factor` scales the learning rate of a weight, given its name. `constant_rate` leaves out
    the warm-up and decay. With `patience`, training ends after that many epochs without a gain.
    With `averaged`, what is validated and kept is the mean of the weights over an epoch's steps.
    `watch` gives a further score for `learning_curve`, which decides nothing.
    """
    groups: dict[float, list[nn.Parameter]] = {}
    for path, weight in model.named_parameters():
        if weight.requires_grad:
            groups.setdefault(rate_factor(path), []).append(weight)
    trainable = [weight for group in groups.values() for weight in group]
    optimizer = torch.optim.AdamW(
        [{"params": group} for group in groups.values()],
        weight_decay=schedule.weight_decay,
        fused=True,
    )
    state: dict[str, Any] = {"scores": []}
    if checkpoint.exists():
        state = torch.load(checkpoint, "cpu", weights_only=True)
        model.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    scores: list[float] = state["scores"]

    for epoch in range(len(scores), schedule.epochs):
        if patience and scores and epoch - 1 - scores.index(max(scores)) >= patience:
            break
        started, total = time.monotonic(), 0.0
        rng = random.Random(f"{schedule.seed}/{epoch}")
        torch.manual_seed(rng.getrandbits(32))
        model.train()
        epoch_steps = steps(rng)
        means = {weight: torch.zeros_like(weight) for weight in trainable if averaged}
        for index, step in enumerate(epoch_steps):
            done = (epoch + (index + 0.5) / len(epoch_steps)) / schedule.epochs
            share = 1 if constant_rate else min(done / _WARMUP, (1 - done) / (1 - _WARMUP))
            rate = schedule.learning_rate * share
            for factor, group in zip(groups, optimizer.param_groups, strict=True):
                group["lr"] = factor * rate
            optimizer.zero_grad()
            value = loss(step)
            torch.autograd.backward(value)
            nn.utils.clip_grad_norm_(trainable, 1.0)
            optimizer.step()
            total += value.item() / len(epoch_steps)
            for weight, mean in means.items():
                mean.add_(weight.detach(), alpha=1 / len(epoch_steps))
        model.eval()
        _exchange(means)
        with torch.no_grad():
            scores.append(validate())
            if watch:
                state.setdefault("watched", []).append((total, watch()))
        if scores[-1] == max(scores):
            state["best"] = {path: weight.clone() for path, weight in model.state_dict().items()}
        _exchange(means)
        state |= {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
        with write_atomically(checkpoint) as file:
            torch.save(state, file)
        log.info(
            "%sepoch %d/%d: loss %.4f, validation %.4f, %.0f s",
            name and f"{name}, ",
            *(epoch + 1, schedule.epochs, total, scores[-1], time.monotonic() - started),
        )
    model.load_state_dict(state["best"])
    model.eval()
    return scores


def learning_curve(checkpoint: Path) -> tuple[list[float], list[float], list[float]]:
    """Each epoch's training loss, validation score and watched score, after a watched `fit`."""
    state = torch.load(checkpoint, weights_only=True)
    losses, watched = zip(*state["watched"], strict=True)
    return list(losses), state["scores"], list(watched)


def _exchange(others: Mapping[nn.Parameter, Tensor]) -> None:
    for weight, other in others.items():
        weight.data, other.data = other.data, weight.data


def device_fault(device: str) -> str | None:
    if device == "cuda" and not torch.cuda.is_available():
        return "PyTorch finds no CUDA device: use --device cpu"
    return None


def show_progress() -> None:
    """Log to standard error. A worker process needs its own call."""
    logging.basicConfig(format="emocause: %(message)s")
    logging.getLogger("emocause").setLevel(logging.INFO)
