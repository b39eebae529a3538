"""Tell Chinese and English from each other, and from languages that no model reads."""

import regex

from emocause.text.clauses import URL

NAMES = {"zh": "Chinese", "en": "English"}
OTHER = "other"

_HAN = regex.compile(r"\p{Han}")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_LETTER = regex.compile(r"\p{L}")
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_LATIN_WORD = regex.compile(r"\p{Latin}+")
# In these scripts, a run of letters can be a whole sentence.
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}]")
_ONLY_ENGLISH = regex.compile(
    r"\b(?:the|and|that|this|with|you|they|she|have|been|were|it|my|not|but|because|very|what"
    r"|from|when|would|really|never|about|your|our|there|i['’]m|i am|\w+n['’]t)\b",
    regex.IGNORECASE,
)
# "OK", "very good" and product codes turn up among Chinese reviews, and are not worth an error.
_MOST_STRAY_WORDS = 2
_MOST_STRAY_LETTERS = 24
_SAMPLE = 2000
# On validation comments, no English text lost to another language by this much.
_CLEAR_MARGIN = 16.0


def language_of(text: str) -> str | None:
    """A key of `NAMES`, or `OTHER`. None where there are no words, as in 5/5 or a drawn face."""
    text = URL.sub("", text)
    han, letters = len(_HAN.findall(text)), len(_LETTER.findall(text))
    latin = _LATIN_WORD.findall(text)
    english = len(_ONLY_ENGLISH.findall(text))
    if han * 20 > letters and not (english and len(latin) > han):
        kana = len(_KANA.findall(text))
        return OTHER if kana >= 3 and kana * 2 > han else "zh"
    if 2 * sum(map(len, latin)) <= letters:
        return OTHER if any(len(word) > 2 for word in _WORD.findall(text)) else None
    # The identifier takes a second to load, and most English is plain without it.
    plain = english * 8 >= len(latin) or (text.isascii() and is_stray(text))
    return "en" if plain or not _is_clearly_another(text) else OTHER


def is_stray(text: str) -> bool:
    """Too few words for their language to matter."""
    text = URL.sub("", text)
    few_letters = len(_LETTER.findall(text)) <= _MOST_STRAY_LETTERS
    words = len(_WORD.findall(text))
    return few_letters and words <= _MOST_STRAY_WORDS and not _UNSPACED.search(text)


def _is_clearly_another(text: str) -> bool:
    import py3langid

    scores = dict(py3langid.rank(text[:_SAMPLE].lower()))
    return bool(max(scores.values()) - scores["en"] > _CLEAR_MARGIN)
