"""Keep offsets out of the middle of what a reader sees as one character."""

from bisect import bisect_left

import regex

from emocause.text.clauses import Offsets

_JOINED = r"[\p{GCB=Extend}\p{GCB=SpacingMark}\p{Emoji_Modifier}\u200d]"
_ANY = regex.compile(rf"{_JOINED}|[\p{{Regional_Indicator}}\p{{GCB=V}}]")
# Unlike \X, this skips single characters, and is linear on a long run of flags.
_CLUSTER = regex.compile(
    rf"""
    (?: \p{{Regional_Indicator}}{{2}} | \p{{GCB=L}}\p{{GCB=V}}\p{{GCB=T}}?
      | \P{{Cc}}(?={_JOINED}) )
    (?: \u200d\p{{Extended_Pictographic}} | {_JOINED} )*+
    """,
    regex.VERBOSE,
)


class Graphemes:
    """The places where a text has several code points for one character."""

    def __init__(self, text: str) -> None:
        has_any = not text.isascii() and _ANY.search(text)
        self._clusters = [each.span() for each in _CLUSTER.finditer(text)] if has_any else []

    def __bool__(self) -> bool:
        return bool(self._clusters)

    def widen(self, start: int, end: int) -> Offsets:
        if not self._clusters or start == end:
            return start, end
        return self._around(start)[0], self._around(end)[1]

    def _around(self, edge: int) -> Offsets:
        index = bisect_left(self._clusters, (edge, 0)) - 1
        inside = index >= 0 and edge < self._clusters[index][1]
        return self._clusters[index] if inside else (edge, edge)
