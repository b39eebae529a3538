"""One epoch's English examples."""

import random
import re
from dataclasses import dataclass, replace

from emocause.corpora.alignment import align
from emocause.corpora.english import EnglishSide
from emocause.corpora.posts import Post
from emocause.document import Cause, Document, span_of
from emocause.training.augment import crop, join, retype
from emocause.training.examples import UNKNOWN, Example, ExampleMaker
from emocause.training.mixture import batches_of, sample

_LEAD_IN = re.compile(r"\b(?:about|at|by|of|over|with|for|to|that|from) $")


@dataclass(frozen=True)
class EnglishMixture:
    """How many texts an epoch draws from each source, beside all that are labelled with spans."""

    emotional_comments: int = 6500
    neutral_comments: int = 2000
    # With all of BRIGHTER, where one text in twelve is neutral, its style alone reads as emotion.
    emotional_brighter: int = 500
    joined: int = 200
    batch: int = 32


def draw_english(
    train: EnglishSide, mixture: EnglishMixture, make: ExampleMaker, rng: random.Random
) -> list[list[Example]]:
    written = [
        _with_lead_ins(document) for document in train.written + train.hard + train.conditional
    ]
    # Written texts are short, and a window of a long one has any number of emotions.
    joined = [
        join([crop(d, rng, 4) for d in rng.choices(written, k=3)]) for _ in range(mixture.joined)
    ]
    examples = [e for d in written + joined for e in make.from_document(align(retype(d, rng)))]
    for document in train.reman:
        for example in make.from_document(align(document), exhaustive=False):
            # REMAN often files a reason as the emotion's target, so no cause doesn't mean none.
            example.pair[example.pair.max(1) == 0] = UNKNOWN
            examples.append(example)
    for document in train.stimulus:
        examples += make.from_document(align(_beside_cause(document)), exhaustive=False, cues=False)
    comments, brighter = train.posts["goemotions"], train.posts["brighter"]
    posts = [
        *sample(list(filter(_is_felt, comments)), mixture.emotional_comments, rng),
        *sample([post for post in comments if not post.labels], mixture.neutral_comments, rng),
        *sample([post for post in brighter if post.labels], mixture.emotional_brighter, rng),
        *(post for post in brighter if not post.labels),
    ]
    examples += [example for post in posts for example in make.from_post(post)]
    return batches_of(examples, mixture.batch, rng)


def _is_felt(post: Post) -> bool:
    """GoEmotions files curiosity and confusion under surprise. A plain question is no emotion."""
    return bool(post.labels) and not (post.labels == ("surprise",) and "?" in post.text)


def _with_lead_ins(document: Document) -> Document:
    """Inside its emotion's clause, a phrase takes its preposition, as in emotion-stimulus."""

    def widened(cause: Cause, after: int) -> Cause:
        lead_in = _LEAD_IN.search(document.text, after, cause.clause.start)
        span = (
            span_of(document.text, lead_in.start(), cause.clause.end) if lead_in else cause.clause
        )
        return Cause(clause=span, phrase=span)

    emotions = (
        replace(e, causes=tuple(widened(cause, e.clause.start) for cause in e.causes))
        for e in document.emotions
    )
    return replace(document, emotions=tuple(emotions))


def _beside_cause(document: Document) -> Document:
    """emotion-stimulus marks no cue, but its cause nearly always follows the cue at once."""
    (emotion,) = document.emotions
    cause = emotion.causes[0].clause
    before = span_of(document.text, cause.start - 3, cause.start) if cause.start > 3 else cause
    return replace(document, emotions=(replace(emotion, clause=before),))
