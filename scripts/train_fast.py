"""Train the bundled model, or the same recipe without one fold. Run it again to resume."""

import argparse
import logging
from pathlib import Path

import torch

from emocause.corpora.conditional import read_conditional
from emocause.corpora.ecpe import FOLDS, folds_of
from emocause.corpora.partition import partition
from emocause.evaluation.protocols import grouped
from emocause.training.recipe import Recipe, distilled_encoder, train

LABELS = Path(__file__).parent.parent / "data"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds zh/")
    parser.add_argument("--output", "-o", type=Path, required=True, help="the model folder")
    parser.add_argument("--test-fold", type=int, choices=FOLDS, help="a fold to leave out")
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "emocause")
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("emocause").setLevel(logging.INFO)
    torch.set_num_threads(arguments.threads)

    try:
        sides = partition(arguments.data, LABELS, arguments.test_fold)
        pairs = read_conditional(arguments.data)
    except FileNotFoundError as missing:
        parser.error(f"{missing}: docs/training.md shows how to lay out the corpora")
    fold_map = folds_of(arguments.data, [pair.text for pair in pairs])
    recipe = Recipe()
    train(
        recipe,
        *distilled_encoder(recipe, arguments.data, arguments.cache),
        training=sides["train"],
        validation=sides["validation"],
        conditional=grouped(pairs, fold_map, arguments.test_fold, n=2, seed=0),
        cache=arguments.cache,
        output=arguments.output,
    )


if __name__ == "__main__":
    main()
