"""An English model's figures, and the choice of its thresholds on validation data."""

import logging
from collections.abc import Mapping, Sequence
from itertools import product
from statistics import fmean

from emocause.corpora.alignment import align
from emocause.corpora.english import EnglishSide
from emocause.corpora.posts import Post
from emocause.document import Document
from emocause.evaluation.metrics import pair_counts, share_with_emotion
from emocause.evaluation.thresholds import tighten
from emocause.evaluation.tokens import cause_spans, token_counts
from emocause.pipeline.analyzer import Analyzer
from emocause.pipeline.folder import Thresholds

log = logging.getLogger(__name__)

_GRID = [
    Thresholds(emotion=emotion / 20, cause=cause)
    for emotion, cause in product(range(4, 17), (0.2, 0.3, 0.4, 0.5))
]
LOOSEST = _GRID[0]
_FALSE_ALARMS_ALLOWED = 0.28


def gold_sets(side: EnglishSide, most_posts: int | None = None) -> dict[str, list[Document]]:
    """Gold documents by set. A span corpus counts only its texts that have a cause."""
    sets = {
        "written": list(map(align, side.written + side.hard)),
        "reman": [document for document in side.reman if document.pairs],
        "stimulus": side.stimulus,
    }
    for name, posts in side.posts.items():
        sets[f"{name}_emotional"] = _documents([p for p in posts if p.labels][:most_posts])
        sets[f"{name}_neutral"] = _documents([p for p in posts if not p.labels][:most_posts])
    return sets


def measure(
    predicted: Mapping[str, Sequence[Document]], gold: Mapping[str, Sequence[Document]]
) -> dict[str, float]:
    """Pair F1 on written texts, token F1 on span corpora, and else the share with an emotion."""
    figures = {name: share_with_emotion(found) for name, found in predicted.items()}
    figures["written"] = pair_counts(predicted["written"], gold["written"]).f1
    for name in ("reman", "stimulus"):
        figures[name] = token_counts(map(cause_spans, predicted[name]), gold[name]).f1
    return figures


def choose_thresholds(
    analyzer: Analyzer, gold: Mapping[str, Sequence[Document]]
) -> tuple[float, Thresholds]:
    """The best score and its thresholds. `analyzer` must decode with `LOOSEST`."""
    loose = {name: list(analyzer.pipe(documents)) for name, documents in gold.items()}
    measured = {
        thresholds: measure({name: tighten(d, thresholds) for name, d in loose.items()}, gold)
        for thresholds in _GRID
    }
    best = max(measured, key=lambda thresholds: _score(measured[thresholds], gold))
    log.info("%s: %s", best, ", ".join(f"{n} {f:.3f}" for n, f in measured[best].items()))
    return _score(measured[best], gold), best


def _score(figures: Mapping[str, float], gold: Mapping[str, Sequence[Document]]) -> float:
    """The mean of the F1s and of the emotional posts found, less any excess of false alarms.

    False alarms are pooled, since BRIGHTER has too few neutral texts to set a threshold by.
    """
    neutral = [name for name in figures if name.endswith("_neutral")]
    alarms = fmean([figures[name] for name in neutral], [len(gold[name]) for name in neutral])
    gains = [figure for name, figure in figures.items() if name not in neutral]
    return fmean(gains) - max(alarms - _FALSE_ALARMS_ALLOWED, 0)


def _documents(posts: Sequence[Post]) -> list[Document]:
    return [Document(text=post.text) for post in posts]
