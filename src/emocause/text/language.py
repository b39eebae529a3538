"""Tell text that a Chinese model can read from text that it can't."""

import regex

from emocause.text.clauses import URL

_HAN = regex.compile(r"\p{Han}")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_LETTER = regex.compile(r"\p{L}")
_WORD = regex.compile(r"\p{L}+")
# "OK", "very good" and product codes turn up among Chinese reviews, and are not worth an error.
_MOST_STRAY_WORDS = 2
_MOST_STRAY_LETTERS = 24


def is_foreign(text: str) -> bool:
    """Whether the text is running prose in a language other than Chinese."""
    text = URL.sub("", text)
    han, letters = len(_HAN.findall(text)), len(_LETTER.findall(text))
    if han * 20 > letters:
        kana = len(_KANA.findall(text))
        return kana >= 3 and kana * 2 > han
    return letters > _MOST_STRAY_LETTERS or len(_WORD.findall(text)) > _MOST_STRAY_WORDS
