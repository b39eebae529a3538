"""Train the bundled English model. Run it again to resume."""

import argparse
from pathlib import Path

import torch

from emocause.corpora.english import english_partition
from emocause.training.english_recipe import EnglishRecipe, distilled_english, train_english
from emocause.training.loop import show_progress

LABELS = Path(__file__).parent.parent / "data"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds en/")
    parser.add_argument("--output", "-o", type=Path, required=True, help="the model folder")
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "emocause")
    arguments = parser.parse_args()
    show_progress()
    torch.set_num_threads(1)

    sides, recipe = english_partition(arguments.data, LABELS), EnglishRecipe()
    train_english(
        recipe,
        *distilled_english(recipe, arguments.data, sides["train"], arguments.cache),
        training=sides["train"],
        validation=sides["validation"],
        cache=arguments.cache,
        output=arguments.output,
    )


if __name__ == "__main__":
    main()
