"""Fixed vectors for a context model to learn from. Each is computed from one clause alone."""

import random
from collections.abc import Iterable, Sequence

import torch
from torch import Tensor

from emocause.corpora.conditional import LabelledPair, Words
from emocause.networks.mgsag import Mgsag
from emocause.pipeline.arrays import ENCODER_INPUTS, Window, WindowReader, collate

_BATCH = 128
_ENDINGS = (",", ",", ".", ".", "!", "", "", "")
_CHINESE_ENDINGS = str.maketrans(",.!", "，。！")


@torch.no_grad()
def context_vectors(texts: Sequence[str], read: WindowReader, network: Mgsag) -> Tensor:
    """Each text gets an ending and a capital by chance, so that neither gives away its source."""
    rng, clauses, vectors = random.Random(0), [], []
    for text in texts:
        ending = rng.choice(_ENDINGS)
        ending = ending if text.isascii() else ending.translate(_CHINESE_ENDINGS)
        written = rng.choice([str.upper, str.lower])(text[:1]) + text[1:]
        clauses += read.clauses(written + ending, [(0, len(written))])
    for start in range(0, len(clauses), _BATCH):
        batch = collate([Window(clauses[start : start + _BATCH], [], range(0))])._asdict()
        inputs = (torch.from_numpy(batch[name]) for name in ENCODER_INPUTS)
        vectors.append(network.eval().encoder(*inputs).context_vectors)
    return torch.cat(vectors)


def distinct_clauses(pairs: Iterable[LabelledPair]) -> list[Words]:
    return list(dict.fromkeys(clause for pair in pairs for clause in pair.clauses))
