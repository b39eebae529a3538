"""Score batches with ONNX Runtime."""

import os

import numpy as np

from emocause.mentions import CLAUSES_BACK, NO_MENTION
from emocause.pipeline import folder
from emocause.pipeline.arrays import Batch, Scores, TokenReader, token_ids_of
from emocause.pipeline.cases import CaseArrays
from emocause.pipeline.clauses_once import ClausesOnce
from emocause.pipeline.graph import CPU, Graph, runs_eight_bits
from emocause.pipeline.weights import unpack_weights


class OnnxScorer:
    def __init__(
        self,
        model: folder.ModelFolder,
        threads: int | None = None,
        read_tokens: TokenReader = token_ids_of,
        device: str = CPU,
    ) -> None:
        self._read_tokens = read_tokens
        self.within_clauses = not model.manifest.architecture.get("state_width")
        """Its encoder never sees beyond a clause, and it cuts a batch of any size to fit."""
        self._threads = threads or os.cpu_count() or 1
        threads = 1 if self.within_clauses else threads
        graphs = model.contents
        eight_bits = folder.EIGHT_BIT_GRAPH in graphs and runs_eight_bits(device)
        weights = unpack_weights(graphs[folder.WEIGHTS], eight_bits)
        encoder = graphs[folder.EIGHT_BIT_GRAPH if eight_bits else folder.ENCODER_GRAPH]
        self._encoder = Graph(encoder, weights, "encoder.", threads, device)
        self._pairs = Graph(graphs[folder.PAIRS_GRAPH], weights, "pairs.", threads, device)
        if model.manifest.context is not None:
            self._context = Graph(
                graphs[folder.CONTEXT_GRAPH], weights, "context.", threads, device
            )

    def __call__(self, batch: Batch) -> Scores:
        if self.within_clauses:
            arrays = ClausesOnce(self._encoder, self._pairs, self._threads)(batch)
        else:
            arrays = self._encode(batch)
            arrays |= self._pairs(arrays)
        # The encoders of older folders lack these outputs.
        arrays.setdefault("phrase", np.zeros_like(arrays["cue"]))
        arrays.setdefault(
            "experiencer", np.full((len(arrays["cue"]), len(CLAUSES_BACK)), NO_MENTION)
        )
        return Scores._make(arrays[name] for name in Scores._fields)

    def context_vectors(self, batch: Batch) -> np.ndarray:
        return self._encode(batch)["context_vectors"]

    def judge(self, context_vectors: np.ndarray, cases: CaseArrays) -> np.ndarray:
        inputs = {"context_vectors": context_vectors, **cases._asdict()}
        return np.stack(list(self._context(inputs).values()), 1)

    def _encode(self, batch: Batch) -> dict[str, np.ndarray]:
        arrays = batch._asdict() | {"token_ids": self._read_tokens(batch)}
        return arrays | self._encoder(arrays)
