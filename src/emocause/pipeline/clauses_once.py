"""Score many windows with an encoder that never sees beyond a clause, reading each clause once."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from emocause.pipeline.arrays import Batch

Arrays = dict[str, np.ndarray]
Run = Callable[[Mapping[str, np.ndarray]], Arrays]

# Larger batches outgrow the CPU's cache.
_TOKENS_A_BATCH = 768
_CLAUSES_A_BATCH = 256
_OF_CLAUSES = ("clause_vectors", "context_vectors")


@dataclass(frozen=True)
class ClausesOnce:
    """A batch of any size -> the outputs of both graphs, each run on batches that suit it.

    Clauses with the same tokens are one to the encoder. So are those that two windows of a long
    text share, unless a speaker's mark differs.
    """

    encoder: Run
    pairs: Run
    threads: int = 1
    """Each takes whole batches, since the graphs' operators are too small to share."""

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
        parts = self._each(self.encoder, list(_parts(token_ids, sizes, edges[by_place])))
        encoding = _joined([p | {"keyword_vectors": p["keyword_vectors"][:-1]} for p in parts])
        rows = dict.fromkeys(_OF_CLAUSES, clause_rows) | {"keyword_vectors": by_place.argsort()}
        return {name: array[rows.get(name, token_rows)] for name, array in encoding.items()}

    def _pair(self, encoding: Arrays, batch: Batch) -> Arrays:
        """Windows of like length go together, since padding costs as much as clauses do."""
        clauses, keywords = ((a >= 0).sum(1) for a in (batch.window_clauses, batch.window_keywords))
        groups, parts = [], []
        waiting = np.argsort(-clauses, kind="stable")
        while len(waiting):
            width = clauses[waiting[0]]
            rows, waiting = np.split(waiting, [max(_CLAUSES_A_BATCH // width, 1)])
            part = {
                "window_clauses": batch.window_clauses[rows, :width],
                "window_keywords": batch.window_keywords[rows, : max(keywords[rows].max(), 1)],
            }
            groups.append((rows, width))
            parts.append(encoding | part)
        found, (windows, widest) = self._each(self.pairs, parts), batch.window_clauses.shape
        logits = {
            "emotion": np.zeros((windows, widest), np.float32),
            "label": np.zeros((windows, widest, found[0]["label"].shape[2]), np.float32),
            "pair": np.zeros((windows, widest, widest), np.float32),
        }
        for (rows, width), its in zip(groups, found, strict=True):
            logits["emotion"][rows, :width] = its["emotion"]
            logits["label"][rows, :width] = its["label"]
            logits["pair"][rows, :width, :width] = its["pair"]
        return logits

    def _each(self, run: Run, parts: Sequence[Arrays]) -> list[Arrays]:
        if min(self.threads, len(parts)) == 1:
            return list(map(run, parts))
        with ThreadPoolExecutor(self.threads) as pool:
            return list(pool.map(run, parts))


def _parts(token_ids: np.ndarray, sizes: np.ndarray, edges: np.ndarray) -> Iterator[Arrays]:
    """The encoder's batches. `edges` are sorted by their first token."""
    firsts = _firsts(sizes)
    cuts = np.flatnonzero(np.diff(firsts[:-1] // _TOKENS_A_BATCH)) + 1
    for first, last in pairwise([0, *cuts.tolist(), len(sizes)]):
        start, stop = firsts[first], firsts[last]
        keywords = edges[slice(*edges[:, 0].searchsorted([start, stop]))] - start
        yield {
            "token_ids": token_ids[start:stop],
            "token_clauses": np.arange(last - first).repeat(sizes[first:last]),
            "clause_sizes": sizes[first:last],
            "keyword_edges": np.vstack([keywords, (0, 0)]),  # so that it is never empty
        }


def _firsts(sizes: np.ndarray) -> np.ndarray:
    """[2, 3] -> [0, 2, 5]"""
    return np.concatenate([[0], sizes.cumsum()])


def _joined(parts: list[Arrays]) -> Arrays:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
