"""Print the tables of docs/conditional.md from the stored runs."""

from statistics import fmean, stdev
from typing import Any

from scipy.stats import ttest_rel
from summaries import stored

# Tables 5 and 6 of Chen, Li and Wang (2020): F1 without PAM, with PAM, and without it at n = 1.
PUBLISHED = {
    "concat": (0.6127, 0.6710, 0.7277),
    "bilstm": (0.6976, 0.7110, 0.7326),
    "attention": (0.6605, 0.6929, 0.7316),
}
KINDS = ("original", "context", "emotion")


def system(run: str, name: str = "model") -> dict[str, Any]:
    return stored(f"conditional-{run}")["systems"][name]


def row(*cells: object) -> None:
    print("|", " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells), "|")


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def pam_effect() -> None:
    header("Encoder", "Protocol", "F1", "With PAM", "Difference ± SD", "p", "Published")
    for encoder, protocol in [*((name, "paper") for name in PUBLISHED), ("bilstm", "grouped")]:
        plain, pam = (
            [fold["f1"] for fold in system(f"{encoder}{part}-{protocol}")["folds"].values()]
            for part in ("", "-pam")
        )
        gains = [after - before for before, after in zip(plain, pam, strict=True)]
        gain, p = f"{fmean(gains):+.3f} ± {stdev(gains):.3f}", f"{ttest_rel(pam, plain).pvalue:.2f}"
        published = "{:.3f}, {:.3f}".format(*PUBLISHED[encoder]) if protocol == "paper" else ""
        row(encoder, protocol, fmean(plain), fmean(pam), gain, p, published)


def sample_sizes() -> None:
    header("Encoder", "n = 1: P", "R", "F1", "n = 2: P", "R", "F1", "Published F1")
    for encoder, (two, _, one) in PUBLISHED.items():
        folds = [system(f"{encoder}-paper{part}")["folds"]["1"] for part in ("-n1", "")]
        figures = [fold[name] for fold in folds for name in ("precision", "recall", "f1")]
        row(encoder, *figures, f"{one:.3f}, {two:.3f}")


def grouped() -> None:
    systems = {
        "`bert`": system("bert"),
        "`fast`": system("fast"),
        "`bilstm-pam`": system("bilstm-pam-grouped"),
        "Always yes": system("bert", "always_yes"),
        "Word overlap": system("bert", "word_overlap"),
        "Bigram overlap": system("bert", "bigram_overlap"),
    }
    figures = {
        "Precision": "precision",
        "Recall": "recall",
        "F1": "f1",
        "Accuracy": "accuracy",
        "AUC": "auc",
        "AUC of `conditional`, on originals": "conditional_auc",
        "Balanced accuracy on context swaps": "context_balanced_accuracy",
        "True context outscores a hard donor": "true_context_wins",
        **{
            f"Accuracy: {kind}, {said}conditional": f"accuracy_{kind}_{key}conditional"
            for kind in KINDS
            for said, key in (("", ""), ("not ", "non"))
        },
    }
    header("", *systems)
    row("Folds", *(len(each["folds"]) for each in systems.values()))
    for title, name in figures.items():
        row(title, *(each["mean"].get(name, "") for each in systems.values()))


if __name__ == "__main__":
    pam_effect()
    sample_sizes()
    grouped()
