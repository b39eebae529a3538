"""MGSAG's clause-level encoder."""

import torch
from torch import Tensor, nn


class BiLSTM(nn.Module):
    """[B, C, in] with a right-padded mask -> [B, C, 2 * hidden]

    Reversing each row within its own length keeps padding out, and exports where packing doesn't.
    """

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.onward = nn.LSTM(width, hidden, batch_first=True)
        self.backward = nn.LSTM(width, hidden, batch_first=True)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        places = torch.arange(mask.shape[1], device=mask.device)
        mirror = torch.where(mask, mask.long().sum(1, keepdim=True) - 1 - places, places)

        def reverse(rows: Tensor) -> Tensor:
            return rows.gather(1, mirror[:, :, None].expand_as(rows))

        return torch.cat([self.onward(states)[0], reverse(self.backward(reverse(states))[0])], 2)


class ClauseEncoder(nn.Module):
    """Eq. 1 to 3: v = g u^e + (1 - g) u^c, and the auxiliary logits from u^e and u^c.

    [B, C, in] -> v [B, C, 2 * hidden], emotion [B, C], cause [B, C]
    """

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.emotion_lstm = BiLSTM(width, hidden)
        self.cause_lstm = BiLSTM(width, hidden)
        self.gate = nn.Linear(2 * hidden, 1)
        self.emotion = nn.Linear(2 * hidden, 1)
        self.cause = nn.Linear(2 * hidden, 1)

    def forward(self, clauses: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        as_emotion, as_cause = self.emotion_lstm(clauses, mask), self.cause_lstm(clauses, mask)
        gate = torch.sigmoid(self.gate(as_emotion))
        fused = gate * as_emotion + (1 - gate) * as_cause
        return fused, self.emotion(as_emotion)[..., 0], self.cause(as_cause)[..., 0]
