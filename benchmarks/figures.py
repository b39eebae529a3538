"""Write the tables of the README and the docs from the stored results."""

from statistics import fmean

import conditional_tables
import mgsag_tables
import people_tables
import speed_tables
import systems_tables
import theme_tables
import verdict_tables
from summaries import stored, table, write_tables

from emocause.training.recipes import BASE_LEAVES_OUT

COMPLAINTS = {
    "English": {
        "frustration-tweets": "support tweets",
        "cebab": "restaurant reviews",
        "oats-hotels": "sentences on hotels",
    },
    "Chinese": {
        "makeup": "cosmetics reviews",
        "douban-tv": "television comments",
        "asap": "restaurant reviews",
    },
}
_OF_COMPLAINTS = {
    "complaints_explained": "given a negative emotion and its cause",
    "complaints_called_negative": "called negative",
    "complaints_called_positive": "wrongly called positive",
}
_HELD_OUT = {
    "banking77 neutral_called_negative": "Neutral banking queries wrongly called negative",
    "cebab five_stars_called_negative": "Five-star English restaurant reviews called negative",
    "douban-tv five_stars_called_negative": "Five-star Chinese TV comments called negative",
    "asap five_stars_called_negative": "Five-star Chinese restaurant reviews called negative",
    "oats-hotels polarity_agreement": "English sentences on hotels: polarity as people said",
    "makeup polarity_agreement": "Chinese cosmetics reviews: polarity as people said",
}
_MODEL_LABELLED = {
    "labelled-en pair_f1": "Pair F1 on real English texts of the held-out sources",
    "labelled-zh pair_f1": "Pair F1 on real Chinese texts of the held-out sources",
    "hard-kinds-en right": "Hard kinds of English wording, wholly right",
    "hard-kinds-zh right": "Hard kinds of Chinese wording, wholly right",
}
_FAMILIAR = {
    "labelled-zh pair_f1": "Pair F1 on model-labelled Chinese",
    "complaint-tweets complaints_explained": "Complaint tweets given an emotion and a cause",
    "dynasent polarity_agreement": "DynaSent's hard review sentences: polarity as people said",
    "takeaway polarity_agreement": "Takeaway reviews: polarity as their writers said",
    "weibo-virus emotional_with_emotion": "Emotional Weibo posts on the epidemic given an emotion",
    "weibo-virus neutral_with_emotion": "Neutral ones wrongly given an emotion",
    "stimulus cause_token_f1": "Token F1 of the cause's words, on emotion-stimulus",
    "reman cause_token_f1": "Token F1 of the cause's words, on REMAN's fiction",
}
_NEWS = {
    "pair_precision": "Pair precision",
    "pair_recall": "Pair recall",
    "pair_f1": "Pair F1",
    "bias_f1": "Pair F1 where one cause is beside its emotion (Bias)",
    "nobias_f1": "Pair F1 on the other documents (NoBias)",
    "pairs_rightly_labelled": "Pairs found that have the right label",
    "phrase_f1": "Character F1 of their cause phrases",
    "new_cue_recall": "Emotions found whose cue never occurred in training",
    "calibration_error": "Calibration error",
}


def shown(system: str, name: str, figure: float | None) -> object:
    finds_no_cause = system in ("VADER", "SST-2") and name.endswith(("explained", "f1"))
    if figure is None or finds_no_cause:
        return ""
    return figure if name.endswith("f1") else f"{figure:.1%}"


def compared(run: str, titles: dict[str, str], *systems: str) -> str:
    figures, sizes = stored(run)["systems"], stored(run)["texts"]
    rows = (
        [title, f"{sizes[name]:,}", *(shown(s, name, figures[s].get(name)) for s in systems)]
        for name, title in titles.items()
    )
    return table(
        ["", "Texts", *(f"`{s}`" if s.isalpha() and s.islower() else s for s in systems)], rows
    )


def complaints() -> dict[str, str]:
    return {
        f"{source} {measure}": f"{language} {kind} {said}"
        for measure, said in _OF_COMPLAINTS.items()
        for language, sources in COMPLAINTS.items()
        for source, kind in sources.items()
    }


def headline() -> str:
    """Complaints are pooled over each language's three sources."""
    run, rows = stored("held-out"), []
    for measure in ("complaints_explained", "complaints_called_positive"):
        for language, sources in COMPLAINTS.items():
            names = [f"{source} {measure}" for source in sources]
            rows.append((f"{language} complaints {_OF_COMPLAINTS[measure]}", names))
    rows += [(title, [name]) for name, title in _HELD_OUT.items() if "five_stars" not in name]

    def pooled(system: str, names: list[str]) -> object:
        figures, sizes = run["systems"][system], [run["texts"][name] for name in names]
        return shown(
            system, names[0], fmean(map(figures.get, names), sizes) if names[0] in figures else None
        )

    cells = (
        [title, *(pooled(system, names) for system in run["systems"])] for title, names in rows
    )
    return table(["", "`base`", "`fast`", "VADER", "SST-2"], cells)


