"""Train the recipe of `fast` over other encoders, and set validation accuracy beside speed."""

import argparse
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean, median

import torch
from speed import bare_bert, records, seconds, timed_documents
from summaries import ROOT, store

import emocause
from emocause.corpora.partition import partition
from emocause.training.export import export
from emocause.training.loop import show_progress
from emocause.training.recipe import FastTrainer, Recipe

FOLDS = (1, 5, 9)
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
    sides = [partition(arguments.data, ROOT / "data", fold) for fold in FOLDS]

    figures, readers = {}, [bare_bert(news)]
    for name, layers in ENCODERS.items():
        recipe = replace(usual, architecture=replace(usual.architecture, **layers))
        runs = [trainer.train(recipe, each["train"], each["validation"]) for each in sides]
        figures[name] = {n: fmean(run.validation[n] for run in runs) for n in runs[0].validation}
        network, manifest, words, *_ = runs[0]
        with tempfile.TemporaryDirectory() as folder:
            export(Path(folder), network, None, manifest, trainer.tokenizer, words)
            readers.append(partial(records, emocause.load(folder, threads=1)))

    rounds = [[seconds(read, news) for read in readers] for _ in range(_ROUNDS)]
    baseline, *totals = (median(each) for each in zip(*rounds, strict=True))
    for (name, own), total in zip(figures.items(), totals, strict=True):
        own["speed_ratio"] = baseline / total
        accuracy = f"{own['news_f1']:.3f} | {own['model_labelled_f1']:.3f}"
        print(f"| {name} | {accuracy} | {own['speed_ratio']:.0f}x |")
    store("encoders", {"command": "python benchmarks/encoders.py --data DATA", "systems": figures})


if __name__ == "__main__":
    main()
