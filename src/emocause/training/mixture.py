"""Drawing an epoch's examples, and batching those of like length."""

import random
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Item = TypeVar("Item")


def batches_of(
    examples: list[Item],
    size: int,
    rng: random.Random,
    clauses: Callable[[Any], int] = lambda example: len(example.emotion),
) -> list[list[Item]]:
    # The jitter mixes the corpora, whose lengths differ, at little cost in padding.
    examples.sort(key=lambda example: clauses(example) * rng.uniform(0.6, 1.4))
    batches = [examples[i : i + size] for i in range(0, len(examples), size)]
    rng.shuffle(batches)
    return batches


def sample(items: Sequence[Item], count: int, rng: random.Random) -> list[Item]:
    return rng.sample(items, min(count, len(items)))
