"""MGSAG's keywords: TextRank phrases (Mihalcea and Tarau 2004) and emotion words."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import rjieba

from emocause.text.clauses import Offsets
from emocause.text.reading import is_spaced
from emocause.text.stop_words import content_words

_CONTENT_TAGS = ("n", "v", "a", "i", "l")  # nouns, verbs, adjectives, idioms, set phrases
_NEIGHBOURS = 4
_DAMPING = 0.85
_ITERATIONS = 10
_MOST_WORDS = 12


class Keyword(NamedTuple):
    """A clause's number, and offsets within that clause."""

    clause: int
    start: int
    end: int


_Word = tuple[str, int, int]
"""A content word, and its offsets within its clause."""


class Candidates(NamedTuple):
    """What one clause offers as keywords, whichever window it is in."""

    clause: str
    emotion_words: list[Offsets]
    content_words: list[_Word]


class KeywordFinder:
    def __init__(self, emotion_words: Iterable[str], language: str = "zh") -> None:
        self._spaced = is_spaced(language)
        listed = _any_of(emotion_words, self._spaced) or "(?!)"
        self._emotion_word = re.compile(rf"(?i)\b(?:{listed})\b" if self._spaced else listed)

    def candidates(self, clause: str) -> Candidates:
        emotion_words = [match.span() for match in self._emotion_word.finditer(clause)]
        return Candidates(clause, emotion_words, _content_words(clause, self._spaced))

    def __call__(self, clauses: Sequence[Candidates]) -> list[Keyword]:
        """The union of both kinds, each keyword at one place where it occurs."""
        emotion_words = [
            Keyword(index, *span)
            for index, clause in enumerate(clauses)
            for span in clause.emotion_words
        ]
        phrases = _top_phrases([clause.content_words for clause in clauses], self._spaced)
        distinct: dict[str, Keyword] = {}
        for keyword in emotion_words + phrases:
            index, start, end = keyword
            distinct.setdefault(clauses[index].clause[start:end], keyword)
        return list(distinct.values())


def textrank_phrases(clauses: Sequence[str], language: str = "zh") -> list[Keyword]:
    """The top third of the content words, with adjacent ones joined into phrases."""
    spaced = is_spaced(language)
    return _top_phrases([_content_words(clause, spaced) for clause in clauses], spaced)


def _any_of(words: Iterable[str], any_case: bool) -> str:
    """A pattern for the longest. Grouped by first letter, most are ruled out by one comparison."""
    endings: dict[str, list[str]] = {}
    for word in sorted(words, key=lambda word: (-len(word), word)):
        first = word[:1].lower() if any_case else word[:1]
        endings.setdefault(first, []).append(re.escape(word[1:]))
    return "|".join(f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in endings.items())


def _content_words(clause: str, spaced: bool) -> list[_Word]:
    if spaced:
        return [(word[0].lower(), *word.span()) for word in content_words(clause)]
    words, end = [], 0
    for word, tag in rjieba.tag(clause):
        end += len(word)
        if len(word) > 1 and tag.startswith(_CONTENT_TAGS):
            words.append((word, end - len(word), end))
    return words


def _top_phrases(clauses: Sequence[Sequence[_Word]], spaced: bool) -> list[Keyword]:
    nodes: dict[str, int] = {}
    sequence = [nodes.setdefault(word, len(nodes)) for words in clauses for word, _, _ in words]
    top = set(_by_rank(sequence, len(nodes))[: min(_MOST_WORDS, -(-len(nodes) // 3))])
    phrases: list[Keyword] = []
    for index, words in enumerate(clauses):
        adjoining = None
        for word, start, end in words:
            if nodes[word] in top:
                first = phrases.pop().start if start == adjoining else start
                phrases.append(Keyword(index, first, end))
                adjoining = end + spaced
    return phrases


def _by_rank(sequence: list[int], size: int) -> list[int]:
    """The nodes, best first."""
    if len(sequence) <= _NEIGHBOURS + 1:
        return list(range(size))  # each is linked to every other, so they all tie
    nodes, links = np.array(sequence), np.zeros((size, size))
    for distance in range(1, _NEIGHBOURS + 1):
        links[nodes[:-distance], nodes[distance:]] = 1
    links = np.maximum(links, links.T)
    np.fill_diagonal(links, 0)
    walk = _DAMPING * links / np.maximum(links.sum(0), 1)
    rank = np.ones(size)
    for _ in range(_ITERATIONS):
        rank = walk.dot(rank) + (1 - _DAMPING)
    # Rounding makes ties fall the same way on every machine.
    order: list[int] = (-rank.round(9)).argsort(kind="stable").tolist()
    return order
