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
    """The best score and its thresholds. `analyzer` must decode with `LOOSEST`.

    The score is pair F1, half on news and half on the model-labelled sets, less any excess of
    false alarms on neutral runs.
    """
    golds = (validation.news, validation.labelled + validation.written, validation.neutral)
    news, everyday, neutral = (list(analyzer.pipe(gold)) for gold in golds)

    def measure(thresholds: Thresholds) -> tuple[float, ...]:
        news_f1 = pair_counts(tighten(news, thresholds), golds[0]).f1
        everyday_f1 = pair_counts(tighten(everyday, thresholds), golds[1]).f1
        false_alarms = share_with_emotion(tighten(neutral, thresholds))
        excess = max(false_alarms - _FALSE_ALARMS_ALLOWED, 0)
        return (news_f1 + everyday_f1) / 2 - excess, news_f1, everyday_f1, false_alarms

    measured = {thresholds: measure(thresholds) for thresholds in _GRID}
    best = max(measured, key=measured.__getitem__)
    log.info(
        "%s: news F1 %.3f, model-labelled F1 %.3f, false alarms %.3f", best, *measured[best][1:]
    )
    return measured[best][0], best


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
