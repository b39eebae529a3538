"""Draw accuracy against speed into docs/, from the stored results."""

import matplotlib.pyplot as plt
from summaries import ROOT, stored

COLOURS = ("#2a6fb0", "#d9822b")


def scatter(axes: plt.Axes, title: str, speeds: dict[str, float], series: dict[str, list]) -> None:
    for (name, scores), colour, marker in zip(series.items(), COLOURS, "os", strict=True):
        axes.scatter(speeds.values(), scores, color=colour, marker=marker, label=name, zorder=2)
    for (model, speed), *scores in zip(speeds.items(), *series.values(), strict=True):
        axes.vlines(speed, min(scores), max(scores), color="#c8c8c8", zorder=1)
        above = {"textcoords": "offset points", "ha": "center", "fontsize": 9}
        axes.annotate(model, (speed, max(scores)), (0, 8), **above)
    axes.set(title=title, xlabel="Speed, in times BERT's forward pass", ylabel="Pair F1")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower left")


def main() -> None:
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    models, speed = ("accurate", "fast"), stored("speed")["systems"]
    scatter(
        axes,
        "Accuracy against speed",
        {model: speed[f"`{model}`"]["ratio"] for model in models},
        {
            "News, ten folds": [stored(m)["systems"]["model"]["mean"]["pair_f1"] for m in models],
            "Model-labelled reviews and posts": [
                stored("accurate-unseen")[model]["model_labelled"]["pair_f1"] for model in models
            ],
        },
    )
    figure.savefig(ROOT / "docs" / "speed.png", dpi=110)


if __name__ == "__main__":
    main()
