"""Train the matching model of the conditional benchmark, over frozen clause vectors."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from torch import Tensor, nn
from torch.nn import functional

from emocause.corpora.conditional import LabelledPair, Words
from emocause.corpora.sampling import Sample, Sampler, original
from emocause.evaluation.protocols import sources
from emocause.networks.context import Judgement
from emocause.networks.matching import MatchingJudge, MatchingShape
from emocause.pipeline.cases import Case, collate_cases
from emocause.training.loop import Schedule, fit

_KINDS = ("original", "context", "emotion")
_PREDICTED_TOGETHER = 256
_C = (3e-4, 1e-3, 3e-3, 1e-2)


@dataclass(frozen=True)
class MatchingPreset:
    shape: MatchingShape = field(default_factory=MatchingShape)
    batch: int = 80
    cropped: float = 0.3
    """The share of samples that lose context, since callers often give little."""
    schedule: Schedule = field(default_factory=lambda: Schedule(4, 2e-3, weight_decay=0.1))


class Learner(nn.Module):
    """A network, and how it reads samples."""

    def forward(self, samples: Sequence[Sample]) -> Judgement:
        raise NotImplementedError

    @torch.no_grad()
    def predict(self, samples: Sequence[Sample]) -> np.ndarray:
        return torch.cat([torch.stack(self(part), 1) for part in _parts(samples)]).numpy()


class MatchingLearner(Learner):
    def __init__(self, preset: MatchingPreset, vectors: Mapping[Words, Tensor]) -> None:
        super().__init__()
        torch.manual_seed(preset.schedule.seed)
        self.preset, self.vectors = preset, vectors
        self.judge = MatchingJudge(len(next(iter(vectors.values()))), preset.shape)

    def forward(self, samples: Sequence[Sample]) -> Judgement:
        judgement: Judgement = self.judge(*self._inputs(samples))
        return judgement

    def loss(self, samples: Sequence[Sample]) -> Tensor:
        answers = self.judge.answer(*self._inputs(samples))
        genuine = sample_targets(samples, lambda sample: sample.kind != "emotion")
        kinds = torch.tensor([_KINDS.index(sample.kind) for sample in samples])
        return functional.binary_cross_entropy_with_logits(
            answers.genuine, genuine
        ) + functional.cross_entropy(answers.kind, kinds)

    def learn(
        self, train: Sequence[Sample], validation: Sequence[Sample], checkpoint: Path
    ) -> None:
        """Each epoch draws fresh donors from the documents behind `train`, half of them hard."""
        pairs = sources(train)
        seen = torch.stack([self.vectors[clause] for pair in pairs for clause in pair.clauses])
        self.judge.centre.copy_(seen.mean(0))
        self.judge.spread.copy_(seen.std(0).clamp(min=1e-2))
        self._fit_conditional(pairs, sources(validation))
        easy, hard = Sampler(pairs, 1), Sampler(pairs, 1, hard=True)

        def steps(rng: random.Random) -> list[Sequence[Sample]]:
            drawn = easy.draw(rng) + [sample for sample in hard.draw(rng) if sample.donor]
            drawn = [s.cropped(rng) if rng.random() < self.preset.cropped else s for s in drawn]
            return sample_batches(drawn, self.preset.batch, rng)

        fit(
            self,
            self.preset.schedule,
            steps=steps,
            loss=self.loss,
            validate=lambda: -self.loss(validation).item(),
            checkpoint=checkpoint,
        )

    @torch.no_grad()
    def _fit_conditional(self, *sides: Sequence[LabelledPair]) -> None:
        """Logistic regression on the originals. Trained with the rest, it overfits at once."""
        self.eval()
        train, (features, labels) = map(self._rows, sides)
        best = min(
            (LogisticRegression(C=c, max_iter=1000).fit(*train) for c in _C),
            key=lambda each: log_loss(labels, each.predict_proba(features)),
        )
        self.judge.conditional.weight.copy_(torch.from_numpy(best.coef_))
        self.judge.conditional.bias.copy_(torch.from_numpy(best.intercept_))

    def _rows(self, pairs: Sequence[LabelledPair]) -> tuple[np.ndarray, list[bool]]:
        parts = _parts(list(map(original, pairs)))
        features = torch.cat([self.judge.answer(*self._inputs(part)).pair for part in parts])
        return features.numpy(), [pair.conditional for pair in pairs]

    def _inputs(self, samples: Sequence[Sample]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        clauses, slots, roles, overlap = sample_arrays(samples)
        return torch.stack([self.vectors[clause] for clause in clauses]), slots, roles, overlap


def sample_arrays(
    samples: Sequence[Sample], *, overlap: bool = True
) -> tuple[list[Words], Tensor, Tensor, Tensor]:
    """The distinct clauses, and the `CaseArrays` that index them. Overlap is slow to count."""
    rows: dict[Words, int] = {}
    cases = [
        Case(
            [sample.source.written(clause) if overlap else "" for clause in sample.clauses],
            [rows.setdefault(clause, len(rows)) for clause in sample.clauses],
            [sample.emotion],
            sample.causes,
            sample.source.language,
        )
        for sample in samples
    ]
    slots, roles, shared = map(torch.from_numpy, collate_cases(cases))
    return list(rows), slots, roles, shared


def _parts(samples: Sequence[Sample]) -> list[Sequence[Sample]]:
    starts = range(0, len(samples), _PREDICTED_TOGETHER)
    return [samples[start : start + _PREDICTED_TOGETHER] for start in starts]


def sample_batches(
    samples: Sequence[Sample], size: int, rng: random.Random
) -> list[Sequence[Sample]]:
    """A document's variants go together, so that the clauses they share are encoded once."""
    order: dict[LabelledPair, float] = {pair: rng.random() for pair in sources(samples)}
    ordered = sorted(samples, key=lambda sample: order[sample.source])
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def sample_targets(samples: Sequence[Sample], target: Callable[[Sample], bool]) -> Tensor:
    return torch.tensor([float(target(sample)) for sample in samples])
