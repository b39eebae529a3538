"""The shipped `accurate` on reviews and posts that it never saw, beside `fast` and a baseline."""

import argparse
import json
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from accuracy import on_posts, on_reviews
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from summaries import ROOT, store

import emocause
from emocause import Document
from emocause.corpora.partition import Side, partition
from emocause.corpora.posts import REVIEW_SETS, WEIBO_SETS
from emocause.corpora.splits import Split
from emocause.evaluation.details import details
from emocause.evaluation.metrics import Counts, numbered_pairs, share_with_emotion
from emocause.pipeline.arrays import WindowReader
from emocause.pipeline.folder import open_model
from emocause.training.accurate_mixture import first_by_hash
from emocause.training.accurate_recipe import AccurateTrainer
from emocause.training.encoded import encode
from emocause.training.examples import ExampleMaker
from emocause.training.labels import LABELS

_REVIEWS = {"takeaway": 400, "hotel": 150, "shopping": 300}
_POSTS = 500


def own_cause_f1(sides: dict[Split, Side], cache: Path) -> float:
    """Logistic regression on each clause's mean BERT state, tuned on validation."""
    trainer = AccurateTrainer(cache)
    make = ExampleMaker(WindowReader(trainer.tokenizer, []), list(LABELS))

    def clauses(documents: Sequence[Document]) -> tuple[np.ndarray, np.ndarray, int]:
        vectors, targets = [], []
        examples = (example for each in documents for example in make.from_document(each))
        for example, states in encode(examples, trainer.states):
            each = states.split([len(clause.token_ids) for clause in example.window.clauses])
            vectors += [each[index].float().mean(0).numpy() for index in example.window.owned]
            targets += [example.pair[index, index] == 1 for index in example.window.owned]
        pairs = sum(len(numbered_pairs(document, document)) for document in documents)
        return np.stack(vectors), np.array(targets), pairs

    train, validation, test = (clauses(sides[s].labelled) for s in ("train", "validation", "test"))

    def f1(model: Any, threshold: float, side: tuple[np.ndarray, np.ndarray, int]) -> float:
        found = model.predict_proba(side[0])[:, 1] >= threshold
        return Counts(int((found & side[1]).sum()), int(found.sum()), side[2]).f1

    models = [
        make_pipeline(StandardScaler(), LogisticRegression(C=c, max_iter=300)).fit(*train[:2])
        for c in (0.001, 0.003, 0.01)
    ]
    choices = [(model, step / 10) for model in models for step in range(2, 8)]
    return f1(*max(choices, key=lambda choice: f1(*choice, validation)), test)


def measure(model: str, sides: dict[Split, Side]) -> dict[str, Any]:
    train, test = sides["train"], sides["test"]
    analyzer = emocause.load(model, language="zh", threads=1)
    cues = train.cues()
    started = time.perf_counter()
    both = list(zip(analyzer.pipe(d.text for d in test.labelled), test.labelled, strict=True))
    seconds = time.perf_counter() - started
    neutral = list(analyzer.pipe(sides["validation"].neutral))
    return {
        "checksums": open_model(model).manifest.checksums,
        "model_labelled": {"texts": len(both), **details(both, [cues] * len(both))},
        "model_labelled_seconds": seconds,
        "neutral_news": {"runs": len(neutral), "with_emotion": share_with_emotion(neutral)},
        **{n: on_reviews(analyzer, first_by_hash(test.posts[n], _REVIEWS[n])) for n in REVIEW_SETS},
        **{n: on_posts(analyzer, first_by_hash(test.posts[n], _POSTS)) for n in WEIBO_SETS},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds zh/")
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "emocause")
    arguments = parser.parse_args()
    sides = partition(arguments.data, ROOT / "data", None)
    figures = {
        "command": "python benchmarks/accurate_unseen.py --data DATA",
        **{model: measure(model, sides) for model in ("accurate", "fast")},
        "own_cause_f1": own_cause_f1(sides, arguments.cache),
    }
    store("accurate-unseen", figures)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
