"""Reviews and posts that carry a polarity or an emotion for the whole text, and no spans."""

import csv
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

REVIEW_SETS = ("takeaway", "hotel", "shopping")
WEIBO_SETS = ("weibo", "weibo-virus")

_POSITIVE = ("happiness",)
_NEGATIVE = ("dissatisfaction", "anger", "disgust", "sadness", "fear")
_SMP_LABELS: dict[str, tuple[str, ...]] = {
    "happy": _POSITIVE,
    "angry": ("anger", "disgust", "dissatisfaction"),
    "sad": ("sadness",),
    "fear": ("fear",),
    "surprise": ("surprise",),
    "neutral": (),
}
_BRIGHTER_COLUMNS = ("anger", "disgust", "fear", "joy", "sadness", "surprise")


@dataclass(frozen=True)
class Post:
    """A text that expresses at least one of `labels` somewhere; none means neutral."""

    text: str
    labels: tuple[str, ...]


def read_posts(data: Path) -> dict[str, list[Post]]:
    """Every such corpus under `data/zh`, by name."""
    zh = data / "zh"
    return {
        **{name: list(_reviews(zh / "reviews" / f"{name}.csv")) for name in REVIEW_SETS},
        "weibo": list(_smp2020(zh / "smp2020" / "usual_eval_labeled.json")),
        "weibo-virus": list(_smp2020(zh / "smp2020" / "virus_train.json")),
        "brighter": list(_brighter(zh / "brighter" / "train.csv")),
    }


def read_english_posts(data: Path) -> dict[str, list[Post]]:
    """GoEmotions and BRIGHTER, each with its published training and development sets as one."""
    en = data / "en"
    return {
        "goemotions": [p for n in ("train", "dev") for p in _goemotions(en / "goemotions", n)],
        "brighter": [p for n in ("train", "dev") for p in _brighter(en / "brighter" / f"{n}.csv")],
    }


def _goemotions(folder: Path, name: str) -> Iterator[Post]:
    """In the Ekman grouping, where anger takes in annoyance and disapproval."""
    names = (folder / "labels.txt").read_text("utf-8").split()
    groups = {"joy": _POSITIVE, "anger": _SMP_LABELS["angry"], "neutral": ()}
    for line in (folder / f"{name}.tsv").read_text("utf-8").strip("\n").split("\n"):
        text, numbers, _ = line.split("\t")
        given = [names[int(number)] for number in numbers.split(",")]
        yield Post(text, tuple(label for each in given for label in groups.get(each, (each,))))


def csv_rows(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file)


def _reviews(path: Path) -> Iterator[Post]:
    for row in csv_rows(path):
        yield Post(row["review"], _POSITIVE if row["label"] == "1" else _NEGATIVE)


def _smp2020(path: Path) -> Iterator[Post]:
    for row in json.loads(path.read_bytes()):
        yield Post(row["content"], _SMP_LABELS[row["label"]])


def _brighter(path: Path) -> Iterator[Post]:
    for row in csv_rows(path):
        flagged = (column for column in _BRIGHTER_COLUMNS if row.get(column) == "1")
        yield Post(row["text"], tuple(flag.replace("joy", "happiness") for flag in flagged))
