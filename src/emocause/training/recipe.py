"""A recipe is a value: an encoder to start from, and stages of training."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from emocause.evaluation.measures import Goal
from emocause.pipeline.folder import LABELS, Polarity
from emocause.training.encoders import Encoder, Stored
from emocause.training.loop import Schedule
from emocause.training.mixture import Draw
from emocause.training.small_judge import SmallJudgeRecipe


@dataclass(frozen=True)
class Lesson:
    """Texts on which a teacher's scores are imitated, beside any labels that they have."""

    teacher: "Recipe | Stored"
    draws: tuple[Draw, ...]
    hint: float = 0.0
    """The weight of a loss on guessing the teacher's clause vectors."""


@dataclass(frozen=True)
class Stage:
    """`goals` choose the epoch. A stage's cache key covers only its own and earlier sources."""

    schedule: Schedule
    draws: tuple[Draw, ...]
    goals: tuple[Goal, ...]
    batch: int = 1024
    """In tokens."""
    lessons: tuple[Lesson, ...] = ()
    polarity: float = 0.0
    """The weight of a further loss on polarity, which the many losses on spans would drown."""
    kept: float = 0.0
    """The share of the weights before it that is blended back in, so that it forgets less."""


@dataclass(frozen=True)
class Recipe:
    """The last stage's goals also calibrate the scores and choose the thresholds."""

    name: str
    language: str
    encoder: Encoder
    stages: tuple[Stage, ...]
    labels: Mapping[str, Polarity] = field(default_factory=lambda: LABELS)
    calibrated: bool = True
    context: SmallJudgeRecipe | None = None
