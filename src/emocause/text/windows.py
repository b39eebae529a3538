"""Cover a long document with overlapping windows, each clause owned by exactly one."""

from collections.abc import Iterator

MARGIN = 8
"""A clause always shares its window with this many clauses on each side."""

SIZE = 32


def plan_windows(clause_count: int) -> Iterator[tuple[range, range]]:
    """Yield (clauses read, clauses owned). A window reports only the emotions that it owns."""
    first_owned = 0
    while first_owned < clause_count:
        start = max(first_owned - MARGIN, 0)
        stop = min(start + SIZE, clause_count)
        owned = range(first_owned, stop if stop == clause_count else stop - MARGIN)
        yield range(start, stop), owned
        first_owned = owned.stop
