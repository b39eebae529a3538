"""Options and messages for users' labelled files."""

from collections.abc import Mapping
from typing import Annotated

import typer

from emocause.cli.terminal import warn
from emocause.corpora.gold import Gold
from emocause.errors import EmocauseError
from emocause.pipeline.folder import Polarity

LabelsOption = Annotated[
    str | None,
    typer.Option(help="Your own label set, such as praise:positive,bug:negative,wish."),
]
LanguageOption = Annotated[str | None, typer.Option(help="zh or en. Default: detected.")]

_POLARITIES: dict[str, Polarity] = {"positive": "positive", "negative": "negative", "": None}
_WARNINGS_SHOWN = 5


def label_set(listed: str | None, usual: Mapping[str, Polarity]) -> dict[str, Polarity]:
    """A label of the usual set keeps its polarity unless it is given another."""
    if listed is None:
        return dict(usual)
    labels: dict[str, Polarity] = {}
    for item in listed.replace("，", ",").replace("：", ":").split(","):
        name, given, polarity = map(str.strip, item.partition(":"))
        if not name or name in labels or polarity not in _POLARITIES:
            raise EmocauseError(
                "bad_option",
                f"can't use the label {item!r}: list each once, as NAME, NAME:positive or "
                "NAME:negative",
            )
        labels[name] = _POLARITIES[polarity] if given else usual.get(name)
    return labels


def accept(gold: Gold) -> None:
    """Refuse a file with faults, and pass on its warnings."""
    gold.refuse_faults()
    for problem in gold.problems[:_WARNINGS_SHOWN]:
        warn(gold.describe(problem))
    if len(gold.problems) > _WARNINGS_SHOWN:
        warn(f"{len(gold.problems):,} warnings in all: emocause data check lists them")
