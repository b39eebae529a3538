"""Splits keyed by text, so that a text stays on one side in every corpus that holds it."""

import hashlib
from typing import Literal

Split = Literal["train", "validation", "test"]


def text_hash(text: str) -> str:
    """The key under which committed labels refer to a text that is not committed."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def split_of(text: str) -> Split:
    """A tenth of all texts is test and a tenth validation, fixed by the text alone."""
    tenth = int(text_hash(text), 16) % 10
    return "test" if tenth == 0 else "validation" if tenth == 1 else "train"
