"""A cause with enough of its text to mean something: "two hours" of what?"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import regex

from emocause.document import Cause, Document
from emocause.text.clauses import URL
from emocause.text.readable import readable
from emocause.themes.passages import passage_of, within

_HANDLE_OR_URL = regex.compile(rf"(?:回复)?[@＠][\w\-·.]+[:：]?|{URL.pattern}|\bX{{2,}}\b|\p{{Cs}}")
# In UTF-8, a byte of Chinese says about as much as a byte of English.
_BYTES_AROUND = 200

_Offsets = tuple[int, int]


class Reading(NamedTuple):
    """`whole` is the document or the turn, which says what it is about when the cause doesn't."""

    before: str
    cause: str
    after: str
    whole: str

    @classmethod
    def of_phrase(cls, phrase: str) -> "Reading":
        words = _plain(phrase).strip()
        return cls("", words, "", words)

    @property
    def near(self) -> str:
        return f"{self.before} {self.cause} {self.after}"


def own_words(cause: Cause) -> str:
    return (cause.phrase or cause.clause).text


def readings(document: Document) -> list[Reading]:
    """One for each of the document's pairs. In a conversation, each stays within its turn."""
    causes = [cause for _, cause in document.pairs]
    passages: dict[_Offsets, list[Cause]] = defaultdict(list)
    for cause in causes:
        passages[passage_of(document, cause.phrase or cause.clause)].append(cause)
    clauses, found = sorted(document.clauses), dict[Cause, Reading]()
    for (start, end), own in passages.items():
        inside = clauses[bisect_left(clauses, (start,)) : bisect_left(clauses, (end,))]
        found.update(zip(own, _read(document.text, (start, end), inside, own), strict=True))
    return [found[cause] for cause in causes]


def _read(
    text: str, passage: _Offsets, around: Iterable[_Offsets], given: Sequence[Cause]
) -> list[Reading]:
    """The causes of one passage. A clause is read with the cause that is nearest."""
    whole = _plain(text[slice(*passage)])
    own = {(cause.clause.start, cause.clause.end) for cause in given}
    clauses = sorted({*around, *own})
    causes = sorted(bisect_left(clauses, clause) for clause in own)

    found = []
    for cause in given:
        place = bisect_left(clauses, (cause.clause.start, cause.clause.end))
        rank, span = bisect_left(causes, place), within(text, cause.phrase or cause.clause, passage)
        first = (causes[rank - 1] + place) // 2 + 1 if rank else 0
        last = (place + causes[rank + 1]) // 2 if rank + 1 < len(causes) else len(clauses) - 1
        start, end = cause.clause.start, cause.clause.end
        for step in range(1, max(place - first, last - place) + 1):
            for near in (n for n in (place - step, place + step) if first <= n <= last):
                wider = min(start, clauses[near][0]), max(end, clauses[near][1])
                if _size(text[wider[0] : span.start], text[span.end : wider[1]]) <= _BYTES_AROUND:
                    start, end = wider
            if step > _BYTES_AROUND:
                break
        start, end = max(start, passage[0]), min(end, passage[1])
        before, after = _plain(text[start : span.start]), _plain(text[span.end : end])
        found.append(Reading(before.strip(), _plain(span.text).strip(), after.strip(), whole))
    return found


def _size(before: str, after: str) -> int:
    return len((before + after).encode(errors="ignore"))


def _plain(text: str) -> str:
    """Without markup, handles, URLs and the XXXX that masks a name."""
    return _HANDLE_OR_URL.sub(" ", readable(text).text)
