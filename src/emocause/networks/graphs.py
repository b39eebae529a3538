"""MGSAG's two graphs.

As printed, Eq. 4 and 7 add a score for each end of an edge, and the softmax cancels one of them.
In the mended forms, which are the default, attention depends on both ends.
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


class PrintedEdgeScore(nn.Module):
    """w . squash([W1 a_i; W2 b_j]): [B, I, *], [B, J, *] -> [B, I, J]"""

    def __init__(self, left_width: int, right_width: int, hidden: int, squash: nn.Module) -> None:
        super().__init__()
        self.left, self.right = (
            nn.Sequential(
                nn.Linear(width, hidden, bias=False), squash, nn.Linear(hidden, 1, bias=False)
            )
            for width in (left_width, right_width)
        )

    def forward(self, left: Tensor, right: Tensor) -> Tensor:
        scores: Tensor = self.left(left) + self.right(right).transpose(1, 2)
        return scores


class KeywordGraph(nn.Module):
    """Eq. 4 and 5: keywords gather from clauses, then give back to them.

    Clauses [B, C, D] and keywords [B, K, W], with their masks -> [B, C, D].
    """

    def __init__(self, width: int, keyword_width: int, hidden: int, printed: bool = False) -> None:
        super().__init__()
        sizes = width, keyword_width, hidden
        self.edge = PrintedEdgeScore(*sizes, nn.Identity()) if printed else EdgeScore(*sizes)
        self.message = nn.Linear(width, width, bias=False)
        self.bias = nn.Parameter(torch.zeros(width))

    def forward(
        self, clauses: Tensor, clause_mask: Tensor, keywords: Tensor, keyword_mask: Tensor
    ) -> Tensor:
        attention = self.attention(clauses, clause_mask, keywords) * keyword_mask[:, None].float()
        gathered = attention.transpose(1, 2) @ self.message(clauses)
        return torch.tanh(clauses + attention @ gathered + self.bias)

    def attention(self, clauses: Tensor, clause_mask: Tensor, keywords: Tensor) -> Tensor:
        """Eq. 4: [B, C, K], where each keyword's column sums to 1."""
        scores: Tensor = self.edge(clauses, keywords)
        return scores.masked_fill(~clause_mask[:, :, None], _NO_EDGE).softmax(1)


class ClauseGraphLayer(nn.Module):
    """Eq. 6 and 7 on the full clause graph; mended, plus a residual. [B, C, D] -> [B, C, D]"""

    def __init__(self, width: int, hidden: int, dropout: float, printed: bool = False) -> None:
        super().__init__()
        self.printed = printed
        sizes = width, width, hidden
        self.edge = PrintedEdgeScore(*sizes, nn.Tanh()) if printed else EdgeScore(*sizes)
        self.message = nn.Linear(width, width)
        self.dropout = nn.Dropout(dropout)

    def forward(self, clauses: Tensor, mask: Tensor) -> Tensor:
        scores = nn.functional.leaky_relu(self.edge(clauses, clauses), 0.2)
        attention = scores.masked_fill(~mask[:, None], _NO_EDGE).softmax(2)
        gathered: Tensor = self.dropout(torch.relu(attention @ self.message(clauses)))
        return gathered if self.printed else clauses + gathered
