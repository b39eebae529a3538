"""Score many windows with an encoder that never sees beyond a clause, reading each clause once."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from emocause.pipeline.arrays import Batch

Arrays = dict[str, np.ndarray]

# Larger batches outgrow the CPU's cache, and smaller ones leave its threads idle.
_TOKENS_A_BATCH = 1536
_CLAUSES_A_BATCH = 512
_OF_CLAUSES = ("clause_vectors", "context_vectors")


@dataclass(frozen=True)
class ClausesOnce:
    """A batch of any size -> the outputs of both graphs, each run on batches that suit it.

    Clauses with the same tokens are one to the encoder. So are those that two windows of a long
    text share, unless a speaker's mark differs.
    """

    encoder: Callable[[Mapping[str, np.ndarray]], Arrays]
    pairs: Callable[[Mapping[str, np.ndarray]], Arrays]

    def __call__(self, batch: Batch) -> Arrays:
        encoding = self._encode(batch)
        return encoding | self._pair(encoding, batch)

    def _encode(self, batch: Batch) -> Arrays:
        firsts = _firsts(batch.clause_sizes)
        places: dict[bytes, int] = {}
        runs = (batch.token_ids[start:stop].tobytes() for start, stop in pairwise(firsts.tolist()))
        clause_rows = np.array([places.setdefault(run, len(places)) for run in runs])
        token_ids = np.frombuffer(b"".join(places), np.int64)
        sizes = np.array([len(run) // token_ids.itemsize for run in places], np.int64)
        shifts = _firsts(sizes)[clause_rows] - firsts[:-1]
        token_rows = np.arange(len(batch.token_ids)) + shifts[batch.token_clauses]
        edges = token_rows[batch.keyword_edges]
        by_place = edges[:, 0].argsort()
        encoding = _joined(list(self._encode_in_parts(token_ids, sizes, edges[by_place])))
        rows = dict.fromkeys(_OF_CLAUSES, clause_rows) | {"keyword_vectors": by_place.argsort()}
        return {name: array[rows.get(name, token_rows)] for name, array in encoding.items()}

    def _encode_in_parts(
        self, token_ids: np.ndarray, sizes: np.ndarray, edges: np.ndarray
    ) -> Iterator[Arrays]:
        """`edges` are sorted by their first token."""
        firsts = _firsts(sizes)
        cuts = np.flatnonzero(np.diff(firsts[:-1] // _TOKENS_A_BATCH)) + 1
        for first, last in pairwise([0, *cuts.tolist(), len(sizes)]):
            start, stop = firsts[first], firsts[last]
            keywords = edges[slice(*edges[:, 0].searchsorted([start, stop]))] - start
            part = self.encoder(
                {
                    "token_ids": token_ids[start:stop],
                    "token_clauses": np.arange(last - first).repeat(sizes[first:last]),
                    "clause_sizes": sizes[first:last],
                    "keyword_edges": np.vstack([keywords, (0, 0)]),  # so that it is never empty
                }
            )
            yield part | {"keyword_vectors": part["keyword_vectors"][:-1]}

    def _pair(self, encoding: Arrays, batch: Batch) -> Arrays:
        """Windows of like length go together, since padding costs as much as clauses do."""
        clauses, keywords = ((a >= 0).sum(1) for a in (batch.window_clauses, batch.window_keywords))
        windows, widest = batch.window_clauses.shape
        logits: Arrays = {}
        waiting = np.argsort(-clauses, kind="stable")
        while len(waiting):
            width = clauses[waiting[0]]
            rows, waiting = np.split(waiting, [max(_CLAUSES_A_BATCH // width, 1)])
            part = {
                "window_clauses": batch.window_clauses[rows, :width],
                "window_keywords": batch.window_keywords[rows, : max(keywords[rows].max(), 1)],
            }
            found = self.pairs(encoding | part)
            logits = logits or {
                "emotion": np.zeros((windows, widest), np.float32),
                "label": np.zeros((windows, widest, found["label"].shape[2]), np.float32),
                "pair": np.zeros((windows, widest, widest), np.float32),
            }
            logits["emotion"][rows, :width] = found["emotion"]
            logits["label"][rows, :width] = found["label"]
            logits["pair"][rows, :width, :width] = found["pair"]
        return logits


def _firsts(sizes: np.ndarray) -> np.ndarray:
    """[2, 3] -> [0, 2, 5]"""
    return np.concatenate([[0], sizes.cumsum()])


def _joined(parts: list[Arrays]) -> Arrays:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
