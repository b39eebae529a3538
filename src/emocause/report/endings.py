"""Whether a conversation began negative, and how it ended for the speaker who was unhappy."""

from collections import defaultdict
from typing import Literal, NamedTuple

from emocause.document import Document, Emotion, Turn
from emocause.tables.columns import fold
from emocause.text.speaker_names import is_staff
from emocause.text.turns import turn_of


class Ending(NamedTuple):
    """`unknown` is for a speaker who went on talking, and showed no further emotion."""

    speaker: str
    tone: Literal["negative", "positive", "unknown"]


def ending_of(document: Document) -> Ending | None:
    """None unless someone's first emotional turn is negative, and they were unhappy early on.

    The earliest such speaker is followed, so nobody else's greeting or farewell counts.
    """
    complaints = _complaints_by_emotional_turn(document)
    spoken: dict[str, list[Turn]] = defaultdict(list)
    for turn in document.turns or ():
        spoken[fold(turn.speaker)].append(turn)
    endings = []
    for turns in spoken.values():
        felt = [turn for turn in turns if turn in complaints]
        # An agent who apologises before the customer complains must not be the one followed.
        if not felt or is_staff(turns[0].speaker):
            continue
        first, last = felt[0], felt[-1]
        # "You billed me twice" begins a complaint, though "I'm furious" may only come later.
        causes = [cause.clause for emotion in complaints[first] for cause in emotion.causes]
        grievance = {first, *(turn_of(document.turns, cause) for cause in causes)}
        if not complaints[first] or grievance.isdisjoint(turns[: (len(turns) + 1) // 2]):
            continue
        if last is first and last is not turns[-1]:
            ending = Ending(first.speaker, "unknown")
        else:
            ending = Ending(first.speaker, "negative" if complaints[last] else "positive")
        endings.append((first.start, ending))
    return min(endings)[1] if endings else None


def _complaints_by_emotional_turn(document: Document) -> dict[Turn, list[Emotion]]:
    """Each one's negative emotions. One makes it negative, whatever thanks come with it."""
    complaints: dict[Turn, list[Emotion]] = {}
    for emotion in document.emotions:
        turn = turn_of(document.turns, emotion.clause)
        if turn and emotion.polarity == "negative":
            complaints.setdefault(turn, []).append(emotion)
        elif turn and emotion.polarity == "positive":
            complaints.setdefault(turn, [])
    return complaints
