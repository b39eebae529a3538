"""`emocause crossval`"""

import logging
import shlex
from dataclasses import asdict
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from emocause.errors import EmocauseError

_SHOWN = ("precision", "recall", "f1", "accuracy", "auc")


class Protocol(StrEnum):
    GROUPED = "grouped"
    PAPER = "paper"


def crossval(
    preset: Annotated[
        str, typer.Option(help="Such as conditional-bilstm-pam or conditional-bert.")
    ],
    data: Annotated[Path, typer.Option(help="The folder that holds zh/.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder for the results.")],
    protocol: Annotated[
        Protocol, typer.Option(help="grouped keeps a document's samples on one side.")
    ] = Protocol.GROUPED,
    folds: Annotated[str | None, typer.Option(help="Such as 1,5,9. Default: all ten.")] = None,
    n: Annotated[int, typer.Option("-n", help="Swaps of each type for a document.")] = 2,
    seed: Annotated[int, typer.Option(help="For the samples and the weights.")] = 0,
    cache: Annotated[
        Path | None, typer.Option(help="For states and checkpoints. Default: ~/.cache/emocause.")
    ] = None,
    threads: Annotated[int, typer.Option(min=1, help="For the network.")] = 1,
) -> None:
    """Train and test a conditional model, fold by fold. Run it again to resume."""
    if not (find_spec("torch") and find_spec("transformers")):
        raise EmocauseError(
            "missing_extra", "crossval needs PyTorch: pip install 'emocause[train]'"
        )
    from emocause.corpora.conditional import read_conditional
    from emocause.corpora.ecpe import FOLDS, folds_of
    from emocause.evaluation.crossval import Plan, cross_validate
    from emocause.training.presets import find_preset, learner_for

    named = [name.strip() for name in folds.split(",")] if folds else list(map(str, FOLDS))
    if set(named) - set(map(str, FOLDS)):
        raise EmocauseError("bad_option", f"folds are 1 to 10, with commas between, not {folds!r}")
    plan = Plan(protocol.value, sorted(set(map(int, named))), n, seed)
    settings, pairs = find_preset(preset, seed), read_conditional(data)
    fold_map = folds_of(data, [pair.text for pair in pairs])
    output.mkdir(parents=True, exist_ok=True)
    logging.basicConfig(format="emocause: %(message)s")
    logging.getLogger("emocause").setLevel(logging.INFO)

    command = ["--preset", preset, "--protocol", protocol, "--folds", ",".join(named)]
    command += ["-n", str(n), "--seed", str(seed)]
    described = {
        "command": shlex.join(["emocause", "crossval", *command, "--data", "DATA", "-o", "OUT"]),
        "config": asdict(settings),
    }
    learn = learner_for(settings, pairs, cache or Path.home() / ".cache" / "emocause", threads)
    summary = cross_validate(pairs, fold_map, plan, learn, output, described)
    print(f"{'':16}", *(f"{name:>9}" for name in _SHOWN))
    for system, figures in summary["systems"].items():
        print(f"{system:16}", *(f"{figures['mean'][name]:9.4f}" for name in _SHOWN))
