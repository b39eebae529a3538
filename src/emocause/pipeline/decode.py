"""From one window's logits to emotions: find the emotions first, then the causes of each."""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from emocause.document import Cause, Emotion, Span, span_of
from emocause.mentions import CLAUSES_BACK, NO_MENTION
from emocause.pipeline.arrays import Scores, Window
from emocause.pipeline.folder import Manifest, Thresholds
from emocause.text.tokens import Clause
from emocause.text.windows import Reach

_WORD = re.compile("[A-Za-zÀ-ÿ]+(?:'[a-z]+)?")
_CLITIC = re.compile(r"(?<=\w)['’](?:m|re|s|ve|d|ll)$", re.IGNORECASE)
# The tokens of one mention are trained to share their probability, so their logits lie close.
_SAME_MENTION = 1.5


def decode(
    text: str,
    window: Window,
    scores: Scores,
    manifest: Manifest,
) -> Iterator[Emotion]:
    """The emotions on the clauses that this window owns, in text order."""
    clauses, tokens = window.clauses, window.token_slices()

    def span(index: int) -> Span:
        return span_of(text, clauses[index].start, clauses[index].end)

    probabilities = _probabilities(scores.emotion)
    for index in window.owned:
        thresholds = manifest.thresholds
        if window.roles:
            thresholds = manifest.role_thresholds.get(window.roles[index], thresholds)
        if probabilities[index] < thresholds.emotion:
            continue
        label, sure = _label(scores.label[index], manifest)
        if (score := round(probabilities[index] * sure, 5)) < thresholds.emotion:
            continue
        yield Emotion(
            label=label,
            polarity=manifest.labels[label],
            score=score,
            clause=span(index),
            cue=_likely_run(text, clauses[index], scores.cue[tokens[index]]),
            causes=tuple(
                Cause(
                    score=its_score,
                    clause=span(cause),
                    phrase=_phrase(text, clauses[cause], scores.phrase[tokens[cause]]),
                )
                for cause, its_score in _causes(index, scores.pair[index], window.reach, thresholds)
            ),
            experiencer=_experiencer(text, clauses, tokens, index, scores.experiencer),
        )


def _label(logits: np.ndarray, manifest: Manifest) -> tuple[str, float]:
    """The likeliest label of the likeliest polarity, and that polarity's probability.

    The negative labels share their evidence, so the likeliest single label can point the wrong way.
    """
    names = list(manifest.labels)
    if not manifest.scores_polarity:
        return names[logits.argmax()], 1.0
    values = logits.tolist()
    greatest = max(values)
    weights = {name: math.exp(value - greatest) for name, value in zip(names, values, strict=True)}
    total = sum(weights.values())
    shares = dict.fromkeys(manifest.labels.values(), 0.0)
    for name, polarity in manifest.labels.items():
        shares[polarity] += weights[name] / total
    best = max(names, key=lambda name: (round(shares[manifest.labels[name]], 9), weights[name]))
    return best, shares[manifest.labels[best]]


def _causes(
    emotion: int, logits: np.ndarray, reach: Reach, least: Thresholds
) -> Iterator[tuple[int, float]]:
    # One reach everywhere, so that where a window happens to end doesn't decide what is found.
    first = max(emotion - reach.before, 0)
    within = enumerate(_probabilities(logits[first : emotion + reach.after + 1]), first)
    nearby = [(cause, score) for cause, score in within if score >= least.cause]
    for rank, (cause, score) in enumerate(sorted(nearby, key=lambda pair: -pair[1])):
        if score >= least.for_cause(rank):
            yield cause, score


def _experiencer(
    text: str, clauses: Sequence[Clause], tokens: Sequence[slice], emotion: int, logits: np.ndarray
) -> Span | None:
    """The likeliest mention, unless "nobody is named", whose logit is 0, beats them all."""
    if logits.max() <= NO_MENTION:
        return None
    nearby = {
        index: logits[tokens[index], column]
        for column, back in enumerate(CLAUSES_BACK)
        if 0 <= (index := emotion - back) < len(clauses)
    }
    every = np.concatenate(list(nearby.values()))
    if every.max() <= NO_MENTION or np.logaddexp.reduce(every) < 0:
        return None
    best = max(nearby, key=lambda index: nearby[index].max())
    span = _likely_run(text, clauses[best], nearby[best] - every.max() + _SAME_MENTION)
    return span and span_of(text, span.start, span.start + len(_CLITIC.sub("", span.text)))


def _of_words(clause: Clause, logits: np.ndarray) -> list[float]:
    """A speaker's mark before the clause, and the punctuation after it, are ruled out."""
    length, tokens = len(clause.text), zip(logits.tolist(), clause.token_offsets, strict=True)
    return [logit if start < length and end > 0 else NO_MENTION for logit, (start, end) in tokens]


def _likely_run(text: str, clause: Clause, logits: np.ndarray) -> Span | None:
    """The run of likely tokens around the likeliest one."""
    own = _of_words(clause, logits)
    first = last = own.index(max(own))
    if own[first] <= 0:
        return None
    while first > 0 and own[first - 1] > 0:
        first -= 1
    while last + 1 < len(own) and own[last + 1] > 0:
        last += 1
    return _whole_words(text, clause, first, last)


def _phrase(text: str, clause: Clause, logits: np.ndarray) -> Span | None:
    """The run of tokens whose logits have the greatest sum."""
    best, greatest, first, total = None, 0.0, 0, 0.0
    for last, logit in enumerate(_of_words(clause, logits)):
        total += logit
        if total < 0:
            first, total = last + 1, 0.0
        elif total > greatest:
            best, greatest = (first, last), total
    return best and _whole_words(text, clause, *best)


def _whole_words(text: str, clause: Clause, first: int, last: int) -> Span | None:
    """From one token to another, widened where that would cut a word in Latin letters."""
    start, end = (
        clause.token_offsets[first][0],
        min(clause.token_offsets[last][1], len(clause.text)),
    )
    # A token may take in the space before it.
    start = end - len(clause.text[start:end].lstrip()) if clause.text[start:end].strip() else start
    for word in _WORD.finditer(clause.text):
        if word.start() < end and start < word.end():
            start, end = min(start, word.start()), max(end, word.end())
    span = span_of(text, clause.start + start, clause.start + end)
    return span if span.text.strip() else None


def _probabilities(logits: np.ndarray) -> list[float]:
    # The sigmoid, in a form that can't overflow.
    probabilities: list[float] = (0.5 + 0.5 * np.tanh(logits.astype(float) / 2)).round(5).tolist()
    return probabilities
