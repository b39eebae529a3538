"""Where `fast` spends its time, from raw text to JSON records."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

import speed_tables
from summaries import options, store

import emocause
from emocause.corpora.ecpe import read_folds
from emocause.corpora.sources import LEARNED
from emocause.pipeline import analyzer, arrays, model, onnx_scorer
from emocause.pipeline.own_judge import OwnJudge
from emocause.text.keywords import KeywordFinder

STAGES = {
    "The network": [(onnx_scorer.OnnxScorer, "__call__")],
    "Keywords": [(KeywordFinder, "candidates"), (KeywordFinder, "__call__")],
    "Respelling and tokens": [(arrays, "model_copy"), (arrays, "tokenize_clauses")],
    "Readable copy, language and clauses": [
        (analyzer, "readable"),
        (analyzer, "language_of"),
        (arrays, "clauses_of"),
    ],
    "Arrays": [(model, "collate")],
    "Context verdicts": [(model, "question_about"), (OwnJudge, "__call__")],
    "JSON": [(emocause.Document, "to_json")],
}


def shares(texts: Sequence[str], threads: int) -> dict[str, float]:
    read = emocause.load("fast", threads=threads)
    list(read.pipe(texts))  # some parts load on first use
    spent: Counter[str] = Counter(dict.fromkeys(STAGES, 0))

    def timed(stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            started = time.perf_counter()
            result = function(*arguments)
            spent[stage] += time.perf_counter() - started
            return result

        return call

    with ExitStack() as patches:
        for stage, places in STAGES.items():
            for owner, name in places:
                patches.enter_context(patch.object(owner, name, timed(stage, getattr(owner, name))))
        total = timed("all", lambda: [document.to_json() for document in read.pipe(texts)])
        total()
    whole = spent.pop("all")
    spent["Decoding and the rest"] = whole - spent.total()
    return {stage: seconds / whole for stage, seconds in spent.items()}


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    news = [document.text for fold in read_folds(arguments.data).values() for document in fold]
    reviews, tweets = (
        [post.text for post in LEARNED[source].read(arguments.data)]
        for source in ("takeaway", "complaint-tweets")
    )
    kinds = {"Chinese news": news, "Chinese reviews": reviews, "English tweets": tweets}
    measured = {kind: shares(texts[::2], arguments.threads) for kind, texts in kinds.items()}
    command = f"python benchmarks/stages.py --data DATA --threads {arguments.threads}"
    store("stages", {"command": command, "shares": measured})
    print(speed_tables.stages())


if __name__ == "__main__":
    main()
