"""Networks of one shape that were trained apart, as one network that averages their logits.

Folders that users tuned from `accurate-zh/1` hold three.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from emocause.networks.mgsag import Mgsag
from emocause.networks.outputs import ClauseLogits, Encoding


class _Encoders(nn.ModuleList):
    """The members' vectors lie side by side, so that one graph can hand them to the next."""

    def forward(self, *arrays: Tensor) -> Encoding:
        outputs = zip(Encoding._fields, *(member(*arrays) for member in self), strict=True)
        return Encoding._make(
            torch.cat(each, 1) if name.endswith("_vectors") else _mean(each)
            for name, *each in outputs
        )


class _Heads(nn.ModuleList):
    def __init__(self, members: Sequence[nn.Module], width: int) -> None:
        super().__init__(members)
        self.width = width

    def forward(self, clauses: Tensor, keywords: Tensor, *windows: Tensor) -> ClauseLogits:
        outputs = []
        for place, member in enumerate(self):
            own = slice(place * self.width, (place + 1) * self.width)
            outputs.append(member(clauses[:, own], keywords[:, own], *windows))
        return ClauseLogits._make(map(_mean, zip(*outputs, strict=True)))


class _Committee(Mgsag):
    def __init__(self, members: Sequence[Mgsag]) -> None:
        nn.Module.__init__(self)
        self.shape = members[0].shape
        self.add_module("encoder", _Encoders([member.encoder for member in members]))
        self.add_module("pairs", _Heads([member.pairs for member in members], self.shape.width))


def committee(members: Sequence[Mgsag]) -> Mgsag:
    """A lone member stays as it is, and so do the names of its weights."""
    return (_Committee(members) if members[1:] else members[0]).eval()


def _mean(logits: Sequence[Tensor]) -> Tensor:
    return torch.stack(list(logits)).mean(0)
