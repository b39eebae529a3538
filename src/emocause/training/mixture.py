"""One epoch's examples: a fresh draw from every corpus, in batches of like length."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from emocause.corpora.partition import Side
from emocause.corpora.posts import REVIEW_SETS
from emocause.document import Document
from emocause.training.augment import crop, join, retype
from emocause.training.examples import Example, ExampleMaker

Item = TypeVar("Item")


@dataclass(frozen=True)
class Mixture:
    """How many texts an epoch draws from each source, beside all that are fully labelled."""

    neutral: int = 900
    ceac: int = 900
    joined: int = 250
    each_review_set: int = 300
    each_post_set: int = 300
    cropped_news: float = 0.5
    batch: int = 24


def draw_epoch(
    train: Side, mixture: Mixture, make: ExampleMaker, rng: random.Random
) -> list[list[Example]]:
    examples = [
        example
        for document in _fully_labelled(train, mixture, rng)
        for example in make.from_document(retype(document, rng))
    ]
    for document in sample(train.ceac, mixture.ceac, rng):
        examples += make.from_document(retype(crop(document, rng, 3), rng), exhaustive=False)
    labelled = {document.text for document in train.labelled}
    for name, posts in train.posts.items():
        count = mixture.each_review_set if name in REVIEW_SETS else mixture.each_post_set
        short = [post for post in posts if len(post.text) <= 80 and post.text not in labelled]
        examples += [e for post in sample(short, count, rng) for e in make.from_post(post)]
    return batches_of(examples, mixture.batch, rng)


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


def _fully_labelled(train: Side, mixture: Mixture, rng: random.Random) -> Iterator[Document]:
    yield from train.labelled
    yield from train.written
    for document in train.news:
        yield crop(document, rng, 4) if rng.random() < mixture.cropped_news else document
    for document in sample(train.neutral, mixture.neutral, rng):
        yield crop(document, rng, 6)
    # A benchmark document nearly always has one emotion; a window of a long text has any number.
    for _ in range(mixture.joined):
        sources = rng.choices([train.news, train.written, train.neutral], k=3)
        yield join([crop(rng.choice(source), rng, 4) for source in sources])


def sample(items: Sequence[Item], count: int, rng: random.Random) -> list[Item]:
    return rng.sample(items, min(count, len(items)))
