"""The table of pairs, for pandas."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from emocause.document import Document
from emocause.errors import EmocauseError
from emocause.tables.cells import as_kind, as_text
from emocause.tables.pairs import pair_columns, pair_rows

if TYPE_CHECKING:
    import pandas

# These types have an empty value, so that one empty cell doesn't turn offsets into floats.
_DTYPES = {bool: "boolean", int: "Int64", float: "Float64", str: "string"}


def to_frame(documents: Document | Iterable[Document]) -> "pandas.DataFrame":
    """One row a pair, with the columns of `emocause extract -o results.csv`. Needs pandas."""
    try:
        import pandas
    except ImportError:
        raise EmocauseError(
            "missing_extra", "to_frame needs pandas: pip install 'emocause[pandas]'"
        ) from None
    documents = [documents] if isinstance(documents, Document) else list(documents)
    columns = pair_columns(documents)
    rows = list(pair_rows(documents, columns))
    return pandas.DataFrame(
        {
            as_text(name): pandas.array([as_kind(row[index], kind) for row in rows], _DTYPES[kind])
            for index, (name, kind) in enumerate(columns.items())
        }
    )
