"""Draw each bundled model's accuracy against its speed, into docs/."""

import matplotlib.pyplot as plt
from figures import MODELS, merits, speeds
from summaries import ROOT

COLOURS = ("#2a6fb0", "#d9822b", "#3a8f5b")
SHOWN = ("English complaints explained", "Chinese complaints explained", "Pair F1 on Chinese news")


def main() -> None:
    figure, panels = plt.subplots(1, 3, figsize=(10, 3.4), sharey=True, layout="constrained")
    for axes, title in zip(panels, SHOWN, strict=True):
        for model, colour, speed, merit in zip(
            MODELS, COLOURS, speeds(), merits()[title], strict=True
        ):
            if merit is not None:
                axes.plot(speed, merit, "o", color=colour, markersize=9)
                axes.annotate(
                    model, (speed, merit), (0, 9), textcoords="offset points", ha="center"
                )
        axes.set(title=title, xscale="log", xlim=(0.5, 200), ylim=(0.5, 1))
        axes.set_xticks([1, 10, 100], ["1x", "10x", "100x"])
        axes.grid(color="#e6e6e6")
        axes.spines[["top", "right"]].set_visible(False)
    figure.supxlabel("Speed on news, against BERT's forward pass", fontsize="medium")
    figure.savefig(ROOT / "docs" / "models" / "models.png", dpi=90)


if __name__ == "__main__":
    main()
