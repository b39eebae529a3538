"""A judge over an extraction network's clause vectors, which answers as the bundled one does."""

import torch
from torch import Tensor, nn

from emocause.networks.context import Judgement, role_means, unit
from emocause.pam import aggregate
from emocause.verdict_limits import SETTLED


class SmallJudge(nn.Module):
    """The pair gives two logits, and each clause two log odds, which mean what `Findings` do."""

    def __init__(self, width: int, hidden: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.centre = nn.Parameter(torch.zeros(width), requires_grad=False)
        self.spread = nn.Parameter(torch.ones(width), requires_grad=False)
        self.dropout = nn.Dropout(dropout)
        self.emotion, self.cause, self.context = (nn.Linear(width, hidden) for _ in range(3))
        self.pair = nn.Linear(3 * hidden + 1, hidden)
        self.query = nn.Linear(3 * hidden + 1, 2 * hidden)
        self.clause = nn.Linear(2 * hidden + 4, hidden)
        self.of_pair, self.of_clause = nn.Linear(hidden, 2), nn.Linear(hidden, 2)

    def forward(self, vectors: Tensor, slots: Tensor, roles: Tensor, overlap: Tensor) -> Judgement:
        """The bundled judge's `weigh`, for a graph. Effects come from a run without each clause."""
        of_pair, of_clause = self.logits(vectors, slots, roles, overlap)
        conditional = of_pair[:, 1].sigmoid()
        alone = of_pair[:, 0].sigmoid() * (1 - conditional)
        odds = (of_clause.clamp(max=30).exp() * roles[..., 2:]).sum(1)
        odds = odds * (alone < SETTLED).float()[:, None]
        in_context = (alone + odds[:, 0]) / (1 + odds.sum(1))
        return Judgement(aggregate(alone, in_context), alone, in_context, conditional)

    def logits(
        self, vectors: Tensor, slots: Tensor, roles: Tensor, overlap: Tensor
    ) -> tuple[Tensor, Tensor]:
        """[S, 2] and [S, C, 2], from clause vectors [N, D]. See `CaseArrays` for the rest."""
        gelu = nn.functional.gelu
        vectors = self.dropout((vectors - self.centre) / self.spread)
        clauses = vectors[slots]
        means = role_means(clauses, roles)[:, :2]
        emotion, cause = self.emotion(means[:, 0]).tanh(), self.cause(means[:, 1]).tanh()
        own_cause = (roles[..., 0] * roles[..., 1]).amax(1, keepdim=True)
        pair = torch.cat([emotion, cause, emotion * cause, own_cause], 1)

        keys = self.context(vectors).tanh()[slots]
        query, shift = self.query(pair)[:, None].chunk(2, 2)
        likeness = unit(vectors)[slots] @ unit(means).transpose(1, 2)
        compared = self.clause(torch.cat([keys, keys * query, 4 * likeness, overlap], 2))
        return self.of_pair(gelu(self.pair(pair))), self.of_clause(gelu(compared + shift))
