"""The labels of every bundled model."""

from emocause.pipeline.folder import Polarity

LABELS: dict[str, Polarity] = {
    "happiness": "positive",
    "sadness": "negative",
    "anger": "negative",
    "fear": "negative",
    "disgust": "negative",
    "surprise": None,
    "dissatisfaction": "negative",
}
