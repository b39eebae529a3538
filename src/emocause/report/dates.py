"""Read a column of dates, and tell which columns hold them."""

import random
import re
from collections.abc import Sequence
from datetime import UTC, date, datetime

from emocause.document import Document
from emocause.errors import EmocauseError
from emocause.report.columns import column_names, read_column

_YEAR_FIRST = re.compile(r"(\d{4})\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)(?!\d)")
_MONTH_ONLY = re.compile(r"(\d{4})\s*[-/年]\s*(\d\d?)\s*月?$")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:\d{6})?(?:$|[ T])")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?!\d)")
_UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3})?$")
_DATE_NAME = re.compile(r"日期|时间|時間|(?<![a-z])date|date$|time|created", re.IGNORECASE)
# Exports write 1900, 1970 and 9999 to mean "no date".
_YEARS = range(1971, 2100)
_SAMPLE = 1000
_MOSTLY = 0.8


def date_columns(documents: Sequence[Document]) -> list[str]:
    """The columns that plainly hold dates."""
    sample = random.Random(0).sample(documents, min(len(documents), _SAMPLE))
    return [name for name in column_names(sample) if _holds_dates(name, read_column(sample, name))]


def read_dates(values: Sequence[str], column: str) -> list[date | None]:
    """None where a value is no date. A column with nothing usable is refused."""
    distinct = dict.fromkeys(values)
    day_first = _is_day_first(list(distinct))
    dates = {value: _read(value, day_first) for value in distinct}
    if not any(dates.values()):
        unclear = next((value for value in distinct if _read(value, day_first=True)), None)
        problem = (
            f"doesn't show whether the day or the month comes first in {unclear!r}"
            if unclear
            else "holds no usable date"
        )
        raise EmocauseError(
            "bad_option", f"column {column!r} {problem}: write its dates like 2025-03-31"
        )
    return [dates[value] for value in values]


def lacks_days(values: Sequence[str]) -> bool:
    """Whether some dates name only a month, so that days and weeks would be invented."""
    return any(map(_MONTH_ONLY.match, values))


def _holds_dates(name: str, values: Sequence[str]) -> bool:
    sample = list(filter(None, values))
    # Bare digits are as likely to be order numbers, unless the column's name says otherwise.
    named = _DATE_NAME.search(str(name))
    dates = [
        value
        for value in sample
        if (named or not value.isdigit()) and (_read(value, True) or _read(value, False))
    ]
    return bool(dates) and len(dates) >= _MOSTLY * len(sample)


def _is_day_first(values: Sequence[str]) -> bool | None:
    """None unless the column itself settles it, as 31/03/2025 does, and never contradicts it."""
    orders = {
        bool(_read(value, True))
        for value in values
        if _YEAR_LAST.match(value) and bool(_read(value, True)) != bool(_read(value, False))
    }
    return orders.pop() if len(orders) == 1 else None


def _read(value: str, day_first: bool | None) -> date | None:
    if match := _YEAR_FIRST.match(value) or _COMPACT.match(value):
        year, month, day = map(int, match.groups())
    elif match := _MONTH_ONLY.match(value):
        year, month, day = int(match[1]), int(match[2]), 1
    elif (match := _YEAR_LAST.match(value)) and day_first is not None:
        first, second, year = map(int, match.groups())
        day, month = (first, second) if day_first else (second, first)
    elif match := _UNIX_TIME.match(value):
        return datetime.fromtimestamp(int(match[1]), UTC).date()
    else:
        return None
    try:
        return date(year, month, day) if year in _YEARS else None
    except ValueError:
        return None
