"""Train the bundled model, or the same recipe without some folds. Run it again to resume."""

import argparse
from pathlib import Path

import torch

from emocause.corpora.conditional import read_conditional
from emocause.corpora.ecpe import FOLDS, folds_of
from emocause.corpora.partition import partition
from emocause.evaluation.protocols import grouped
from emocause.training.loop import show_progress
from emocause.training.recipe import FastTrainer, Recipe

LABELS = Path(__file__).parent.parent / "data"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds zh/")
    parser.add_argument("--output", "-o", type=Path, required=True, help="the model folder")
    left_out = parser.add_mutually_exclusive_group()
    left_out.add_argument("--test-fold", type=int, choices=FOLDS, help="a fold to leave out")
    left_out.add_argument(
        "--folds",
        type=int,
        nargs="+",
        choices=FOLDS,
        help="folds to leave out in turn: each model goes in OUTPUT/foldN",
    )
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "emocause")
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    show_progress()
    torch.set_num_threads(arguments.threads)

    trainer = FastTrainer(arguments.cache)
    for fold in arguments.folds or [arguments.test_fold]:
        try:
            sides = partition(arguments.data, LABELS, fold)
            pairs = read_conditional(arguments.data)
        except FileNotFoundError as missing:
            parser.error(f"{missing}: docs/training.md shows how to lay out the corpora")
        fold_map = folds_of(arguments.data, [pair.text for pair in pairs])
        conditional = grouped(pairs, fold_map, fold, n=2, seed=0)
        output = arguments.output / f"fold{fold}" if arguments.folds else arguments.output
        trainer.write(Recipe(), sides["train"], sides["validation"], conditional, output)


if __name__ == "__main__":
    main()
