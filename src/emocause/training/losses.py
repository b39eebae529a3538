"""Eq. 9, and the losses of the other heads and of a teacher. Each sums over a batch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from emocause.networks.outputs import ClauseLogits, Logits
from emocause.training.examples import UNKNOWN, Answers, Example

_AUXILIARY = 0.3
_LABEL = 0.5
_CUE = 0.3
_PHRASE = 0.3
_WHOLE_TEXT = 0.5
_EXPERIENCER = 0.7
_NEVER = np.float32(-1e4)


def extraction_loss(logits: Logits, examples: Sequence[Example]) -> Tensor:
    tokens, clauses = logits
    emotion = _padded([example.emotion for example in examples])
    label = _padded([example.label for example in examples])
    pair = _padded([example.pair for example in examples])
    cue = torch.from_numpy(np.concatenate([example.cue for example in examples]))
    phrase = torch.from_numpy(np.concatenate([example.phrase for example in examples]))
    # A clause is a cause if any emotion names it, and unknown where the window has no emotion.
    cause = pair.amax(1)
    label_loss = functional.cross_entropy(
        clauses.label.flatten(0, 1), label.flatten(), ignore_index=UNKNOWN, reduction="sum"
    )
    return (
        _binary(clauses.pair, pair)
        + _binary(clauses.emotion, emotion)
        + _AUXILIARY * _binary(clauses.auxiliary_emotion, emotion)
        + _AUXILIARY * _binary(clauses.auxiliary_cause, cause)
        + _LABEL * label_loss
        + _CUE * _binary(tokens.cue, cue)
        + _PHRASE * _binary(tokens.phrase, phrase)
        + _WHOLE_TEXT * _whole_text(clauses, examples)
    )


def polarity_loss(logits: Logits, examples: Sequence[Example], same_polarity: np.ndarray) -> Tensor:
    """-log P(a label of the right polarity), and the whole-text loss once more."""
    label = _padded([example.label for example in examples])
    fits = torch.from_numpy(same_polarity)[label[label != UNKNOWN]]
    chances = logits.clauses.label[label != UNKNOWN].log_softmax(1).masked_fill(~fits, -1e4)
    return _WHOLE_TEXT * _whole_text(logits.clauses, examples) - chances.logsumexp(1).sum()


def experiencer_loss(logits: Logits, examples: Sequence[Example]) -> Tensor:
    """A softmax over the tokens in reach and "nobody is named", whose logit is 0."""
    total = torch.zeros(())
    sizes = [len(example.cue) for example in examples]
    for example, own in zip(examples, torch.split(logits.tokens.experiencer, sizes), strict=True):
        for targets in map(torch.from_numpy, example.experiencers):
            choices = functional.pad(own[targets != UNKNOWN], (0, 1))
            named = own[targets == 1]
            total = total + choices.logsumexp(0) - named.sum() / max(len(named), 1)
    return _EXPERIENCER * total


def imitation_loss(logits: Logits, answers: Sequence[Answers], token_clauses: Tensor) -> Tensor:
    """A label or cause counts as far as the teacher believes in its emotion."""

    def binary(own: Tensor, targets: Tensor, weight: Tensor | None = None) -> Tensor:
        return functional.binary_cross_entropy_with_logits(own, targets, weight, reduction="sum")

    tokens, clauses = logits
    emotions, labels, pairs, cues, phrases, _ = zip(*answers, strict=True)
    emotion, pair = (_padded(each, _NEVER).sigmoid() for each in (emotions, pairs))
    cue, phrase = (torch.from_numpy(np.concatenate(e)).float().sigmoid() for e in (cues, phrases))
    real = _padded([np.ones(len(each), int) for each in emotions]) > 0
    counted = emotion[:, :, None] * real[:, None]
    cause = (pair * counted).amax(1)[real]
    label = -(_padded(labels, _NEVER).softmax(2) * clauses.label.log_softmax(2)).sum(2)
    return (
        binary(clauses.emotion[real], emotion[real])
        + binary(clauses.pair, pair, counted)
        + (label * emotion)[real].sum()
        + _AUXILIARY * binary(clauses.auxiliary_emotion[real], emotion[real])
        + _AUXILIARY * binary(clauses.auxiliary_cause[real], cause)
        + _CUE * binary(tokens.cue, cue)
        + _PHRASE * binary(tokens.phrase, phrase, cause[token_clauses])
    )


def hint_loss(guessed: Tensor, answers: Sequence[Answers]) -> Tensor:
    """For each clause, the share of variance in the teacher's vectors that is left unexplained."""
    vectors = torch.from_numpy(np.concatenate([each.vectors for each in answers])).float()
    standard = (vectors - vectors.mean(0)) / (vectors.var(0, correction=0).mean() + 1e-6).sqrt()
    return (guessed - guessed.mean(0) - standard).square().mean(1).sum()


def _binary(logits: Tensor, targets: Tensor) -> Tensor:
    known = targets != UNKNOWN
    return functional.binary_cross_entropy_with_logits(
        logits[known], targets[known].float(), reduction="sum"
    )


def _whole_text(logits: ClauseLogits, examples: Sequence[Example]) -> Tensor:
    """Some clause must hold an emotion with one of the whole text's labels, and it must lead.

    -log max_i P(i is an emotion) P(its label fits) - log sum_i P(i scores highest) P(it fits)
    """
    allowed = torch.from_numpy(np.stack([example.somewhere for example in examples]))
    sizes = torch.tensor([len(example.emotion) for example in examples])
    padding = torch.arange(logits.emotion.shape[1]) >= sizes[:, None]
    fitting = logits.label.log_softmax(2).masked_fill(~allowed[:, None], -1e4).logsumexp(2)
    best = (functional.logsigmoid(logits.emotion) + fitting).masked_fill(padding, -1e4).amax(1)
    top = logits.emotion.masked_fill(padding, -1e4).log_softmax(1)
    return -(best + (top + fitting).logsumexp(1))[allowed.any(1)].sum()


def _padded(targets: Sequence[np.ndarray], fill: int | np.float32 = UNKNOWN) -> Tensor:
    padded = np.full((len(targets), *max(target.shape for target in targets)), fill)
    for row, target in zip(padded, targets, strict=True):
        row[tuple(map(slice, target.shape))] = target
    return torch.from_numpy(padded)
