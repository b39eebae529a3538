"""The pair scorers. With a `max_distance` of 0, they know nothing of position."""

import torch
from torch import Tensor, nn


class PairScorer(nn.Module):
    """Eq. 8 with interaction: w . gelu(e_i + c_j + e'_i * c'_j + distance[j - i]).

    The printed form adds a score for each clause, so it can't tell two pairs from their crossing.
    [B, C, D] -> [B, C emotions, C causes]
    """

    def __init__(self, width: int, hidden: int, max_distance: int) -> None:
        super().__init__()
        self.max_distance = max_distance
        self.emotion = nn.Linear(width, hidden)
        self.cause = nn.Linear(width, hidden)
        self.emotion_factor = nn.Linear(width, hidden)
        self.cause_factor = nn.Linear(width, hidden)
        self.distance = nn.Embedding(2 * max_distance + 1, hidden)
        self.score = nn.Linear(hidden, 1)

    def forward(self, clauses: Tensor) -> Tensor:
        pairs = (
            self.emotion(clauses)[:, :, None]
            + self.cause(clauses)[:, None]
            + self.emotion_factor(clauses)[:, :, None] * self.cause_factor(clauses)[:, None]
            + self.distance(_distance_ids(clauses, self.max_distance))
        )
        scores: Tensor = self.score(nn.functional.gelu(pairs))[..., 0]
        return scores


class PrintedPairScorer(nn.Module):
    """Eq. 8 as printed, with the two-way softmax as its one logit: w . [v_i; v_j] + b[j - i].

    [B, C, D] -> [B, C emotions, C causes]
    """

    def __init__(self, width: int, max_distance: int) -> None:
        super().__init__()
        self.max_distance = max_distance
        self.emotion = nn.Linear(width, 1, bias=False)
        self.cause = nn.Linear(width, 1, bias=False)
        self.bias = nn.Parameter(torch.zeros(2 * max_distance + 1))

    def forward(self, clauses: Tensor) -> Tensor:
        scores: Tensor = self.emotion(clauses) + self.cause(clauses).transpose(1, 2)
        return scores + self.bias[_distance_ids(clauses, self.max_distance)]


def distances(clauses: Tensor) -> Tensor:
    """[B, C, ...] -> [C, C]: j - i"""
    places = torch.arange(clauses.shape[1], device=clauses.device)
    return places[None] - places[:, None]


def _distance_ids(clauses: Tensor, limit: int) -> Tensor:
    return distances(clauses).clamp(-limit, limit) + limit
