"""Write the stored figures into the bundled model's card."""

import json
from pathlib import Path

ROOT = Path(__file__).parent.parent
CARD = ROOT / "src" / "emocause" / "bundled" / "fast-zh" / "README.md"
HEADING, NEXT_HEADING = "## Measured", "## What the weights learned from"


def section() -> str:
    extraction, verdicts = (
        json.loads((ROOT / "benchmarks" / "results" / run / "summary.json").read_bytes())
        for run in ("fast", "conditional-fast")
    )
    verdict = verdicts["systems"]["model"]["mean"]
    figures = {
        "Pair F1 on raw news": extraction["pooled"]["pair_f1"],
        "Verdict F1, grouped protocol": verdict["f1"],
        "AUC of `conditional`, on original samples": verdict["conditional_auc"],
    }
    rows = "".join(f"| {name} | {figure:.3f} |\n" for name, figure in figures.items())
    return (
        f"{HEADING}\n\nThis recipe, trained without fold 1, 5 or 9 of the benchmark in turn, and "
        f"tested on that fold.\n\n| Measure | Result |\n|---|---|\n{rows}\n"
    )


if __name__ == "__main__":
    opening, rest = CARD.read_text("utf-8").split(NEXT_HEADING)
    CARD.write_text(opening.split(HEADING)[0] + section() + NEXT_HEADING + rest, "utf-8")
