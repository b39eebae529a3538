"""Train the shipped weights of `accurate`. Run it again to resume."""

import argparse
from pathlib import Path

import torch

from emocause.corpora.partition import partition
from emocause.training.accurate_recipe import AccurateRecipe, AccurateTrainer
from emocause.training.loop import show_progress

LABELS = Path(__file__).parent.parent / "data"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds zh/")
    parser.add_argument("--output", "-o", type=Path, required=True, help="the model folder")
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "emocause")
    arguments = parser.parse_args()
    show_progress()
    torch.set_num_threads(1)

    sides = partition(arguments.data, LABELS, None)
    trainer = AccurateTrainer(arguments.cache)
    trainer.write(AccurateRecipe(), sides["train"], sides["validation"], arguments.output)


if __name__ == "__main__":
    main()
