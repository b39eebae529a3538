"""The pair scorer."""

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
        places = torch.arange(clauses.shape[1], device=clauses.device)
        distances = (places[None] - places[:, None]).clamp(-self.max_distance, self.max_distance)
        pairs = (
            self.emotion(clauses)[:, :, None]
            + self.cause(clauses)[:, None]
            + self.emotion_factor(clauses)[:, :, None] * self.cause_factor(clauses)[:, None]
            + self.distance(distances + self.max_distance)
        )
        scores: Tensor = self.score(nn.functional.gelu(pairs))[..., 0]
        return scores
