"""From one window's logits to emotions: find the emotions first, then the causes of each."""

from collections.abc import Iterator, Mapping
from itertools import accumulate

import numpy as np

from emocause.document import Cause, Emotion, Span, span_of
from emocause.pipeline.arrays import Scores, Window
from emocause.pipeline.folder import Polarity, Thresholds
from emocause.text.tokens import Clause
from emocause.text.windows import MARGIN

_FURTHER_CAUSE = 0.75
"""The best cause need only pass the model's threshold; any other must be nearly sure."""


def decode(
    text: str,
    window: Window,
    scores: Scores,
    labels: Mapping[str, Polarity],
    thresholds: Thresholds,
) -> Iterator[Emotion]:
    """The emotions on the clauses that this window owns, in text order."""
    clauses = window.clauses
    first_tokens = [0, *accumulate(len(clause.token_ids) for clause in clauses)]
    probabilities = _probabilities(scores.emotion)
    for index in window.owned:
        if probabilities[index] < thresholds.emotion:
            continue
        clause = clauses[index]
        label = list(labels)[scores.label[index].argmax()]
        yield Emotion(
            label=label,
            polarity=labels[label],
            score=probabilities[index],
            clause=span_of(text, clause.start, clause.end),
            cue=_cue(text, clause, scores.cue[first_tokens[index] : first_tokens[index + 1]]),
            causes=tuple(
                Cause(score=score, clause=span_of(text, clauses[cause].start, clauses[cause].end))
                for cause, score in _causes(index, scores.pair[index], thresholds.cause)
            ),
        )


def _causes(emotion: int, logits: np.ndarray, threshold: float) -> Iterator[tuple[int, float]]:
    # One reach everywhere, so that where a window happens to end doesn't decide what is found.
    nearby = [
        pair for pair in enumerate(_probabilities(logits)) if abs(pair[0] - emotion) <= MARGIN
    ]
    for rank, (cause, score) in enumerate(sorted(nearby, key=lambda pair: -pair[1])):
        if score >= (max(threshold, _FURTHER_CAUSE) if rank else threshold):
            yield cause, score


def _cue(text: str, clause: Clause, logits: np.ndarray) -> Span | None:
    """The run of likely tokens around the likeliest one."""
    logits = logits[: len(clause.tokens_within(0, clause.end - clause.start))]
    if not (logits > 0).any():
        return None
    first = last = int(logits.argmax())
    while first > 0 and logits[first - 1] > 0:
        first -= 1
    while last + 1 < len(logits) and logits[last + 1] > 0:
        last += 1
    start, end = clause.token_offsets[first][0], clause.token_offsets[last][1]
    return span_of(text, clause.start + start, min(clause.start + end, clause.end))


def _probabilities(logits: np.ndarray) -> list[float]:
    # The sigmoid, in a form that can't overflow.
    probabilities: list[float] = (0.5 + 0.5 * np.tanh(logits.astype(float) / 2)).round(5).tolist()
    return probabilities