def three_folds() -> str:
    rows = []
    for model in ("base", "fast", "accurate"):
        folds = stored(model)["systems"]["model"]["folds"]
        figures = [folds[str(fold)]["pair_f1"] for fold in BASE_LEAVES_OUT]
        rows.append([f"`{model}`", *figures, fmean(figures)])
    return table(["Pair F1", *(f"Fold {fold}" for fold in BASE_LEAVES_OUT), "Mean"], rows)


def news() -> str:
    runs = {
        "`base`, three folds": "base",
        "`fast`, ten folds": "fast",
        "`accurate`, ten folds": "accurate",
        "`accurate`, 20 splits": "accurate-splits20",
    }
    figures = [
        stored(run)["pooled"] | stored(run)["systems"]["model"]["mean"] for run in runs.values()
    ]
    return table(
        ["", *runs], ([title, *(each[n] for each in figures)] for n, title in _NEWS.items())
    )


def speed() -> str:
    def share(matrices: dict[str, float] | None) -> str:
        if not matrices:
            return ""
        return (
            f"{matrices['share']:.0%} of {matrices['rate'] / 1e9:,.0f} GOPS, {matrices['bits']}-bit"
        )

    rows = (
        [
            name,
            f"{each['documents_a_second']:.1f}",
            f"{each['ratio']:.1f}x",
            f"{1000 * each['latency_seconds']:.1f} ms",
            share(each.get("matrices")),
        ]
        for name, each in stored("speed")["systems"].items()
    )
    headings = ["", "Documents a second", "Against BERT", "One short text", "Of the matrix rate"]
    return table(headings, rows)


def eight_bits() -> str:
    run = stored("eight-bits")
    (wide, narrow), texts, agreed = run["systems"].values(), run["texts"], run["agreement"]
    pooled = run["pooled"]
    within = "{:+.3f} to {:+.3f}".format(*pooled["interval"])
    rows = [[f"`{goal}`", texts[goal], wide[goal], narrow[goal]] for goal in wide if goal in texts]
    return table(
        ["On validation data", "Texts", *run["systems"]],
        [
            *rows,
            [
                f"Pair F1, pooled (95% interval of the change: {within})",
                pooled["texts"],
                *pooled["pair_f1"],
            ],
            [
                "CPU time, with verdicts",
                texts["all"],
                *(f"{s['cpu_seconds']:.0f} s" for s in (wide, narrow)),
            ],
            ["Texts with the same emotions and causes", "", "", f"{agreed['same_findings']:.1%}"],
            ["In those, mean change in an emotion's score", "", "", agreed["mean_score_gap"]],
            [
                "In those, verdicts on the same side of 0.5",
                "",
                "",
                f"{agreed['same_verdicts']:.2%}",
            ],
            ["Largest change in a score when a text is read alone", "", "", run["gap_when_alone"]],
        ],
    )


def cost() -> str:
    def cells(run: dict[str, float], name: str, unit: str) -> list[str]:
        return [unit.format(run[name]), f"{run[name] / run[f'baseline_{name}']:.2f}x"]

    rows = (
        [name, *cells(run, "seconds", "{:.1f} s"), *cells(run, "megabytes", "{:.0f} MB")]
        for name, run in stored("cost")["runs"].items()
    )
    return table(["Run, against its baseline", "Time", "Ratio", "Peak memory", "Ratio"], rows)


def tables() -> dict[str, str]:
    return {
        "headline": headline(),
        "complaints": compared("held-out", complaints(), "base", "fast", "VADER", "SST-2"),
        "held-out": compared("held-out", _HELD_OUT, "base", "fast", "VADER", "SST-2"),
        "model-labelled": compared("held-out", _MODEL_LABELLED, "base", "fast"),
        "familiar": compared("familiar", _FAMILIAR, "base", "fast", "accurate", "position rule"),
        "three-folds": three_folds(),
        "news": news(),
        "speed": speed(),
        "eight-bits": eight_bits(),
        "cost": cost(),
        "mgsag-headline": mgsag_tables.headline(),
        "mgsag-folds": mgsag_tables.by_fold(),
        "mgsag-curve": mgsag_tables.learning_curve(),
        **conditional_tables.tables(),
        "systems": systems_tables.side_by_side(),
        **people_tables.tables(),
        **speed_tables.tables(),
        **theme_tables.tables(),
        **verdict_tables.tables(),
    }


if __name__ == "__main__":
    write_tables(tables())
