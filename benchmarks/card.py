"""Write the stored figures into the shipped models' cards."""

import json
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
SHIPPED = ROOT / "src" / "emocause" / "bundled"
HEADING, NEXT_HEADING = "## Measured", "## What the weights learned from"


def stored(run: str) -> dict[str, Any]:
    return json.loads((ROOT / "benchmarks" / "results" / run / "summary.json").read_bytes())


def section(method: str, figures: dict[str, float]) -> str:
    rows = "".join(f"| {name} | {figure:.3f} |\n" for name, figure in figures.items())
    return f"{HEADING}\n\n{method}\n\n| Measure | Result |\n|---|---|\n{rows}\n"


def chinese() -> str:
    verdict = stored("conditional-fast")["systems"]["model"]["mean"]
    return section(
        "This recipe, trained without fold 1, 5 or 9 of the benchmark in turn, and tested on "
        "that fold.",
        {
            "Pair F1 on raw news": stored("fast")["pooled"]["pair_f1"],
            "Verdict F1, grouped protocol": verdict["f1"],
            "AUC of `conditional`, on original samples": verdict["conditional_auc"],
        },
    )


def english() -> str:
    run = stored("english")
    return section(
        "This model, on texts that it never saw.",
        {
            "Cause token F1 on emotion-stimulus": run["stimulus"]["token_f1"],
            "Cause token F1 on REMAN": run["reman"]["token_f1"],
            "The same for a position rule": run["reman"]["position_f1"],
            "Pair F1 on model-written texts": run["model_written"]["pair_f1"],
            "Verdict AUC on model-written, model-labelled pairs": run["context"]["model"]["auc"],
            "The same for word overlap": run["context"]["word_overlap"]["auc"],
        },
    )


SECTIONS = {"fast-zh": chinese, "fast-en": english}

if __name__ == "__main__":
    for model, measured in SECTIONS.items():
        card = SHIPPED / model / "README.md"
        opening, rest = card.read_text("utf-8").split(NEXT_HEADING)
        card.write_text(opening.split(HEADING)[0] + measured() + NEXT_HEADING + rest, "utf-8")
