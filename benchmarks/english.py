"""Score the English model on the test sides, beside baselines that were chosen on validation."""

import argparse
import json
import os
import platform
from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
from accuracy import against_gold
from summaries import RESULTS, ROOT, rounded, store

import emocause
from emocause import Analyzer, Document
from emocause.corpora.english import EnglishSide, conditional_samples, english_partition
from emocause.corpora.sampling import Sample
from emocause.corpora.splits import text_hash
from emocause.evaluation import conditional, english, tokens
from emocause.pipeline.folder import open_model
from emocause.text.language import OTHER, language_of
from emocause.text.stop_words import stems


def on_spans(
    predicted: Sequence[Document], gold: Sequence[Document], validation: Sequence[Document]
) -> dict[str, Any]:
    def f1(rule: tokens.Rule, documents: Sequence[Document]) -> float:
        return tokens.token_counts((rule(d.text) for d in documents), documents).f1

    name, rule = max(tokens.position_rules(), key=lambda named: f1(named[1], validation))
    counts = tokens.token_counts(map(tokens.cause_spans, predicted), gold)
    return {
        "texts": len(gold),
        "precision": counts.precision,
        "recall": counts.recall,
        "token_f1": counts.f1,
        "whole_sentence": f1(lambda text: [(0, len(text))], gold),
        "position_rule": name,
        "position_f1": f1(rule, gold),
    }


def verdict(analyzer: Analyzer, sample: Sample) -> tuple[float, float]:
    texts, places = (
        [" ".join(clause) for clause in sample.clauses],
        {sample.emotion, *sample.causes},
    )
    context = [(place, text) for place, text in enumerate(texts) if place not in places]
    answer = analyzer.check(
        emotion=texts[sample.emotion],
        causes=[texts[cause] for cause in sample.causes],
        before=[text for place, text in context if place < sample.emotion],
        after=[text for place, text in context if place > sample.emotion],
    )
    return answer.causal, answer.conditional


def on_context(analyzer: Analyzer, test: EnglishSide, validation: EnglishSide) -> dict[str, Any]:
    samples = conditional_samples(test)
    causal, needs_context = np.array([verdict(analyzer, sample) for sample in samples]).T
    units = {"word_overlap": set, "stem_overlap": lambda words: stems(" ".join(words))}
    model = conditional.measure(samples, causal)
    model["conditional_auc"] = conditional.conditional_auc(samples, needs_context)
    swapped = np.array([s.kind == "context" and s.source.conditional for s in samples])
    swaps = list(compress(samples, swapped))
    wins = conditional.true_context_wins(samples, causal, swaps, causal[swapped])
    model["true_context_wins"] = wins
    shortcuts = conditional.baselines(conditional_samples(validation), samples, swaps, units)
    return {"samples": len(samples), "model": model, **shortcuts}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds en/")
    parser.add_argument("--model", default="fast-en")
    parser.add_argument("--validation", action="store_true", help="print its figures; write none")
    arguments = parser.parse_args()
    sides = english_partition(arguments.data, ROOT / "data")
    side = sides["validation" if arguments.validation else "test"]
    analyzer = emocause.load(arguments.model, language="en")
    gold, tuning = english.gold_sets(side), english.gold_sets(sides["validation"])
    predicted = {name: list(analyzer.pipe(d.text for d in each)) for name, each in gold.items()}
    shares = english.measure(predicted, gold)
    comments = [post.text for post in side.posts["goemotions"]]
    figures = {
        **{n: on_spans(predicted[n], gold[n], tuning[n]) for n in ("reman", "stimulus")},
        **{n: {"texts": len(gold[n]), "with_emotion": shares[n]} for n in gold if "_" in n},
        "model_written": against_gold(predicted["written"], gold["written"]),
        "context": on_context(analyzer, side, sides["validation"]),
        "comments_taken_for_another_language": sum(language_of(t) == OTHER for t in comments),
    }
    print(json.dumps(rounded(figures)))
    if arguments.validation:
        return
    summary = {
        "command": "python benchmarks/english.py --data DATA",
        "protocol": "raw text; epoch, thresholds and baselines chosen on validation",
        "hardware": f"{os.cpu_count()} {platform.machine()} cores",
        "bundled_checksums": open_model(arguments.model).manifest.checksums,
        **figures,
    }
    lines = [
        {"set": name, "hash": text_hash(document.text), "causes": tokens.cause_spans(document)}
        for name in ("reman", "stimulus")
        for document in predicted[name]
    ]
    store("english", summary)
    predictions = "".join(json.dumps(line) + "\n" for line in lines)
    (RESULTS / "english" / "predictions.jsonl").write_text(predictions)


if __name__ == "__main__":
    main()
