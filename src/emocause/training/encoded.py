"""Examples with their frozen token states, and ways to vary them without encoding again."""

import random
from collections.abc import Iterable, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from emocause.networks.mgsag import Logits, Mgsag
from emocause.pipeline.arrays import Window, collate
from emocause.pipeline.pretrained import PretrainedStates, passages_of
from emocause.training.examples import Example


class Encoded(NamedTuple):
    example: Example
    states: Tensor  # [T, width], or [T] token ids for a compact encoder


def encode(examples: Iterable[Example], states: PretrainedStates) -> list[Encoded]:
    each = [(example, passages_of(collate([example.window]))) for example in examples]
    found = iter(states.of([passage for _, passages in each for passage in passages]))
    parts = ((example, list(islice(found, len(passages)))) for example, passages in each)
    # Most windows are one passage, whose cached states needn't be copied.
    return [Encoded(example, torch.cat(own) if own[1:] else own[0]) for example, own in parts]


def as_tokens(example: Example) -> Encoded:
    return Encoded(example, torch.from_numpy(collate([example.window]).token_ids))


def run_encoded(network: Mgsag, batch: Sequence[Encoded]) -> Logits:
    _, *arrays = collate([each.example.window for each in batch])
    states = torch.cat([each.states for each in batch])
    read = states.float() if network.shape.state_width else states
    logits: Logits = network(read, *map(torch.from_numpy, arrays))
    return logits


def select(encoded: Encoded, order: Sequence[int]) -> Encoded:
    """The clauses numbered in `order`, with their labels and keywords."""
    example, window, chosen = encoded.example, encoded.example.window, list(order)
    firsts = [0, *accumulate(len(clause.token_ids) for clause in window.clauses)]
    tokens = np.concatenate([np.arange(firsts[index], firsts[index + 1]) for index in chosen])
    place = {old: new for new, old in enumerate(chosen)}
    keywords = [k._replace(clause=place[k.clause]) for k in window.keywords if k.clause in place]
    selected = Example(
        Window([window.clauses[index] for index in chosen], keywords, range(len(chosen))),
        emotion=example.emotion[chosen],
        label=example.label[chosen],
        pair=example.pair[np.ix_(chosen, chosen)],
        cue=example.cue[tokens],
        phrase=example.phrase[tokens],
        somewhere=example.somewhere,
    )
    return Encoded(selected, encoded.states[tokens])


def cropped(encoded: Encoded, rng: random.Random, most_context: int) -> Encoded:
    """Every labelled clause, and up to `most_context` more on either side."""
    if not (labelled := _labelled(encoded.example)):
        return encoded
    start = max(labelled[0] - rng.randint(0, most_context), 0)
    stop = min(labelled[-1] + 1 + rng.randint(0, most_context), len(encoded.example.emotion))
    return select(encoded, range(start, stop))


def moved_apart(encoded: Encoded, rng: random.Random) -> Encoded:
    """An unlabelled clause, moved to between an emotion and its cause."""
    example = encoded.example
    order, labelled = list(range(len(example.emotion))), _labelled(example)
    pairs = [pair for pair in np.argwhere(example.pair == 1).tolist() if pair[0] != pair[1]]
    outside = [index for index in order if pairs and not labelled[0] <= index <= labelled[-1]]
    if not outside:
        return encoded
    filler = rng.choice(outside)
    order.remove(filler)
    order.insert(order.index(max(rng.choice(pairs))), filler)
    return select(encoded, order)


def _labelled(example: Example) -> list[int]:
    labelled = (example.emotion == 1) | (example.pair == 1).any(0)
    return [index for index, is_labelled in enumerate(labelled) if is_labelled]
