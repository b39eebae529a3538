"""Score batches with PyTorch: for validation during training, and as the export's reference."""

from collections.abc import Sequence
from contextlib import nullcontext

import numpy as np
import torch
from pydantic import TypeAdapter
from torch import Tensor

from emocause.networks.committee import committee
from emocause.networks.mgsag import Architecture, Mgsag
from emocause.networks.outputs import ClauseLogits, Encoding, Logits
from emocause.pipeline.arrays import Batch, Scores, TokenReader, token_ids_of
from emocause.pipeline.folder import WEIGHTS, ModelFolder
from emocause.pipeline.weights import unpack_weights


class TorchScorer:
    def __init__(self, network: Mgsag, read_tokens: TokenReader = token_ids_of) -> None:
        self._network, self._read_tokens = network, read_tokens

    @torch.no_grad()
    def __call__(self, batch: Batch) -> Scores:
        logits = run_network(self._network, batch, self._read_tokens)
        outputs = logits.tokens._asdict() | logits.clauses._asdict()
        return Scores._make(outputs[name].numpy() for name in Scores._fields)


def run_network(network: Mgsag, batch: Batch, read_tokens: TokenReader = token_ids_of) -> Logits:
    """The logits come back to the CPU, where the losses and the decoding cost little."""
    tokens, clauses = on_own_device(network, [read_tokens(batch), *batch[1:]])
    return Logits(Encoding(*map(Tensor.cpu, tokens)), ClauseLogits(*map(Tensor.cpu, clauses)))


def on_own_device(network: Mgsag, arrays: Sequence[np.ndarray]) -> Logits:
    device = next(network.parameters()).device
    # The layers make index tensors too. Redirecting those slows every operation a little.
    with nullcontext() if device.type == "cpu" else device:
        logits: Logits = network(*(torch.from_numpy(array).to(device) for array in arrays))
    return logits


def architecture_of(model: ModelFolder) -> Architecture:
    return TypeAdapter(Architecture).validate_python(model.manifest.architecture)


def load_network(model: ModelFolder) -> Mgsag:
    shape = architecture_of(model)
    sizes = model.tokenizer().get_vocab_size(), len(model.manifest.labels)
    network = committee([Mgsag(shape, *sizes) for _ in range(model.manifest.members)])
    weights = unpack_weights(model.contents[WEIGHTS])
    network.load_state_dict(
        {name: torch.from_numpy(weights[name]) for name in network.state_dict()}
    )
    return network.eval()
