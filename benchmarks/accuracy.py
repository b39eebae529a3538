"""Score the fold models on their test folds, and the bundled model on text it never saw."""

import argparse
import json
import os
import platform
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from sklearn.metrics import roc_auc_score

import emocause
from emocause import Analyzer, Document
from emocause.corpora.conditional import LabelledPair
from emocause.corpora.neutral import neutral_runs
from emocause.corpora.partition import Side, partition
from emocause.corpora.posts import REVIEW_SETS, Post
from emocause.evaluation import metrics
from emocause.pipeline.folder import open_model
from emocause.training.recipe import Recipe

ROOT = Path(__file__).parent.parent
FOLDS = (1, 5, 9)


def against_gold(predicted: Sequence[Document], gold: Sequence[Document]) -> dict[str, Any]:
    pairs = metrics.pair_counts(predicted, gold)
    return {
        "documents": len(gold),
        "pair_precision": pairs.precision,
        "pair_recall": pairs.recall,
        "pair_f1": pairs.f1,
        "emotion_f1": metrics.emotion_counts(predicted, gold).f1,
        "label_accuracy": metrics.label_accuracy(predicted, gold),
    }


def on_news(
    predicted: Sequence[Document],
    gold: Sequence[Document],
    neutral: Sequence[Document],
    unfiltered: Sequence[Document],
) -> dict[str, Any]:
    return against_gold(predicted, gold) | {
        "neutral_runs": len(neutral),
        "neutral_with_emotion": metrics.share_with_emotion(neutral),
        "unfiltered_runs": len(unfiltered),
        "unfiltered_with_emotion": metrics.share_with_emotion(unfiltered),
    }


def on_posts(analyzer: Analyzer, posts: Sequence[Post]) -> dict[str, Any]:
    both = list(zip(analyzer.pipe(post.text for post in posts), posts, strict=True))
    emotional = [document for document, post in both if post.labels]
    neutral = [document for document, post in both if not post.labels]
    return {
        "emotional": len(emotional),
        "emotional_with_emotion": metrics.share_with_emotion(emotional),
        "neutral": len(neutral),
        "neutral_with_emotion": metrics.share_with_emotion(neutral),
    }


def on_reviews(analyzer: Analyzer, reviews: Sequence[Post]) -> dict[str, Any]:
    agreeing, explained = [], []
    for document, review in zip(analyzer.pipe(r.text for r in reviews), reviews, strict=True):
        top = max(document.emotions, key=lambda emotion: emotion.score, default=None)
        agreeing.append(top is not None and top.label in review.labels)
        if "happiness" not in review.labels:
            explained.append(any(emotion.polarity == "negative" for emotion, _ in document.pairs))
    return {
        "reviews": len(reviews),
        "top_emotion_agrees": sum(agreeing) / len(agreeing),
        "negative_with_negative_pair": sum(explained) / len(explained),
    }


def on_conditions(analyzer: Analyzer, pairs: Sequence[LabelledPair]) -> dict[str, Any]:
    scores = [
        analyzer.check(
            emotion=pair.clauses[pair.emotion][0],
            causes=[pair.clauses[cause][0] for cause in pair.causes],
        ).conditional
        for pair in pairs
    ]
    labels = [pair.conditional for pair in pairs]
    marked = [label for label, score in zip(labels, scores, strict=True) if score >= 0.5]
    return {
        "pairs": len(pairs),
        "conditional": sum(labels),
        "marked": len(marked),
        "marked_rightly": sum(marked),
        "auc": roc_auc_score(labels, scores),
    }


def on_unseen_text(test: Side) -> dict[str, Any]:
    analyzer = emocause.load(language="zh")
    return {
        "model_labelled": against_gold(list(analyzer.pipe(test.labelled)), test.labelled),
        "model_written": against_gold(list(analyzer.pipe(test.written)), test.written),
        "model_labelled_conditions": on_conditions(analyzer, test.conditions),
        **{name: on_reviews(analyzer, test.posts[name]) for name in REVIEW_SETS},
        **{name: on_posts(analyzer, test.posts[name]) for name in ("weibo", "weibo-virus")},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds zh/")
    parser.add_argument("--models", type=Path, required=True, help="holds fold1, fold5 and fold9")
    arguments = parser.parse_args()
    recipe = Recipe()

    folds, lines = {}, []
    pooled: tuple[list[Document], ...] = ([], [], [], [])
    for fold in FOLDS:
        test = partition(arguments.data, ROOT / "data", fold)["test"]
        model = arguments.models / f"fold{fold}"
        analyzer = emocause.load(model)
        # Only the raw text goes in: the pipeline finds its own clauses.
        predicted = list(analyzer.pipe(gold.text for gold in test.news))
        runs = (test.neutral, neutral_runs(test.news))
        results = (predicted, test.news, *(list(analyzer.pipe(each)) for each in runs))
        thresholds = open_model(model).manifest.thresholds.model_dump()
        folds[fold] = on_news(*results) | {"thresholds": thresholds}
        for so_far, more in zip(pooled, results, strict=True):
            so_far += more
        for document, gold in zip(predicted, test.news, strict=True):
            pairs = sorted(metrics.numbered_pairs(document, gold))
            lines.append(
                {"id": gold.id, "fold": fold, "seed": recipe.schedule.seed, "pairs": pairs}
            )

    figures = {
        "pooled": on_news(*pooled),
        "folds": folds,
        "bundled": on_unseen_text(partition(arguments.data, ROOT / "data", None)["test"]),
    }
    summary = {
        "command": "python benchmarks/accuracy.py --data DATA --models MODELS",
        "protocol": "raw text; epoch and thresholds chosen on the fold after the test fold",
        "hardware": f"{os.cpu_count()} {platform.machine()} cores",
        "seeds": [recipe.schedule.seed],
        "config": asdict(recipe),
        "bundled_checksums": open_model("fast").manifest.checksums,
        **json.loads(json.dumps(figures), parse_float=lambda number: round(float(number), 4)),
    }
    folder = ROOT / "benchmarks" / "results" / "fast"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "summary.json").write_text(json.dumps(summary, indent=2) + "\n")
    (folder / "predictions.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    print(json.dumps({name: summary[name] for name in figures}, indent=2))


if __name__ == "__main__":
    main()
