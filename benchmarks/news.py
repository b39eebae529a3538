"""Score a bundled model on the benchmark's raw text, in the folds that it never saw."""

from functools import partial
from pathlib import Path
from statistics import fmean

from summaries import LABELS, RESULTS, options, rounded

import emocause
from emocause.corpora.benchmark import NUMBERS, Entries, divisions
from emocause.corpora.partition import partition
from emocause.evaluation.details import details
from emocause.evaluation.folds import run_folds
from emocause.evaluation.metrics import numbered_pairs
from emocause.evaluation.pair_runs import Outcome, write_pair_run
from emocause.pipeline.folder import open_model
from emocause.training.loop import show_progress
from emocause.training.recipe import Recipe
from emocause.training.recipes import ACCURATE, BASE_LEAVES_OUT
from emocause.training.trainer import Trainer


def run(model: str | Recipe, data: Path, cache: Path, fold: int, news: Entries, seed: int) -> tuple:
    """The fold's outcome, its results beside their gold, the cues that were trained on, and
    whether each of its runs of clauses with no emotion was given one."""
    show_progress()
    sides = partition(data, LABELS, "zh", news)
    if isinstance(model, Recipe):
        analyzer = Trainer(sides.train, sides.validation, cache).train(model).analyzer()
    else:
        analyzer = emocause.load(model, context=False)
    # Only the raw text goes in: the pipeline finds its own clauses.
    test = sides.test.documents("news")
    both = list(zip(analyzer.pipe(gold.text for gold in test), test, strict=True))
    cues = {e.cue.text for each in sides.train.documents() for e in each.emotions if e.cue}
    neutral = analyzer.pipe(each.text for each in sides.test.documents("news-neutral"))
    outcome = Outcome(fold, seed, [sorted(numbered_pairs(*each)) for each in both], {})
    return outcome, both, cues, [bool(each.emotions) for each in neutral]


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("model", choices=["base", "fast", "accurate"])
    parser.add_argument(
        "--retrain", choices=NUMBERS, help="train accurate again for each division of this protocol"
    )
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "emocause")
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()
    name, protocol = given.model, given.retrain or "folds"
    every = divisions(given.data, protocol)
    described = {"command": f"python benchmarks/news.py {name} --data DATA", "protocol": protocol}
    if given.retrain:
        if name != "accurate":
            parser.error(f"{name} can't be trained again without training base again")
        model, folder = ACCURATE, RESULTS / f"{name}-{protocol}"
        described["command"] += f" --retrain {protocol}"
    else:
        model, folder = name, RESULTS / name
        every = {fold: every[fold] for fold in BASE_LEAVES_OUT}
        described["checksums"] = {name: open_model(name).manifest.checksums}
    results = run_folds(partial(run, model, given.data, given.cache), every, jobs=given.jobs)
    pooled = details(
        [each for _, both, *_ in results for each in both],
        [cues for _, both, cues, _ in results for _ in both],
    )
    pooled["false_alarms"] = fmean(alarm for *_, alarms in results for alarm in alarms)
    described["pooled"] = rounded(pooled)
    summary = write_pair_run([outcome for outcome, *_ in results], every, folder, described)
    print(summary["pooled"], summary["systems"]["model"]["mean"])


if __name__ == "__main__":
    main()
