"""`emocause themes -o TABLE`: the table of themes, by group, with ratings and change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice
from typing import Any

import numpy as np

from emocause.document import Document, Emotion
from emocause.report.facets import Choices, Facets
from emocause.report.groups import Groups
from emocause.report.speakers import SpeakerGroups, Voices
from emocause.report.statistics import FALSE_ALARMS, chance_of_change, impact
from emocause.report.timeline import Comparison
from emocause.tables.pairs import FIELD_PREFIX
from emocause.themes.grouping import Grouping, Placement
from emocause.themes.table import COLUMNS, theme_rows

_RATING_COLUMNS = ("mean_rating", "impact", "impact_low", "impact_high")
_CHANGE_COLUMNS = ("share_before", "share_since", "change")

_Row = dict[str, Any]


@dataclass(frozen=True)
class _Share:
    """A document, or as much of it as belongs to a group."""

    index: int
    document: Document
    placements: tuple[Placement | None, ...]


def theme_table(
    documents: Sequence[Document], grouping: Grouping, facets: Facets, choices: Choices
) -> tuple[list[str], list[list[Any]]]:
    """The columns and the rows. With groups, every figure is taken within its row's group."""
    ratings = facets.ratings if choices.rating is not None else None
    timeline = facets.timeline if choices.since is not None else None
    columns = [
        *COLUMNS,
        *(_RATING_COLUMNS if ratings else ()),
        *(_CHANGE_COLUMNS if timeline else ()),
    ]
    # A category that was given for both sides may have been found on one alone.
    sizes = {_key(row): row["documents"] for row in theme_rows(documents, grouping)}
    found = {name for (name, _), size in sizes.items() if size}
    table = []
    by_speaker = any(isinstance(groups, SpeakerGroups) for groups in facets.groups)
    for names, shares in _groups(documents, grouping, facets):
        indices = [share.index for share in shares]
        own = replace(grouping, placements=[share.placements for share in shares])
        rows = theme_rows([share.document for share in shares], own)
        rows = [row for row in rows if sizes[_key(row)] or row["theme"] not in found]
        if by_speaker:  # thousands of speakers would each get a row of zeros for most themes
            rows = [row for row in rows if row["documents"]]
        members = _members(own)
        if ratings:
            _add_impact(rows, members, [ratings.values[index] for index in indices])
        if timeline:
            days = [timeline.days[index] for index in indices]
            _add_change(rows, members, days, timeline.comparisons[0])
        table += [[*(row.get(column) for column in columns), *names] for row in rows]
    return [*columns, *map(_heading, facets.groups)], table


def _heading(groups: Groups | SpeakerGroups) -> str:
    return groups.column if isinstance(groups, SpeakerGroups) else FIELD_PREFIX + groups.column


def _key(row: _Row) -> tuple[str, str]:
    return row["theme"], row["polarity"]


def _groups(
    documents: Sequence[Document], grouping: Grouping, facets: Facets
) -> Iterator[tuple[list[str], list[_Share]]]:
    """The names and the documents of each combination of groups that occurs."""
    speakers = next((groups for groups in facets.groups if isinstance(groups, SpeakerGroups)), None)
    shares: dict[tuple[int, ...], list[_Share]] = defaultdict(list)
    for index, (document, placements) in enumerate(
        zip(documents, grouping.placements, strict=True)
    ):
        whole = _Share(index, document, placements)
        divided = _by_speaker(whole, speakers.places[index]) if speakers else {0: whole}
        for speaker, share in divided.items():
            places = (g.places[index] if isinstance(g, Groups) else speaker for g in facets.groups)
            shares[tuple(places)].append(share)
    for key in sorted(shares):
        names = [groups.names[place] for groups, place in zip(facets.groups, key, strict=True)]
        yield names, shares[key]


def _by_speaker(whole: _Share, voices: Voices) -> dict[int, _Share]:
    """For each speaker, the conversation with only the emotions that they felt."""
    emotions: dict[int, list[Emotion]] = {speaker: [] for speaker in voices.speaking}
    placed: dict[int, list[Placement | None]] = defaultdict(list)
    placements = iter(whole.placements)
    for emotion, speaker in zip(whole.document.emotions, voices.feeling, strict=True):
        emotions[speaker].append(emotion)
        placed[speaker] += islice(placements, len(emotion.causes))
    return {
        speaker: _Share(
            whole.index, replace(whole.document, emotions=tuple(own)), tuple(placed[speaker])
        )
        for speaker, own in emotions.items()
    }


def _members(grouping: Grouping) -> dict[tuple[str, str], set[int]]:
    members: dict[tuple[str, str], set[int]] = defaultdict(set)
    for index, placements in enumerate(grouping.placements):
        for placed in filter(None, placements):
            members[placed.theme.name, placed.theme.polarity].add(index)
    return members


def _add_impact(
    rows: Iterable[_Row], members: dict[tuple[str, str], set[int]], values: Sequence[float | None]
) -> None:
    rated = np.array([index for index, value in enumerate(values) if value is not None], int)
    ratings = np.array([values[index] for index in rated], float)
    for row in rows:
        in_theme = np.isin(rated, list(members[_key(row)]))
        if in_theme.any():
            figures = [float(ratings[in_theme].mean()), *(impact(ratings, in_theme) or ())]
            row.update(zip(_RATING_COLUMNS, (round(f, 4) for f in figures), strict=False))


def _add_change(
    rows: Sequence[_Row],
    members: dict[tuple[str, str], set[int]],
    days: Sequence[date | None],
    comparison: Comparison,
) -> None:
    first, since, last = comparison
    earlier = {index for index, day in enumerate(days) if day and first <= day < since}
    later = {index for index, day in enumerate(days) if day and since <= day <= last}
    if not (earlier and later):
        return
    counts = [(len(members[_key(r)] & earlier), len(members[_key(r)] & later)) for r in rows]
    tests = sum(map(any, counts)) + 2  # as in the page, which tests each side as a whole too
    for row, (before, after) in zip(rows, counts, strict=True):
        shares = before / len(earlier), after / len(later)
        row.update(share_before=round(shares[0], 4), share_since=round(shares[1], 4))
        chance = chance_of_change(before, len(earlier), after, len(later))
        if (before or after) and chance * tests < FALSE_ALARMS:
            row["change"] = "fell" if shares[1] < shares[0] else "rose" if before else "new"
