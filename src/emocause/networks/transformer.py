"""A BERT-style transformer over packed tokens, which reads each passage across its clauses."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from emocause.networks.precision import bfloat16_padding, cheapest_precision

OPENING_ID, CLOSING_ID = 1, 2
"""The marks that the pretrained encoder expects around a passage."""

_POSITIONS = 512


@dataclass(frozen=True)
class TransformerShape:
    layers: int = 12
    frozen: int = 6
    """So many of the lowest layers stay as published, with the embeddings."""
    heads: int = 12
    feed_forward: int = 1536
    dropout: float = 0.1


class Padding(NamedTuple):
    """Between R packed rows and P passages of up to L. Only attention works on padding."""

    rows: Tensor  # [P, L]: the packed row at each place
    places: Tensor  # [R]: each packed row's place in P * L
    bias: Tensor  # [P, 1, 1 or L, L]: added to the attention scores


class TransformerLayer(nn.Module):
    """Self-attention and a feed-forward block, each with a residual and a norm after it. [R, D]"""

    def __init__(self, width: int, shape: TransformerShape, dropout: float) -> None:
        super().__init__()
        self.heads, self.width = shape.heads, width
        self.project = nn.Linear(width, 3 * width)
        self.out = nn.Linear(width, width)
        self.attention_norm = nn.LayerNorm(width, 1e-12)
        self.widen = nn.Linear(width, shape.feed_forward)
        self.narrow = nn.Linear(shape.feed_forward, width)
        self.norm = nn.LayerNorm(width, 1e-12)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, padding: Padding) -> Tensor:
        attended = self.out(self._attend(self.project(states), padding))
        states = self.attention_norm(states + attended)
        fed = self.narrow(functional.gelu(self.widen(states)))
        normed: Tensor = self.norm(states + self.dropout(fed))
        return normed

    def _attend(self, projected: Tensor, padding: Padding) -> Tensor:
        size = self.width // self.heads
        # One gather both pads the passages and sets the heads apart: [P, heads, L, size].
        slices = projected.reshape(-1, size)
        first = padding.rows[:, None] * (3 * self.heads) + torch.arange(self.heads)[:, None]
        query, key, value = (
            functional.embedding(first + part * self.heads, slices) for part in range(3)
        )
        # On a CPU in bfloat16, this is several times quicker than PyTorch's fused attention.
        scores = (query * size**-0.5) @ key.transpose(2, 3)
        mixed = (scores + padding.bias.to(scores)).softmax(3) @ value
        return functional.embedding(padding.places, mixed.transpose(1, 2).reshape(-1, self.width))


class Stack(nn.Module):
    """A transformer above its embeddings: the frozen lower layers, and the upper ones. [R, D]"""

    def __init__(self, width: int, shape: TransformerShape) -> None:
        super().__init__()
        self.frozen = shape.frozen
        self.hasty = False
        """Validating and teaching need no more precision than training does."""
        self.norm = nn.LayerNorm(width, 1e-12)
        self.layers = nn.ModuleList(
            TransformerLayer(width, shape, shape.dropout * (number >= shape.frozen))
            for number in range(shape.layers)
        )
        for part in (self.norm, self.layers[: shape.frozen]):
            part.requires_grad_(False)

    def lower(self, embedded: Tensor, padding: Padding) -> Tensor:
        return self._through(self.layers[: self.frozen], self.norm(embedded), padding)

    def upper(self, states: Tensor, padding: Padding) -> Tensor:
        return self._through(self.layers[self.frozen :], states, padding).float()

    def _through(self, layers: nn.ModuleList, states: Tensor, padding: Padding) -> Tensor:
        with cheapest_precision(self.training or self.hasty):
            for layer in layers:
                states = layer(states, padding)
        return states


class Transformer(Stack):
    """Packed token ids [T] and the sizes of their passages [P] -> token states [T, D]."""

    def __init__(self, vocabulary: int, width: int, shape: TransformerShape) -> None:
        super().__init__(width, shape)
        self.embedding = nn.Embedding(vocabulary, width).requires_grad_(False)
        self.position = nn.Embedding(_POSITIONS, width).requires_grad_(False)

    def forward(self, token_ids: Tensor, passage_sizes: Tensor) -> Tensor:
        laid = _marked(passage_sizes, self.training or self.hasty)
        ids = torch.cat([torch.tensor([OPENING_ID, CLOSING_ID]), token_ids])[laid.sources]
        embedded = self.embedding(ids) + self.position(laid.positions)
        states = self.upper(self.lower(embedded, laid.padding), laid.padding)
        return functional.embedding(laid.own, states)


class TopLayers(nn.Module):
    """The next layers over a frozen encoder's states, which come without their passages' marks.

    States [T, D] and the sizes of their passages [P] -> the mean of those and each layer's [T, D].
    """

    def __init__(self, width: int, shape: TransformerShape) -> None:
        super().__init__()
        self.marks = nn.Parameter(torch.zeros(2, width))
        self.layers = nn.ModuleList(
            TransformerLayer(width, shape, shape.dropout) for _ in range(shape.layers)
        )
        self.hasty = False

    def forward(self, states: Tensor, passage_sizes: Tensor) -> Tensor:
        laid = _marked(passage_sizes, self.training or self.hasty)
        total = states = functional.embedding(laid.sources, torch.cat([self.marks, states]))
        with cheapest_precision(self.training or self.hasty):
            for layer in self.layers:
                states = layer(states, laid.padding)
                total = total + states
        return functional.embedding(laid.own, total.float() / (len(self.layers) + 1))


class _Marked(NamedTuple):
    """T packed tokens as R rows, with each passage between an opening and a closing mark."""

    sources: Tensor  # [R]: 0 or 1 for a mark, or 2 + the token's number
    positions: Tensor  # [R]: in its passage
    own: Tensor  # [T]: each token's row
    padding: Padding


def _marked(passage_sizes: Tensor, for_bfloat16: bool) -> _Marked:
    sizes = passage_sizes[:, None]
    columns = torch.arange(passage_sizes.max() + 2)  # type: ignore[call-overload]
    present, inner = columns < sizes + 2, (columns > 0) & (columns <= sizes)
    sources = torch.where(inner, _running_count(inner) + 2, (columns > 0).long()).flatten()
    places = present.flatten().nonzero()[:, 0]
    if for_bfloat16:
        places = torch.cat([places, bfloat16_padding(len(places)) * 0])
    padding = Padding(_running_count(present), places, (~present)[:, None, None].float() * -1e4)
    own = padding.rows.flatten()[inner.flatten().nonzero()[:, 0]]
    return _Marked(sources[places], places % columns.shape[0], own, padding)


def _running_count(marked: Tensor) -> Tensor:
    """Each marked place's number among them, from 0. Any other gets a valid number too."""
    return (marked.flatten().long().cumsum(0) - 1).clamp(min=0).reshape(marked.shape)
