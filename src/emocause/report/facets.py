"""The columns by which themes are compared: groups, dates and ratings."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from emocause.document import Document
from emocause.errors import EmocauseError
from emocause.report.columns import Columns, UnusableColumnError
from emocause.report.groups import Groups, read_groups
from emocause.report.ratings import Ratings, find_ratings, read_ratings
from emocause.report.speakers import SpeakerGroups, means_speakers, read_speakers
from emocause.report.timeline import Timeline, find_date_column, read_since, read_timeline
from emocause.tables.columns import fold


@dataclass(frozen=True)
class Choices:
    """The options `--by`, `--date`, `--rating` and `--since`."""

    by: Sequence[str] = ()
    date: str | None = None
    rating: str | None = None
    since: str | None = None


@dataclass
class Facets:
    """`unusable` has the columns that nobody chose, which looked useful and were not."""

    groups: list[Groups | SpeakerGroups]
    timeline: Timeline | None = None
    ratings: Ratings | None = None
    unusable: list[UnusableColumnError] = field(default_factory=list)


def read_facets(documents: Sequence[Document], choices: Choices) -> Facets:
    """It needs no results, so a bad choice can be refused before the slow work starts."""
    columns = Columns(documents)
    by = {fold(name): name for name in choices.by}.values()
    facets = Facets([_groups(columns, name) for name in by])
    try:
        facets.timeline = _timeline(columns, choices)
    except UnusableColumnError as problem:
        if choices.date is not None or choices.since is not None:
            raise
        facets.unusable.append(problem)
    if choices.rating is not None:
        facets.ratings = read_ratings(columns, choices.rating)
    else:
        try:
            facets.ratings = find_ratings(columns)
        except UnusableColumnError as problem:
            facets.unusable.append(problem)
    return facets


def _groups(columns: Columns, name: str) -> Groups | SpeakerGroups:
    return read_speakers(columns) if means_speakers(columns, name) else read_groups(columns, name)


def _timeline(columns: Columns, choices: Choices) -> Timeline | None:
    since = None if choices.since is None else read_since(choices.since)
    column = find_date_column(columns) if choices.date is None else choices.date
    if column is None and since:
        raise EmocauseError("bad_option", "--since needs a column of dates: name it with --date")
    return None if column is None else read_timeline(columns, column, since)
