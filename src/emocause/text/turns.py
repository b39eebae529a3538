"""Who speaks where, in a conversation."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from tokenizers import Tokenizer

from emocause.document import Emotion, Span, Turn
from emocause.text.speaker_names import is_staff
from emocause.text.tokens import Clause

Role = Literal["staff", "customer"]

_LETTERS = "ABCDEFGH"


def turn_at(turns: Sequence[Turn], place: int) -> int:
    """The index of the turn that holds this offset."""
    return max(bisect_right(turns, place, key=lambda turn: turn.start) - 1, 0)


def turn_of(turns: Sequence[Turn] | None, span: Span) -> Turn | None:
    """The one that it overlaps most, if any: a marked span may take in the name before it."""
    if not turns:
        return None

    def overlap(turn: Turn) -> int:
        return min(turn.end, span.end) - max(turn.start, span.start)

    near = turns[turn_at(turns, span.start) : turn_at(turns, span.end - 1) + 1]
    return max((turn for turn in near if overlap(turn) > 0), key=overlap, default=None)


def roles_of(turns: Sequence[Turn]) -> dict[str, Role]:
    """Where no name is one for staff, anyone may be, so nobody has a role."""
    staff = {speaker: is_staff(speaker) for speaker in {turn.speaker for turn in turns}}
    known = staff.items() if any(staff.values()) else ()
    return {speaker: "staff" if serves else "customer" for speaker, serves in known}


def with_speaker_marks(
    clauses: Sequence[Clause], turns: Sequence[Turn], tokenizer: Tokenizer
) -> Iterator[Clause]:
    """Each turn opens with "A:", "B:" and so on, as tokens that stand for no text.

    Letters go by order of speaking. All that a name tells the model is that it is one for staff,
    whose turns open with "Agent:".
    """
    letters: dict[str, str] = {}
    last = None
    for clause in clauses:
        if (current := turn_at(turns, clause.start)) == last:
            yield clause
            continue
        last = current
        speaker = turns[current].speaker
        letter = letters.setdefault(speaker, _LETTERS[len(letters) % len(_LETTERS)])
        called = "Agent" if is_staff(speaker) else letter
        mark = tokenizer.encode(f"{called}:", add_special_tokens=False).ids
        offsets = [(0, 0)] * len(mark) + clause.token_offsets
        yield replace(clause, token_ids=mark + clause.token_ids, token_offsets=offsets)


def spoken(emotion: Emotion, turns: Sequence[Turn] | None) -> Emotion:
    """With its speaker. "I" in another turn is someone else, so it is never the experiencer."""
    if not (turn := turn_of(turns, emotion.clause)):
        return emotion
    named = emotion.experiencer
    own = named if named and turn_of(turns, named) is turn else None
    return replace(emotion, speaker=turn.speaker, experiencer=own)
