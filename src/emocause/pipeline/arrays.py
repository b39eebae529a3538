"""Windows of clauses as the arrays that both back ends read, and the scores they return."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import NamedTuple, Protocol

import numpy as np
from tokenizers import Tokenizer

from emocause.document import Turn
from emocause.text.clauses import Offsets
from emocause.text.keywords import Candidates, Keyword, KeywordFinder
from emocause.text.reading import BOTH, clauses_of, is_spaced, model_copy
from emocause.text.tokens import Clause, tokenize_clauses
from emocause.text.turns import Role, roles_of, turn_at, with_speaker_marks
from emocause.text.windows import IN_CONVERSATION, IN_TEXT, Reach, plan_windows


@dataclass(frozen=True, slots=True)
class Window:
    """Clauses that the network reads together. `owned` indexes those it reports emotions on."""

    clauses: list[Clause]
    keywords: list[Keyword]
    owned: range
    reach: Reach = IN_TEXT
    roles: Sequence[Role] = ()
    """Of each clause's speaker, where they are known."""

    @property
    def size(self) -> int:
        """In tokens."""
        return sum([len(clause.token_ids) for clause in self.clauses])

    def token_slices(self) -> list[slice]:
        """Each clause's place among the window's tokens."""
        firsts = [0, *accumulate(len(clause.token_ids) for clause in self.clauses)]
        return [slice(*edges) for edges in pairwise(firsts)]


class Batch(NamedTuple):
    """T tokens, N clauses and M keywords, packed; B windows index them, padded with -1."""

    token_ids: np.ndarray  # [T]
    token_clauses: np.ndarray  # [T]
    clause_sizes: np.ndarray  # [N]
    keyword_edges: np.ndarray  # [M, 2]: first and last token
    passage_sizes: np.ndarray  # [P]: the runs of tokens that a transformer reads together
    window_clauses: np.ndarray  # [B, C]
    window_keywords: np.ndarray  # [B, K]


ENCODER_INPUTS = Batch._fields[:5]
PAIRS_INPUTS = ("clause_vectors", "keyword_vectors", *Batch._fields[5:])

_LONGEST_PASSAGE = 510


class Scores(NamedTuple):
    """Logits for a batch, and what the context model reads. Padded places mean nothing."""

    emotion: np.ndarray  # [B, C]
    label: np.ndarray  # [B, C, labels]
    pair: np.ndarray  # [B, C emotions, C causes]
    cue: np.ndarray  # [T]
    context_vectors: np.ndarray  # [N, 2D]
    phrase: np.ndarray  # [T]
    experiencer: np.ndarray  # [T, CLAUSES_BACK]


class Scorer(Protocol):
    def __call__(self, batch: Batch) -> Scores: ...


TokenReader = Callable[[Batch], np.ndarray]
"""What a network takes in the place of `token_ids`: those, or a pretrained encoder's states."""


def token_ids_of(batch: Batch) -> np.ndarray:
    return batch.token_ids


class WindowReader:
    """Turns a text and its clauses into windows, one at a time.

    For a `bilingual` model, the language decides only the clauses and the keywords, and
    each turn of a conversation opens with a mark of its speaker.
    """

    def __init__(
        self,
        tokenizer: Tokenizer,
        emotion_words: Iterable[str],
        language: str = "zh",
        bilingual: bool = False,
    ) -> None:
        self.language = language
        self._spelling = BOTH if bilingual else language
        self._tokenizer = tokenizer
        if bilingual:
            emotion_words = [
                word for word in emotion_words if word.isascii() == is_spaced(language)
            ]
        self._find_keywords = KeywordFinder(emotion_words, language)

    def split(self, text: str, turns: Sequence[Turn] | None = None) -> list[Offsets]:
        return clauses_of(text, self.language, turns)

    def clauses(self, text: str, clauses: Sequence[Offsets]) -> list[Clause]:
        """The clauses alone, with no windows or keywords."""
        return tokenize_clauses(self._tokenizer, model_copy(text, self._spelling), clauses)

    def __call__(
        self, text: str, clauses: Sequence[Offsets], turns: Sequence[Turn] | None = None
    ) -> Iterator[Window]:
        normalized = model_copy(text, self._spelling)
        reach = IN_CONVERSATION if turns else IN_TEXT
        turns = turns or ()
        roles = roles_of(turns)
        plain: list[Clause] = []
        candidates: list[Candidates] = []
        before = range(0)
        for read, owned in plan_windows(len(clauses), reach):
            # What the window before has read of this one is kept.
            kept, added = slice(read.start - before.start, None), range(before.stop, read.stop)
            new = tokenize_clauses(self._tokenizer, normalized, clauses, added)
            tokenized = plain = plain[kept] + new
            candidates = candidates[kept] + [self._find_keywords.candidates(c.text) for c in new]
            before = read
            if turns and self._spelling == BOTH:
                tokenized = list(with_speaker_marks(tokenized, turns, self._tokenizer))
            keywords = self._find_keywords(candidates)
            shifted = range(owned.start - read.start, owned.stop - read.start)
            speaking = [roles[turns[turn_at(turns, c.start)].speaker] for c in tokenized if roles]
            yield Window(tokenized, keywords, shifted, reach, speaking)


