"""Each benchmark's `summary.json`."""

import json
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
RESULTS = ROOT / "benchmarks" / "results"


def rounded(figures: dict[str, Any]) -> dict[str, Any]:
    return json.loads(json.dumps(figures), parse_float=lambda number: round(float(number), 4))


def store(run: str, figures: dict[str, Any]) -> None:
    (RESULTS / run).mkdir(parents=True, exist_ok=True)
    (RESULTS / run / "summary.json").write_text(json.dumps(rounded(figures), indent=2) + "\n")


def stored(run: str) -> dict[str, Any]:
    return json.loads((RESULTS / run / "summary.json").read_bytes())
