"""The project's own model-labelled sets, under `data/` in the repository."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from emocause.corpora.conditional import LabelledPair
from emocause.corpora.splits import text_hash
from emocause.document import Document


def read_labelled(labels: Path, texts: Iterable[str]) -> list[Document]:
    """Join labels that name a text by its hash to those of `texts` that they name."""
    text_of = {text_hash(text): text for text in texts}
    return [
        Document.from_dict(record | {"id": record["hash"], "text": text_of[record["hash"]]})
        for record in _records(labels / "labels")
        if record["hash"] in text_of
    ]


def read_written(labels: Path) -> list[Document]:
    """The model-written texts, with their labels."""
    return read_records(labels / "written")


def read_records(folder: Path) -> list[Document]:
    return [Document.from_dict(record) for record in _records(folder)]


def read_conditions(labels: Path, documents: Iterable[Document]) -> list[LabelledPair]:
    """The pairs of `documents` that are labelled conditional or not, without their context."""
    labelled = {record["hash"]: record for record in _records(labels / "conditional")}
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


def _records(folder: Path) -> Iterator[dict[str, Any]]:
    paths = sorted(folder.glob("*.jsonl"))
    if not paths:
        raise FileNotFoundError(f"no label files in {folder}")
    for path in paths:
        yield from map(json.loads, path.read_bytes().splitlines())
