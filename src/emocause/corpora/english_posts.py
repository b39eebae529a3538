"""The English corpora that label a whole text. Each reader takes its corpus's folder."""

import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from xml.etree import ElementTree

from emocause.corpora.posts import (
    ANGRY,
    NEGATIVE,
    POSITIVE,
    Post,
    about,
    csv_rows,
    of_polarities,
    starred,
)

_POLARITIES = {"negative": NEGATIVE, "neutral": (), "positive": POSITIVE}
_ASPECTS = ("food", "ambiance", "service", "noise")
_EVENTS = {
    **dict.fromkeys(("joy", "pride", "relief"), POSITIVE),
    **{name: (name,) for name in ("sadness", "fear")},
    **dict.fromkeys(("anger", "disgust"), ANGRY),
}
# The intents that ask for information, and report no fault.
_PLAIN_INTENTS = frozenset(
    [
        *("age_limit", "atm_support", "card_acceptance", "change_pin", "country_support"),
        *("disposable_card_limits", "edit_personal_details", "exchange_rate", "exchange_via_app"),
        *("fiat_currency_support", "get_disposable_virtual_card", "getting_spare_card"),
        *("order_physical_card", "receiving_money", "supported_cards_and_currencies"),
        *("top_up_limits", "transfer_into_account", "visa_or_mastercard"),
    ]
)
_TOKEN_GAP = re.compile(r" (?=[.,;:!?)%]|n't|'(?:s|m|d|re|ve|ll)\b)|(?<=[($]) ")
_SPLIT_CONTRACTION = re.compile(r" ?(['’]) (?=(?:t|s|m|d|re|ve|ll)\b)")
_RATED_TURN = re.compile(r"^(USER|SUPP): *(.+?) *(?:\{([^{}]*)\})?\s*$", re.MULTILINE)


def goemotions(folder: Path) -> Iterator[Post]:
    """In the Ekman grouping, where anger takes in annoyance and disapproval."""
    names = (folder / "labels.txt").read_text("utf-8").split()
    groups = {"joy": POSITIVE, "anger": ANGRY, "neutral": ()}
    for part in ("train", "dev"):
        for line in _lines(folder / f"{part}.tsv"):
            text, numbers, _ = line.split("\t")
            given = [names[int(number)] for number in numbers.split(",")]
            yield Post(text, tuple(label for each in given for label in groups.get(each, (each,))))


def complaint_tweets(folder: Path) -> Iterator[Post]:
    """A tweet that is no complaint may be praise or a question."""
    columns = ("id", "text", "complaint", "domain")
    for row in csv_rows(folder / "complaints-data.csv", fieldnames=columns):
        complains = row["complaint"] == "1"
        yield (
            about(Post(row["text"], NEGATIVE), [row["domain"]]) if complains else Post(row["text"])
        )


def rsics(folder: Path) -> Iterator[Post]:
    """Brackets mark the labellers' selections. A request that is no rant may still complain."""
    for row in csv_rows(folder / "tagged_selections_by_sentence.csv", fieldnames="abcdefghijklmn"):
        yield Post(re.sub(r"[][]", "", row["e"]), NEGATIVE if row["k"] == "1" else None)


def cfpb(folder: Path) -> Iterator[Post]:
    for row in csv_rows(folder / "complaints_sample_18col.csv"):
        yield about(Post(row["Consumer complaint narrative"], NEGATIVE), [row["Product"]])


def app_reviews(folder: Path) -> Iterator[Post]:
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_path(folder / "Maalej_Dataset.xlsx")
    sheet = book.get_sheet_by_index(0, load_merged_cells=False)
    headings, *rows = sheet.to_python()
    for row in rows:
        review, stars = row[headings.index("review")], row[headings.index("rating")]
        if isinstance(review, str) and isinstance(stars, float):
            yield starred(review, int(stars))


def dynasent(folder: Path) -> Iterator[Post]:
    for path in sorted(folder.glob("*.jsonl")):
        for row in map(json.loads, _lines(path)):
            yield Post(row["sentence"], _POLARITIES.get(row["gold_label"]))


def tweeteval(folder: Path) -> Iterator[Post]:
    for part in ("val", "test"):
        texts, numbers = (_lines(folder / f"{part}_{kind}.txt") for kind in ("text", "labels"))
        for text, number in zip(texts, numbers, strict=True):
            yield Post(text.strip(), list(_POLARITIES.values())[int(number)])


def isarcasm(folder: Path) -> Iterator[Post]:
    """Sarcasm is no emotion, so these are only texts to label."""
    return (Post(row["tweet"]) for row in csv_rows(folder / "train.En.csv"))


def crowd_envent(folder: Path) -> Iterator[Post]:
    for row in csv_rows(folder / "crowd-enVent-train.tsv", delimiter="\t"):
        yield Post(row["generated_text"], _EVENTS.get(row["emotion"]))


def oats(folder: Path, file: str) -> Iterator[Post]:
    """Each review whole, and then each of its sentences, with the spaced punctuation closed up."""
    for review in ElementTree.parse(folder / file).iter("Review"):
        sentences = list(map(_oats_sentence, review.iter("sentence")))
        if sentences[1:]:
            yield Post(" ".join(sentence.text for sentence in sentences))
        yield from sentences


def _oats_sentence(sentence: ElementTree.Element) -> Post:
    text = _TOKEN_GAP.sub("", _SPLIT_CONTRACTION.sub(r"\1", sentence.findtext("text", "")))
    found: dict[str, set[str]] = defaultdict(set)
    for opinion in sentence.iter("Opinion"):
        found[opinion.get("polarity", "").lower()].add(opinion.get("category", "").split("#")[0])
    praised, blamed = found["positive"], found["negative"]
    return about(of_polarities(text, bool(praised), bool(blamed)), blamed)


def cebab(folder: Path) -> Iterator[Post]:
    """The reviews as their writers left them, with the stars that readers gave the text."""
    with zipfile.ZipFile(folder / "CEBaB-v1.1.zip") as archive:
        for part in ("train_inclusive", "dev", "test"):
            for row in json.loads(archive.read(f"CEBaB-v1.1/{part}.json")):
                if row["is_original"] and row["review_majority"].isdigit():
                    blamed = (a for a in _ASPECTS if row[f"{a}_aspect_majority"] == "Negative")
                    yield about(starred(row["description"], int(row["review_majority"])), blamed)


def banking77(folder: Path) -> Iterator[Post]:
    for row in csv_rows(folder / "train.csv"):
        plain = row["category"] in _PLAIN_INTENTS
        yield Post(row["text"], ()) if plain else about(Post(row["text"]), [row["category"]])


class RatedTurn(NamedTuple):
    """It is `frustrated` if people's ratings average 3 of 4 or more."""

    speaker: str
    text: str
    frustrated: bool


def frustration_tweets(folder: Path) -> Iterator[Post]:
    """Customers' turns. A frustrated one is a complaint."""
    turns = (turn for thread in frustration_threads(folder) for turn in thread)
    return (Post(t.text, NEGATIVE if t.frustrated else None) for t in turns if t.speaker == "USER")


def frustration_threads(folder: Path) -> Iterator[list[RatedTurn]]:
    for thread in (folder / "dprocessed.txt").read_text("utf-8").split("\n-----")[1:]:
        turns = []
        for speaker, text, ratings in _RATED_TURN.findall(thread):
            given = [int(rating) for rating in ratings.split(",") if rating.isdigit()]
            frustrated = bool(given) and fmean(given) >= 3
            turns.append(RatedTurn(speaker, text.replace(" /// ", "\n"), frustrated))
        yield turns


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8").strip("\n").split("\n")
