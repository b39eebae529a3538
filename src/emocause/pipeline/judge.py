"""The bundled judge: verdicts from the pair alone, and then from each clause read with it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from emocause.document import Verdict
from emocause.pam import aggregate
from emocause.pipeline import hearings
from emocause.pipeline.branches import like_sized, open_branch, trunk
from emocause.pipeline.folder import SHIPPED
from emocause.pipeline.graph import CPU
from emocause.pipeline.hearings import Hearing, Part
from emocause.pipeline.verdicts import Question, verdict_on
from emocause.verdict_limits import SETTLED

FOLDER = SHIPPED / "judge"

Network = Callable[[Mapping[str, np.ndarray]], Mapping[str, np.ndarray]]


class Heard(NamedTuple):
    """What the network found in a hearing with C context clauses. See `Findings`."""

    of_pair: np.ndarray  # [2]
    of_clause: np.ndarray  # [C, 2]
    vectors: np.ndarray  # [1 + C, D]


class Judge:
    def __init__(self, network: Network) -> None:
        self._network = network

    def __call__(self, questions: Sequence[Question]) -> list[Verdict]:
        alone = self._alone([_pair(question) for question in questions])
        open_ones = [n for n, (_, logits) in enumerate(alone) if holds_alone(logits) < SETTLED]
        in_context = [Hearing(alone[n][0], _context(questions[n])) for n in open_ones]
        heard = dict(zip(open_ones, self.hear(in_context), strict=True))
        return [
            verdict_on(question, *weigh(logits, heard[n].of_clause if n in heard else _NO_CLAUSES))
            for n, (question, (_, logits)) in enumerate(zip(questions, alone, strict=True))
        ]

    def hear(self, whole: Sequence[Hearing]) -> list[Heard]:
        split = [list(hearings.short_hearings(*hearing)) for hearing in whole]
        heard = iter(self._hear_each([hearing for each in split for hearing in each]))
        return [_joined([next(heard) for _ in each]) for each in split]

    def _alone(self, pairs: Sequence[list[Part]]) -> list[tuple[list[Part], np.ndarray]]:
        """A very long pair is judged by the slice of it that holds best."""
        sliced = list(map(hearings.slices, pairs))
        heard = iter(self.hear([Hearing(pair, []) for each in sliced for pair in each]))
        return [
            max(((pair, next(heard).of_pair) for pair in each), key=lambda s: holds_alone(s[1]))
            for each in sliced
        ]

    def _hear_each(self, short: Sequence[Hearing]) -> list[Heard]:
        passages, heard = [hearing.passage() for hearing in short], {}
        for batch in like_sized(passages):
            segments = hearings.segments_of([short[n] for n in batch])
            packed = trunk().pack([passages[n] for n in batch])
            found = self._network(packed._asdict() | segments._asdict())
            for n, first in zip(batch, np.unique(segments.pairs), strict=True):
                end = first + 1 + len(short[n].context)
                clauses, vectors = found["of_clause"][first + 1 : end], found["vectors"][first:end]
                heard[n] = Heard(found["of_pair"][first], clauses, vectors)
        return [heard[n] for n in range(len(short))]


_NO_CLAUSES = np.zeros((0, 2))


def bundled_judge(threads: int | None = None, device: str = CPU) -> Judge:
    return Judge(open_branch(FOLDER, threads, device))


def holds_alone(of_pair: np.ndarray) -> float:
    """P(y^o): the pair can be true, and needs no context."""
    return float(_sigmoid(of_pair[0]) * _sigmoid(-of_pair[1]))


def weigh(of_pair: np.ndarray, of_clause: np.ndarray) -> tuple[list[float], list[float]]:
    """A verdict's four probabilities, and each clause's effect.

    Each clause adds its odds of making the pair hold to P(y^o), and its odds of making it fail to
    1 - P(y^o). P(y^c) is the first sum's share, so leaving a clause out is a subtraction.
    """
    alone, odds = holds_alone(of_pair), np.exp(of_clause.astype(float))
    every = np.array([alone, 1 - alone]) + odds.sum(0)
    sums = np.vstack([every, every - odds])
    in_context = sums[:, 0] / sums.sum(1)
    causal = aggregate(alone, in_context)
    probabilities = [causal[0], alone, in_context[0], _sigmoid(of_pair[1])]
    return list(map(float, probabilities)), (causal[0] - causal[1:]).tolist()


def _sigmoid(logit: float) -> float:
    return float(1 / (1 + np.exp(-float(logit))))


def _pair(question: Question) -> list[Part]:
    causes, emotions = (
        [question.clauses[place].text for place in sorted(set(places))]
        for places in (question.causes, question.emotion)
    )
    return hearings.pair_of(causes, emotions)


def _context(question: Question) -> list[Part]:
    last = max(question.emotion)
    return [
        hearings.part(hearings.AFTER if n > last else hearings.BEFORE, question.clauses[n].text)
        for n in question.context
    ]


def _joined(heard: Sequence[Heard]) -> Heard:
    vectors = [heard[0].vectors[:1], *(each.vectors[1:] for each in heard)]
    return Heard(heard[0].of_pair, np.vstack([e.of_clause for e in heard]), np.vstack(vectors))
