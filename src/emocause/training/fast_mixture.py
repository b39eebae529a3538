"""What `fast` learns from: texts that its teacher has scored, and labelled ones, varied afresh."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from emocause.corpora.partition import Side
from emocause.corpora.posts import REVIEW_SETS, Post
from emocause.document import Document
from emocause.training.accurate_mixture import first_by_hash, with_whole_phrases
from emocause.training.augment import crop, join, retype
from emocause.training.examples import Example, ExampleMaker
from emocause.training.lessons import Lesson
from emocause.training.mixture import batches_of, sample

_MOST_POSTS = {"hotel": 1500, "shopping": 8000}


@dataclass(frozen=True)
class Mixture:
    """The share of each source that an epoch draws, and how many joined texts it adds."""

    reviews: float = 0.1
    posts: float = 0.15
    neutral_posts: float = 0.4
    ceac: float = 0.3
    everyday: float = 0.6
    neutral: float = 0.4
    cropped_news: float = 0.4
    joined: int = 250
    batch: int = 32


WITHOUT_NEWS = Mixture(reviews=0.5, posts=0.5, neutral_posts=1, ceac=1, everyday=1, batch=48)


def chosen_posts(train: Side) -> dict[str, list[Post]]:
    """The teacher is slow, so the two largest corpora are sampled."""
    labelled = {document.text for document in train.labelled}
    return {
        name: first_by_hash(
            (post for post in posts if post.text not in labelled), _MOST_POSTS.get(name, len(posts))
        )
        for name, posts in train.posts.items()
    }


def to_be_taught(train: Side, make: ExampleMaker) -> dict[str, list[Example]]:
    """The texts that the teacher scores, none of them from the benchmark."""
    pools: dict[str, list[Example]] = {"reviews": [], "posts": [], "neutral_posts": []}
    for name, posts in chosen_posts(train).items():
        for post in posts:
            emotional = "reviews" if name in REVIEW_SETS else "posts"
            pools[emotional if post.labels else "neutral_posts"] += make.from_post(post)
    pools["ceac"] = [e for each in train.ceac for e in make.from_document(each, exhaustive=False)]
    return pools


def draw_epoch(
    train: Side,
    taught: Mapping[str, Sequence[Lesson]],
    mixture: Mixture,
    make: ExampleMaker,
    rng: random.Random,
) -> list[list[Lesson]]:
    lessons = [
        Lesson(example)
        for document in _varied(train, mixture, rng)
        for example in make.from_document(retype(document, rng))
    ]
    shares = vars(mixture) | {"news": 1 - mixture.cropped_news}
    for name, pool in taught.items():
        lessons += sample(pool, round(shares[name] * len(pool)), rng)
    return batches_of(lessons, mixture.batch, rng, lambda lesson: len(lesson.example.emotion))


def _varied(train: Side, mixture: Mixture, rng: random.Random) -> Iterator[Document]:
    def share(documents: Sequence[Document], part: float) -> list[Document]:
        return sample(documents, round(part * len(documents)), rng)

    everyday = train.labelled + train.written + train.hard
    yield from map(with_whole_phrases, share(everyday, mixture.everyday))
    yield from (crop(document, rng, 4) for document in share(train.news, mixture.cropped_news))
    yield from (crop(document, rng, 6) for document in share(train.neutral, mixture.neutral))
    # A benchmark document nearly always has one emotion; a window of a long text has any number.
    joinable = [source for source in (train.news, train.written, train.neutral) if source]
    for _ in range(mixture.joined):
        yield join([crop(rng.choice(source), rng, 4) for source in rng.choices(joinable, k=3)])
