"""What `accurate` learns from. Each text is encoded once, so every sample is fixed by its hash."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from emocause.corpora.partition import Side
from emocause.corpora.posts import REVIEW_SETS, WEIBO_SETS, Post
from emocause.corpora.splits import text_hash
from emocause.document import Document
from emocause.training.augment import crop, retype
from emocause.training.encoded import Encoded, cropped, moved_apart
from emocause.training.examples import Example, ExampleMaker
from emocause.training.mixture import batches_of, sample

Text = TypeVar("Text", Document, Post)

_LONGEST_POST = 80
_CEAC, _EACH_REVIEW_SET, _EACH_WEIBO_SET, _ONE_NEUTRAL_RUN_IN = 1300, 300, 800, 4


@dataclass(frozen=True)
class FrozenMixture:
    """The share of each source that an epoch draws, and of the news that it varies."""

    everyday: float = 0.3
    hard: float = 0.15
    ceac: float = 0.0
    neutral: float = 0.3
    posts: float = 0.15
    neutral_posts: float = 0.3
    cropped_news: float = 0.0
    moved_news: float = 0.0
    batch: int = 24


WITHOUT_NEWS = FrozenMixture(everyday=1, hard=1, ceac=1, posts=0.7, neutral_posts=1)


def first_by_hash(texts: Iterable[Text], count: int) -> list[Text]:
    return sorted(texts, key=lambda each: text_hash(each.text))[:count]


def chosen_texts(train: Side) -> dict[str, list[Any]]:
    """The samples of the corpora that are too large to encode whole."""
    chosen: dict[str, list[Any]] = {"ceac": first_by_hash(train.ceac, _CEAC)}
    labelled = {document.text for document in train.labelled}
    for name in (*REVIEW_SETS, *WEIBO_SETS):
        posts = [p for p in train.posts[name] if p.text not in labelled and _is_short(p)]
        count = _EACH_REVIEW_SET if name in REVIEW_SETS else _EACH_WEIBO_SET
        chosen[name] = first_by_hash((post for post in posts if post.labels), count)
        chosen[name] += [post for post in posts if not post.labels]
    return chosen


def sources(train: Side, make: ExampleMaker) -> dict[str, list[Example]]:
    def examples(documents: Iterable[Document], exhaustive: bool = True) -> list[Example]:
        return [e for each in documents for e in make.from_document(each, exhaustive=exhaustive)]

    neutral = (d for d in train.neutral if int(text_hash(d.text), 16) % _ONE_NEUTRAL_RUN_IN == 0)
    everyday = [*train.labelled, *(retype(d, random.Random(d.text)) for d in train.written)]
    chosen = chosen_texts(train)
    posts = [post for name in (*REVIEW_SETS, *WEIBO_SETS) for post in chosen[name]]
    return {
        "news": examples(train.news),
        "everyday": examples(map(with_whole_phrases, everyday)),
        "hard": examples(map(with_whole_phrases, train.hard)),
        "ceac": examples(_shortened(chosen["ceac"], 2), exhaustive=False),
        "neutral": examples(_shortened(neutral, 3)),
        "posts": [e for post in posts if post.labels for e in make.from_post(post)],
        "neutral_posts": [e for post in posts if not post.labels for e in make.from_post(post)],
    }


def draw_epoch(
    pools: Mapping[str, Sequence[Encoded]], mixture: FrozenMixture, rng: random.Random
) -> list[list[Encoded]]:
    drawn = []
    for each in pools["news"]:
        each = moved_apart(each, rng) if rng.random() < mixture.moved_news else each
        drawn.append(cropped(each, rng, 4) if rng.random() < mixture.cropped_news else each)
    for name in ("everyday", "hard", "ceac", "neutral", "posts", "neutral_posts"):
        drawn += sample(pools[name], round(getattr(mixture, name) * len(pools[name])), rng)
    return batches_of(drawn, mixture.batch, rng, lambda each: len(each.example.emotion))


def _is_short(post: Post) -> bool:
    return len(post.text) <= _LONGEST_POST


def _shortened(documents: Iterable[Document], most_context: int) -> Iterator[Document]:
    for document in documents:
        rng = random.Random(document.text)
        yield retype(crop(document, rng, most_context), rng)


def with_whole_phrases(document: Document) -> Document:
    """These labels mark no phrase, but a cause clause with no emotion word in it is all cause."""
    cued = {emotion.clause for emotion in document.emotions if emotion.cue}
    emotions = (
        replace(
            emotion,
            causes=tuple(
                cause if cause.clause in cued else replace(cause, phrase=cause.clause)
                for cause in emotion.causes
            ),
        )
        for emotion in document.emotions
    )
    return replace(document, emotions=tuple(emotions))
