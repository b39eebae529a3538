"""`emocause train`"""

from pathlib import Path
from typing import Annotated

import typer

from emocause.cli import research
from emocause.cli.figures import print_columns
from emocause.cli.labelled import LabelsOption, LanguageOption, accept, label_set
from emocause.cli.research import Device
from emocause.cli.terminal import warn
from emocause.corpora.benchmark import Entries, divide, divisions, entry_key
from emocause.corpora.entries import read_entries
from emocause.corpora.gold import read_gold
from emocause.corpora.splits import text_hash
from emocause.errors import EmocauseError
from emocause.evaluation.measures import MEASURES
from emocause.evaluation.metrics import figures
from emocause.pipeline.analyzer import load
from emocause.pipeline.folder import DEFAULT_MODEL, MANIFEST, PRESET, open_model
from emocause.text.reading import BOTH


def train(
    output: Annotated[Path, typer.Option("--output", "-o", help="The model folder to write.")],
    file: Annotated[
        Path | None, typer.Argument(help="Labelled records (.jsonl), or the benchmark's format.")
    ] = None,
    base: Annotated[
        str | None, typer.Option("--from", help="base (default), fast, accurate or a folder.")
    ] = None,
    labels: LabelsOption = None,
    language: LanguageOption = None,
    validation: Annotated[
        float, typer.Option(help="The share of FILE that picks the epoch and thresholds.")
    ] = 0.2,
    epochs: Annotated[int | None, typer.Option(min=1, help="Default: 12, or the preset's.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same model.")] = 0,
    threads: research.ThreadsOption = 1,
    cache: research.CacheOption = None,
    encoding: research.EncodingOption = None,
    preset: Annotated[
        str | None, typer.Option(help="Train a preset, such as mgsag, from scratch instead.")
    ] = None,
    data: research.DataOption = None,
    fold: Annotated[
        int | None, typer.Option(min=1, max=10, help="Train a preset on this fold, not on FILE.")
    ] = None,
    settings: research.SettingsOption = None,
    vectors: research.VectorsOption = None,
    lexicon: research.LexiconOption = None,
    device: research.DeviceOption = Device.CPU,
) -> None:
    """Fine-tune a model on your own labels, or train a preset. Run it again to resume."""
    if not 0 < validation <= 0.5:
        raise EmocauseError(
            "bad_option", f"--validation is above 0 and up to 0.5, not {validation}"
        )
    _check_folder(output, PRESET if preset else MANIFEST, base)
    if not preset:
        unused = {"set": settings, "vectors": vectors, "lexicon": lexicon, "fold": fold}
        research.refuse_unused("without --preset", **unused, data=data)
        if not file:
            raise EmocauseError("bad_option", "give a file of labelled texts to train on")
        return _fine_tune(
            file,
            base or DEFAULT_MODEL,
            output,
            labels,
            language,
            validation,
            epochs,
            seed,
            threads,
            cache,
            encoding,
            device,
        )

    research.refuse_unused("with --preset", from_=base, labels=labels, language=language)
    if bool(file) == bool(fold):
        raise EmocauseError("bad_option", "give either a file in the benchmark's format, or --fold")
    division = (
        _divided(file, validation, encoding)
        if file
        else divisions(research.benchmark_folder(data), "folds")[fold or 0]
    )
    research.start_training("train")
    from emocause.papers.folder import save_preset
    from emocause.papers.presets import find_pair_preset
    from emocause.papers.protocol import train_on

    config = find_pair_preset(
        preset, [*(settings or ()), *([f"epochs={epochs}"] if epochs else [])]
    )
    resources = research.load_resources(config, vectors, lexicon, data, cache, device)
    if division.overlap:
        warn(f"{division.overlap} documents repeat a test or validation text, and are left out")
    learner, *_ = train_on(config, resources, division, seed, threads)
    f1, threshold = learner.tuned_on(division.validation)
    save_preset(output, preset, learner, threshold)
    return print(f"Pair F1 on {len(division.validation):,} validation documents: {f1:.4f}")


def _fine_tune(
    file: Path,
    base: str,
    output: Path,
    labels: str | None,
    language: str | None,
    share: float,
    epochs: int | None,
    seed: int,
    threads: int,
    cache: Path | None,
    encoding: str | None,
    device: Device,
) -> None:
    manifest = open_model(base).manifest
    names = label_set(labels, manifest.labels)
    gold = read_gold(file, names, language, encoding)
    accept(gold)
    if manifest.language != BOTH:
        language = gold.language()
        base = DEFAULT_MODEL if base == "accurate" and language != "zh" else base
    before = load(base, language=language, context=False, threads=threads)
    # Read again, so that texts of a word or two are split as the rest are.
    documents = list(read_gold(file, names, language, encoding).documents.values())
    research.start_training("train")
    research.require_device(device)
    from emocause.training.card import tuned_card
    from emocause.training.fine_tune import MEASURE, hold_out, tuning_recipe
    from emocause.training.trainer import Trainer

    sides = hold_out(documents, share)
    training, held = (side.documents() for side in sides)
    if unseen := names.keys() - {emotion.label for d in training for emotion in d.emotions}:
        warn(f"no training text has the label {', '.join(sorted(unseen))}")
    recipe = tuning_recipe(output.resolve().name, base, names, epochs, seed)
    trainer = Trainer(*sides, research.cache_folder(cache), threads, device.value)
    trainer.checkpoint(trainer.write(recipe, output).key).unlink()

    after = load(output, language=language, threads=threads)
    found = {"before": list(before.pipe(held)), "after": list(after.pipe(held))}
    columns = {name: figures(each, held) for name, each in found.items()}
    started_from = open_model(base).manifest.name
    card = tuned_card(recipe.name, started_from, names, len(training), len(held), columns)
    (output / "README.md").write_text(card, "utf-8")
    print(f"Trained on {len(training):,} texts. On the {len(held):,} that chose the epoch:")
    print_columns(columns)
    if MEASURES[MEASURE].of(found["after"], held) <= MEASURES[MEASURE].of(found["before"], held):
        warn("training didn't help on these texts: label more, or keep the model you started from")


def _divided(file: Path, share: float, encoding: str | None) -> Entries:
    entries = sorted(read_entries(file, encoding), key=lambda entry: text_hash(entry_key(entry)))
    held = max(round(share * len(entries)), 1)
    division = divide(entries[held:], entries[:held], [])
    if not division.train:
        raise EmocauseError("bad_file", f"{file} has too few documents to train and validate on")
    return division


def _check_folder(output: Path, marker: str, base: str | None) -> None:
    """Only an earlier model of the same kind is written over."""
    if base and output.resolve() == Path(base).resolve():
        raise EmocauseError("bad_option", f"{output} is the model to start from: choose another -o")
    if output.exists() and not (output / marker).exists() and any(output.iterdir()):
        raise EmocauseError("bad_option", f"{output} holds other files: give a new or empty folder")
    if (output / marker).exists():
        warn(f"the model in {output} will be replaced when training ends")
    output.resolve().parent.mkdir(parents=True, exist_ok=True)
