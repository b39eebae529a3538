"""Find the user's columns in `Document.fields`."""

from collections.abc import Iterable, Sequence
from itertools import islice

from emocause.document import Document
from emocause.errors import EmocauseError

_FIRST = 200


def gather(documents: Iterable[Document], wanted: Sequence[str]) -> list[Document]:
    """Read every document, but refuse a mistyped column before a long analysis, not after it."""
    if isinstance(documents, Sequence):
        gathered = list(documents)
    else:
        stream = iter(documents)
        gathered = list(islice(stream, _FIRST))
        # Rows of a table all have the same columns. Irregular records may bring more later.
        if len({frozenset(d.fields) for d in gathered if not d.error}) == 1:
            _require(gathered, wanted)
        gathered += stream
    _require(gathered, wanted)
    return gathered


def column_names(documents: Iterable[Document]) -> list[str]:
    """Each column once, as it was first spelt."""
    names: dict[str, str] = {}
    for name in _spellings(documents):
        names.setdefault(_folded(name), name)
    return list(names.values())


def read_column(documents: Sequence[Document], name: str) -> list[str]:
    """Each document's value as text, empty where it has none."""
    # Files may spell one column differently. Where a row has both, the exact name wins.
    keys = [name, *(key for key in _spellings(documents) if _folded(key) == _folded(name))]
    values = (next((d.fields[key] for key in keys if key in d.fields), None) for d in documents)
    return ["" if value is None else str(value).strip() for value in values]


def _require(documents: Sequence[Document], wanted: Sequence[str]) -> None:
    names = column_names(documents)
    for name in wanted:
        if _folded(name) not in map(_folded, names):
            remedy = (
                f"choose from {', '.join(map(repr, names))}"
                if names
                else "these documents have none beside their text and id, so leave the option out"
            )
            raise EmocauseError("bad_option", f"no column {name!r}: {remedy}")


def _spellings(documents: Iterable[Document]) -> Iterable[str]:
    return dict.fromkeys(key for document in documents for key in document.fields)


def _folded(name: object) -> str:
    return " ".join(str(name).split()).casefold()
