"""Draw accuracy against speed into docs/, from the stored results."""

import matplotlib.pyplot as plt
from summaries import ROOT, stored

MODELS = ("accurate", "fast")
STYLES = ({"color": "#2a6fb0", "marker": "o"}, {"color": "#d9822b", "marker": "s"})


def main() -> None:
    speeds = [stored("speed")["systems"][f"`{model}`"]["ratio"] for model in MODELS]
    series = {
        "News, ten folds": [stored(m)["systems"]["model"]["mean"]["pair_f1"] for m in MODELS],
        "Model-labelled reviews and posts": [
            stored("accurate-unseen")[model]["model_labelled"]["pair_f1"] for model in MODELS
        ],
    }
    figure, axes = plt.subplots(figsize=(7, 3.6), layout="constrained")
    for (name, scores), style in zip(series.items(), STYLES, strict=True):
        axes.plot(speeds, scores, linestyle=":", label=name, **style)
    for model, speed, *scores in zip(MODELS, speeds, *series.values(), strict=True):
        axes.annotate(model, (speed, max(scores)), (0, 9), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlim=(0.6, 100), ylim=(0.6, 0.8), ylabel="Pair F1")
    axes.set(title="Accuracy against speed", xlabel="Speed, against a bare pass of BERT")
    axes.set_xticks([1, 3, 10, 30, 100], ["1x", "3x", "10x", "30x", "100x"])
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower left")
    figure.savefig(ROOT / "docs" / "speed.png", dpi=110)


if __name__ == "__main__":
    main()
