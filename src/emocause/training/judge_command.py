"""Train the bundled judge, and write its folder."""

import random
from pathlib import Path

from emocause.corpora.benchmark import leaving_out
from emocause.corpora.partition import partition
from emocause.corpora.scenarios import read_apart
from emocause.networks.judge import Findings, JudgeNetwork
from emocause.pipeline.branches import trunk
from emocause.pipeline.hearings import BEFORE, Hearing, pair_of, part, segments_of
from emocause.text.reading import BOTH
from emocause.training.card import judge_card
from emocause.training.export import add_eight_bits, export_branch
from emocause.training.judge import JudgeRecipe, Taught, train_judge, untrained_judge
from emocause.training.judge_calibration import calibrate_judge
from emocause.training.judge_examples import news_examples, real_examples, written_examples
from emocause.training.loop import run_key
from emocause.training.recipes import BASE_LEAVES_OUT

_SCENARIOS_TO_VALIDATE = 50
_SHARE_OF_REAL_PAIRS_TO_VALIDATE = 0.05
_SHARE_REVISED = 0.2


def write_judge(
    recipes: tuple[JudgeRecipe, JudgeRecipe], data: Path, labels: Path, output: Path, cache: Path
) -> None:
    """The second stage adds the news, but for the folds that `base` leaves out."""
    first, second = recipes
    sides, rng = partition(data, labels, BOTH, leaving_out(data, BASE_LEAVES_OUT)), random.Random(0)
    training = list(real_examples(sides.train, rng))
    validation = list(real_examples(sides.validation, rng, _SHARE_OF_REAL_PAIRS_TO_VALIDATE))
    for language in BOTH.split("+"):
        written, held_out = (side.scenarios[language] for side in (sides.train, sides.validation))
        training += written_examples(written, rng)
        validation += written_examples(held_out[:_SCENARIOS_TO_VALIDATE], rng)
        validation += written_examples(read_apart(labels, language).validation, rng)
    network, key = untrained_judge(first), run_key(first, training, validation)
    train_judge(network, first, [Taught(training)], validation, cache, key)

    news, held = (
        list(news_examples(side.pairs["conditional-zh"], side.conditions, rng))
        for side in (sides.train, sides.validation)
    )
    validation += held
    mixed = [Taught(news), Taught(training, _SHARE_REVISED)]
    train_judge(network, second, mixed, validation, cache, run_key(key, second, mixed, validation))
    calibrate_judge(network, validation)
    export_judge(output, second.name, network)
    (output / "README.md").write_text(judge_card(recipes, sides.train), "utf-8")


def export_judge(output: Path, name: str, network: JudgeNetwork) -> None:
    pair = pair_of(["it rained"], ["we were glad"])
    traced = [Hearing(pair, [part(BEFORE, "the well was dry")]), Hearing(pair, [])]
    packed = trunk().pack([hearing.passage() for hearing in traced])
    arrays = packed._asdict() | segments_of(traced)._asdict()
    export_branch(output, name, network, arrays, Findings._fields)
    add_eight_bits(output)
