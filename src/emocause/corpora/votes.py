"""Label files: a line for each document, a column of 0 and 1 for each labeller."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean
from unicodedata import normalize

from emocause.errors import EmocauseError

_CELL = re.compile(r'[^\s,;"]+')
_ZEROS = re.compile(r"\.0+$")

Votes = Sequence[tuple[bool, ...]]


def parse_votes(lines: Iterable[str], name: str) -> Votes:
    votes: list[tuple[bool, ...]] = []
    for number, line in enumerate(lines, 1):
        if not (cells := [_ZEROS.sub("", cell) for cell in _CELL.findall(normalize("NFKC", line))]):
            continue
        problem = None
        if set(cells) - {"0", "1"}:
            problem = "give only 0 and 1, with no header"
        elif votes and len(cells) != len(votes[0]):
            problem = f"it has {len(cells)} labels and the first line has {len(votes[0])}"
        elif cells.count("0") == cells.count("1"):
            problem = "the vote is tied: settle it, or add a labeller"
        if problem:
            raise EmocauseError("bad_file", f"{name}, line {number}: {problem}")
        votes.append(tuple(cell == "1" for cell in cells))
    return votes


def majority(votes: Votes) -> list[bool]:
    return [fmean(row) > 0.5 for row in votes]


def mean_kappa(votes: Votes) -> float | None:
    """Cohen's kappa, averaged over each two labellers for whom it is defined."""
    kappas = []
    for one, other in combinations(zip(*votes, strict=True), 2):
        agreement = fmean(a == b for a, b in zip(one, other, strict=True))
        chance = fmean(one) * fmean(other) + (1 - fmean(one)) * (1 - fmean(other))
        if chance < 1:
            kappas.append((agreement - chance) / (1 - chance))
    return fmean(kappas) if kappas else None
