"""Score batches with ONNX Runtime."""

import os

# The runtime reads this once, as it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime
from safetensors.numpy import load

from emocause.pipeline import folder
from emocause.pipeline.arrays import (
    ENCODER_INPUTS,
    ENCODER_OUTPUTS,
    PAIRS_INPUTS,
    Batch,
    Scores,
    TokenReader,
    token_ids_of,
)
from emocause.pipeline.cases import CaseArrays


class OnnxScorer:
    """The graphs hold no weights: all are filled from the folder's one fp16 file."""

    def __init__(
        self,
        model: folder.ModelFolder,
        threads: int | None = None,
        read_tokens: TokenReader = token_ids_of,
    ) -> None:
        self._read_tokens = read_tokens
        # The sessions borrow this memory, so it lives as long as they do.
        self._weights = {
            name: onnxruntime.OrtValue.ortvalue_from_numpy(weight.astype(np.float32))
            for name, weight in load(model.contents[folder.WEIGHTS]).items()
        }
        self._encoder = self._open(model.contents[folder.ENCODER_GRAPH], "encoder.", threads)
        self._pairs = self._open(model.contents[folder.PAIRS_GRAPH], "pairs.", threads)
        if model.manifest.context is not None:
            self._context = self._open(model.contents[folder.CONTEXT_GRAPH], "context.", threads)

    def __call__(self, batch: Batch) -> Scores:
        batch = batch._replace(token_ids=self._read_tokens(batch))
        encoded = self._encoder.run(None, {name: getattr(batch, name) for name in ENCODER_INPUTS})
        arrays = batch._asdict() | dict(zip(ENCODER_OUTPUTS, encoded, strict=False))
        # The encoder of a format 1 folder has no phrase output.
        phrase = arrays.get("phrase", np.zeros_like(arrays["cue"]))
        inputs = {name: arrays[name] for name in PAIRS_INPUTS}
        emotion, label, pair = self._pairs.run(["emotion", "label", "pair"], inputs)
        return Scores(emotion, label, pair, arrays["cue"], arrays["context_vectors"], phrase)

    def judge(self, context_vectors: np.ndarray, cases: CaseArrays) -> np.ndarray:
        inputs = {"context_vectors": context_vectors, **cases._asdict()}
        return np.stack(self._context.run(None, inputs), 1)

    def _open(self, graph: bytes, prefix: str, threads: int | None) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or 0
        # A spinning pool would take the cores from the other graph and from Python.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        names = [name for name in self._weights if name.startswith(prefix)]
        options.add_external_initializers(
            [name.removeprefix(prefix) for name in names], [self._weights[name] for name in names]
        )
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
