"""Write a trained network as a model folder."""

import io
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.external_data_helper import set_external_data
from pydantic import BaseModel
from tokenizers import Tokenizer
from torch import Tensor, nn

from emocause.networks.judge import Findings
from emocause.networks.mgsag import Mgsag
from emocause.networks.outputs import ClauseLogits, Encoding
from emocause.networks.small_judge import SmallJudge
from emocause.pipeline import arrays, branches, cases, folder
from emocause.pipeline.weights import pack_weights
from emocause.tables.atomic import write_atomically
from emocause.text.clauses import split_clauses
from emocause.training.eight_bits import in_eight_bits

_AXES = {
    "token_ids": ["tokens"],
    "token_clauses": ["tokens"],
    "cue": ["tokens"],
    "phrase": ["tokens"],
    "experiencer": ["tokens"],
    "clause_sizes": ["clauses"],
    "passage_sizes": ["passages"],
    "clause_vectors": ["clauses"],
    "context_vectors": ["clauses"],
    "keyword_edges": ["keywords"],
    "keyword_vectors": ["keywords"],
    "window_keywords": ["windows", "most_keywords"],
    "window_clauses": ["windows", "most_clauses"],
    "emotion": ["windows", "most_clauses"],
    "auxiliary_emotion": ["windows", "most_clauses"],
    "auxiliary_cause": ["windows", "most_clauses"],
    "label": ["windows", "most_clauses"],
    **{name: ["cases", "most_clauses"] for name in cases.CaseArrays._fields},
    **{name: ["cases"] for name in cases.CONTEXT_OUTPUTS},
    "pair": ["windows", "most_clauses", "most_clauses"],
    **{name: ["tokens"] for name in ("embedded", "places", "states", "roles_of_tokens")},
    **{name: ["segments"] for name in ("pairs", *Findings._fields)},
    "pooling": ["segments", "tokens"],
    "rows": ["passages", "longest"],
    "bias": ["passages", "one", "longest", "longest"],
}
_TRACED_TEXT = "天气晴朗，街道安静，孩子唱歌。"


def export(
    path: Path,
    network: Mgsag,
    judge: SmallJudge | None,
    manifest: folder.Manifest,
    tokenizer: Tokenizer,
    emotion_words: Sequence[str],
) -> None:
    read_windows = arrays.WindowReader(tokenizer, emotion_words)
    batch = arrays.collate(list(read_windows(_TRACED_TEXT, split_clauses(_TRACED_TEXT))) * 2)
    case = cases.collate_cases([cases.Case(_TRACED_TEXT.split("，"), range(3), [2], [1])] * 2)
    if manifest.pretrained:
        width = network.shape.state_width
        batch = batch._replace(token_ids=np.zeros((len(batch.token_ids), width), np.float32))
    inputs = {n: torch.from_numpy(a) for n, a in (batch._asdict() | case._asdict()).items()}
    weights = network.state_dict() | (judge.state_dict(prefix="context.") if judge else {})
    encoder, pairs = network.eval().encoder, network.pairs
    with torch.no_grad():
        encoded = encoder(*(inputs[name] for name in arrays.ENCODER_INPUTS))
    inputs.update(encoded._asdict())
    contents = {
        folder.TOKENIZER: tokenizer.to_str().encode(),
        folder.EMOTION_WORDS: "".join(f"{word}\n" for word in emotion_words).encode(),
        folder.WEIGHTS: pack_weights({name: weight.numpy() for name, weight in weights.items()}),
        folder.ENCODER_GRAPH: _graph(encoder, inputs, arrays.ENCODER_INPUTS, Encoding._fields),
        folder.PAIRS_GRAPH: _graph(pairs, inputs, arrays.PAIRS_INPUTS, ClauseLogits._fields),
    }
    if judge:
        contents[folder.CONTEXT_GRAPH] = _graph(
            judge.eval(), inputs, cases.CONTEXT_INPUTS, cases.CONTEXT_OUTPUTS
        )
    # A pretrained encoder's states vary in their last bits, which rounding would magnify.
    if network.shape.transformer and not manifest.pretrained:
        contents[folder.EIGHT_BIT_GRAPH] = in_eight_bits(contents[folder.ENCODER_GRAPH])
    _write_folder(path, manifest, contents)


def export_branch(
    path: Path,
    name: str,
    network: nn.Module,
    traced: Mapping[str, np.ndarray],
    outputs: Sequence[str],
) -> None:
    """Only the weights that `base` doesn't have are stored. `traced` is a batch of inputs."""
    shared = branches.trunk().layers()
    weights = network.eval().state_dict(prefix=branches.PREFIX)
    inputs = {key: torch.from_numpy(array) for key, array in traced.items()}
    contents = {
        folder.WEIGHTS: pack_weights({n: w.numpy() for n, w in weights.items() if n not in shared}),
        branches.GRAPH: _graph(network, inputs, list(inputs), outputs),
    }
    manifest = branches.BranchManifest(name=name, trunk=branches.trunk().checksum(), checksums={})
    _write_folder(path, manifest, contents)


def add_eight_bits(path: Path) -> None:
    """Give a branch, or a model with a transformer of its own, its graph in 8 bits."""
    manifest: folder.Manifest | branches.BranchManifest
    if (path / branches.GRAPH).exists():
        manifest, graph = branches.branch_manifest(path), branches.GRAPH
    else:
        manifest = folder.open_model(path).manifest.model_copy(update={"format": folder.FORMAT})
        graph = folder.ENCODER_GRAPH
    contents = folder.verified(path, manifest.checksums, manifest.checksums)
    contents[folder.EIGHT_BIT_GRAPH] = in_eight_bits(contents[graph])
    _write_folder(path, manifest, contents)


def _write_folder(path: Path, manifest: BaseModel, contents: dict[str, bytes]) -> None:
    """The manifest goes last, so an unfinished folder never passes its checksums."""
    checksums = {name: folder.checksum(content) for name, content in contents.items()}
    described = manifest.model_copy(update={"checksums": checksums}).model_dump_json(indent=2)
    path.mkdir(parents=True, exist_ok=True)
    for name, content in (contents | {folder.MANIFEST: f"{described}\n".encode()}).items():
        with write_atomically(path / name) as file:
            file.write(content)


def _graph(
    module: nn.Module, tensors: dict[str, Tensor], inputs: Sequence[str], outputs: Sequence[str]
) -> bytes:
    """An ONNX graph whose weights keep their PyTorch names and are left empty."""
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter turns nn.LSTM into ONNX's LSTM for any number of clauses.
        torch.onnx.export(
            module,
            tuple(tensors[name] for name in inputs),
            buffer,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=20,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: dict(enumerate(_AXES[name])) for name in (*inputs, *outputs)},
            # Either would rename or merge weights.
            do_constant_folding=False,
            keep_initializers_as_inputs=True,
        )
    model = onnx.load_from_string(buffer.getvalue())
    used = [each for each in model.graph.input if each.name in inputs]
    del model.graph.input[:]
    model.graph.input.extend(used)
    for weight in model.graph.initializer:
        set_external_data(weight, folder.WEIGHTS)
        weight.ClearField("raw_data")
    graph: bytes = model.SerializeToString()
    return graph
