"""Vectors that lie close together for causes that say the same thing."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load, load_file
from tokenizers import Tokenizer

from emocause.pipeline.folder import WEIGHTS, open_model
from emocause.text.normalize import normalize

SPACE = Path(__file__).parent.parent / "bundled" / "themes-zh.safetensors"

_SHARPNESS = 6
_TOPIC_WEIGHT = 1.0


def embed(phrases: Sequence[str]) -> np.ndarray:
    """[phrases, width], each of length one. A phrase's vector depends on no other phrase."""
    tokenizer, table, _ = _space()
    return _with_topics(unit(np.stack([table[token_ids(tokenizer, p)].sum(0) for p in phrases])))


def vagueness(vector: np.ndarray) -> float:
    """Similarity to judgements that give no reason, such as 差评 and 不错."""
    return float((_with_topics(_space()[2]["vague"]) @ vector).max())


def _with_topics(wording: np.ndarray) -> np.ndarray:
    """Beside the wording, its nearness to the learned topics, which joins unlike wordings."""
    nearness = unit(np.exp(_SHARPNESS * wording @ _space()[2]["topics"].T))
    return unit(np.hstack([wording, _TOPIC_WEIGHT * nearness]))


def unit(vectors: np.ndarray) -> np.ndarray:
    scaled: np.ndarray = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return scaled


def token_ids(tokenizer: Tokenizer, phrase: str) -> list[int]:
    ids: list[int] = tokenizer.encode(normalize(phrase)).ids
    return ids


def character_vectors() -> tuple[Tokenizer, np.ndarray]:
    """The bundled model's embeddings, standardised."""
    model = open_model("fast")
    vectors = load(model.contents[WEIGHTS])["encoder.tokens.embedding.weight"].astype(np.float32)
    return model.tokenizer(), (vectors - vectors.mean(0)) / vectors.std()


@cache
def _space() -> tuple[Tokenizer, np.ndarray, dict[str, np.ndarray]]:
    (tokenizer, vectors), space = character_vectors(), load_file(SPACE)
    return tokenizer, vectors @ space["projection"].T * space["weights"], space
