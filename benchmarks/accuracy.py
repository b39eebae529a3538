"""Score the fold models on their test folds, and the bundled model on text it never saw."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from sklearn.metrics import roc_auc_score
from summaries import RESULTS, ROOT, rounded

import emocause
from emocause import Analyzer, Document
from emocause.corpora.benchmark import divisions
from emocause.corpora.conditional import LabelledPair
from emocause.corpora.ecpe import RawTexts
from emocause.corpora.neutral import neutral_runs
from emocause.corpora.partition import Side, partition, with_news
from emocause.corpora.posts import REVIEW_SETS, Post
from emocause.evaluation import metrics
from emocause.evaluation.details import details
from emocause.evaluation.pair_runs import Outcome, write_pair_run
from emocause.pipeline.folder import open_model
from emocause.training.recipe import Recipe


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
    parser.add_argument("--models", type=Path, required=True, help="holds fold1 to fold10")
    arguments = parser.parse_args()
    recipe, every = Recipe(), divisions(arguments.data, "folds")
    raw, everything = RawTexts(arguments.data), partition(arguments.data, ROOT / "data", None)

    outcomes, both, cues, cue_free, unfiltered = [], [], [], [], []
    for fold, division in every.items():
        sides, model = with_news(everything, raw, division), arguments.models / f"fold{fold}"
        test, analyzer = sides["test"], emocause.load(model, context=False)
        # Only the raw text goes in: the pipeline finds its own clauses.
        own = list(zip(analyzer.pipe(gold.text for gold in test.news), test.news, strict=True))
        pairs = [sorted(metrics.numbered_pairs(*each)) for each in own]
        chosen = {"threshold": open_model(model).manifest.thresholds.emotion}
        outcomes.append(Outcome(fold, recipe.schedule.seed, pairs, chosen))
        both += own
        cues += [sides["train"].cues()] * len(own)
        cue_free += analyzer.pipe(test.neutral)
        unfiltered += analyzer.pipe(neutral_runs(test.news))

    pooled = details(both, cues) | {
        "neutral_runs": len(cue_free),
        "neutral_with_emotion": metrics.share_with_emotion(cue_free),
        "unfiltered_runs": len(unfiltered),
        "unfiltered_with_emotion": metrics.share_with_emotion(unfiltered),
    }
    figures = rounded({"pooled": pooled, "bundled": on_unseen_text(everything["test"])})
    described = {
        "command": "python benchmarks/accuracy.py --data DATA --models MODELS",
        "protocol": "folds",
        "config": asdict(recipe),
        "bundled_checksums": open_model("fast").manifest.checksums,
    }
    summary = write_pair_run(outcomes, every, RESULTS / "fast", described | figures)
    print(json.dumps([summary["systems"]["model"]["mean"], figures], indent=1))


if __name__ == "__main__":
    main()
