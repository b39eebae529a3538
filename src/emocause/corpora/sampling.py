"""Negative sampling (section 4.2): swap a pair's context, or its emotion, for a donor's."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from emocause.corpora.conditional import LabelledPair, Words
from emocause.errors import EmocauseError

Kind = Literal["original", "context", "emotion"]


@dataclass(frozen=True)
class Sample:
    """`emotion` and `causes` index `clauses`."""

    source: LabelledPair
    donor: LabelledPair | None
    kind: Kind
    clauses: tuple[Words, ...]
    emotion: int
    causes: tuple[int, ...]

    @property
    def label(self) -> bool:
        return self.kind == "original" or self.holds_alone

    @property
    def holds_alone(self) -> bool:
        return self.kind != "emotion" and not self.source.conditional

    def cropped(self, rng: random.Random) -> "Sample":
        """With up to three clauses on either side of the pair. An original keeps one a side."""
        places, least = (self.emotion, *self.causes), int(self.kind == "original")
        start = max(min(places) - rng.randint(least, 3), 0)
        return replace(
            self,
            clauses=self.clauses[start : max(places) + 1 + rng.randint(least, 3)],
            emotion=self.emotion - start,
            causes=tuple(cause - start for cause in self.causes),
        )


def original(pair: LabelledPair) -> Sample:
    return Sample(pair, None, "original", pair.clauses, pair.emotion, pair.causes)


class Sampler:
    """Draws donors from among `pairs` alone, and never from a copy of the source's text."""

    def __init__(self, pairs: Sequence[LabelledPair], n: int, *, hard: bool = False) -> None:
        if n < 1:
            raise EmocauseError("bad_option", f"n must be 1 or more, not {n}")
        self._n = n
        self._donors = {pair: _donors(pair, pairs, n, hard) for pair in pairs}

    def draw(self, rng: random.Random) -> list[Sample]:
        """For each pair: the original, n context swaps and n emotion swaps."""
        return [sample for pair in self._donors for sample in self._variants(pair, rng)]

    def _variants(self, pair: LabelledPair, rng: random.Random) -> Iterator[Sample]:
        contexts, emotions = self._donors[pair]
        yield original(pair)
        yield from (_swap_context(pair, donor) for donor in rng.sample(contexts, self._n))
        yield from (_swap_emotion(pair, donor) for donor in rng.sample(emotions, self._n))


def _donors(
    pair: LabelledPair, pairs: Sequence[LabelledPair], n: int, hard: bool
) -> tuple[list[LabelledPair], list[LabelledPair]]:
    contexts = [other for other in pairs if other.text != pair.text]
    # A clause that holds its own cause would make a true pair in the place of another such.
    own_cause = pair.emotion in pair.causes
    emotions = [
        other
        for other in contexts
        if pair.categories.isdisjoint(other.categories)
        and not (own_cause and other.emotion in other.causes)
    ]
    if len(emotions) < n:
        raise EmocauseError(
            "bad_option",
            f"n is {n}, but document {pair.id} has only {len(emotions)} donors with another "
            "emotion: lower n, or add documents",
        )
    return _hardest(pair, contexts, n) if hard else contexts, emotions


def _hardest(pair: LabelledPair, donors: Sequence[LabelledPair], n: int) -> list[LabelledPair]:
    """The n or more whose contexts come nearest to the pair's own in words shared with it."""
    own = len(pair.pair_words & pair.context_words)
    gaps = [abs(len(pair.pair_words & donor.context_words) - own) for donor in donors]
    widest = sorted(gaps)[n - 1]
    return [donor for donor, gap in zip(donors, gaps, strict=True) if gap <= widest]


def _swap_context(pair: LabelledPair, donor: LabelledPair) -> Sample:
    """The donor's whole context, unpadded, around a pair that keeps its own spacing."""
    first, last = pair.places[0], pair.places[-1]
    between = last - first + 1 - len(pair.places)
    before = max(min(donor.places[0], len(donor.context) - between), 0)
    clauses = list(donor.context)
    moved = {}
    for place in pair.places:
        moved[place] = min(before + place - first, len(clauses))
        clauses.insert(moved[place], pair.clauses[place])
    causes = tuple(moved[cause] for cause in pair.causes)
    return Sample(pair, donor, "context", tuple(clauses), moved[pair.emotion], causes)


def _swap_emotion(pair: LabelledPair, donor: LabelledPair) -> Sample:
    clauses = list(pair.clauses)
    clauses[pair.emotion] = donor.clauses[donor.emotion]
    return Sample(pair, donor, "emotion", tuple(clauses), pair.emotion, pair.causes)
