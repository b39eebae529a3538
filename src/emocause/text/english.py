"""Split English into clauses: at punctuation, and before the words that open a new clause."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from emocause.text.abbreviations import ABBREVIATION_STOP
from emocause.text.clauses import CONTENT, URL, Offsets, trim
from emocause.text.faces import attach_faces, mask_emoticons

MAX_CLAUSE = 240
"""A longer run with no boundary is cut at a space."""

_RUN_ON = 60
_PRONOUN = r"(?:i|we|you|he|she|it|they|there|nobody|no\ one|everyone|im|ive|theyre)\b"
_DETERMINER = r"(?:the|an?|my|our|your|his|her|its|their|this|that|these|those)\b"
_VERB = (
    r"(?:is|are|was|were|has|have|had|does|did|will|can|could|would|never|came|went|got|took"
    r"|\w++['’]t|\w+ed)\b"
)
_SUBJECT = rf"(?:{_PRONOUN}|{_DETERMINER}(?:\ [\w'’-]++){{1,3}}\ {_VERB})"
_ITEM = rf"(?!{_PRONOUN}|but\b|so\b|and\b)[\w'’-]++(?:\ (?!and\b|or\b)[\w'’-]++)?"
_PUNCTUATION = regex.compile(
    rf"""
    [a-gi-vx-z]++(*SKIP)(*FAIL)                               # only for speed: h and w open URLs
    | (?P<whole>
        {URL.pattern}
      | (?<=\d)[.,:](?=\d)                                    # 3.5, 1,000, 12:30
      | (?<=\w)\.(?=(?-i:[a-z]{{1,3}}\b|[A-Z]\.))             # example.com, a.m, U.S.
      | (?<=(?-i:\b[A-HJ-Z]))\.                               # J. Lee
      | {ABBREVIATION_STOP}
      | (?<=\b(?:an?|the|my|our)\ \w{{1,20}}(?:y|ful|ous|ive|al|ng|old|ig|ll))   # a big, red van
        ,(?=\ (?!{_SUBJECT}|but\b|and\b|so\b)\w+\ \w)
      | (?<=(?:^|[.!?\n])[\s"“]{{0,3}}
        (?:however|honestly|well|also|yes|oh|overall|sadly|unfortunately)),
      | (?:,\ {_ITEM}){{1,12}},?(?=\ (?:and|or)\ (?!{_SUBJECT}))   # cold, damp and loud
    )
    | (?<=^|\n)[^\S\n]{{0,8}}(?:[-*•]|\d{{1,2}}[.)])\ ++        # a list's marker
    | [.,!?;…|，。！？；\t\n\v\f\r\x85\u2028\u2029]++ | :(?=\s) | (?<=\ )[-–](?=\ ) | -{{2,}}+ | —
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_CONJUNCTION = regex.compile(
    rf"""
    (?<=\s)(?<!\b(?:and|but|or|just|only|even|all|nothing|anything|not|as|ever|a|great|little|worth)\s)
    (?= (?:because(?!\ of\b)|cuz|coz|bc|but|although|whereas|unless|even\ though|when|while)\s
      | (?:and|so|yet|and\ then|and\ now|since|as|though|after|before|until|once|if|cause)
        \ {_SUBJECT}
    )
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
# In lower-case text with no stops, a subject pronoun is the best sign of a new sentence.
_NEW_SUBJECT = regex.compile(
    r"""
    (?<=\s)(?<!\b(?:and|but|or|so|that|if|when|because|as|what|how|why|where|which|who|then|now
        |think|thought|said|says|know|hope|wish|like|do|did|can|could|will|would|am|are|is|have)\s)
    (?=(?:i|im|ive|we|they|he|she|it\ (?:is|was)|it['’]s)\b)
    """,
    regex.VERBOSE,
)
_TWO_WORDS = regex.compile(r"\w\W++\w")
_LAST_SPACE = regex.compile(r"\s", regex.REVERSE)


def split_english(text: str) -> list[Offsets]:
    """Each clause's half-open offsets. A conjunction belongs to the clause that it opens."""
    text = mask_emoticons(text)
    clauses = []
    for run in _punctuated_runs(text):
        lower_case = text[slice(*run)].islower()
        for start, end in _cut_before(_CONJUNCTION, text, *run):
            runs_on = end - start > _RUN_ON and lower_case
            for part in _cut_before(_NEW_SUBJECT, text, start, end) if runs_on else [(start, end)]:
                pieces = _cut_long(text, *part)
                clauses += [trim(text, *each) for each in pieces if CONTENT.search(text, *each)]
    return attach_faces(text, clauses, MAX_CLAUSE)


def _punctuated_runs(text: str) -> Iterator[Offsets]:
    start = 0
    for match in _PUNCTUATION.finditer(text):
        if not match["whole"]:
            yield start, match.start()
            start = match.end()
    yield start, len(text)


def _cut_before(opening: regex.Pattern[str], text: str, start: int, end: int) -> list[Offsets]:
    cuts = [start]
    for match in opening.finditer(text, start, end):
        if _TWO_WORDS.search(text, cuts[-1], match.start()):
            cuts.append(match.start())
    return list(pairwise([*cuts, end]))


def _cut_long(text: str, start: int, end: int) -> Iterator[Offsets]:
    while end - start > MAX_CLAUSE:
        space = _LAST_SPACE.search(text, start + 1, start + MAX_CLAUSE // 2)
        cut = space.start() if space else start + MAX_CLAUSE // 2
        yield start, cut
        start = cut
    yield start, end
