"""What the context models over clause vectors share.

S cases have up to C clauses each. `roles` [S, C, 3] marks a clause as emotion, cause or context;
one clause may be both of the first two, and padding is none of them.
"""

from typing import NamedTuple

from torch import Tensor


class Judgement(NamedTuple):
    """Probabilities, [S] each."""

    causal: Tensor
    without_context: Tensor
    with_context: Tensor
    conditional: Tensor


def role_means(clauses: Tensor, roles: Tensor) -> Tensor:
    """[S, C, D] -> [S, 3, D]: the mean clause of each role, or zeros where it has none."""
    return (roles / roles.sum(1, keepdim=True).clamp(min=1)).transpose(1, 2) @ clauses


def unit(vectors: Tensor) -> Tensor:
    return vectors * (vectors.square().sum(-1, keepdim=True) + 1e-6).rsqrt()
