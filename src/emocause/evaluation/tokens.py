"""Causes scored word by word, as the English span corpora are, and position baselines."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations

from emocause.document import Document
from emocause.evaluation.metrics import Counts, count
from emocause.text.clauses import Offsets
from emocause.text.english import split_english

_WORD = re.compile(r"\w+(?:['’]\w+)?")

Rule = Callable[[str], Sequence[Offsets]]


def cause_spans(document: Document) -> list[Offsets]:
    """Each cause's phrase, or else its clause."""
    spans = (cause.phrase or cause.clause for _, cause in document.pairs)
    return [(span.start, span.end) for span in spans]


def token_counts(predicted: Iterable[Sequence[Offsets]], gold: Iterable[Document]) -> Counts:
    return count(
        (_covered(document.text, spans), _covered(document.text, cause_spans(document)))
        for spans, document in zip(predicted, gold, strict=True)
    )


def position_rules() -> Iterator[tuple[str, Rule]]:
    """One clause, counted from either end, or the words between any two tenths of the text."""
    for place in (0, 1, 2, -1, -2):
        yield f"clause {place + (place >= 0)}", partial(_clause, place)
    for first, last in combinations(range(11), 2):
        yield f"words from {first}0% to {last}0%", partial(_stretch, first, last)


def _clause(place: int, text: str) -> list[Offsets]:
    clauses = split_english(text)
    return [clauses[max(min(place, len(clauses) - 1), -len(clauses))]]


def _stretch(first: int, last: int, text: str) -> list[Offsets]:
    words = [word.span() for word in _WORD.finditer(text)]
    return words[len(words) * first // 10 : len(words) * last // 10]


def _covered(text: str, spans: Sequence[Offsets]) -> set[int]:
    return {
        word.start()
        for word in _WORD.finditer(text)
        if any(start < word.end() and word.start() < end for start, end in spans)
    }
