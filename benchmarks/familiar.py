"""Score the bundled models on the test sides of the sources that they learned from."""

from held_out import bundled
from summaries import LABELS, options, store

from emocause.corpora.partition import partition
from emocause.evaluation.measures import Goal, measure_goals
from emocause.evaluation.tokens import position_rules, token_counts
from emocause.pipeline.folder import open_model
from emocause.text.reading import BOTH

_SPANS = [Goal(source, "cause_token_f1") for source in ("reman", "stimulus")]
_ENGLISH = [
    *_SPANS,
    Goal("complaint-tweets", "complaints_explained"),
    Goal("dynasent", "polarity_agreement"),
]
_CHINESE = [
    Goal("labelled-zh", "pair_f1", 400),
    Goal("takeaway", "polarity_agreement", 300),
    Goal("weibo-virus", "emotional_with_emotion", 200),
    Goal("weibo-virus", "neutral_with_emotion"),
]
_GOALS = {"base": _ENGLISH + _CHINESE, "fast": _ENGLISH + _CHINESE, "accurate": _CHINESE}


def main() -> None:
    sides = partition(options(__doc__).parse_args().data, LABELS, BOTH, None)
    gold = {goal: goal.texts(sides.test) for goal in _ENGLISH + _CHINESE}
    systems = {
        name: measure_goals(bundled(name), {goal: gold[goal] for goal in goals})
        for name, goals in _GOALS.items()
    }

    def f1(rule, texts) -> float:
        return token_counts((rule(each.text) for each in texts), texts).f1

    systems["position rule"] = {}
    for goal in _SPANS:
        tuning = goal.texts(sides.validation)
        best = max(dict(position_rules()).values(), key=lambda rule: f1(rule, tuning))
        systems["position rule"][goal.name] = f1(best, gold[goal])
    models = ("base", "fast", "accurate")
    summary = {
        "command": "python benchmarks/familiar.py --data DATA",
        "checksums": {name: open_model(name).manifest.checksums for name in models},
        "texts": {goal.name: len(texts) for goal, texts in gold.items()},
    }
    store("familiar", summary | {"systems": systems})


if __name__ == "__main__":
    main()
