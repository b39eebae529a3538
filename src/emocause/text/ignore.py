"""Leave parts of a text out of the analysis without moving the rest."""

from collections.abc import Iterable

import regex

from emocause.errors import EmocauseError

# It ends a clause, and the tokenizer reads it as a space rather than as punctuation.
_BLANK = "\r"


class Ignorer:
    """Blanks every match of any pattern. The length never changes."""

    def __init__(self, patterns: str | Iterable[str] | None) -> None:
        patterns = [patterns] if isinstance(patterns, str) else patterns or ()
        self._patterns = [_compile(pattern) for pattern in patterns]

    def __call__(self, text: str) -> str:
        spans = sorted(
            match.span() for pattern in self._patterns for match in pattern.finditer(text)
        )
        pieces, done = [], 0
        for start, end in spans:
            if end > done:
                pieces += [text[done:start], _BLANK * (end - max(start, done))]
                done = end
        return "".join([*pieces, text[done:]])


def _compile(pattern: str) -> regex.Pattern[str]:
    try:
        return regex.compile(pattern)
    except regex.error as fault:
        raise EmocauseError(
            "bad_option",
            f"ignore takes a regular expression, and '{pattern}' is not one ({fault}): "
            "put a backslash before any of ()[]*+? that is meant literally",
        ) from None
