"""Choose a model's two thresholds on validation data."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from emocause.corpora.partition import Side
from emocause.document import Document
from emocause.evaluation.metrics import pair_counts, share_with_emotion
from emocause.pipeline.analyzer import Analyzer
from emocause.pipeline.folder import Thresholds

log = logging.getLogger(__name__)

_GRID = [
    Thresholds(emotion=emotion, cause=cause)
    for emotion, cause in product((0.4, 0.5, 0.6, 0.7, 0.8, 0.9), (0.2, 0.3, 0.4, 0.5))
]
LOOSEST = _GRID[0]

# Below the 10% aimed for, since a validation fold has only about 250 neutral runs.
_FALSE_ALARMS_ALLOWED = 0.08


def choose_thresholds(analyzer: Analyzer, validation: Side) -> tuple[float, Thresholds]:
    """The best score and its thresholds. `analyzer` must decode with `LOOSEST`."""
    sides = validation.news, validation.labelled + validation.written, validation.neutral
    thresholds, figures = best_of(_GRID, analyzer, *sides, _FALSE_ALARMS_ALLOWED)
    return figures["score"], thresholds


def best_of(
    grid: Sequence[Thresholds],
    analyzer: Analyzer,
    news: Sequence[Document],
    everyday: Sequence[Document],
    neutral: Sequence[Document],
    allowed: float,
) -> tuple[Thresholds, dict[str, float]]:
    """The score is pair F1, half on each labelled set, less false alarms above those `allowed`."""
    loose = [list(analyzer.pipe(gold)) for gold in (news, everyday, neutral)]

    def measure(thresholds: Thresholds) -> dict[str, float]:
        news_f1 = pair_counts(tighten(loose[0], thresholds), news).f1
        everyday_f1 = pair_counts(tighten(loose[1], thresholds), everyday).f1
        false_alarms = share_with_emotion(tighten(loose[2], thresholds))
        return {
            "score": (news_f1 + everyday_f1) / 2 - max(false_alarms - allowed, 0),
            "news_f1": news_f1,
            "model_labelled_f1": everyday_f1,
            "false_alarms": false_alarms,
        }

    measured = {thresholds: measure(thresholds) for thresholds in grid}
    best = max(measured, key=lambda thresholds: measured[thresholds]["score"])
    log.info("%s: %s", best, ", ".join(f"{n} {v:.3f}" for n, v in measured[best].items()))
    return best, measured[best]


def tighten(documents: Sequence[Document], thresholds: Thresholds) -> list[Document]:
    """What decoding with higher thresholds would give, without running the network again."""
    return [
        replace(
            document,
            emotions=tuple(
                replace(
                    emotion, causes=tuple(c for c in emotion.causes if c.score >= thresholds.cause)
                )
                for emotion in document.emotions
                if emotion.score >= thresholds.emotion
            ),
        )
        for document in documents
    ]
