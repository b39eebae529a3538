"""The command line that the scripts which train the bundled models share."""

import argparse
import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from emocause.corpora.benchmark import leaving_out
from emocause.corpora.ecpe import FOLDS
from emocause.corpora.partition import partition
from emocause.training.card import model_card
from emocause.training.encoders import Stored
from emocause.training.loop import device_fault, show_progress
from emocause.training.recipe import Recipe
from emocause.training.trainer import Trainer


def training_options(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="the folder with zh/ and en/")
    parser.add_argument("--output", "-o", type=Path, required=True, help="the model folder")
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "emocause")
    parser.add_argument("--threads", type=int, default=1)
    return parser


def train_bundled(
    recipe: Recipe, labels: Path, left_out: Sequence[int] = (), then: Recipe | None = None
) -> None:
    """`then` goes on from the model folder that `recipe` writes."""
    parser = training_options(f"Train {(then or recipe).name}. Run it again to resume.")
    if then:
        parser.add_argument(
            "--start", type=Path, help=f"a folder of {recipe.name}, to skip its stages"
        )
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    either = parser.add_mutually_exclusive_group()
    for flag, purpose in (
        ("--test-fold", "the benchmark's folds that the model must not see"),
        ("--folds", "folds to leave out in turn: each model goes in OUTPUT/foldN"),
    ):
        either.add_argument(flag, type=int, nargs="+", choices=FOLDS, default=[], help=purpose)
    given = parser.parse_args()
    start = getattr(given, "start", None)
    if start and (given.folds or given.test_fold):
        parser.error("--start has already learned from its own folds, so none can be chosen")
    if fault := device_fault(given.device):
        parser.error(fault)
    show_progress()
    logging.getLogger("emocause.training.thresholds").setLevel(logging.DEBUG)

    runs = {given.output / f"fold{fold}": [fold] for fold in given.folds}
    runs = runs or {given.output: list(given.test_fold or left_out)}
    for output, tested in runs.items():
        try:
            news = leaving_out(given.data, tested) if "zh" in recipe.language else None
            sides = partition(given.data, labels, recipe.language, news)
        except FileNotFoundError as missing:
            parser.error(f"{missing}: get the corpora with emocause data download")
        trainer = Trainer(sides.train, sides.validation, given.cache, given.threads, given.device)
        with TemporaryDirectory() as scratch:
            if not start:
                trained = trainer.write(recipe, Path(scratch) if then else output)
            if then:
                stored = replace(cast(Stored, then.encoder), model=str(start or scratch))
                trained = trainer.write(replace(then, encoder=stored), output)
        card = model_card(recipe, trained.manifest, sides.train, then)
        (output / "README.md").write_text(card, "utf-8")
