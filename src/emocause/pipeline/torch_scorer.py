"""Score batches with PyTorch: for validation during training, and as the export's reference."""

import torch
from pydantic import TypeAdapter
from safetensors.torch import load

from emocause.networks.committee import committee
from emocause.networks.mgsag import Architecture, Logits, Mgsag
from emocause.pipeline.arrays import Batch, Scores, TokenReader, token_ids_of
from emocause.pipeline.folder import WEIGHTS, ModelFolder


class TorchScorer:
    def __init__(self, network: Mgsag, read_tokens: TokenReader = token_ids_of) -> None:
        self._network, self._read_tokens = network, read_tokens

    @torch.no_grad()
    def __call__(self, batch: Batch) -> Scores:
        logits = run_network(self._network, batch, self._read_tokens)
        return Scores._make(getattr(logits, name).numpy() for name in Scores._fields)


def run_network(network: Mgsag, batch: Batch, read_tokens: TokenReader = token_ids_of) -> Logits:
    logits: Logits = network(*map(torch.from_numpy, (read_tokens(batch), *batch[1:])))
    return logits


def load_network(model: ModelFolder) -> Mgsag:
    shape = TypeAdapter(Architecture).validate_python(model.manifest.architecture)
    sizes = model.tokenizer().get_vocab_size(), len(model.manifest.labels)
    network = committee([Mgsag(shape, *sizes) for _ in range(model.manifest.members)])
    weights = load(model.contents[WEIGHTS])
    network.load_state_dict({name: weights[name] for name in network.state_dict()})
    return network.eval()
