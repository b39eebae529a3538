"""The settings of the published extraction models, by name."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field, PositiveInt, ValidationError

from emocause.errors import EmocauseError
from emocause.networks.bert import Pooling
from emocause.networks.published import PaperShape
from emocause.training.teacher import REVISION, TEACHER


class PairPreset(PaperShape, frozen=True):
    auxiliary_losses: bool = True
    emotion_words: bool = True
    textrank: bool = True
    keyword_vectors: Literal["words", "random"] = "words"
    dropout: float = Field(default=0.3, ge=0, lt=1)
    epochs: int = Field(default=6, ge=1)
    batch: int = Field(default=16, ge=1)
    learning_rate: float = Field(default=2e-3, gt=0)
    weight_decay: float = Field(default=0.01, ge=0)


class WordPreset(PairPreset, frozen=True):
    word_hidden: int = Field(default=200, ge=1)
    word_dropout: float = Field(default=0.3, ge=0, lt=1)


class BertPreset(PairPreset, frozen=True):
    bert: str = TEACHER
    revision: str = REVISION
    layers: tuple[PositiveInt, ...] = (6, 8, 10, 12)
    frozen_layers: int = Field(default=12, ge=0)
    pooling: Pooling = "attention"
    bert_rate: float = Field(default=1e-5, gt=0)
    dropout: float = Field(default=0.5, ge=0, lt=1)
    learning_rate: float = Field(default=4e-3, gt=0)


PAIR_PRESETS: dict[str, PairPreset] = {"mgsag": WordPreset(), "mgsag-bert": BertPreset()}


def find_pair_preset(name: str, changes: Sequence[str] = ()) -> PairPreset:
    """`changes` are `setting=value`."""
    if name not in PAIR_PRESETS:
        raise EmocauseError(
            "bad_option", f"no preset {name!r}: choose from {', '.join(PAIR_PRESETS)}"
        )
    preset = PAIR_PRESETS[name]
    values = preset.model_dump()
    if any(change.startswith("bert=") for change in changes):
        values["revision"] = "main"
    for change in changes:
        setting, _, value = map(str.strip, change.partition("="))
        if setting not in values:
            raise EmocauseError(
                "bad_option", f"{name} has no setting {setting!r}: choose from {', '.join(values)}"
            )
        values[setting] = value.split(",") if setting == "layers" else value
    try:
        return preset.model_validate(values)
    except ValidationError as fault:
        error = fault.errors()[0]
        raise EmocauseError(
            "bad_option", f"{error['loc'][0]}={error['input']}: {error['msg'].lower()}"
        ) from None
