"""A published table of embeddings, narrowed to a smaller network's width."""

import torch
from torch import Tensor


def principal_axes(table: Tensor, width: int) -> Tensor:
    """The rows on their first `width` principal axes, with unit variance."""
    table = table - table.mean(0)
    reduced: Tensor = table @ torch.linalg.svd(table, full_matrices=False).Vh[:width].T
    return reduced / reduced.std()
