"""One long document, against the same text as the short documents that it is made of."""

import time
from collections.abc import Sequence
from statistics import median

import speed_tables
from summaries import options, store

import emocause
from emocause.corpora.ecpe import read_folds

_DOCUMENTS = {"fast": 384, "base": 64}
_ROUNDS = 3


def seconds(analyzer: emocause.Analyzer, texts: Sequence[str]) -> float:
    started = time.perf_counter()
    for document in analyzer.pipe(texts):
        document.to_json()
    return time.perf_counter() - started


def compare(analyzer: emocause.Analyzer, texts: Sequence[str]) -> dict[str, float]:
    whole = "\n".join(texts)
    seconds(analyzer, texts[:16])
    rounds = [(seconds(analyzer, texts), seconds(analyzer, [whole])) for _ in range(_ROUNDS)]
    apart, joined = map(median, zip(*rounds, strict=True))
    return {"characters": len(whole), "seconds_apart": apart, "seconds_joined": joined}


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    news = [document.text for fold in read_folds(arguments.data).values() for document in fold]
    models = {
        model: compare(
            emocause.load(model, threads=arguments.threads), news[:: len(news) // count][:count]
        )
        for model, count in _DOCUMENTS.items()
    }
    command = f"python benchmarks/long_document.py --data DATA --threads {arguments.threads}"
    store("long-document", {"command": command, "models": models})
    print(speed_tables.long_document())


if __name__ == "__main__":
    main()
