"""The first half of a network that reads a pretrained encoder's token states."""

import torch
from torch import Tensor, nn

from emocause.networks.encoder import AttentionPooling


class OverStates(nn.Module):
    """As `WithinClauses`, from states [T, S] that have seen the whole window.

    So its clause vectors can't serve a context model, and stand in that place only for shape.
    """

    centre: Tensor
    spread: Tensor

    def __init__(self, state_width: int, width: int, heads: int, hidden: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(state_width))
        self.register_buffer("spread", torch.ones(state_width))
        self.pooling = AttentionPooling(state_width, heads)
        self.narrow = nn.Linear(state_width, width) if width != state_width else nn.Identity()
        self.marks = nn.Sequential(nn.Linear(state_width, hidden), nn.GELU(), nn.Linear(hidden, 2))

    def standardise_on(self, sample: Tensor) -> None:
        """A few of BERT's dimensions are far larger than the rest."""
        self.centre.copy_(sample.mean(0))
        self.spread.copy_(sample.std(0))

    def forward(
        self, states: Tensor, token_clauses: Tensor, clause_sizes: Tensor, keyword_edges: Tensor
    ) -> tuple[Tensor, ...]:
        states = (states - self.centre) / self.spread
        clauses = self.narrow(self.pooling(states, token_clauses, clause_sizes))
        marks = self.marks(states)
        keywords = self.narrow(states[keyword_edges].mean(1))
        return clauses, keywords, marks[:, 0], clauses.clone(), marks[:, 1]
