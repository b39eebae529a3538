"""The benchmark's protocols: the ten official folds, and the 20 splits that ECPE-MLL uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from emocause.corpora.ecpe import FOLDS, fold_after, fold_entries, text_key
from emocause.corpora.entries import Entry, read_entries
from emocause.errors import EmocauseError

PairProtocol = Literal["folds", "splits20"]
NUMBERS: dict[PairProtocol, range] = {"folds": FOLDS, "splits20": range(1, 21)}


@dataclass(frozen=True)
class Division:
    """`overlap` counts the documents left out because a more guarded side has their text."""

    train: list[Entry]
    validation: list[Entry]
    test: list[Entry]
    overlap: int


def divisions(data: Path, protocol: PairProtocol) -> dict[int, Division]:
    if protocol == "splits20":
        return _splits(data / "zh" / "ecpe")
    folds = {fold: fold_entries(data, fold) for fold in FOLDS}
    return {
        fold: divide(
            [e for other in FOLDS if other not in (fold, fold_after(fold)) for e in folds[other]],
            folds[fold_after(fold)],
            folds[fold],
        )
        for fold in FOLDS
    }


def divide(train: Sequence[Entry], validation: Sequence[Entry], test: Sequence[Entry]) -> Division:
    taken = set(map(entry_key, test))
    validating = [entry for entry in validation if entry_key(entry) not in taken]
    taken |= set(map(entry_key, validating))
    training = [entry for entry in train if entry_key(entry) not in taken]
    overlap = len(train) + len(validation) - len(training) - len(validating)
    return Division(training, validating, list(test), overlap)


def entry_key(entry: Entry) -> str:
    return text_key("".join(row.words for row in entry.rows))


def _splits(folder: Path) -> dict[int, Division]:
    path = folder / "splits20.json"
    by_id = {entry.id: entry for entry in read_entries(folder / "all_data_pair.txt")}
    try:
        listed = TypeAdapter(dict[int, dict[str, list[str]]]).validate_json(path.read_bytes())
        return {
            number: divide(
                *([by_id[id] for id in listed[number][side]] for side in ("train", "valid", "test"))
            )
            for number in NUMBERS["splits20"]
        }
    except ValidationError as fault:
        cause = fault.errors()[0]["msg"]
    except KeyError as missing:
        cause = f"no split, side or document {missing}"
    raise EmocauseError("bad_file", f"{path}: {cause}: run emocause data download ecpe")
