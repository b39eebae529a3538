"""Options and set-up that the commands for training and measuring share."""

from collections.abc import Sequence
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from emocause.errors import EmocauseError

if TYPE_CHECKING:
    from emocause.papers.learner import Resources
    from emocause.papers.settings import Settings


class Device(StrEnum):
    CPU = "cpu"
    CUDA = "cuda"


DataOption = Annotated[
    Path | None,
    typer.Option("--data", help="The folder that holds zh/. Default: where data download puts it."),
]
CacheOption = Annotated[
    Path | None, typer.Option(help="For states and checkpoints. Default: ~/.cache/emocause.")
]
SettingsOption = Annotated[
    list[str] | None, typer.Option("--set", help="Change a preset's setting: NAME=VALUE.")
]
VectorsOption = Annotated[Path | None, typer.Option(help="Word vectors, as word2vec text.")]
LexiconOption = Annotated[
    Path | None, typer.Option(help="Emotion words. Default: the DLUT lexicon under --data.")
]
DeviceOption = Annotated[Device, typer.Option(help="cuda trains on an NVIDIA GPU.")]
ThreadsOption = Annotated[int, typer.Option(min=1, help="For the network.")]
EncodingOption = Annotated[str | None, typer.Option(help="Default: detected.")]


def cache_folder(given: Path | None) -> Path:
    return given or Path.home() / ".cache" / "emocause"


def data_folder(given: Path | None) -> Path:
    return given or cache_folder(None) / "data"


def benchmark_folder(given: Path | None) -> Path:
    if not (data_folder(given) / "zh" / "ecpe").is_dir():
        raise EmocauseError(
            "bad_file",
            f"{data_folder(given)} has no zh/ecpe: run emocause data download ecpe, or give "
            "--data the folder that holds zh",
        )
    return data_folder(given)


def start_training(command: str) -> None:
    """Refuse to go on without the training libraries, and show their progress."""
    if not all(map(find_spec, ("torch", "transformers", "sklearn"))):
        raise EmocauseError(
            "missing_extra", f"{command} needs PyTorch: pip install 'emocause[train]'"
        )
    from emocause.training.loop import show_progress

    show_progress()


def chosen_folds(listed: str | None, numbers: Sequence[int]) -> list[int]:
    named = {name.strip() for name in listed.split(",")} if listed else set(map(str, numbers))
    if named - set(map(str, numbers)):
        raise EmocauseError(
            "bad_option", f"folds are 1 to {numbers[-1]}, with commas between, not {listed!r}"
        )
    return sorted(map(int, named))


def refuse_unused(purpose: str, **options: object) -> None:
    if given := [f"--{name.rstrip('_')}" for name, value in options.items() if value]:
        raise EmocauseError("bad_option", f"{', '.join(given)} can't be used {purpose}")


def require_device(device: Device) -> None:
    from emocause.training.loop import device_fault

    if fault := device_fault(device.value):
        raise EmocauseError("bad_option", fault)


def load_resources(
    preset: "Settings",
    vectors: Path | None,
    lexicon: Path | None,
    data: Path | None,
    cache: Path | None,
    device: Device,
) -> "Resources":
    from emocause.corpora.lexicon import read_lexicon
    from emocause.corpora.word_vectors import NO_VECTORS, read_word_vectors
    from emocause.papers.learner import Resources

    require_device(device)
    if preset.reads_vectors() and not vectors:
        raise EmocauseError(
            "bad_option",
            "give --vectors: a word2vec text file, such as emocause data download ecpe-vectors "
            "gets or emocause data vectors makes",
        )
    published = data_folder(data) / "zh" / "dlut-lexicon" / "lexicon.csv"
    if preset.reads_lexicon() and not (lexicon or published.exists()):
        raise EmocauseError(
            "bad_option",
            "give --lexicon, run emocause data download dlut-lexicon, or --set emotion_words=false",
        )
    words = read_lexicon(lexicon or published) if preset.reads_lexicon() else frozenset()
    table = read_word_vectors(vectors) if vectors else NO_VECTORS
    return Resources(table, words, cache_folder(cache), device.value, device == Device.CUDA)
