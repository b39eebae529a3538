"""Print a benchmark run's figures."""

from collections.abc import Mapping
from typing import Any

_COLUMNS = {
    **{
        f"{task}_{measure}": f"{short} {letter}"
        for task, short in (("pair", "pair"), ("emotion", "emo."), ("cause", "cause"))
        for measure, letter in (("precision", "P"), ("recall", "R"), ("f1", "F1"))
    },
    "bias_f1": "Bias",
    "nobias_f1": "NoBias",
}


def print_pair_figures(name: str, system: Mapping[str, Any], *, folds: bool = True) -> None:
    """`system` is as `summarise` gives it."""
    rows = {f"fold {fold}": row for fold, row in system["folds"].items() if folds}
    rows |= {"mean": system["mean"], "spread": system["spread"]}
    print(f"{name}\n{'':7}", *(f"{heading:>8}" for heading in _COLUMNS.values()))
    for label, row in rows.items():
        if row:
            print(f"{label:7}", *(f"{row[column]:8.4f}" for column in _COLUMNS))


def print_columns(columns: Mapping[str, Mapping[str, float]]) -> None:
    """A row for each figure, and a column for each model."""
    print(f"{'':18}", *(f"{heading:>7}" for heading in columns))
    for name in next(iter(columns.values())):
        label = name.replace("_", " ").replace("f1", "F1")
        print(f"{label:18}", *(f"{column[name]:7.3f}" for column in columns.values()))
