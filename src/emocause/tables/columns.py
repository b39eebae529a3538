"""Find a column by its name, and the text column by its name or its contents."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from emocause.errors import EmocauseError

_TEXT_NAME = re.compile(
    r"(review|comment|post|message|feedback|full)?[_-]?(text|content|body)"
    r"|(review|comment|post|message|tweet|sentence)s?|feedback"
    r"|(用户|用戶|客户|客戶|顾客|顧客|买家|買家)?"
    r"(评论|評論|评价|評價|点评|點評|留言|反馈|反饋|微博|帖子|投诉|投訴)"
    r"(内容|內容|正文|文本|详情|詳情)?"
    r"|内容|內容|正文|文本"
)
# Chinese characters and the ends of words: ids, dates and links have neither.
_PROSE = re.compile(r"[\u3400-\u9fff]|[^\W\d_] ")
_CLEAR_LEAD = 3
_NAMED_HANDICAP = 10
_NAMES_LISTED = 30


def fold(name: str) -> str:
    """A name without its letter case, character width, spaces and invisible marks."""
    return re.sub(r"[\s\ufeff\u200b]", "", unicodedata.normalize("NFKC", name).casefold())


def is_text_name(name: str) -> bool:
    return _TEXT_NAME.fullmatch(fold(name)) is not None


def match_name(wanted: str, names: Collection[str]) -> str | None:
    if wanted in names:
        return wanted
    folded = fold(wanted)
    return next((name for name in names if fold(name) == folded), None)


def require_name(wanted: str, names: Collection[str], place: str, option: str) -> str:
    if (name := match_name(wanted, names)) is None:
        remedy = f"give {option} one of {list_names(names)}" if names else f"leave {option} out"
        raise EmocauseError("bad_option", f"there is no {wanted!r} in {place}: {remedy}")
    return name


def list_names(names: Collection[str]) -> str:
    listed = ", ".join(repr(name[:40]) for name in list(names)[:_NAMES_LISTED])
    return listed + (", ..." if len(names) > _NAMES_LISTED else "")


def find_text_column(names: Sequence[str], sample: Sequence[Mapping[str, Any]]) -> str | None:
    """The column that obviously holds the text, if there is one."""
    if len(names) == 1:
        return names[0]
    if (name := match_name("text", names)) is not None:
        return name
    prose = {name: _prose(row.get(name) for row in sample) for name in names}
    most = max(prose.values())
    # A column called "review" may hold only the stars, or "good" and "bad".
    named = [name for name in names if is_text_name(name) and prose[name] * _NAMED_HANDICAP >= most]
    best, *others = sorted(named or names, key=lambda name: -prose[name])
    return best if all(prose[best] > _CLEAR_LEAD * prose[other] for other in others) else None


def _prose(values: Iterable[Any]) -> int:
    # Shops and categories repeat, so each value counts once.
    distinct = {value[:1000] for value in values if isinstance(value, str)}
    return sum(len(_PROSE.findall(value)) for value in distinct)