def window_readers(
    tokenizer: Tokenizer, emotion_words: Sequence[str], language: str
) -> dict[str, WindowReader]:
    """One for each language that a model with this manifest `language` reads."""
    return {
        code: WindowReader(tokenizer, emotion_words, code, language == BOTH)
        for code in language.split("+")
    }


def collate(windows: Sequence[Window]) -> Batch:
    clauses = [clause for window in windows for clause in window.clauses]
    sizes = [len(clause.token_ids) for clause in clauses]
    first_tokens = [0, *accumulate(sizes)]
    window_clauses = _consecutive_rows([len(window.clauses) for window in windows])
    edges = []
    for window, first_clause in zip(windows, window_clauses[:, 0].tolist(), strict=True):
        for clause, start, end in window.keywords:
            tokens = window.clauses[clause].tokens_within(start, end) or [0]
            first_token = first_tokens[first_clause + clause]
            edges.append((first_token + tokens[0], first_token + tokens[-1]))
    return Batch(
        token_ids=np.fromiter(chain.from_iterable(c.token_ids for c in clauses), np.int64),
        token_clauses=np.repeat(np.arange(len(clauses), dtype=np.int64), sizes),
        clause_sizes=np.array(sizes, np.int64),
        keyword_edges=np.array(edges or [(0, 0)], np.int64),  # padding needs a row to point at
        passage_sizes=np.array([size for w in windows for size in _passage_sizes(w)], np.int64),
        window_clauses=window_clauses,
        window_keywords=_consecutive_rows([len(window.keywords) for window in windows]),
    )


def split_scores(scores: Scores, windows: Sequence[Window]) -> Iterator[Scores]:
    """Each window's own scores, without the batch axis or padding."""
    sizes = (window.size for window in windows)
    first = 0
    for row, (start, stop) in enumerate(pairwise([0, *accumulate(sizes)])):
        count = len(windows[row].clauses)
        yield Scores(
            scores.emotion[row, :count],
            scores.label[row, :count],
            scores.pair[row, :count, :count],
            scores.cue[start:stop],
            scores.context_vectors[first : first + count],
            scores.phrase[start:stop],
            scores.experiencer[start:stop],
        )
        first += count


def _passage_sizes(window: Window) -> list[int]:
    """The whole window, or else cut between clauses, or within one that is too long itself."""
    if (whole := window.size) <= _LONGEST_PASSAGE:
        return [whole]
    sizes = [0]
    for clause in window.clauses:
        left = len(clause.token_ids)
        while left:
            taken = min(left, _LONGEST_PASSAGE)
            if sizes[-1] + taken > _LONGEST_PASSAGE:
                sizes.append(0)
            sizes[-1] += taken
            left -= taken
    return sizes


def _consecutive_rows(counts: list[int]) -> np.ndarray:
    """[2, 1] -> [[0, 1], [2, -1]]"""
    present = np.arange(max(*counts, 1)) < np.array(counts)[:, None]
    rows = np.full(present.shape, -1, np.int64)
    rows[present] = np.arange(sum(counts))
    return rows
