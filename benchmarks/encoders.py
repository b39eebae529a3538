"""Warm `fast` up over each encoder, and set its accuracy beside its speed."""

import argparse
import tempfile
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from statistics import median

import torch
from speed import bare_bert, records, seconds, timed_documents
from summaries import ROOT, store

import emocause
from emocause.corpora.partition import partition
from emocause.evaluation.metrics import pair_counts
from emocause.pipeline.folder import open_model
from emocause.training.export import export
from emocause.training.extraction import emotion_words
from emocause.training.loop import show_progress
from emocause.training.recipe import FastTrainer, Recipe

ENCODERS = {
    "4 convolutions": {"dilations": (1, 1, 2, 4)},
    "2 transformer layers": {"dilations": (), "attention_layers": 2},
}
_ROUNDS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds zh/")
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "emocause")
    arguments = parser.parse_args()
    show_progress()
    torch.set_num_threads(1)
    trainer, usual, news = FastTrainer(arguments.cache), Recipe(), timed_documents(arguments.data)
    sides = partition(arguments.data, ROOT / "data", None)
    training, validation = sides["train"], sides["validation"]
    words = emotion_words(training.labelled + training.written)
    # The warm-up sees no benchmark text, so all of it is unseen.
    golds = {"model_labelled_f1": validation.labelled, "news_f1": training.news}

    figures, readers = {}, [bare_bert(news)]
    for name, layers in ENCODERS.items():
        shape = replace(usual.architecture, **layers)
        network = trainer.before_news(replace(usual, architecture=shape), training, validation)
        changes = {"architecture": asdict(shape), "context": None}
        manifest = open_model("fast").manifest.model_copy(update=changes)
        with tempfile.TemporaryDirectory() as folder:
            export(Path(folder), network, None, manifest, trainer.tokenizer, words)
            analyzer = emocause.load(folder, threads=1)
        figures[name] = {n: pair_counts(list(analyzer.pipe(g)), g).f1 for n, g in golds.items()}
        readers.append(partial(records, analyzer))

    rounds = [[seconds(read, news) for read in readers] for _ in range(_ROUNDS)]
    baseline, *totals = (median(each) for each in zip(*rounds, strict=True))
    for (name, own), total in zip(figures.items(), totals, strict=True):
        own["speed_ratio"] = baseline / total
        accuracy = f"{own['news_f1']:.3f} | {own['model_labelled_f1']:.3f}"
        print(f"| {name} | {accuracy} | {own['speed_ratio']:.0f}x |")
    store("encoders", {"command": "python benchmarks/encoders.py --data DATA", "systems": figures})


if __name__ == "__main__":
    main()
