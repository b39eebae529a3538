"""The compact encoder, whose layers never reach across a clause boundary."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from emocause.networks.precision import bfloat16_padding, cheapest_precision, has_bfloat16


class ClauseConvolution(nn.Module):
    """A residual convolution over three tokens, `dilation` apart. [T, D] -> [T, D]"""

    def __init__(self, width: int, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.norm = nn.LayerNorm(width)
        self.taps = nn.Linear(3 * width, width)
        self.out = nn.Linear(width, width)

    def forward(self, states: Tensor, token_clauses: Tensor) -> Tensor:
        seen = self._beside_neighbours(self.norm(states), token_clauses)
        updated: Tensor = states + self.out(nn.functional.gelu(self.taps(seen)))
        return updated

    def _beside_neighbours(self, centre: Tensor, token_clauses: Tensor) -> Tensor:
        """[T, D] -> [T, 3D], with zeros for a neighbour that is outside the clause."""
        reach = self.dilation
        if torch.onnx.is_in_onnx_export():
            # One gather is the quicker in ONNX Runtime, but its gradient is slow. Row -1 is zeros.
            rows = torch.arange(centre.shape[0])[:, None] + torch.tensor([-reach, 0, reach])
            clauses = torch.cat([token_clauses, torch.full((reach,), -1)])
            rows = torch.where(clauses[rows] == token_clauses[:, None], rows, -1)
            return torch.cat([centre, torch.zeros(1, self.out.in_features)])[rows].flatten(1)
        padded = nn.functional.pad(centre, (0, 0, reach, reach))
        clauses = nn.functional.pad(token_clauses, (reach, reach), value=-1)
        left = padded[: -2 * reach] * (clauses[: -2 * reach] == token_clauses)[:, None].to(centre)
        right = padded[2 * reach :] * (clauses[2 * reach :] == token_clauses)[:, None].to(centre)
        return torch.cat([left, centre, right], 1)


class CompactEncoder(nn.Module):
    """Packed token ids [T] and their clause numbers [T] -> token states [T, D]."""

    def __init__(
        self, vocabulary: int, width: int, dilations: Sequence[int], dropout: float = 0.0
    ) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, width)
        self.dropout = nn.Dropout(dropout)
        self.layers = nn.ModuleList(ClauseConvolution(width, dilation) for dilation in dilations)
        self.norm = nn.LayerNorm(width)

    def forward(self, token_ids: Tensor, token_clauses: Tensor) -> Tensor:
        if not (self.training and has_bfloat16()):
            return self._through_layers(self.embedding(token_ids), token_clauses)
        # The spare rows form short, empty clauses.
        spare = bfloat16_padding(len(token_ids))
        token_clauses = torch.cat([token_clauses, token_clauses[-1] + 1 + spare // 16])
        states = self.embedding(torch.cat([token_ids, spare * 0])).bfloat16()
        with cheapest_precision():
            return self._through_layers(states, token_clauses)[: len(token_ids)].float()

    def _through_layers(self, states: Tensor, token_clauses: Tensor) -> Tensor:
        states = self.dropout(states)
        for layer in self.layers:
            states = layer(states, token_clauses)
        normed: Tensor = self.norm(states)
        return normed


class PhraseHead(nn.Module):
    """Token states [T, D] -> [T]: is the token among the cause's own words, if its clause is one.

    Narrow, widely spaced convolutions let a token see a cue at the other end of its clause.
    """

    def __init__(self, width: int, hidden: int, dilations: Sequence[int]) -> None:
        super().__init__()
        self.narrow = nn.Linear(width, hidden)
        self.layers = nn.ModuleList(ClauseConvolution(hidden, dilation) for dilation in dilations)
        self.score = nn.Linear(hidden, 1)

    def forward(self, states: Tensor, token_clauses: Tensor) -> Tensor:
        states = self.narrow(states)
        for layer in self.layers:
            states = layer(states, token_clauses)
        scores: Tensor = self.score(states)[:, 0]
        return scores


class AttentionPooling(nn.Module):
    """Section 4.1: h_i = sum_j softmax_j(W_a h_ij) h_ij, each head over its own slice of D.

    Token states [T, D] -> clause vectors [N, D].
    """

    # Bounded logits let the softmax run on packed tokens, with no per-clause maximum.
    BOUND = 8.0

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.width = width
        self.attention = nn.Linear(width, heads)

    def forward(self, states: Tensor, token_clauses: Tensor, clause_sizes: Tensor) -> Tensor:
        weights = torch.exp(self.BOUND * torch.tanh(self.attention(states) / self.BOUND))
        totals = sum_by_clause(weights, token_clauses, clause_sizes)
        shares = (weights / totals[token_clauses])[:, :, None]
        weighted = states.reshape(-1, self.heads, self.width // self.heads) * shares
        return sum_by_clause(weighted.reshape(-1, self.width), token_clauses, clause_sizes)


def sum_by_clause(values: Tensor, token_clauses: Tensor, clause_sizes: Tensor) -> Tensor:
    if torch.onnx.is_in_onnx_export():
        # ONNX Runtime scatters an element at a time, and multiplies matrices far sooner.
        return (torch.arange(clause_sizes.shape[0])[:, None] == token_clauses).float() @ values
    sums = values.new_zeros(clause_sizes.shape[0], values.shape[1])
    return sums.scatter_add(0, token_clauses[:, None].expand_as(values), values)
