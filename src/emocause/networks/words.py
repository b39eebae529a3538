"""The papers' word-level clause encoder."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from emocause.networks.clauses import BiLSTM

_CLAUSES_A_CHUNK = 96


class WordEncoder(nn.Module):
    """A BiLSTM over fixed word vectors, pooled by attention. N clauses -> [N, 2 * hidden]"""

    def __init__(self, vectors: Tensor, hidden: int, dropout: float) -> None:
        super().__init__()
        self.vectors = vectors
        self.dropout = nn.Dropout(dropout)
        self.lstm = BiLSTM(vectors.shape[1], hidden)
        self.attention = nn.Linear(2 * hidden, 1)

    def forward(self, clauses: Sequence[Tensor]) -> Tensor:
        """Each clause is its word ids. Clauses of like length run together, to spare padding."""
        order = torch.tensor([len(clause) for clause in clauses]).argsort(stable=True)
        chunks = order.split(_CLAUSES_A_CHUNK)
        pooled = [self._pool([clauses[index] for index in chunk.tolist()]) for chunk in chunks]
        return self.dropout.forward(torch.cat(pooled)[order.argsort()])

    def _pool(self, clauses: list[Tensor]) -> Tensor:
        ids = nn.utils.rnn.pad_sequence(clauses, batch_first=True, padding_value=-1)
        states: Tensor = self.lstm(self.vectors[ids], ids >= 0)
        weights: Tensor = self.attention(states).masked_fill(ids[..., None] < 0, -1e9).softmax(1)
        return (weights * states).sum(1)
