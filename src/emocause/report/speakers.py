"""Who speaks in a conversation, and whose each emotion is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from emocause.document import Document, Emotion
from emocause.errors import EmocauseError
from emocause.report.columns import Columns
from emocause.report.groups import by_size, number_cells
from emocause.tables.columns import fold
from emocause.text.turns import turn_of

COLUMN = "speaker"


class Voices(NamedTuple):
    """A document's speakers, and the speaker of each of its emotions."""

    speaking: list[int]
    feeling: list[int]


@dataclass(frozen=True)
class SpeakerGroups:
    """Like `Groups`, but a document is in the group of everyone who speaks in it."""

    names: list[str]
    places: list[Voices]
    column: str = COLUMN


def speaker_of(document: Document, emotion: Emotion) -> str | None:
    """Labels that people wrote may leave it to the turn to say who speaks."""
    if emotion.speaker is None and (turn := turn_of(document.turns, emotion.clause)):
        return turn.speaker
    return emotion.speaker


def means_speakers(columns: Columns, name: str) -> bool:
    """Without conversations, `--by speaker` names an ordinary column."""
    if fold(name) != COLUMN:
        return False
    # The options are checked against no rows at all when the text is given by --text.
    if not columns.documents or any(document.turns for document in columns.documents):
        return True
    if name in columns:
        return False
    raise EmocauseError(
        "bad_option",
        f"--by {name} needs conversations or a column of that name, and these texts have neither: "
        "give extract rows with turns, --transcript or --conversation-column",
    )


def read_speakers(columns: Columns) -> SpeakerGroups:
    """A text that is no conversation goes under its own `speaker` cell, which may be blank."""
    documents = columns.documents
    cells = columns.cells(COLUMN) if COLUMN in columns else [""] * len(documents)
    named = [_voices(*each) for each in zip(documents, cells, strict=True)]
    everyone = [name for speaking, _ in named for name in speaking]
    names, numbers = number_cells(everyone, by_size)
    places = [
        Voices(sorted({numbers[name] for name in speaking}), [numbers[name] for name in feeling])
        for speaking, feeling in named
    ]
    return SpeakerGroups(names, places)


def _voices(document: Document, cell: str) -> tuple[Sequence[str], Sequence[str]]:
    feeling = [(speaker_of(document, emotion) or cell).strip() for emotion in document.emotions]
    speaking = [turn.speaker.strip() for turn in document.turns or ()]
    return list(dict.fromkeys([*speaking, *feeling])) or [cell], feeling
