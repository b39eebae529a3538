"""Draw an epoch's examples from their sources, and batch those of like length."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeVar

from emocause.corpora.alignment import align, on_readable_copy
from emocause.corpora.partition import Side, Text
from emocause.corpora.posts import Post
from emocause.corpora.sources import PARTLY_LABELLED
from emocause.corpora.splits import first_by_hash
from emocause.document import Document, Emotion
from emocause.evaluation.measures import gold_polarity
from emocause.text.readable import readable
from emocause.training import augment
from emocause.training.examples import Example, ExampleMaker, with_phrases

Item = TypeVar("Item")


@dataclass(frozen=True)
class Draw:
    """An epoch takes `share` of a source's texts. Above 1, it takes some again."""

    source: str
    share: float = 1.0
    most: int | None = None
    """Only so many of the source's texts are ever drawn."""
    longest: int | None = None
    """In characters."""
    posts: Literal["all", "emotional", "neutral", "negative", "positive", "unlabelled"] = "all"
    """With "unlabelled", any post is taken and its label dropped, so only a teacher speaks."""
    crop: int | None = None
    """The most clauses to keep on either side of those with labels."""
    join: int = 1
    """So many texts make one, since a window of a long text has any number of emotions."""
    courtesy: float = 0.0
    """The share of texts that get a greeting or a formula of thanks."""

    def takes(self, text: Text) -> bool:
        if self.longest and len(text.text) > self.longest:
            return False
        if isinstance(text, Document) or self.posts == "unlabelled":
            return True
        # GoEmotions files curiosity under surprise, and a plain question is no emotion.
        if text.labels is None or (text.labels == ("surprise",) and "?" in text.text):
            return False
        return self.posts in ("all", "emotional" if text.labels else "neutral", gold_polarity(text))


class Pool:
    """The texts that a draw takes from."""

    def __init__(self, draw: Draw, side: Side) -> None:
        self.draw = draw
        self.texts = first_by_hash(filter(draw.takes, side.texts[draw.source]), draw.most)

    def examples(self, make: ExampleMaker, rng: random.Random, steady: bool) -> Iterator[Example]:
        """A `steady` text is varied the same way each time, so that its states can be cached."""
        return self._examples(self.share_of(self.texts, rng), make, None if steady else rng)

    def each_once(self, make: ExampleMaker) -> Iterator[Example]:
        """Of every text, steadily."""
        return self._examples(self.texts, make, None)

    def share_of(self, items: list[Item], rng: random.Random) -> list[Item]:
        whole, part = divmod(round(self.draw.share * len(items)), len(items) or 1)
        return items * whole + rng.sample(items, part)

    def _examples(
        self, texts: Sequence[Text], make: ExampleMaker, rng: random.Random | None
    ) -> Iterator[Example]:
        exhaustive = self.draw.source not in PARTLY_LABELLED
        for text in texts:
            if isinstance(text, Post):
                labels = None if self.draw.posts == "unlabelled" else text.labels
                post = replace(text, text=readable(text.text).text, labels=labels)
                yield from make.from_post(post)
            elif varied := self._varied(text, rng or random.Random(text.text)):
                yield from make.from_document(
                    varied,
                    exhaustive=exhaustive,
                    cues=self._has_cues,
                    experiencers=self._has_experiencers,
                )

    @cached_property
    def _has_cues(self) -> bool:
        return not self._emotions or any(emotion.cue for emotion in self._emotions)

    @cached_property
    def _has_experiencers(self) -> bool:
        return any(emotion.experiencer for emotion in self._emotions)

    @cached_property
    def _emotions(self) -> list[Emotion]:
        return [e for text in self.texts if isinstance(text, Document) for e in text.emotions]

    def _varied(self, first: Document, rng: random.Random) -> Document | None:
        draw = self.draw
        drawn = [first, *rng.choices(self.texts, k=draw.join - 1)]
        parts = [align(on_readable_copy(each)) for each in drawn if isinstance(each, Document)]
        if not all(part.clauses for part in parts):
            return None
        if self._has_cues:
            parts = list(map(with_phrases, parts))
        if draw.crop is not None:
            parts = [augment.crop(part, rng, draw.crop) for part in parts]
        document = augment.join(parts) if parts[1:] else parts[0]
        if rng.random() < draw.courtesy:
            document = augment.with_courtesy(document, rng)
        return augment.retype(document, rng)


def batches_of(examples: Sequence[Example], tokens: int, rng: random.Random) -> list[list[Example]]:
    # The jitter mixes the sources, whose lengths differ, at little cost in padding.
    ordered = sorted(examples, key=lambda example: example.window.size * rng.uniform(0.6, 1.4))
    batches: list[list[Example]] = []
    room = 0
    for example in ordered:
        if room <= 0:
            batches.append([])
            room = tokens
        batches[-1].append(example)
        room -= example.window.size
    rng.shuffle(batches)
    return batches
