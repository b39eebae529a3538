"""Time and peak memory of whole commands, each beside its baseline in the same run (Linux)."""

import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from measured import Command, measure
from summaries import options, store

from emocause.corpora.sources import LEARNED
from emocause.text.language import language_of
from emocause.text.readable import readable

_SHORT = 15
_CHARACTERS, _REVIEWS = 50_000, 20_000
EXTRACT = [Path(sys.executable).with_name("emocause"), "extract"]


def compare(command: Command, baseline: Command, repeats: int = 1) -> dict[str, float]:
    runs = [(*measure(command), *measure(baseline)) for _ in range(repeats)]
    names = ("seconds", "megabytes", "baseline_seconds", "baseline_megabytes")
    return dict(zip(names, map(median, zip(*runs, strict=True)), strict=True))


def main() -> None:
    takeaway = LEARNED["takeaway"].read(options(__doc__).parse_args().data)
    # A review in another language would fail the command.
    reviews = [p.text for p in takeaway if language_of(readable(p.text).text) == "zh"]
    short = (" ".join(review.split()) for review in reviews if len(review) <= _SHORT)
    lines = list(islice(cycle(short), _REVIEWS))
    prose = "。".join(lines)

    with tempfile.TemporaryDirectory() as scratch:

        def extract(name: str, text: str, *flags: str) -> Command:
            path = Path(scratch, f"{name}.txt")
            path.write_text(text, "utf-8")
            return [*EXTRACT, path, *flags]

        runs = {
            "One text, against importing onnxruntime": compare(
                [*EXTRACT, "--text", "钥匙找到了，我很高兴。"],
                [sys.executable, "-c", "import onnxruntime"],
                repeats=7,
            ),
            f"One document of {_CHARACTERS:,} characters, against a tenth of it": compare(
                extract("long", prose[:_CHARACTERS], "--whole"),
                extract("short", prose[: _CHARACTERS // 10], "--whole"),
            ),
            f"{_REVIEWS:,} reviews of up to {_SHORT} characters, against a tenth of them": compare(
                extract("many", "\n".join(lines)),
                extract("few", "\n".join(lines[: _REVIEWS // 10])),
            ),
        }
    store("cost", {"command": "python benchmarks/cost.py --data DATA", "runs": runs})


if __name__ == "__main__":
    main()
