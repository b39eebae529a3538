"""What multiplying in 8 bits costs and saves `base` and the judge, on validation data."""

import time
from collections.abc import Sequence
from dataclasses import astuple
from statistics import fmean
from unittest.mock import patch

import numpy as np
from agreement import largest_gap
from summaries import LABELS, options, store

import emocause
from emocause import Document
from emocause.corpora.benchmark import leaving_out
from emocause.corpora.partition import partition
from emocause.evaluation.measures import Goal, measure_goals, unlabelled
from emocause.evaluation.metrics import pair_counts
from emocause.pipeline import branches
from emocause.training.recipes import BASE_LEAVES_OUT

GOALS = (
    *(Goal(source, "pair_f1") for source in ("news", "hard-en")),
    *(
        Goal(f"{source}-{language}", "pair_f1")
        for source in ("labelled", "written", "mended", "chats")
        for language in ("zh", "en")
    ),
    Goal("dynasent", "polarity_agreement", 400),
    Goal("shopping", "complaints_explained", 150),
)
_READ_ALONE = 300
_RESAMPLES = 1000


def analysed(texts: Sequence[str | Document], machine: str) -> tuple[list[Document], float]:
    """As on that kind of machine, and the CPU's seconds."""
    branches._opened.cache_clear()
    with patch("platform.machine", lambda: machine):
        analyzer = emocause.load(threads=1)
        analyzer.check(emotion="I was glad", causes=["it rained"])
        started = time.process_time()
        return list(analyzer.pipe(texts)), time.process_time() - started


def agreement(ours: Sequence[Document], theirs: Sequence[Document]) -> dict[str, float]:
    def findings(document: Document) -> set[object]:
        return {
            (e.label, e.clause, frozenset(c.clause for c in e.causes)) for e in document.emotions
        }

    same = [(a, b) for a, b in zip(ours, theirs, strict=True) if findings(a) == findings(b)]
    emotions = [both for a, b in same for both in zip(a.emotions, b.emotions, strict=True)]
    verdicts = [(a.context.causal, b.context.causal) for a, b in emotions if a.context]
    return {
        "same_findings": len(same) / len(ours),
        "mean_score_gap": fmean(abs(a.score - b.score) for a, b in emotions),
        "mean_score_shift": fmean(b.score - a.score for a, b in emotions),
        "same_verdicts": fmean((a >= 0.5) == (b >= 0.5) for a, b in verdicts),
        "mean_verdict_gap": fmean(abs(a - b) for a, b in verdicts),
    }


def pooled(gold: Sequence[Document], *runs: Sequence[Document]) -> dict[str, object]:
    """Two runs' pair F1 over all sources, and the 95% bootstrap interval of the change."""

    def f1(found: Sequence[Document], drawn: np.ndarray) -> np.ndarray:
        by_text = {document.text: document for document in found}
        counts = [astuple(pair_counts([by_text[each.text]], [each])) for each in gold]
        correct, predicted, wanted = (drawn @ np.array(counts)).T
        return 2 * correct / (predicted + wanted)

    each_once = np.ones(len(gold))
    drawn = np.random.default_rng(0).multinomial(len(gold), each_once / len(gold), _RESAMPLES)
    before, after = (f1(found, np.vstack([each_once, drawn])) for found in runs)
    interval = np.quantile((after - before)[1:], [0.025, 0.975]).tolist()
    return {"texts": len(gold), "pair_f1": [before[0], after[0]], "interval": interval}


def gap_when_alone(texts: Sequence[str | Document], batched: Sequence[Document]) -> float:
    """Each text by itself on two threads, against batches on one."""
    analyzer, step = emocause.load(threads=2), len(texts) // _READ_ALONE
    alone = [next(analyzer.pipe([text])).to_dict() for text in texts[::step]]
    return largest_gap(alone, [document.to_dict() for document in batched[::step]])


def main() -> None:
    data = options(__doc__).parse_args().data
    side = partition(data, LABELS, "zh+en", leaving_out(data, BASE_LEAVES_OUT)).validation
    gold = {goal: goal.texts(side) for goal in GOALS}
    texts = unlabelled(gold)
    runs = {"32 bits": analysed(texts, "arm64"), "8 bits": analysed(texts, "x86_64")}
    (wide, _), (narrow, _) = runs.values()
    with_pairs = [t for goal, its in gold.items() if goal.measure == "pair_f1" for t in its]
    figures = {
        "command": "python benchmarks/eight_bits.py --data DATA",
        "texts": {goal.name: len(its) for goal, its in gold.items()} | {"all": len(texts)},
        "systems": {
            name: measure_goals(lambda _, found=found: found, gold) | {"cpu_seconds": seconds}
            for name, (found, seconds) in runs.items()
        },
        "pooled": pooled(with_pairs, wide, narrow),
        "agreement": agreement(wide, narrow),
        "gap_when_alone": f"{gap_when_alone(texts, narrow):.1e}",
    }
    store("eight-bits", figures)


if __name__ == "__main__":
    main()
