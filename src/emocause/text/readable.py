"""The copy of a text that is read: no markup, wrapping or e-mail formulas."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from emocause.document import Turn
from emocause.text.clauses import Offsets
from emocause.text.edits import Edit, Rewrite
from emocause.text.graphemes import Graphemes
from emocause.text.mail import mail_edits
from emocause.text.markup import BREAK, entity_edits, tag_edits
from emocause.text.wrapping import wrapping_edits

# Tags come twice because exports often escape them, as in &lt;br&gt;.
_STEPS = (tag_edits, entity_edits, tag_edits, mail_edits, wrapping_edits)


class Readable:
    """The copy, as `text`, with its `turns`, and the way between its offsets and the original's."""

    def __init__(self, original: str, rewrites: Sequence[Rewrite], turns: Sequence[Turn]) -> None:
        self.text = rewrites[-1].text.replace(BREAK, "\n") if rewrites else original
        self._rewrites = rewrites
        self._graphemes = Graphemes(self.text)
        self._original_graphemes = Graphemes(original) if rewrites else self._graphemes
        moved = ((turn, *self.from_original(turn.start, turn.end)) for turn in turns)
        self.turns = tuple(
            replace(t, start=start, end=end) for t, start, end in moved if start < end
        )

    def is_just(self, text: str) -> bool:
        """Whether every span of the copy is already that text's."""
        return not (self._rewrites or self._graphemes) and self.text == text

    def to_original(self, start: int, end: int) -> Offsets:
        """What this part of the copy was made from, widened so that it cuts no grapheme."""
        start, end = self._graphemes.widen(start, end)
        for rewrite in reversed(self._rewrites):
            start, end = rewrite.back(start, end)
        return self._original_graphemes.widen(start, end)

    def from_original(self, start: int, end: int) -> Offsets:
        """What this part of the original became. It is empty if all of it was left out."""
        for rewrite in self._rewrites:
            start, end = rewrite.forward(start, end)
        return start, end


def readable(text: str, turns: Sequence[Turn] | None = None) -> Readable:
    """Each turn is read apart, so that a sign-off or an open tag in one never hides the next."""
    rewrites, copy, parts = [], text, [(0, len(text))]
    if turns:
        rewrites.append(Rewrite(text, _between(turns, len(text))))
        copy, parts = rewrites[0].text, [rewrites[0].forward(t.start, t.end) for t in turns]
    for step in _STEPS:
        edits = [
            Edit(start + edit.start, start + edit.end, edit.replacement)
            for start, end in parts
            for edit in step(copy[start:end])
        ]
        if edits:
            rewrites.append(Rewrite(copy, edits))
            copy, parts = rewrites[-1].text, [rewrites[-1].forward(*part) for part in parts]
    return Readable(text, rewrites, turns or ())


def _between(turns: Sequence[Turn], length: int) -> list[Edit]:
    """Names and times give way to one line break."""
    gaps = (Edit(before.end, after.start, "\n") for before, after in pairwise(turns))
    return [Edit(0, turns[0].start), *gaps, Edit(turns[-1].end, length)]
