"""Write the stored figures into the shipped models' cards."""

from summaries import ROOT, stored

SHIPPED = ROOT / "src" / "emocause" / "bundled"
HEADING, NEXT_HEADING = "## Measured", "## What the weights learned from"


def section(method: str, figures: dict[str, float]) -> str:
    rows = "".join(f"| {name} | {figure:.3f} |\n" for name, figure in figures.items())
    return f"{HEADING}\n\n{method}\n\n| Measure | Result |\n|---|---|\n{rows}\n"


def chinese() -> str:
    verdict, folds = stored("conditional-fast")["systems"]["model"]["mean"], stored("fast")
    mean, pooled = folds["systems"]["model"]["mean"], folds["pooled"]
    labelled = folds["bundled"]["model_labelled"]
    return section(
        "News figures are this recipe's, trained without each test fold in turn. The last is "
        "this model's, on texts that it never saw.",
        {
            "Pair F1 on raw news, ten folds": mean["pair_f1"],
            "The same on NoBias": mean["nobias_f1"],
            "Label accuracy on found news pairs": pooled["label_accuracy"],
            "Character F1 of their cause phrases": pooled["phrase_f1"],
            "Calibration error of news pair scores": pooled["calibration_error"],
            "Verdict F1, grouped protocol, three folds": verdict["f1"],
            "AUC of `conditional`, on their original samples": verdict["conditional_auc"],
            "Pair F1 on model-labelled reviews and posts": labelled["pair_f1"],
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


def accurate() -> str:
    folds, unseen = stored("accurate"), stored("accurate-unseen")["accurate"]
    mean, labelled = folds["systems"]["model"]["mean"], unseen["model_labelled"]
    splits = stored("accurate-splits20")["systems"]["model"]["mean"]
    takeaway, weibo = unseen["takeaway"], unseen["weibo"]
    measured = section(
        "News figures are this recipe's, trained without each test fold in turn. The others are "
        "this model's, on texts that it never saw.",
        {
            "Pair F1 on raw news, ten folds": mean["pair_f1"],
            "The same on NoBias": mean["nobias_f1"],
            "Pair F1 on the 20 splits": splits["pair_f1"],
            "Label accuracy on found news pairs": folds["pooled"]["label_accuracy"],
            "Character F1 of their cause phrases": folds["pooled"]["phrase_f1"],
            "Calibration error of news pair scores": folds["pooled"]["calibration_error"],
            "Pair F1 on model-labelled reviews and posts": labelled["pair_f1"],
            "Calibration error on those": labelled["calibration_error"],
            "Takeaway reviews whose top emotion has their polarity": takeaway["top_emotion_agrees"],
            "Negative ones with a negative pair": takeaway["negative_with_negative_pair"],
            "Emotional Weibo posts given an emotion": weibo["emotional_with_emotion"],
            "Neutral ones given an emotion": weibo["neutral_with_emotion"],
        },
    )
    return (
        f"{measured}It takes sarcasm at its word, prefers a near cause to a distant one, and "
        "misses many implied feelings.\nOf many unrelated emotions in one narrative, it finds "
        "about half.\n\n"
    )


SECTIONS = {"fast-zh": chinese, "fast-en": english, "accurate-zh": accurate}

if __name__ == "__main__":
    for model, measured in SECTIONS.items():
        card = SHIPPED / model / "README.md"
        opening, rest = card.read_text("utf-8").split(NEXT_HEADING)
        card.write_text(opening.split(HEADING)[0] + measured() + NEXT_HEADING + rest, "utf-8")
