"""The recipe that fine-tunes a model on a user's own labels."""

from collections.abc import Mapping, Sequence

from emocause.corpora.gold import same_text
from emocause.corpora.partition import Side
from emocause.corpora.splits import text_hash
from emocause.document import Document
from emocause.errors import EmocauseError
from emocause.evaluation.measures import Goal
from emocause.pipeline.folder import Polarity, open_model
from emocause.training.encoders import Stored
from emocause.training.loop import Schedule
from emocause.training.mixture import Draw
from emocause.training.recipe import Recipe, Stage

FEWEST_TEXTS = 20

MEASURE = "pair_and_label_f1"

_OWN = "own"
_EPOCHS, _LEARNING_RATE = 12, 1e-3
_TOKENS_A_BATCH = 200


def tuning_recipe(
    name: str, start: str, labels: Mapping[str, Polarity], epochs: int | None, seed: int
) -> Recipe:
    """The start's own context model doesn't suit a tuned encoder, so the bundled judge serves."""
    schedule = Schedule(epochs or _EPOCHS, _LEARNING_RATE, seed=seed)
    stage = Stage(schedule, (Draw(_OWN),), (Goal(_OWN, MEASURE),), _TOKENS_A_BATCH)
    language = open_model(start).manifest.language
    # A user's validation share is too small to calibrate on.
    return Recipe(name, language, Stored(start), (stage,), labels, calibrated=False)


def hold_out(documents: Sequence[Document], share: float) -> tuple[Side, Side]:
    """Training and validation texts. Copies of a text stay together, whatever the file's order."""
    keys = sorted({same_text(document.text) for document in documents}, key=text_hash)
    if len(keys) < FEWEST_TEXTS:
        raise EmocauseError(
            "bad_file", f"training needs {FEWEST_TEXTS} different texts, and there are {len(keys)}"
        )
    held = set(keys[: max(round(share * len(keys)), 1)])
    train, validation = (
        [document for document in documents if (same_text(document.text) in held) == side]
        for side in (False, True)
    )
    if not all(any(document.emotions for document in side) for side in (train, validation)):
        raise EmocauseError(
            "bad_file", "the training or the validation share has no emotion: label more texts"
        )
    return Side({_OWN: train}), Side({_OWN: validation})
