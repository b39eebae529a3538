"""The benchmark (Gui et al. 2016; Xia and Ding 2019), laid over its raw, punctuated text."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path

from emocause.corpora.entries import Entry, read_entries
from emocause.document import Cause, Document, Emotion, Span, span_of

FOLDS = range(1, 11)

_RAW_TAG = re.compile(r"\[/?(?:f|-?\d+(?:\*\d+)?[nv])\]")
_NOT_WORD = re.compile(r"[\W_]")


def read_folds(data: Path) -> dict[int, list[Document]]:
    """Each official fold's test documents, as raw text with the gold clauses and pairs."""
    lines = (data / "zh" / "ecpe-raw" / "datacsv_2105.csv").read_text("utf-8-sig").splitlines()
    raw_texts = (_RAW_TAG.sub("", line.split(",", 2)[2]) for line in lines)
    raw_by_key = {text_key(text): text for text in raw_texts}
    return {fold: [_lay_over(e, raw_by_key) for e in fold_entries(data, fold)] for fold in FOLDS}


def text_key(text: str) -> str:
    """The same for every copy of a document, however it is punctuated or segmented."""
    return _NOT_WORD.sub("", text)


def folds_of(data: Path, texts: Sequence[str]) -> list[set[int]]:
    """The one fold map, for any copy of the benchmark's texts. A dozen stand in two folds."""
    folds: dict[str, set[int]] = {}
    for fold in FOLDS:
        for entry in fold_entries(data, fold):
            folds.setdefault(text_key("".join(row.words for row in entry.rows)), set()).add(fold)
    return [folds.get(key) or folds[_nearest(key, list(folds))] for key in map(text_key, texts)]


def fold_after(test_fold: int | None) -> int:
    """The fold that validates: the next one, or the last where none is tested."""
    return test_fold % len(FOLDS) + 1 if test_fold else FOLDS[-1]


def fold_entries(data: Path, fold: int) -> list[Entry]:
    return read_entries(data / "zh" / "ecpe" / f"fold{fold}_test.txt")


def _lay_over(entry: Entry, raw_by_key: dict[str, str]) -> Document:
    clause_keys = [text_key(row.words) for row in entry.rows]
    key = "".join(clause_keys)
    text = raw_by_key.get(key) or raw_by_key[_nearest(key, list(raw_by_key))]
    clauses = _locate(clause_keys, text)
    emotions = []
    for number in sorted({emotion for emotion, _ in entry.pairs}):
        category, cue, _ = entry.rows[number - 1]
        clause, cue = clauses[number - 1], cue.split("&")[0]
        at = text.find(cue, clause.start, clause.end)
        emotions.append(
            Emotion(
                label=category.split("&")[0],
                clause=clause,
                cue=span_of(text, at, at + len(cue)) if at >= 0 else None,
                causes=tuple(Cause(clause=clauses[c - 1]) for e, c in entry.pairs if e == number),
            )
        )
    offsets = tuple((clause.start, clause.end) for clause in clauses)
    return Document(id=entry.id, text=text, clauses=offsets, emotions=tuple(emotions))


def _nearest(key: str, candidates: Sequence[str]) -> str:
    """A few documents differ from their raw copy by some characters."""
    pieces = [key[start : start + 4] for start in range(0, len(key), 4)]
    return max(
        candidates,
        key=lambda other: (sum(piece in other for piece in pieces), -abs(len(other) - len(key))),
    )


def _locate(clause_keys: Sequence[str], text: str) -> list[Span]:
    places = [index for index, character in enumerate(text) if text_key(character)]
    matcher = SequenceMatcher(None, "".join(clause_keys), text_key(text), autojunk=False)
    place_of = {
        block.a + step: places[block.b + step]
        for block in matcher.get_matching_blocks()
        for step in range(block.size)
    }
    spans: list[Span] = []
    start = 0
    for key in clause_keys:
        found = [place_of[index] for index in range(start, start + len(key)) if index in place_of]
        previous_end = spans[-1].end if spans else 0
        offsets = (found[0], found[-1] + 1) if found else (previous_end, previous_end)
        spans.append(span_of(text, *offsets))
        start += len(key)
    return spans
