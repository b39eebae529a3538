"""What requests and answers hold. The OpenAPI schema is generated from these types."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field, PlainValidator, WithJsonSchema, field_validator

from emocause.document import SCHEMA, Document, Failure
from emocause.server import limits


def _text(value: object) -> str:
    # Pydantic's own str refuses half a surrogate pair, as in a post cut through an emoji.
    if not isinstance(value, str):
        raise ValueError("it must be a string")
    if len(value) > limits.TEXT_CHARACTERS:
        raise TooLong(
            f"it has {len(value):,} characters and the limit is {limits.TEXT_CHARACTERS:,}: "
            "split it into several texts"
        )
    return value


class TooLong(ValueError):
    """Part of a request is past a limit."""


Text = Annotated[
    str,
    PlainValidator(_text),
    WithJsonSchema({"type": "string", "maxLength": limits.TEXT_CHARACTERS}),
]
Texts = Annotated[list[Text], Field(max_length=limits.TEXTS, fail_fast=True)]


class ExtractRequest(BaseModel, extra="forbid"):
    texts: Texts = Field(examples=[["排了一个小时的队，票却卖完了，真让人生气。"]])

    @field_validator("texts")
    @classmethod
    def _within_the_total(cls, texts: list[str]) -> list[str]:
        if (total := sum(map(len, texts))) > limits.REQUEST_CHARACTERS:
            raise TooLong(
                f"they have {total:,} characters in all and the limit is "
                f"{limits.REQUEST_CHARACTERS:,}: send them in several requests"
            )
        return texts


class CheckRequest(BaseModel, extra="forbid"):
    emotion: Text = Field(examples=["他很担心"])
    causes: Texts = Field(examples=[["女儿还没回家"]])
    before: Texts = Field(default=[], examples=[["已经半夜了"]])
    after: Texts = []


@dataclass(frozen=True, kw_only=True)
class Record(Document):
    """A text and the emotions in it. Offsets are half-open and count code points."""

    schema: int = SCHEMA


class Extracted(BaseModel):
    documents: list[Record]


class Health(BaseModel):
    status: str


class Refusal(BaseModel):
    error: Failure
