"""What the page knows beside its documents, as JSON for `corpus.js`."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from emocause.document import Document
from emocause.phrasing import emotion_name
from emocause.report.facets import Facets
from emocause.report.file_names import file_names
from emocause.report.quotes import quote_in
from emocause.report.ratings import Ratings
from emocause.report.records import Numbering, day_number
from emocause.report.speakers import SpeakerGroups
from emocause.report.statistics import FALSE_ALARMS
from emocause.report.timeline import Timeline
from emocause.tables.write_csv import FORMULA, NUMBER
from emocause.themes.grouping import Grouping
from emocause.themes.table import Member, members_of, most_typical

_QUOTES = 6  # more than are shown, to take the place of those that the reader moves


def contents(
    documents: Sequence[Document],
    grouping: Grouping,
    facets: Facets,
    numbering: Numbering,
    language: str,
) -> dict[str, Any]:
    new = {(theme.name, theme.polarity) for theme in grouping.new}
    return {
        "files": list(file_names(documents).values()),
        "models": list(dict.fromkeys(d.model for d in documents if d.model)),
        "judged": any(emotion.context for d in documents for emotion in d.emotions),
        "experiencers": any(emotion.experiencer for d in documents for emotion in d.emotions),
        "labels": [[emotion_name(label, language), side] for label, side in numbering.labels],
        "newParts": [n for n, p in enumerate(grouping.parts) if (p.name, p.polarity) in new],
        "quotes": _quotes(documents, grouping, numbering),
        "groups": [
            {"column": g.column, "names": g.names, "bySpeaker": isinstance(g, SpeakerGroups)}
            for g in facets.groups
        ],
        "timeline": facets.timeline and _timeline(facets.timeline),
        "ratings": facets.ratings and _ratings(facets.ratings),
        "unusable": [[problem.notice, problem.details] for problem in facets.unusable],
        "falseAlarms": FALSE_ALARMS,
        "csv": {"formula": FORMULA.pattern, "number": NUMBER.pattern},
    }


def _quotes(
    documents: Sequence[Document], grouping: Grouping, numbering: Numbering
) -> list[dict[str, Any]]:
    """The best of each theme, best first."""
    members: dict[tuple[str, str], list[Member]] = defaultdict(list)
    for document, placements in zip(documents, grouping.placements, strict=True):
        for member in members_of(document, placements):
            members[member.placement.theme.name, member.placement.theme.polarity].append(member)
    chosen = [member for own in members.values() for member in most_typical(own, _QUOTES)]
    return [
        {
            "side": placement.theme.polarity,
            "part": numbering.part(placement),
            "wording": numbering.cause(words),
            "words": words.text,
            "shown": quote_in(document, words),
        }
        for document, words, placement in sorted(chosen, key=lambda m: -m.placement.fit)
    ]


def _timeline(timeline: Timeline) -> dict[str, Any]:
    return {
        "column": timeline.column,
        "unit": timeline.unit,
        "periods": [
            period._asdict() | {"first": day_number(period.first), "last": day_number(period.last)}
            for period in timeline.periods
        ],
        "comparisons": [list(map(day_number, days)) for days in timeline.comparisons],
    }


def _ratings(ratings: Ratings) -> dict[str, Any]:
    low, high = ratings.limits
    return {"column": ratings.column, "unread": ratings.unread, "low": low, "high": high}
