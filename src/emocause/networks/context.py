"""The conditional model of Chen, Li and Wang (2020): three context encoders, and PAM.

S cases have up to C clauses each. `roles` [S, C, 3] marks a clause as emotion, cause or context;
one clause may be both of the first two, and padding is none of them.
"""

from typing import NamedTuple

from torch import Tensor, nn

from emocause.networks.clauses import BiLSTM


class Judgement(NamedTuple):
    """Probabilities, [S] each."""

    causal: Tensor
    without_context: Tensor
    with_context: Tensor
    conditional: Tensor


def aggregate(without_context: Tensor, with_context: Tensor) -> Tensor:
    """PAM, Eq. 9: P(y) = λ P(y^o) + (1 - λ) P(y^c), where λ = P(y^o = 1)."""
    return without_context * without_context + (1 - without_context) * with_context


def role_means(clauses: Tensor, roles: Tensor) -> Tensor:
    """[S, C, D] -> [S, 3, D]: the mean clause of each role, or zeros where it has none."""
    return (roles / roles.sum(1, keepdim=True).clamp(min=1)).transpose(1, 2) @ clauses


def pair_vector(clauses: Tensor, roles: Tensor) -> Tensor:
    """Eq. 3: x = [e; c], with several causes averaged. [S, C, D] -> [S, 2D]"""
    return role_means(clauses, roles)[:, :2].flatten(1)


class ContextEncoder(nn.Module):
    """Clause vectors [S, C, D] and their roles -> the pair in its context [S, `width`]."""

    width: int


class Concatenation(ContextEncoder):
    """Eq. 4: [e; c; con], where con is the mean context clause, so that any number fit."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = 3 * width

    def forward(self, clauses: Tensor, roles: Tensor) -> Tensor:
        return role_means(clauses, roles).flatten(1)


class Recurrence(ContextEncoder):
    """Eq. 5: the pair's states in a BiLSTM over all the clauses."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = 2 * width
        self.lstm = BiLSTM(width, width // 2)

    def forward(self, clauses: Tensor, roles: Tensor) -> Tensor:
        return pair_vector(self.lstm(clauses, roles.sum(2) > 0), roles)


class Attention(ContextEncoder):
    """Eq. 6 on each half of D: x + sum_j softmax_j(x . con_j) con_j, over the context alone."""

    HEADS = 2

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = 2 * width

    def forward(self, clauses: Tensor, roles: Tensor) -> Tensor:
        heads = clauses.reshape(*clauses.shape[:2], self.HEADS, -1).transpose(1, 2)
        context = roles[:, None, None, :, 2]
        scores = (heads @ heads.transpose(2, 3)).masked_fill(context == 0, -1e9)
        attended = (scores.softmax(3) * context) @ heads
        return pair_vector(clauses + attended.transpose(1, 2).flatten(2), roles)


class PaperJudge(nn.Module):
    """Eq. 7 to 9 over any context encoder. Without PAM, P(y) is P(y^c).

    Heads that the paper's model lacks read a detached pair, so they don't change what it learns.
    """

    def __init__(self, width: int, encoder: ContextEncoder, *, pam: bool, dropout: float) -> None:
        super().__init__()
        self.pam = pam
        self.encoder = encoder
        self.dropout = nn.Dropout(dropout)
        self.with_context = nn.Linear(encoder.width, 1)
        self.without_context = nn.Linear(2 * width, 1)
        self.conditional = nn.Linear(2 * width, 1)

    def forward(self, clauses: Tensor, roles: Tensor) -> Judgement:
        pair = self.dropout(pair_vector(clauses, roles))
        alone = self.without_context(pair if self.pam else pair.detach()).sigmoid()[:, 0]
        in_context = self.with_context(self.dropout(self.encoder(clauses, roles))).sigmoid()[:, 0]
        conditional = self.conditional(pair.detach()).sigmoid()[:, 0]
        causal = aggregate(alone, in_context) if self.pam else in_context
        return Judgement(causal, alone, in_context, conditional)
