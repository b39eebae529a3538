"""MGSAG's two graphs, in forms where attention depends on both ends of an edge.

As printed, Eq. 4 and 7 add a score for each end, and the softmax cancels one of them.
"""

import torch
from torch import Tensor, nn

# Finite, so that a row with no edges gives numbers rather than NaN.
_NO_EDGE = -1e4


class EdgeScore(nn.Module):
    """w . tanh(W1 a_i + W2 b_j): [B, I, *], [B, J, *] -> [B, I, J]"""

    def __init__(self, left_width: int, right_width: int, hidden: int) -> None:
        super().__init__()
        self.left = nn.Linear(left_width, hidden)
        self.right = nn.Linear(right_width, hidden, bias=False)
        self.score = nn.Linear(hidden, 1, bias=False)

    def forward(self, left: Tensor, right: Tensor) -> Tensor:
        edges = torch.tanh(self.left(left)[:, :, None] + self.right(right)[:, None])
        scores: Tensor = self.score(edges)[..., 0]
        return scores


class KeywordGraph(nn.Module):
    """Eq. 4 and 5: keywords gather from clauses, then give back to them.

    Clauses [B, C, D] and keywords [B, K, W], with their masks -> [B, C, D].
    """

    def __init__(self, width: int, keyword_width: int, hidden: int) -> None:
        super().__init__()
        self.edge = EdgeScore(width, keyword_width, hidden)
        self.message = nn.Linear(width, width, bias=False)
        self.bias = nn.Parameter(torch.zeros(width))

    def forward(
        self, clauses: Tensor, clause_mask: Tensor, keywords: Tensor, keyword_mask: Tensor
    ) -> Tensor:
        scores = self.edge(clauses, keywords).masked_fill(~clause_mask[:, :, None], _NO_EDGE)
        attention = scores.softmax(1) * keyword_mask[:, None].float()
        gathered = attention.transpose(1, 2) @ self.message(clauses)
        return torch.tanh(clauses + attention @ gathered + self.bias)


class ClauseGraphLayer(nn.Module):
    """Eq. 6 and 7 on the full clause graph, plus a residual. [B, C, D] -> [B, C, D]"""

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.edge = EdgeScore(width, width, hidden)
        self.message = nn.Linear(width, width)
        self.dropout = nn.Dropout(dropout)

    def forward(self, clauses: Tensor, mask: Tensor) -> Tensor:
        scores = nn.functional.leaky_relu(self.edge(clauses, clauses), 0.2)
        attention = scores.masked_fill(~mask[:, None], _NO_EDGE).softmax(2)
        updated: Tensor = clauses + self.dropout(torch.relu(attention @ self.message(clauses)))
        return updated
