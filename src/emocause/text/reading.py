"""How each language is split, and respelled for its model."""

from emocause.text.clauses import Offsets, split_clauses
from emocause.text.english import split_english
from emocause.text.normalize import normalize, normalize_english


def clauses_of(text: str, language: str | None) -> list[Offsets]:
    return split_english(text) if language == "en" else split_clauses(text)


def model_copy(text: str, language: str | None) -> str:
    return normalize_english(text) if language == "en" else normalize(text)
