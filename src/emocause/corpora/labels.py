"""The project's own model-labelled sets, under `data/` in the repository."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from emocause.corpora.alignment import align, clause_index
from emocause.corpora.conditional import LabelledPair
from emocause.corpora.splits import text_hash
from emocause.document import Document
from emocause.errors import EmocauseError

_ON_PEOPLE = ("chats", "staff", "experiencers")


def read_labelled(folder: Path, texts: Iterable[str], *, optional: bool = False) -> list[Document]:
    """Join labels that name a text by its hash to those of `texts` that they name."""
    text_of = {text_hash(text): text for text in texts}
    return [
        Document.from_dict(record | {"id": record["hash"], "text": text_of[record["hash"]]})
        for record in records(folder, optional=optional)
        if record["hash"] in text_of
    ]


def read_labelled_turns(folder: Path, conversations: Iterable[Document]) -> list[Document]:
    turns = {document.text: document.turns for document in conversations}
    return [replace(each, turns=turns[each.text]) for each in read_labelled(folder, turns)]


def read_written(labels: Path, language: str) -> dict[str, list[Document]]:
    """The model-written texts with their labels, by the name of their source."""
    folder = labels / "en" if language == "en" else labels
    names = ("written", "hard", "conditional") if language == "en" else ("written", "hard")
    found = {name: records(folder / name) for name in names}
    found["kinds"] = records(labels / "kinds", f"{language}-*")
    found["mended"] = records(labels / "corrections" / "written", f"{language}-*", optional=True)
    for name in _ON_PEOPLE:
        found[name] = records(labels / name, f"{language}-*")
    return {f"{n}-{language}": list(map(Document.from_dict, each)) for n, each in found.items()}


def only_pairs(documents: Iterable[Document]) -> list[LabelledPair]:
    """The pair of each English text that has just one, in its context.

    Only plain pairs were written with two causes, which would give their label away.
    """
    aligned = (document for document in map(align, documents) if len(document.pairs) == 1)
    return [
        LabelledPair(
            id=text_hash(document.text),
            clauses=tuple(tuple(document.text[a:b].lower().split()) for a, b in document.clauses),
            emotion=clause_index(emotion.clause, document.clauses),
            causes=(clause_index(cause.clause, document.clauses),),
            categories=frozenset([emotion.label]),
            conditional=document.fields.get("conditional", False),
            language="en",
        )
        for document in aligned
        for emotion, cause in document.pairs
    ]


def read_conditions(labels: Path, documents: Iterable[Document]) -> list[LabelledPair]:
    """The pairs of `documents` that are labelled conditional or not, without their context."""
    labelled = {record["hash"]: record for record in records(labels / "conditional")}
    return [
        _pair(document, record)
        for document in documents
        if (record := labelled.get(text_hash(document.text)))
    ]


def _pair(document: Document, record: dict[str, Any]) -> LabelledPair:
    emotion = next(e for e in document.emotions if e.clause.start == record["start"])
    causes = [cause.clause for cause in emotion.causes]
    clauses = list(dict.fromkeys([emotion.clause, *causes]))
    return LabelledPair(
        id=record["hash"],
        clauses=tuple((clause.text,) for clause in clauses),
        emotion=0,
        causes=tuple(map(clauses.index, causes)),
        categories=frozenset([emotion.label]),
        conditional=record["conditional"],
    )


def records(folder: Path, names: str = "*", *, optional: bool = False) -> Iterator[dict[str, Any]]:
    """Only corrections are `optional`, since they come from a first model's mistakes."""
    paths = sorted(folder.glob(f"{names}.jsonl"))
    if not paths and not optional:
        raise EmocauseError(
            "bad_file", f"{folder} has no {names}.jsonl: the labels are in a checkout's data folder"
        )
    for path in paths:
        yield from map(json.loads, path.read_bytes().splitlines())
