"""The record that serves predictions and gold labels alike, and its JSON form."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from numbers import Integral
from typing import Any

from emocause.drawing import draw
from emocause.errors import EmocauseError
from emocause.values import json_value

SCHEMA = 1

_READ_BY_ROW = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".parquet", ".json")
# A key with this mark is left out of the record where it is null.
_OPTIONAL = {"optional": True}


@dataclass(frozen=True, slots=True)
class Span:
    """Half-open code point offsets into the document's untouched text."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Cause:
    """A clause that gives the reason for an emotion."""

    score: float = 1.0
    clause: Span
    phrase: Span | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ContextClause:
    """A clause outside a pair, and how much it supports the pair."""

    clause: Span
    effect: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """Whether an emotion and its causes hold together, with and without their context."""

    causal: float
    without_context: float
    with_context: float
    conditional: float
    clauses: tuple[ContextClause, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The verdict as plain JSON types, as it stands in a record."""
        return dict(_plain(self))


@dataclass(frozen=True, slots=True, kw_only=True)
class Emotion:
    """An emotion, the clause that expresses it, and its causes, best first.

    `experiencer` names who feels it, if the text does. `speaker` is set in a conversation.
    """

    label: str
    polarity: str | None = None
    score: float = 1.0
    clause: Span
    cue: Span | None = None
    causes: tuple[Cause, ...] = ()
    context: Verdict | None = None
    speaker: str | None = None
    experiencer: Span | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn:
    """What one speaker says at one go. Its offsets leave out any name or time before it."""

    speaker: str
    start: int
    end: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    """Where a document was read: the file's name and the line or row, from 1.

    `column` is set where one row gives several documents.
    """

    file: str
    row: int | None = None
    column: str | None = field(default=None, metadata=_OPTIONAL)

    def __str__(self) -> str:
        unit = "row" if self.file.lower().removesuffix(".gz").endswith(_READ_BY_ROW) else "line"
        place = self.file if self.row is None else f"{self.file}, {unit} {self.row}"
        return place if self.column is None else f"{place}, column {self.column!r}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Failure:
    """Why a document has no result."""

    code: str
    message: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """A text and the emotions in it, in text order. Only a conversation has `turns`."""

    id: str = "1"
    text: str
    language: str | None = None
    clauses: tuple[tuple[int, int], ...] = ()
    emotions: tuple[Emotion, ...] = ()
    fields: Mapping[str, Any] = field(default_factory=dict)
    source: Source | None = None
    model: str | None = None
    error: Failure | None = None
    turns: tuple[Turn, ...] | None = field(default=None, metadata=_OPTIONAL)

    @property
    def pairs(self) -> tuple[tuple[Emotion, Cause], ...]:
        """Every (emotion, cause), flat."""
        return tuple((emotion, cause) for emotion in self.emotions for cause in emotion.causes)

    def to_dict(self) -> dict[str, Any]:
        """The record as plain JSON types."""
        return {"schema": SCHEMA, **_plain(self)}

    def to_json(self) -> str:
        """The record as one line of JSON that can always be written as UTF-8."""
        return one_line({"schema": SCHEMA, **_parts(self), "fields": json_value(self.fields)})

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        return draw(self.to_dict())

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> "Document":
        """Read a stored result or gold labels. Unknown keys are ignored."""
        try:
            return _read_document(record)
        except KeyError as missing:
            raise EmocauseError("bad_record", f"the record lacks {missing}") from None
        except (TypeError, ValueError, AttributeError) as fault:
            raise EmocauseError("bad_record", f"the record is malformed: {fault}") from None


# JSON allows these raw, but they break lines for some readers, or steer a terminal.
# Half a surrogate pair, as in a post cut through an emoji, can't be written as UTF-8.
_ESCAPED = re.compile(r"[\x80-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(value: Any) -> str:
    line = json.dumps(value, ensure_ascii=False, default=_parts)
    return _ESCAPED.sub(lambda raw: f"\\u{ord(raw[0]):04x}", line)


def span_of(text: str, start: int, end: int) -> Span:
    return Span(start, end, text[start:end])


def _plain(value: Any) -> Any:
    # Most values are these, and the checks below are slow.
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if is_dataclass(value):
        return {name: _plain(item) for name, item in _parts(value).items()}
    return json_value(value) if isinstance(value, Mapping) else value


def _parts(record: Any) -> dict[str, Any]:
    return {
        name: item
        for name, optional in _keys(record.__class__)
        if (item := getattr(record, name)) is not None or not optional
    }


@cache
def _keys(kind: type) -> list[tuple[str, bool]]:
    return [(part.name, part.metadata == _OPTIONAL) for part in fields(kind)]


def _read_document(record: Mapping[str, Any]) -> Document:
    schema = record.get("schema", SCHEMA)
    if schema > SCHEMA:
        raise EmocauseError(
            "bad_record", f"the record has schema {schema}, newer than {SCHEMA}: upgrade emocause"
        )
    text, source, error = record["text"], record.get("source"), record.get("error")
    if not isinstance(text, str):
        raise TypeError("'text' is not a string")
    return Document(
        id=str(record.get("id", "1")),
        text=text,
        language=record.get("language"),
        clauses=tuple((start, end) for start, end in record.get("clauses") or ()),
        emotions=tuple(_read_emotion(text, emotion) for emotion in record.get("emotions") or ()),
        fields=dict(record.get("fields") or {}),
        source=_read_source(source) if source else None,
        model=record.get("model"),
        error=Failure(code=error["code"], message=error["message"]) if error else None,
        turns=_read_turns(text, record.get("turns") or ()) or None,
    )


def _read_turns(text: str, stored: Iterable[Mapping[str, Any]]) -> tuple[Turn, ...]:
    turns: list[Turn] = []
    for number, turn in enumerate(stored, 1):
        span = _read_span(text, turn)
        if turns and span.start < turns[-1].end:
            raise ValueError(f"turn {number} starts before the turn above it ends")
        turns.append(Turn(speaker=str(turn["speaker"]), start=span.start, end=span.end))
    return tuple(turns)


def _read_source(source: Mapping[str, Any]) -> Source:
    return Source(file=source["file"], row=source.get("row"), column=source.get("column"))


def _read_emotion(text: str, emotion: Mapping[str, Any]) -> Emotion:
    speaker, experiencer = emotion.get("speaker"), emotion.get("experiencer")
    return Emotion(
        label=emotion["label"],
        polarity=emotion.get("polarity"),
        score=float(emotion.get("score", 1.0)),
        clause=_read_span(text, emotion["clause"]),
        cue=_read_span(text, emotion["cue"]) if emotion.get("cue") else None,
        causes=tuple(_read_cause(text, cause) for cause in emotion.get("causes") or ()),
        context=_read_verdict(text, emotion["context"]) if emotion.get("context") else None,
        speaker=None if speaker is None else str(speaker),
        experiencer=_read_span(text, experiencer) if experiencer else None,
    )


def _read_cause(text: str, cause: Mapping[str, Any]) -> Cause:
    return Cause(
        score=float(cause.get("score", 1.0)),
        clause=_read_span(text, cause["clause"]),
        phrase=_read_span(text, cause["phrase"]) if cause.get("phrase") else None,
    )


def _read_verdict(text: str, verdict: Mapping[str, Any]) -> Verdict:
    return Verdict(
        causal=float(verdict["causal"]),
        without_context=float(verdict["without_context"]),
        with_context=float(verdict["with_context"]),
        conditional=float(verdict["conditional"]),
        clauses=tuple(
            ContextClause(clause=_read_span(text, part["clause"]), effect=float(part["effect"]))
            for part in verdict.get("clauses") or ()
        ),
    )


def _read_span(text: str, stored: Mapping[str, Any]) -> Span:
    if not all(isinstance(stored[edge], Integral) for edge in ("start", "end")):
        raise TypeError(f"offsets {stored['start']!r} and {stored['end']!r} must be whole numbers")
    span = span_of(text, stored["start"], stored["end"])
    if not 0 <= span.start < span.end <= len(text):
        raise ValueError(f"span {span.start}-{span.end} lies outside the text")
    if stored.get("text", span.text) != span.text:
        raise ValueError(f"span {span.start}-{span.end} is {span.text!r}, not {stored['text']!r}")
    return span
