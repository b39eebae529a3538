"""A model is a folder: a manifest, and the files whose checksums it lists."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, Field, ValidationError
from safetensors.numpy import load
from tokenizers import Tokenizer

from emocause.errors import EmocauseError
from emocause.pipeline.arrays import WindowReader, window_readers
from emocause.text.turns import Role

FORMAT = 5
DEFAULT_MODEL = "base"

MANIFEST = "manifest.json"
PRESET = "preset.json"
TOKENIZER = "tokenizer.json"
EMOTION_WORDS = "emotion-words.txt"
WEIGHTS = "weights.safetensors"
ENCODER_GRAPH = "encoder.onnx"
PAIRS_GRAPH = "pairs.onnx"
CONTEXT_GRAPH = "context.onnx"
EIGHT_BIT_GRAPH = "eight-bits.onnx"
"""The twin of a graph that holds a transformer. Only some folders have one."""
CONTENTS = (TOKENIZER, EMOTION_WORDS, WEIGHTS, ENCODER_GRAPH, PAIRS_GRAPH)

_LABEL_BIAS = ".label.bias"
SHIPPED = Path(__file__).parent.parent / "bundled"
_BUNDLED = {
    "base": SHIPPED / "base",
    # Programs may still name a model by its language.
    **dict.fromkeys(("fast", "fast-zh", "fast-en"), SHIPPED / "fast"),
    **dict.fromkeys(("accurate", "accurate-zh"), SHIPPED / "accurate-zh"),
}

Polarity = Literal["positive", "negative"] | None
LABELS: dict[str, Polarity] = {
    "happiness": "positive",
    "sadness": "negative",
    "anger": "negative",
    "fear": "negative",
    "disgust": "negative",
    "surprise": None,
    "dissatisfaction": "negative",
}
"""Those of every bundled model."""


class Thresholds(BaseModel, frozen=True):
    emotion: float = Field(ge=0, le=1)
    cause: float = Field(ge=0, le=1)
    further_cause: float = Field(default=0.75, ge=0, le=1)
    """The best cause need only pass `cause`. Any other must pass this too."""

    def for_cause(self, rank: int) -> float:
        return max(self.cause, self.further_cause) if rank else self.cause


class Pretrained(BaseModel, frozen=True):
    """A Hugging Face encoder, and the layers whose mean the network reads."""

    model: str
    revision: str
    layers: tuple[int, ...]


class Manifest(BaseModel, frozen=True):
    format: int = Field(default=FORMAT, ge=1)
    name: str
    language: str
    """zh, en or zh+en."""
    labels: dict[str, Polarity]
    thresholds: Thresholds
    role_thresholds: dict[Role, Thresholds] = {}
    """They take the place of `thresholds` in a conversation whose staff are named as such."""
    architecture: dict[str, Any]
    context: dict[str, Any] | None = None
    """The context model's shape, where the folder has one."""
    members: int = 1
    """How many networks of that architecture it averages."""
    pretrained: Pretrained | None = None
    scores_polarity: bool = False
    """An emotion's score is the chance that it is there and that its polarity is right."""
    checksums: dict[str, str] = {}

    def same_polarity(self) -> np.ndarray:
        """[labels, labels]"""
        return np.array([[a == b for a in self.labels.values()] for b in self.labels.values()])


@dataclass(frozen=True)
class ModelFolder:
    """A folder's manifest and its verified contents."""

    manifest: Manifest
    contents: dict[str, bytes]

    def tokenizer(self) -> Tokenizer:
        return Tokenizer.from_buffer(self.contents[TOKENIZER])

    def emotion_words(self) -> list[str]:
        return self.contents[EMOTION_WORDS].decode().splitlines()

    def window_readers(self) -> dict[str, WindowReader]:
        return window_readers(self.tokenizer(), self.emotion_words(), self.manifest.language)


def open_model(model: str | os.PathLike[str]) -> ModelFolder:
    """Read a bundled model by name, or any model by its folder."""
    path = _BUNDLED[str(model)] if is_bundled(model) else Path(model)
    if not path.is_dir():
        raise EmocauseError(
            "bad_model",
            f"no model {os.fspath(model)!r}: give 'base', 'fast', 'accurate' or a folder's path",
        )
    if (path / PRESET).exists():
        raise EmocauseError(
            "bad_model",
            f"{path} holds a benchmark preset, which reads segmented clauses and not raw text: "
            "score it with emocause evaluate",
        )
    manifest = _read_manifest(path)
    names = CONTENTS if manifest.context is None else (*CONTENTS, CONTEXT_GRAPH)
    contents = verified(path, manifest.checksums, names)
    biases = (w for name, w in load(contents[WEIGHTS]).items() if name.endswith(_LABEL_BIAS))
    if {len(bias) for bias in biases} != {len(manifest.labels)}:
        raise damaged(path, f"{MANIFEST} lists more or fewer labels than the weights have")
    return ModelFolder(manifest, contents)


def verified(path: Path, checksums: Mapping[str, str], names: Iterable[str]) -> dict[str, bytes]:
    """The named files, and the graph in 8 bits if one is listed."""
    listed = checksums.keys() & {EIGHT_BIT_GRAPH}
    contents = {name: _read(path, name) for name in (*names, *listed)}
    for name, content in contents.items():
        if checksum(content) != checksums.get(name):
            raise damaged(path, f"{name} doesn't match its checksum")
    return contents


def is_bundled(model: str | os.PathLike[str]) -> bool:
    return isinstance(model, str) and model in _BUNDLED


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read(path: Path, name: str) -> bytes:
    try:
        return (path / name).read_bytes()
    except OSError as fault:
        raise damaged(path, f"{name}: {fault.strerror}") from None


def _read_manifest(path: Path) -> Manifest:
    content = _read(path, MANIFEST)
    try:
        stored = json.loads(content)
        # A newer manifest may be shaped differently, so its format is judged first.
        if stored["format"] > FORMAT:
            raise EmocauseError(
                "bad_model",
                f"the model in {path} has format {stored['format']}, and this release reads "
                f"up to {FORMAT}: upgrade emocause",
            )
        return Manifest.model_validate(stored)
    except ValidationError as fault:
        raise damaged(path, f"{MANIFEST} has a bad {fault.errors()[0]['loc'][0]!r}") from None
    except (ValueError, KeyError, TypeError):
        raise damaged(path, f"{MANIFEST} is not a model manifest") from None


def damaged(path: Path, cause: str) -> EmocauseError:
    remedy = "reinstall emocause" if path.parent == SHIPPED else "copy or export it again"
    return EmocauseError("bad_model", f"the model in {path} is damaged ({cause}): {remedy}")
