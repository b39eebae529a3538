"""The strong conditional model: PAM over three small questions about frozen clause states."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from emocause.networks.context import Judgement, role_means, unit
from emocause.pam import aggregate


@dataclass(frozen=True)
class MatchingShape:
    hidden: int = 48
    dropout: float = 0.5


class Answers(NamedTuple):
    """Logits, and what the conditional head reads."""

    genuine: Tensor  # [S]: do the emotion and its causes fit each other
    kind: Tensor  # [S, 3]: original, context swapped, emotion swapped
    pair: Tensor  # [S, 2D + 6]: the emotion, the causes, their lengths, overlap and number


class MatchingJudge(nn.Module):
    """P(y^o) = genuine (1 - conditional); P(y^c) = original + context swapped (1 - conditional).

    Every sample tells which kind it is, where the paper's one label says so only for conditional
    pairs. The context is a set, so taking a clause out leaves the others as they were.
    """

    def __init__(self, width: int, shape: MatchingShape) -> None:
        super().__init__()
        hidden = shape.hidden
        self.centre = nn.Parameter(torch.zeros(width), requires_grad=False)
        self.spread = nn.Parameter(torch.ones(width), requires_grad=False)
        self.dropout = nn.Dropout(shape.dropout)
        self.emotion = nn.Linear(width, 2 * hidden)
        self.cause = nn.Linear(width, 2 * hidden)
        self.context = nn.Linear(width, hidden)
        self.pair = nn.Linear(hidden + 3, hidden)
        self.match = nn.Linear(2 * hidden + 4, hidden)
        self.genuine = nn.Linear(hidden, 1)
        self.conditional = nn.Linear(2 * width + 6, 1).requires_grad_(False)
        self.joined = nn.Linear(3 * hidden + 9, hidden)
        self.kind = nn.Linear(hidden, 3)

    def forward(self, vectors: Tensor, slots: Tensor, roles: Tensor, overlap: Tensor) -> Judgement:
        """Clause vectors [N, D], gathered by `slots` [S, C]. See `CaseArrays` for the rest."""
        answers = self.answer(vectors, slots, roles, overlap)
        conditional, kind = self.conditional(answers.pair).sigmoid()[:, 0], answers.kind.softmax(1)
        alone = answers.genuine.sigmoid() * (1 - conditional)
        in_context = kind[:, 0] + kind[:, 1] * (1 - conditional)
        return Judgement(aggregate(alone, in_context), alone, in_context, conditional)

    def answer(self, vectors: Tensor, slots: Tensor, roles: Tensor, overlap: Tensor) -> Answers:
        gelu = nn.functional.gelu
        vectors = (vectors - self.centre) / self.spread
        clauses = vectors[slots]
        means = role_means(clauses, roles)[:, :2]
        likeness = unit(clauses) @ unit(means).transpose(1, 2)
        evidence = torch.cat([4 * likeness, overlap], 2)
        emotion, emotion_query = self.emotion(self.dropout(means[:, 0])).tanh().chunk(2, 1)
        cause, cause_query = self.cause(self.dropout(means[:, 1])).tanh().chunk(2, 1)

        own_cause = (roles[..., 0] * roles[..., 1]).amax(1, keepdim=True)
        with_causes = role_means(evidence, roles)[:, 0, 1::2] * (1 - own_cause)
        pair = gelu(self.pair(torch.cat([emotion * cause, own_cause, with_causes], 1)))

        keys = self.context(self.dropout(vectors)).tanh()[slots]
        products = [keys * emotion_query[:, None], keys * cause_query[:, None]]
        matches = torch.cat([gelu(self.match(torch.cat([*products, evidence], 2))), evidence], 2)
        present = roles[..., 2:]
        pooled = [role_means(matches, roles)[:, 2], (matches * present).relu().amax(1)]
        joined = gelu(self.joined(torch.cat([pair, *pooled, present.sum(1).log1p()], 1)))

        # A clause's overlap with itself is its length. Scaled up, these few are penalised less.
        sizes = [role_means(overlap, roles)[:, :2].flatten(1), own_cause, roles[..., 1:2].sum(1)]
        described = torch.cat([means.flatten(1), 20 * torch.cat(sizes, 1).clamp(max=4)], 1)
        return Answers(self.genuine(pair)[:, 0], self.kind(joined), described)
