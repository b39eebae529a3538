"""English words that carry grammar rather than subject matter."""

import re
from collections.abc import Iterator

_WORD = re.compile(r"[A-Za-z]+")
_LISTED = """
a about after again all also am an and any are as at be because been before being but by can could
d did didn do does doesn don for from get got had has have he her here him his how i if in into is
isn it its just ll m me more my no not now of off on one only or our out over re s said she should
so some still t than that the their them then there these they this those to too up us ve very was
wasn we were what when where which while who why will with would you your
"""
STOP_WORDS = frozenset(_LISTED.split())


def content_words(text: str) -> Iterator[re.Match[str]]:
    return (word for word in _WORD.finditer(text) if word[0].lower() not in STOP_WORDS)


def stems(text: str) -> set[str]:
    """The content words, cut short so that "delivery" and "delivered" meet."""
    return {word[0].lower().removesuffix("s")[:5] for word in content_words(text)}
