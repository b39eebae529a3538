"""Split text as people type it into clauses, as offsets into the untouched text."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from emocause.text.abbreviations import ABBREVIATION_STOP
from emocause.text.faces import PICTURE, attach_faces, mask_emoticons

Offsets = tuple[int, int]

MAX_CLAUSE = 64
"""A longer run with no punctuation is cut. A URL stays whole, whatever its length."""

URL = regex.compile(r"(?i:https?://|www\.)[!\#-&*-;=?-Z_a-z~]*[A-Za-z0-9/=_]")

_EMOJI = rf"(?:(?={PICTURE})\X)"
_STOPS = r"，。！？；,.!?;．｡､﹐﹔﹖﹗…⋯～~〜|｜\t\n\v\f\r\x85\u2028\u2029"
_SPACE = r"[\p{Zs}]"
_BOUNDARY = regex.compile(
    rf"""
    \p{{Han}}++(*SKIP)(*FAIL)                              # only for speed: no boundary is one
    | (?P<url>{URL.pattern})
    | (?P<whole>
        (?<=\d)(?:[.．～~〜](?=\d)|,(?=\d{{3}}(?!\d)))     # 3.5, 3~6, 1,000
      | (?<=[A-Za-z\d])\.(?=[A-Za-z\d])                    # example.com, a.m
      | (?<=(?:^|[{_STOPS}\s：:])\d{{1,2}})[.．](?=\p{{Han}})  # 1.a list item
      | {ABBREVIATION_STOP} | (?<=(?<![A-Za-z\d])[A-Z])\.(?=\ [A-Z])
      | 《[^《》\n]{{1,30}}》                                # a title
    )
    | (?P<emoji>{_EMOJI}++){_SPACE}*+
    | [{_STOPS}]++ | //(?=@)
    """,
    regex.VERBOSE,
)
_SPACE_BETWEEN_HAN = regex.compile(
    rf"(?<=[\p{{Han}}”」』）)》】#]){_SPACE}++(?=[\p{{Han}}“「『（(《【#@]|\d[.．、]\p{{Han}})"
)
# Most of these are also parts of other words: 不但, 但愿, 说不过去, 认可是, 不只是.
_CONTRAST = regex.compile(
    r"""
    (?: (?<![不非岂豈])但(?![愿願凡丁书書])
      | (?<![认認许許宁寧不我你您他她它这這那们們人])可是
      | (?<![只再说說信打比斗敌瞒躲逃熬拗抵争爭换喘气氣跑赢贏骗騙吵]
          |[也都还還并並绝絕从從却卻这這那]|[上起][去来])
        不[过過](?![去来來关關瘾癮分夜期时時硬审審问問脑腦年节節]|如此|[了的啊呀吧是气氣\d])
      | (?<![突忽偶竟果虽雖既显顯当當自仍依必居])然而
      | (?<![很太真不点點些常挺蛮蠻得么麼也都为為是到的分别別实實只]|(?<![很挺蛮蠻都还還常])好)
        可惜(?![了的啊呀])
      | (?<=不[错錯]|[还還]行|可以|[很挺蛮蠻都还還]好|好[吃看用喝]
          |[满滿]意|喜[欢歡]|[很挺]\p{Han}{1,2}的?)
        (?<![我你他她它这這那们們人多不能许許也都])只(?:是|不[过過]|可惜)
    )(?=[\p{L}\p{N}]{2})
    """,
    regex.VERBOSE,
)
_CONTRAST_WORD = regex.compile("但|可是|不[过過]|然而|可惜|只是")
_SHORTEST_BEFORE_CONTRAST = regex.compile(r"(?:\w\W*+){3}|\p{Han}[好棒差贵貴快慢错錯行吃看]")
_TWO_HAN = regex.compile(r"\p{Han}{2}")
CONTENT = regex.compile(rf"[\p{{L}}\p{{N}}]|{PICTURE}")
_CORE = regex.compile(r"[^\s\p{Cc}\ufeff\u200b、：:](?:.*[^\s\p{Cc}\ufeff\u200b、：:])?", regex.S)
_CLOSER = dict(zip("“‘「『（(【", "”’」』）)】", strict=True))
_OPENER = {closer: opener for opener, closer in _CLOSER.items()}
# Where a run with no punctuation is cut, best first. Each matches at the cut itself.
_WEAK_BOUNDARIES = [
    regex.compile(pattern, regex.REVERSE)
    for pattern in (
        r"(?=因为|因為|由于|由於|所以|但是|可是|结果|結果|然后|然後|而且|不过|不過)",
        r"(?<=[\s、：:—])",
        r"(?<=[了啊呀吧呢吗嗎啦嘛哦])(?=\p{Han})",
        r"(?<=的)(?=\p{Han})|(?<=\p{Han})(?=[A-Za-z])",
        r"(?<!\u200d)(?=[^\p{M}\u200d\p{Emoji_Modifier}])",
    )
]


def split_clauses(text: str) -> list[Offsets]:
    """Return each clause's half-open offsets, in order, without the punctuation around it."""
    text = mask_emoticons(text)
    pieces = list(punctuated_runs(text))
    # Few texts need these, and one search of the whole is far quicker than one of each run.
    if _SPACE_BETWEEN_HAN.search(text):
        pieces = [each for piece in pieces for each in _split_at_spaces(text, *piece)]
    if _CONTRAST_WORD.search(text):
        pieces = [each for piece in pieces for each in _split_at_contrasts(text, *piece)]
    pieces = [each for piece in pieces for each in _split_long_run(text, *piece)]
    clauses = [trim(text, *piece) for piece in pieces if CONTENT.search(text, *piece)]
    return attach_faces(text, clauses, MAX_CLAUSE)


