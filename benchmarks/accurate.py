"""Train the recipe of `accurate` on each division of the benchmark, and score its test side."""

import argparse
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

import torch
from joblib import Parallel, delayed

from emocause.corpora.benchmark import Division, divisions
from emocause.corpora.ecpe import RawTexts
from emocause.corpora.partition import partition, with_news
from emocause.evaluation.details import details
from emocause.evaluation.metrics import numbered_pairs
from emocause.evaluation.pair_runs import Outcome, write_pair_run
from emocause.training.accurate_recipe import BERT, MEMBERS, AccurateRecipe, AccurateTrainer
from emocause.training.loop import show_progress

ROOT = Path(__file__).parent.parent
RUNS = {"folds": "accurate", "splits20": "accurate-splits20"}


def run(share: Mapping[int, Division], data: Path, cache: Path) -> list[tuple[Outcome, list, list]]:
    """Each division's outcome, its predictions beside their gold, and the cues that it knew."""
    show_progress()
    torch.set_num_threads(1)
    recipe, trainer, results = AccurateRecipe(), AccurateTrainer(cache), []
    raw, everything = RawTexts(data), partition(data, ROOT / "data", None)
    for number, division in share.items():
        sides = with_news(everything, raw, division)
        train, test = sides["train"], sides["test"].news
        trained = trainer.train(recipe, train, sides["validation"])
        # Only the raw text goes in: the pipeline finds its own clauses.
        both = list(zip(trained.analyzer.pipe(gold.text for gold in test), test, strict=True))
        chosen = {
            "epoch": trained.epoch,
            "threshold": trained.manifest.thresholds.emotion,
            "validation_f1": trained.validation["news_f1"],
        }
        pairs = [sorted(numbered_pairs(*each)) for each in both]
        cues = train.cues()
        results.append(
            (Outcome(number, recipe.schedule.seed, pairs, chosen), both, [cues] * len(both))
        )
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("protocol", choices=RUNS)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds zh/")
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "emocause")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    every, jobs = divisions(arguments.data, arguments.protocol), arguments.jobs
    shares = Parallel(jobs)(
        delayed(run)(dict(list(every.items())[job::jobs]), arguments.data, arguments.cache)
        for job in range(jobs)
    )
    results = sorted((each for share in shares for each in share), key=lambda each: each[0].fold)
    pooled = details(
        [each for _, both, _ in results for each in both],
        [each for _, _, cues in results for each in cues],
    )
    described = {
        "command": f"python benchmarks/accurate.py {arguments.protocol} --data DATA",
        "protocol": arguments.protocol,
        "config": asdict(AccurateRecipe()) | {"pretrained": BERT.model_dump(), "members": MEMBERS},
        "pooled": {name: round(figure, 4) for name, figure in pooled.items()},
    }
    folder = ROOT / "benchmarks" / "results" / RUNS[arguments.protocol]
    summary = write_pair_run([outcome for outcome, *_ in results], every, folder, described)
    print(summary["pooled"], summary["systems"]["model"]["mean"])


if __name__ == "__main__":
    main()
