"""Choose a model's thresholds on validation data."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from emocause.corpora.partition import Side
from emocause.corpora.posts import WEIBO_SETS
from emocause.document import Document
from emocause.evaluation.metrics import pair_counts, share_with_emotion
from emocause.pipeline.analyzer import Analyzer
from emocause.pipeline.folder import Thresholds
from emocause.pipeline.model import Model

log = logging.getLogger(__name__)


def best_of(
    grid: Sequence[Thresholds], model: Model, validation: Side, allowed: float, wanted: float = 0
) -> tuple[Model, dict[str, float]]:
    """The model with its best thresholds. It must come with the loosest of `grid`.

    The score is pair F1, half on news and half on everyday text. It loses the share of neutral
    posts given an emotion above that `allowed`, and of emotional ones below that `wanted`.
    """
    news, everyday = validation.news, validation.labelled + validation.written
    posts = [post for name in WEIBO_SETS for post in validation.posts[name]]
    neutral = [post.text for post in posts if not post.labels]
    emotional = [post.text for post in posts if post.labels and wanted]
    loose = [list(analyzer_of(model).pipe(rows)) for rows in (news, everyday, neutral, emotional)]

    def measure(thresholds: Thresholds) -> dict[str, float]:
        news_f1 = pair_counts(tighten(loose[0], thresholds), news).f1
        everyday_f1 = pair_counts(tighten(loose[1], thresholds), everyday).f1
        false_alarms = share_with_emotion(tighten(loose[2], thresholds))
        missed = wanted - share_with_emotion(tighten(loose[3], thresholds)) if wanted else 0
        return {
            "score": (news_f1 + everyday_f1) / 2 - max(false_alarms - allowed, 0) - max(missed, 0),
            "news_f1": news_f1,
            "model_labelled_f1": everyday_f1,
            "false_alarms": false_alarms,
        }

    measured = {thresholds: measure(thresholds) for thresholds in grid}
    best = max(measured, key=lambda thresholds: measured[thresholds]["score"])
    log.info("%s: %s", best, ", ".join(f"{n} {v:.3f}" for n, v in measured[best].items()))
    manifest = model.manifest.model_copy(update={"thresholds": best})
    return replace(model, manifest=manifest), measured[best]


def analyzer_of(model: Model) -> Analyzer:
    return Analyzer({model.manifest.language: lambda: model}, check_language=False)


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
