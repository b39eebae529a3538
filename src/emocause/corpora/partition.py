"""Every Chinese corpus, divided into what a run trains on, validates on and is tested on."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from emocause.corpora.benchmark import Division
from emocause.corpora.ceac import read_ceac
from emocause.corpora.conditional import LabelledPair
from emocause.corpora.ecpe import RawTexts, fold_after, read_folds, text_key
from emocause.corpora.labels import read_conditions, read_labelled, read_records, read_written
from emocause.corpora.neutral import neutral_runs, without_cues
from emocause.corpora.posts import Post, read_posts
from emocause.corpora.splits import Split, split_of
from emocause.document import Document


@dataclass(frozen=True)
class Side:
    news: list[Document]
    neutral: list[Document]
    labelled: list[Document]
    written: list[Document]
    ceac: list[Document]
    posts: dict[str, list[Post]]
    conditions: list[LabelledPair]
    hard: list[Document] = field(default_factory=list)

    def cues(self) -> set[str]:
        labelled = self.news + self.labelled + self.written + self.hard + self.ceac
        return {e.cue.text for document in labelled for e in document.emotions if e.cue}


def with_news(sides: dict[Split, Side], raw: RawTexts, division: Division) -> dict[Split, Side]:
    """The same sides, with another division of the benchmark."""
    news = {split: list(map(raw.lay_over, getattr(division, split))) for split in sides}
    return {
        split: replace(
            sides[split], news=own, neutral=without_cues(neutral_runs(own), news["train"])
        )
        for split, own in news.items()
    }


def partition(data: Path, labels: Path, test_fold: int | None) -> dict[Split, Side]:
    """The fold after `test_fold` validates (fold 10 where none is tested); the others train."""
    folds = read_folds(data)
    validation_fold = fold_after(test_fold)
    news: dict[Split, list[Document]] = {"test": folds[test_fold] if test_fold else []}
    # A dozen texts stand in the benchmark twice. Each stays on the most guarded side.
    taken = {text_key(document.text) for document in news["test"]}
    news["validation"] = [d for d in folds[validation_fold] if text_key(d.text) not in taken]
    taken |= {text_key(document.text) for document in news["validation"]}
    news["train"] = [d for fold in folds.values() for d in fold if text_key(d.text) not in taken]

    posts = read_posts(data)
    labelled = read_labelled(labels, (post.text for corpus in posts.values() for post in corpus))
    written = read_written(labels)
    return {
        split: Side(
            news=documents,
            neutral=without_cues(neutral_runs(documents), news["train"]),
            labelled=[document for document in labelled if split_of(document.text) == split],
            written=[document for document in written if split_of(document.text) == split],
            ceac=read_ceac(data) if split == "train" else [],
            hard=read_records(labels / "hard") if split == "train" else [],
            posts={
                name: [post for post in corpus if split_of(post.text) == split]
                for name, corpus in posts.items()
            },
            conditions=read_conditions(
                labels, (each for each in labelled + written if split_of(each.text) == split)
            ),
        )
        for split, documents in news.items()
    }
