"""Splits keyed by text, so that a text stays on one side in every corpus that holds it."""

import hashlib
from typing import Literal

Split = Literal["train", "validation", "test"]


def text_hash(text: str) -> str:
    """The key under which committed labels refer to a text that is not committed."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def split_of(text: str, tenths: int = 1) -> Split:
    """So many tenths of all texts are test and as many validation, fixed by the text alone."""
    part = int(text_hash(text), 16) % 10 // tenths
    return "test" if part == 0 else "validation" if part == 1 else "train"
