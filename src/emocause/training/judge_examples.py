"""What the judge learns from: written scenarios, and the pairs of labelled texts."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from emocause.corpora.conditional import LabelledPair
from emocause.corpora.partition import Side
from emocause.corpora.sampling import Sampler
from emocause.corpora.scenarios import Scenario, crossed
from emocause.document import Document, Emotion
from emocause.pipeline.folder import LABELS
from emocause.pipeline.hearings import BEFORE, Hearing, pair_of, part

HARMLESS, HOLDS, FAILS = range(3)

_LONGEST_REAL_PAIR = 70
REAL_PAIRS = {
    **{"labelled-en": 1300, "corrected-en": 400, "labelled-zh": 500, "corrected-zh": 400},
    **{"written-en": 400, "reman": 300, "stimulus": 300, "ceac": 900},
}
"""How many to draw from each source."""
_STORIES = ("reman", "stimulus", "ceac")
"""Any of these pairs may need its context. In the other sources very few do."""


@dataclass(frozen=True)
class JudgeExample:
    """`conditional` is None where it isn't known. `kinds` say what each context clause does."""

    causes: Sequence[str]
    emotion: str
    possible: bool
    conditional: bool | None
    context: Sequence[str] = ()
    kinds: Sequence[int] = ()

    @cached_property
    def hearing(self) -> Hearing:
        context = [part(BEFORE, text) for text in self.context]
        return Hearing(pair_of(self.causes, [self.emotion]), context)


def written_examples(scenarios: Sequence[Scenario], rng: random.Random) -> Iterator[JudgeExample]:
    conditions = [pair.holds for scenario in scenarios for pair in scenario if pair.holds]
    for scenario in scenarios:
        for pair in scenario:
            cause, emotion, harmless, holds, fails, opposite, _ = pair
            others = crossed(pair, scenario)
            if holds and fails:
                stray = rng.sample(conditions, rng.random() < 0.25)
                yield _example(cause, emotion, True, [*harmless, *others, *stray], holds, fails)
                if opposite:
                    one = [rng.choice([*harmless, *others])]
                    yield _example(cause, opposite, True, one, fails, holds)
            else:
                yield _example(cause, emotion, False, harmless if rng.random() < 0.4 else [])
                if opposite and rng.random() < 0.6:
                    context = rng.sample([*harmless, *others], rng.random() < 0.5)
                    yield replace(_example(cause, opposite, None, context), possible=False)


def _example(
    cause: str, emotion: str, conditional: bool | None, harmless: Sequence[str], *deciding: str
) -> JudgeExample:
    kinds = [HARMLESS] * len(harmless) + [HOLDS, FAILS][: len(deciding)]
    return JudgeExample([cause], emotion, True, conditional, [*harmless, *deciding], kinds)


def real_examples(side: Side, rng: random.Random, share: float = 1) -> Iterator[JudgeExample]:
    """Pairs without their context. Some are made false with an emotion of the other polarity."""
    for pair in (*side.pairs["conditions-zh"], *side.pairs["conditional-en"]):
        texts = list(map(pair.written, pair.clauses))
        causes = [texts[place] for place in pair.causes]
        yield JudgeExample(causes, texts[pair.emotion], True, pair.conditional)
    for source, count in REAL_PAIRS.items():
        emotions = _emotions(side.documents(source))
        apart = list(filter(_can_be_crossed, emotions))
        donors = {own: [e for e in apart if LABELS[e.label] != LABELS[own]] for own in LABELS}
        for emotion in rng.sample(emotions, min(round(count * share), len(emotions))):
            causes = [cause.clause.text for cause in emotion.causes]
            conditional = None if source in _STORIES else False
            example = JudgeExample(causes, emotion.clause.text, True, conditional)
            if len(example.hearing.passage().token_ids) > _LONGEST_REAL_PAIR:
                continue
            yield example
            if _can_be_crossed(emotion) and rng.random() < 0.6 and donors[emotion.label]:
                donor = rng.choice(donors[emotion.label])
                yield JudgeExample(causes, donor.clause.text, False, None)


def _can_be_crossed(emotion: Emotion) -> bool:
    apart = all(cause.clause != emotion.clause for cause in emotion.causes)
    return apart and LABELS.get(emotion.label) is not None


def news_examples(
    pairs: Sequence[LabelledPair], conditions: Mapping[str, tuple[int, str]], rng: random.Random
) -> Iterator[JudgeExample]:
    """People said which pairs are conditional. Each is also made false by another's emotion."""
    for sample in Sampler(pairs, 1).draw(rng):
        pair = sample.source
        texts = list(map(pair.written, sample.clauses))
        causes = [texts[place] for place in sorted(set(sample.causes))]
        if sample.kind == "emotion" and pair.emotion not in pair.causes:
            yield JudgeExample(causes, texts[pair.emotion], False, None)
        elif sample.kind == "original":
            context, kinds = [], []
            if pair.id in conditions:
                place, harmless = conditions[pair.id]
                own = [text for n, text in enumerate(texts) if n not in (*pair.places, place)]
                strays = [rng.choice(other.clauses) for other in rng.sample(pairs, 3)]
                context = [texts[place], harmless, *rng.sample(own, min(len(own), 2))]
                context += map(pair.written, strays)
                kinds = [HOLDS] + [HARMLESS] * (len(context) - 1)
            yield JudgeExample(causes, texts[pair.emotion], True, pair.conditional, context, kinds)


def _emotions(documents: Sequence[Document]) -> list[Emotion]:
    return [emotion for document in documents for emotion in document.emotions if emotion.causes]
