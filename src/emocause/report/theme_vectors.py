"""Vectors that lie close together for causes that say the same thing."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from tokenizers import Tokenizer

from emocause.pipeline.arrays import Window, collate
from emocause.pipeline.folder import open_model
from emocause.pipeline.onnx_scorer import OnnxScorer
from emocause.text.normalize import normalize
from emocause.text.tokens import tokenize_clauses

_BATCH = 256


def embed(phrases: Sequence[str]) -> np.ndarray:
    """[phrases, width], each of length one. A phrase's vector depends on no other phrase."""
    tokenizer, scorer = _model()
    batches = []
    for start in range(0, len(phrases), _BATCH):
        clauses = [
            clause
            for phrase in phrases[start : start + _BATCH]
            for clause in tokenize_clauses(tokenizer, normalize(phrase), [(0, len(phrase))])
        ]
        batches.append(scorer.encode(collate([Window(clauses, [], range(0))]))["clause_vectors"])
    return unit(np.concatenate(batches))


def unit(vectors: np.ndarray) -> np.ndarray:
    scaled: np.ndarray = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return scaled


@cache
def _model() -> tuple[Tokenizer, OnnxScorer]:
    model = open_model("fast")
    return model.tokenizer(), OnnxScorer(model)
