"""A bundled model's verdicts on the news that it never saw, and whether they help extraction."""

import json
from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import partial

import numpy as np
from summaries import RESULTS, options

import emocause
from emocause.corpora.benchmark import leaving_out
from emocause.corpora.conditional import read_conditional
from emocause.corpora.ecpe import RawTexts, folds_of
from emocause.corpora.sampling import Sample
from emocause.document import Cause, Emotion
from emocause.evaluation.conditional_runs import Plan, cross_validate
from emocause.evaluation.metrics import Counts, clause_index, numbered_pairs
from emocause.pipeline.branches import branch_manifest
from emocause.pipeline.folder import open_model
from emocause.pipeline.judge import FOLDER
from emocause.training.recipes import BASE_LEAVES_OUT

RANKINGS: dict[str, Callable[[Emotion, Cause], float]] = {
    "by_score": lambda emotion, cause: emotion.score * cause.score,
    "by_score_and_verdict": lambda e, cause: e.score * cause.score * e.context.causal,
}


def verdicts(analyzer: emocause.Analyzer, samples: Sequence[Sample]) -> np.ndarray:
    """[S, 4], in the order of a verdict's fields."""

    def check(sample: Sample) -> tuple[float, ...]:
        clauses = list(map(sample.source.written, sample.clauses))
        pair = (sample.emotion, *sample.causes)
        verdict = analyzer.check(
            emotion=clauses[sample.emotion],
            causes=[clauses[cause] for cause in sample.causes],
            before=[clause for place, clause in enumerate(clauses) if place not in pair],
        )
        return astuple(verdict)[:4]

    return np.array([check(sample) for sample in samples])


def reranking(model: str, golds: Sequence[emocause.Document]) -> dict[str, Counts]:
    """Of the pairs found at a low threshold, keep as many as the model's own threshold gives."""
    kept = sum(len(document.pairs) for document in emocause.load(model).pipe(golds))
    candidates = []
    for document, gold in zip(emocause.load(model, threshold=0.1).pipe(golds), golds, strict=True):
        for emotion, cause in document.pairs:
            numbers = tuple(clause_index(p.clause, gold.clauses) + 1 for p in (emotion, cause))
            candidates.append((emotion, cause, numbers in numbered_pairs(gold, gold)))
    wanted = sum(len(numbered_pairs(gold, gold)) for gold in golds)
    counts = {}
    for name, rank in RANKINGS.items():
        best = sorted(candidates, key=lambda candidate: -rank(*candidate[:2]))[:kept]
        counts[name] = Counts(sum(right for *_, right in best), kept, wanted)
    return counts


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("model", choices=("base", "fast"))
    arguments = parser.parse_args()
    data, model = arguments.data, arguments.model

    # Whether to re-rank is a choice of design, so it is measured on the validation fold.
    validation = map(RawTexts(data).lay_over, leaving_out(data, BASE_LEAVES_OUT).validation)
    reranked = reranking(model, list(validation))
    manifest = open_model(model).manifest
    described = {
        "command": f"python benchmarks/conditional_bundled.py {model} --data DATA",
        "judge": (manifest if manifest.context else branch_manifest(FOLDER)).checksums,
        "validation_pair_f1": {name: round(counts.f1, 4) for name, counts in reranked.items()},
    }
    pairs, analyzer = read_conditional(data), emocause.load(model, language="zh")
    summary = cross_validate(
        pairs,
        folds_of(data, [pair.text for pair in pairs]),
        Plan("grouped", BASE_LEAVES_OUT),
        lambda *_: partial(verdicts, analyzer),
        RESULTS / f"conditional-{model}",
        described,
    )
    print(
        json.dumps([summary["validation_pair_f1"], summary["systems"]["model"]["mean"]], indent=1)
    )


if __name__ == "__main__":
    main()
