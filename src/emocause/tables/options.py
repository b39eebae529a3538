"""How users' files are to be read."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    """The options of `emocause extract` that bear these names."""

    column: str | None = None
    id_column: str | None = None
    sheet: str | None = None
    whole: bool = False
    encoding: str | None = None
