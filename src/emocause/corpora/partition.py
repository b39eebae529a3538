"""Every source, divided into what a run trains on, validates on and is tested on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from emocause.corpora import labels as own
from emocause.corpora.benchmark import entry_key
from emocause.corpora.ceac import read_ceac
from emocause.corpora.conditional import LabelledPair, read_conditional
from emocause.corpora.conversations import read_diaasq, read_mecad
from emocause.corpora.ecpe import RawTexts, nearest_key
from emocause.corpora.english_spans import read_emotion_stimulus, read_reman
from emocause.corpora.entries import Entry
from emocause.corpora.neutral import neutral_runs, without_cues
from emocause.corpora.posts import Post
from emocause.corpora.replay import anonymous, replayed
from emocause.corpora.scenarios import Scenario, read_benchmark_conditions, read_scenarios
from emocause.corpora.sources import LEARNED
from emocause.corpora.splits import SPLITS, Division, Split, split_of
from emocause.document import Document

Text = Document | Post
Item = TypeVar("Item")

# The small sets give two tenths each to test and validation, or their figures would be noise.
_TENTHS = dict.fromkeys(
    ("reman", "stimulus", "brighter-en", "conditional-en", "mecad-dialogues"), 2
)
_ONLY_TO_TRAIN = ("ceac", "hard-zh")


@dataclass(frozen=True)
class Side:
    """By the name of their source: texts for extraction, and pairs for a judge."""

    texts: dict[str, Sequence[Text]] = field(default_factory=dict)
    pairs: dict[str, Sequence[LabelledPair]] = field(default_factory=dict)
    scenarios: dict[str, Sequence[Scenario]] = field(default_factory=dict)
    """By their language."""
    conditions: dict[str, tuple[int, str]] = field(default_factory=dict)
    """Of the conditional pairs in the news. See `read_benchmark_conditions`."""

    def documents(self, *sources: str) -> list[Document]:
        """Of these sources, or of all."""
        texts = (text for name in sources or self.texts for text in self.texts[name])
        return [text for text in texts if isinstance(text, Document)]


def partition(
    data: Path, labels: Path, language: str, news: Division[list[Entry]] | None
) -> Division[Side]:
    """The sources in a model's `language`. The benchmark is divided as `news` is.

    REMAN is divided by book, and the rest by a hash of the text.
    """
    sides = Division(Side(), Side(), Side())
    for code in language.split("+"):
        for name, texts in _sources(data, labels, code).items():
            for split, part in _divided(texts, lambda text: _split(name, text)).items():  # noqa: B023
                sides[split].texts[name] = part
        scenarios = read_scenarios(labels, code)
        for split in SPLITS:
            sides[split].scenarios[code] = scenarios[split]
            sides[split].pairs.update(_own_pairs(labels, sides[split], code))
            sides[split].texts.update(_chats(sides[split], code))
    if news:
        _add_news(data, labels, sides, news)
    return sides


def _sources(data: Path, labels: Path, language: str) -> dict[str, Sequence[Text]]:
    posts = {n: source.read(data) for n, source in LEARNED.items() if source.language == language}
    texts = [post.text for corpus in posts.values() for post in corpus]
    documents = {
        f"labelled-{language}": own.read_labelled(labels / "labels", texts),
        f"corrected-{language}": own.read_labelled(labels / "corrections", texts, optional=True),
    }
    documents |= own.read_written(labels, language)
    if language == "en":
        documents |= {"reman": read_reman(data), "stimulus": read_emotion_stimulus(data)}
    else:
        passages = read_ceac(data)
        documents |= {
            # Every passage teaches causes, but only those on the training side teach experiencers.
            "ceac": list(map(_without_experiencers, passages)),
            "ceac-experiencers": passages,
            "mecad-dialogues": read_mecad(data),
            "diaasq-threads": own.read_labelled_turns(labels / "threads", read_diaasq(data)),
        }
    return {
        **posts,
        **{name: [replace(d, language=language) for d in each] for name, each in documents.items()},
    }


def _without_experiencers(document: Document) -> Document:
    emotions = (replace(emotion, experiencer=None) for emotion in document.emotions)
    return replace(document, emotions=tuple(emotions))


def _split(source: str, text: Text) -> Split:
    if source in _ONLY_TO_TRAIN:
        return "train"
    key = text.id if source == "reman" and isinstance(text, Document) else text.text
    return split_of(key, _TENTHS.get(source, 1))


def _chats(side: Side, language: str) -> dict[str, list[Document]]:
    """The written chats with and without their speakers' names, and those made from real texts."""
    chats, staff = (side.documents(f"{name}-{language}") for name in ("chats", "staff"))
    real = side.documents(f"labelled-{language}", f"corrected-{language}")
    sources = {
        "chats": list(map(anonymous, chats)),
        "named-chats": chats,
        "staff": [*staff, *map(anonymous, staff)],
        "replayed": replayed(real, chats + staff, language),
    }
    return {f"{name}-{language}": documents for name, documents in sources.items()}


def _own_pairs(labels: Path, side: Side, language: str) -> dict[str, list[LabelledPair]]:
    if language == "zh":
        everyday = side.documents("labelled-zh", "written-zh")
        return {"conditions-zh": own.read_conditions(labels, everyday)}
    return {"conditional-en": own.only_pairs(side.documents("conditional-en"))}


def _add_news(data: Path, labels: Path, sides: Division[Side], news: Division[list[Entry]]) -> None:
    """The conditional corpus has the same texts, and each goes where the benchmark's copy does."""
    raw, conditions = RawTexts(data), read_benchmark_conditions(labels)
    split_of_key = {entry_key(entry): split for split in SPLITS for entry in news[split]}
    pairs = _divided(
        read_conditional(data), lambda p: split_of_key[nearest_key(p.text, split_of_key)]
    )
    for split in SPLITS:
        documents = [replace(raw.lay_over(entry), language="zh") for entry in news[split]]
        side = sides[split]
        side.texts["news"], side.pairs["conditional-zh"] = documents, pairs[split]
        side.conditions.update({p.id: conditions[p.id] for p in pairs[split] if p.id in conditions})
        runs = neutral_runs(documents)
        side.texts["news-neutral"] = without_cues(runs, sides.train.documents("news"))


def _divided(items: Iterable[Item], split: Callable[[Item], Split]) -> dict[Split, list[Item]]:
    parts: dict[Split, list[Item]] = {name: [] for name in SPLITS}
    for item in items:
        parts[split(item)].append(item)
    return parts
