"""Every English corpus, divided into what a run trains on, validates on and is tested on."""

import random
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from emocause.corpora.alignment import align, clause_index
from emocause.corpora.conditional import LabelledPair
from emocause.corpora.english_spans import read_emotion_stimulus, read_reman, reman_passages
from emocause.corpora.labels import read_records
from emocause.corpora.posts import Post, csv_rows, read_english_posts
from emocause.corpora.sampling import Sample, Sampler
from emocause.corpora.splits import Split, split_of, text_hash
from emocause.document import Document

# The small sets give two tenths each to test and validation, or their figures would be noise.
_TENTHS = 2


@dataclass(frozen=True)
class EnglishSide:
    written: list[Document]
    hard: list[Document]
    conditional: list[Document]
    reman: list[Document]
    stimulus: list[Document]
    posts: dict[str, list[Post]]


def english_partition(data: Path, labels: Path) -> dict[Split, EnglishSide]:
    """REMAN is divided by book, and the others by a hash of the text."""
    written, hard, conditional = (
        [replace(document, language="en") for document in read_records(labels / "en" / name)]
        for name in ("written", "hard", "conditional")
    )
    reman, stimulus, posts = read_reman(data), read_emotion_stimulus(data), read_english_posts(data)
    return {
        split: EnglishSide(
            written=[d for d in written if split_of(d.text) == split],
            hard=[d for d in hard if split_of(d.text) == split],
            conditional=[d for d in conditional if split_of(d.text, _TENTHS) == split],
            reman=[d for d in reman if split_of(d.id, _TENTHS) == split],
            stimulus=[d for d in stimulus if split_of(d.text, _TENTHS) == split],
            posts={
                name: [
                    p
                    for p in each
                    if split_of(p.text, 1 if name == "goemotions" else _TENTHS) == split
                ]
                for name, each in posts.items()
            },
        )
        for split in get_args(Split)
    }


def conditional_samples(side: EnglishSide, n: int = 2) -> list[Sample]:
    """Originals, with the paper's context and emotion swaps from donors on the same side."""
    # Only plain pairs were written with two causes, which would give their label away.
    documents = [d for d in map(align, side.conditional) if len(d.pairs) == 1]
    return Sampler(list(map(_labelled_pair, documents)), n).draw(random.Random(0))


def ordinary_pairs(side: EnglishSide) -> list[LabelledPair]:
    """The first pair of each text that wasn't written to need its context, taken as not to."""
    return [_labelled_pair(d) for d in map(align, side.written + side.hard) if d.pairs]


def _labelled_pair(document: Document) -> LabelledPair:
    emotion, cause = document.pairs[0]
    return LabelledPair(
        id=text_hash(document.text),
        clauses=tuple(tuple(document.text[a:b].lower().split()) for a, b in document.clauses),
        emotion=clause_index(emotion.clause, document.clauses),
        causes=(clause_index(cause.clause, document.clauses),),
        categories=frozenset([emotion.label]),
        conditional=document.fields.get("conditional", False),
        language="en",
    )


def unlabelled_english(data: Path, train: EnglishSide) -> dict[str, list[str]]:
    """Text for distillation. None of it is validated or tested on."""
    en = data / "en"
    headlines = (en / "goodnewseveryone" / "gne-release-v1.0.tsv").read_text("utf-8").splitlines()
    tweets = (en / "eltea17" / "train.txt").read_text("utf-8").splitlines()
    return {
        **{name: [post.text for post in posts] for name, posts in train.posts.items()},
        "labelled": [d.text for d in train.written + train.conditional + train.stimulus],
        "reman": [
            text for book, text in reman_passages(data) if split_of(book, _TENTHS) == "train"
        ],
        "banking77": [row["text"] for row in csv_rows(en / "banking77" / "train.csv")],
        "headlines": [line.split("\t")[1] for line in headlines[1:] if "\t" in line],
        "tweets": [line.split("|", 2)[-1] for line in tweets],
    }
