"""Find the user's columns in `Document.fields`."""

from collections.abc import Iterable, Sequence

from emocause.document import Document
from emocause.errors import EmocauseError
from emocause.tables.cells import as_text


def gather(documents: Iterable[Document], wanted: Sequence[str]) -> list[Document]:
    """Read every document, and refuse a wanted column that none of them has."""
    gathered = list(documents)
    names = column_names(gathered)
    for name in wanted:
        if _folded(name) not in map(_folded, names):
            remedy = (
                f"choose from {', '.join(map(repr, names))}"
                if names
                else "these documents have none beside their text and id, so leave the option out"
            )
            raise EmocauseError("bad_option", f"no column {name!r}: {remedy}")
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
    return [as_text(value).strip() for value in values]


def _spellings(documents: Iterable[Document]) -> Iterable[str]:
    return dict.fromkeys(key for document in documents for key in document.fields)


def _folded(name: object) -> str:
    return " ".join(str(name).split()).casefold()
