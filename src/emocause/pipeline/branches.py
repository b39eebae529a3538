"""Networks that branch off `base`: upper layers of their own, over its frozen lower ones.

The judge and the sentence encoder are branches. Sharing half the weights keeps the wheel small.
"""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel
from safetensors.numpy import load

from emocause.pipeline import folder
from emocause.pipeline.graph import CPU, Graph, runs_eight_bits
from emocause.pipeline.weights import unpack_weights, unpacked, widened
from emocause.text.normalize import normalize_bilingual
from emocause.text.tokens import tokenize_clauses

GRAPH = "network.onnx"
PREFIX = "encoder."
"""Of every weight's name, as in `base`."""

OPENING_ID, CLOSING_ID = 1, 2
_EMBEDDING, _POSITION = (f"{PREFIX}transformer.{n}.weight" for n in ("embedding", "position"))
_TOKENS_A_BATCH = 1024


class BranchManifest(BaseModel, frozen=True):
    """`trunk` is the checksum of the weights that it takes from `base`."""

    name: str
    trunk: str
    checksums: dict[str, str]


class Passage(NamedTuple):
    """Tokens that are read together. A token sees those of its own segment and of segment 0."""

    token_ids: list[int]
    positions: list[int]
    segments: list[int]


class Packed(NamedTuple):
    """R tokens, packed, from P passages of up to L."""

    embedded: np.ndarray  # [R, D]
    rows: np.ndarray  # [P, L]: the packed row at each place
    places: np.ndarray  # [R]: each packed row's place in P * L
    bias: np.ndarray  # [P, 1, L, L]: added to the attention scores


class Trunk:
    """What branches take from `base`: its tokenizer, embeddings and frozen layers."""

    def __init__(self) -> None:
        base = folder.open_model("base")
        layers = range(base.manifest.architecture["transformer"]["frozen"])
        parts = ("embedding", "position", "norm", *(f"layers.{layer}" for layer in layers))
        names = tuple(f"{PREFIX}transformer.{part}." for part in parts)
        stored = load(base.contents[folder.WEIGHTS])
        self._stored = {name: stored[name] for name in sorted(stored) if name.startswith(names)}
        self._tokenizer = base.tokenizer()

    def checksum(self) -> str:
        return folder.checksum(b"".join(weight.tobytes() for weight in self._stored.values()))

    def layers(self, eight_bits: bool = False) -> dict[str, np.ndarray]:
        stored = {
            n: w for n, w in self._stored.items() if not n.startswith((_EMBEDDING, _POSITION))
        }
        return widened(stored, eight_bits)

    def token_ids(self, text: str) -> list[int]:
        (whole,) = tokenize_clauses(self._tokenizer, normalize_bilingual(text), [(0, len(text))])
        return whole.token_ids

    def embeddings(self, token_ids: np.ndarray | slice) -> np.ndarray:
        return unpacked(self._stored, _EMBEDDING, token_ids)

    def pack(self, passages: Sequence[Passage]) -> Packed:
        ids, positions, segments = (np.concatenate(each) for each in zip(*passages, strict=True))
        sizes = np.array([len(passage.token_ids) for passage in passages])
        present = np.arange(sizes.max()) < sizes[:, None]
        rows = np.maximum(present.cumsum().reshape(present.shape) - 1, 0)
        padded = np.where(present, segments[rows], -1)
        seen = (padded[:, None] == padded[:, :, None]) | (padded[:, None] == 0)
        return Packed(
            self.embeddings(ids) + unpacked(self._stored, _POSITION, positions),
            rows,
            np.flatnonzero(present),
            np.where(seen, 0, -1e4).astype(np.float32)[:, None],
        )


trunk = cache(Trunk)


def marked(token_ids: Sequence[int]) -> Passage:
    """One segment, between the marks that the pretrained encoder expects."""
    size = len(token_ids) + 2
    return Passage([OPENING_ID, *token_ids, CLOSING_ID], list(range(size)), [0] * size)


def like_sized(passages: Sequence[Passage], tokens: int = _TOKENS_A_BATCH) -> Iterator[list[int]]:
    """The passages' indices, in batches that need little padding."""
    waiting = sorted(range(len(passages)), key=lambda index: len(passages[index].token_ids))
    while waiting:
        room = max(tokens // len(passages[waiting[-1]].token_ids), 1)
        yield [waiting.pop() for _ in range(min(room, len(waiting)))]


def branch_manifest(path: Path) -> BranchManifest:
    return BranchManifest.model_validate_json((path / folder.MANIFEST).read_bytes())


def open_branch(path: Path, threads: int | None = None, device: str = CPU) -> Graph:
    return _opened(path, threads, device, os.getpid())


@cache
def _opened(path: Path, threads: int | None, device: str, process: int) -> Graph:
    """A session's threads don't survive a fork, so each process opens its own."""
    manifest = branch_manifest(path)
    contents = folder.verified(path, manifest.checksums, (GRAPH, folder.WEIGHTS))
    if manifest.trunk != trunk().checksum():
        raise folder.damaged(path, "it was made for other lower layers than base has")
    eight_bits = folder.EIGHT_BIT_GRAPH in contents and runs_eight_bits(device)
    weights = trunk().layers(eight_bits) | unpack_weights(contents[folder.WEIGHTS], eight_bits)
    graph = contents[folder.EIGHT_BIT_GRAPH if eight_bits else GRAPH]
    return Graph(graph, weights, PREFIX, threads, device)