def punctuated_runs(text: str) -> Iterator[Offsets]:
    start = 0
    for match in _BOUNDARY.finditer(text):
        if match["url"] or match["whole"]:
            continue
        if not match["emoji"]:
            yield start, match.start()
        elif _TWO_HAN.match(text, match.end()):
            yield start, match.end("emoji")
        else:
            continue
        start = match.end()
    yield start, len(text)


def _split_at_spaces(text: str, start: int, end: int) -> list[Offsets]:
    gaps = [gap.span() for gap in _SPACE_BETWEEN_HAN.finditer(text, start, end)]
    edges = [start, *(edge for gap in gaps for edge in gap), end]
    pieces = list(zip(edges[::2], edges[1::2], strict=True))
    single_characters = sum(stop - begin == 1 for begin, stop in pieces)
    # Many one-character pieces mean that the spaces separate words, not clauses.
    spaced_words = len(pieces) >= 3 and 3 * single_characters >= len(pieces)
    return [(start, end)] if spaced_words else pieces


def _split_at_contrasts(text: str, start: int, end: int) -> list[Offsets]:
    cuts = [start]
    for contrast in _CONTRAST.finditer(text, start, end):
        if _SHORTEST_BEFORE_CONTRAST.search(text, cuts[-1], contrast.start()):
            cuts.append(contrast.start())
    return list(pairwise([*cuts, end]))


def _split_long_run(text: str, start: int, end: int) -> Iterator[Offsets]:
    if end - start <= MAX_CLAUSE:
        yield start, end
        return
    for url in URL.finditer(text, start, end):
        yield from _split_at_weak_boundaries(text, start, url.start())
        yield url.span()
        start = url.end()
    yield from _split_at_weak_boundaries(text, start, end)


def _split_at_weak_boundaries(text: str, start: int, end: int) -> Iterator[Offsets]:
    longest = MAX_CLAUSE
    while end - start > longest:
        # A run known to lack punctuation is cut down to the size of ordinary clauses.
        longest = MAX_CLAUSE // 2
        matches = (weak.search(text, start + 6, start + longest) for weak in _WEAK_BOUNDARIES)
        cut = next((match.start() for match in matches if match), start + longest)
        yield start, cut
        start = cut
    yield start, end


def trim(text: str, start: int, end: int) -> Offsets:
    """Drop blanks from the edges, and quotes or brackets whose partner is in another clause."""
    if text[start:end].isalnum():
        return start, end
    while core := _CORE.search(text, start, end):
        start, end = core.span()
        clause = core[0]
        if clause[0] in _OPENER or _is_unpaired(clause[0], clause):
            start += 1
        elif clause[-1] in _CLOSER or _is_unpaired(clause[-1], clause):
            end -= 1
        else:
            break
    return start, end


def _is_unpaired(mark: str, clause: str) -> bool:
    if mark in '"＂':
        return clause.count(mark) % 2 == 1
    partner = _CLOSER.get(mark) or _OPENER.get(mark)
    return partner is not None and partner not in clause
