"""The model's copy of a text: one spelling for each character, at the same offsets."""

from functools import cache

import regex
from opencc import OpenCC

from emocause.text.clauses import URL

# NUL ends the converter's string, and half a surrogate pair can't be encoded for it.
_UNREADABLE = regex.compile(r"[\x00\p{Cs}]")
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# Left in ASCII, punctuation would tell the model which corpus a text resembles.
_PUNCTUATION = str.maketrans(",!?;:“”‘’…⋯｡\n", "，！？；：「」「」。。。。")
_SPELLING = {wide: _PUNCTUATION.get(narrow, narrow) for wide, narrow in _NARROW.items()}
_SPELLING |= _PUNCTUATION
_FULL_STOP = regex.compile(r"\.(?![A-Za-z0-9])")
_ENGLISH_SPELLING = _NARROW | str.maketrans("“”‘’´`–—…。\n", "\"\"''''--...")
# The vocabulary has no emoji, and one that touched a word would make the whole word unknown.
_NOT_IN_ENGLISH = regex.compile(r"[\x00\p{Cs}\p{So}\p{Emoji_Modifier}]")


def normalize_english(text: str) -> str:
    """Straighten quotes, and blank URLs and emoji. The length never changes."""
    text = URL.sub(lambda url: " " * len(url[0]), _NOT_IN_ENGLISH.sub(" ", text))
    return text.translate(_ENGLISH_SPELLING)


def normalize(text: str) -> str:
    """Simplify characters, unify punctuation and blank URLs. The length never changes."""
    text = URL.sub(lambda url: " " * len(url[0]), _UNREADABLE.sub(" ", text))
    simplified: str = _simplifier().convert(_FULL_STOP.sub("。", text.translate(_SPELLING)))
    return simplified


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")
