"""Tell Chinese and English from each other, and from languages that no model reads."""

import regex

from emocause.text.clauses import URL
from emocause.text.common_words import BORROWED, ENGLISH, FOREIGN
from emocause.text.faces import mask_emoticons

NAMES = {"zh": "Chinese", "en": "English"}
OTHER = "other"

_HAN = regex.compile(r"\p{Han}++")
_CHINESE_GRAMMAR = regex.compile(r"[的了很是不我你太没沒吗嗎吧啊呢也都就还還真挺好差]")
_NAME_IN_ENGLISH = regex.compile(
    r"\b(?:at|in|to|from|with|for|by|of|on|the|my|our|love|hate) \p{Han}++", regex.IGNORECASE
)
# Japanese has kana after its characters or in runs. Chinese has them in faces, and a lone の.
_KANA = r"[ぁ-ゖァ-ヺー]"
_JAPANESE = regex.compile(rf"(?<=\p{{Han}})(?!の(?!{_KANA})|ノシ){_KANA}++|{_KANA}{{3,}}+")
_HANGUL = regex.compile(r"[가-힣]")
_LETTER = regex.compile(r"\p{L}++")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*+")
_LATIN_WORD = regex.compile(r"\p{Latin}++(?:'\p{Latin}++)?")
_NOT_PROSE = regex.compile(r"@[a-z\d_]++|\b(?:a?h[aeh]){2,}+h?\b|\b[a-z]\b(?= [a-z] )")
_DRAWN_OUT = regex.compile(r"(.)\1{2,}+")
# In these scripts, a run of letters can be a whole sentence.
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}]")
# "OK", "very good" and product codes turn up among Chinese reviews, and are not worth an error.
_MOST_STRAY_WORDS = 2
_MOST_STRAY_LETTERS = 24
_SAMPLE = 2000
# How far English must trail in the identifier's scores. It is erratic on a few plain words.
_MARGIN_WITH_FOREIGN_WORDS, _MARGIN, _MARGIN_WHEN_SHORT = 6.0, 16.0, 20.0
_SHORT = 4


def language_of(text: str) -> str | None:
    """A key of `NAMES`, or `OTHER`. None where there are no words, as in 5/5 or a drawn face."""
    text = URL.sub("", text)
    if not text.isascii():
        # A face is no evidence, unless it is all there is, as Weibo's [怒] can be.
        masked = mask_emoticons(text)
        text = masked if _LETTER.search(masked) or not _HAN.search(text) else text
    han, letters = _count(_HAN, text), _count(_LETTER, text)
    latin = _LATIN_WORD.findall(text.lower().replace("’", "'"))
    english = sum(word in ENGLISH or word.endswith("n't") for word in latin)
    if han * 20 > letters and not _has_only_chinese_names(text, han, len(latin), english):
        kana = _count(_JAPANESE, text)
        return OTHER if kana >= 2 and kana * 2 > han else "zh"
    if 2 * sum(map(len, latin)) <= letters - han:
        korean = len(set(_HANGUL.findall(text))) > 1
        return OTHER if korean or any(len(word) > 2 for word in _WORD.findall(text)) else None
    return OTHER if _is_another(text, latin, english) else "en"


def is_stray(text: str) -> bool:
    """Too few words for their language to matter."""
    text = URL.sub("", text)
    few_letters = _count(_LETTER, text) <= _MOST_STRAY_LETTERS
    words = len(_WORD.findall(text))
    return few_letters and words <= _MOST_STRAY_WORDS and not _UNSPACED.search(text)


def _count(runs: regex.Pattern[str], text: str) -> int:
    """How many characters match."""
    return sum(map(len, runs.findall(text)))


def _has_only_chinese_names(text: str, han: int, words: int, english: int) -> bool:
    if not words:
        return False
    if english and words > han:
        return True
    if not _HAN.search(_NAME_IN_ENGLISH.sub("", text)) and han <= 6 * words:
        return True
    if _CHINESE_GRAMMAR.search(text):
        return False
    return 2 * words > han and words > 1 if english else words > han + 2


def _is_another(text: str, latin: list[str], english: int) -> bool:
    words = [word for word in latin if word not in BORROWED]
    foreign = sum(word in FOREIGN for word in words)
    if foreign > 2 * english and 2 * foreign >= len(words):
        return True
    # The identifier takes a second to load, and most English is plain without it.
    if english * 8 >= len(words) and english >= foreign:
        return False
    if len(words) <= _MOST_STRAY_WORDS and all(map(str.isascii, words)):
        return False
    margin = _MARGIN_WHEN_SHORT if len(words) <= _SHORT else _MARGIN
    if foreign > english:
        margin = _MARGIN_WITH_FOREIGN_WORDS if 4 * foreign >= len(words) else _MARGIN
    return _lead_over_english(text[:_SAMPLE].lower().replace("’", "'")) > margin


def _lead_over_english(text: str) -> float:
    import py3langid

    words = _LATIN_WORD.findall(_DRAWN_OUT.sub(r"\1\1", _NOT_PROSE.sub(" ", text)))
    scores = dict(py3langid.rank(" ".join(word for word in words if word not in BORROWED)))
    return float(max(scores.values()) - scores["en"])
