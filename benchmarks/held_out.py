"""Score the bundled models on whole sources that nothing was trained or tuned on."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean

import sentiment
from summaries import LABELS, options, store

import emocause
from emocause import Document
from emocause.corpora.labels import read_labelled
from emocause.corpora.partition import Side
from emocause.corpora.sources import HELD_OUT, LEARNED
from emocause.evaluation.measures import Goal, measure_goals
from emocause.pipeline.folder import open_model

_MOST = 500
_COMPLAINTS = {
    "en": ("frustration-tweets", "cebab", "oats-hotels"),
    "zh": ("makeup", "douban-tv", "asap"),
}
_OF_COMPLAINTS = (
    "complaints_explained",
    "complaints_called_negative",
    "complaints_called_positive",
)
_OTHERS = {
    "en": (
        Goal("banking77", "neutral_called_negative", _MOST),
        Goal("cebab", "five_stars_called_negative", _MOST),
        Goal("oats-hotels", "polarity_agreement", 2 * _MOST),
    ),
    "zh": (
        Goal("douban-tv", "five_stars_called_negative", _MOST),
        Goal("asap", "five_stars_called_negative"),
        Goal("makeup", "polarity_agreement", 2 * _MOST),
    ),
}

System = Callable[[Sequence[str]], list[Document]]


def bundled(name: str) -> System:
    """As a user would run it: a text taken for another language counts as a miss."""
    return lambda texts: list(emocause.load(name, context=False).pipe(texts))


def is_right(found: Document, case: dict) -> bool:
    """The exact set of polarities, and a cause clause that overlaps the case's cause."""
    if found.error or {e.polarity for e in found.emotions if e.polarity} != set(case["polarities"]):
        return False
    if not case.get("cause"):
        return True
    start = found.text.index(case["cause"])
    clauses = (cause.clause for _, cause in found.pairs)
    return any(each.start < start + len(case["cause"]) and start < each.end for each in clauses)


def hard_kinds(language: str) -> list[dict]:
    lines = (LABELS / "held-out" / "hard-kinds.jsonl").read_bytes().splitlines()
    return [case for case in map(json.loads, lines) if case["language"] == language]


def main() -> None:
    data = options(__doc__).parse_args().data
    # A few short texts, such as "Great service", stand in a training source too.
    learned = {post.text for source in LEARNED.values() for post in source.read(data)}
    side = Side(
        {n: [p for p in s.read(data) if p.text not in learned] for n, s in HELD_OUT.items()}
    )
    models = {name: bundled(name) for name in ("base", "fast")}
    baselines = {"VADER": sentiment.vader, "SST-2": sentiment.sst2}
    systems = {"en": models | baselines, "zh": models | {"accurate": bundled("accurate")}}
    figures, sizes = {}, {}
    for language, sources in _COMPLAINTS.items():
        texts = [p.text for name in HELD_OUT for p in side.texts[name] if p.language == language]
        labelled = read_labelled(LABELS / "held-out" / "labels", texts)
        side.texts[f"labelled-{language}"] = [replace(d, language=language) for d in labelled]
        goals = [Goal(source, measure, _MOST) for source in sources for measure in _OF_COMPLAINTS]
        goals += [*_OTHERS[language], Goal(f"labelled-{language}", "pair_f1")]
        gold = {goal: goal.texts(side) for goal in goals}
        sizes |= {goal.name: len(its) for goal, its in gold.items()}
        cases, hard = hard_kinds(language), f"hard-kinds-{language} right"
        sizes[hard] = len(cases)
        for name, system in systems[language].items():
            own = measure_goals(system, gold)
            if name not in baselines:
                own[hard] = fmean(map(is_right, system([case["text"] for case in cases]), cases))
            figures[name] = figures.get(name, {}) | own
    checksums = {name: open_model(name).manifest.checksums for name in ("base", "fast", "accurate")}
    command = "python benchmarks/held_out.py --data DATA"
    store(
        "held-out", {"command": command, "checksums": checksums, "texts": sizes, "systems": figures}
    )


if __name__ == "__main__":
    main()
