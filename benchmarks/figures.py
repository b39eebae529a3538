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

MODELS = ("base", "fast", "accurate")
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
    "false_alarms": "Passages with no emotion word that were given an emotion",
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


def pooled(system: str, names: list[str]) -> float | None:
    """Over held-out sources, by their sizes."""
    run = stored("held-out")
    figures, sizes = run["systems"][system], [run["texts"][name] for name in names]
    return fmean(map(figures.get, names), sizes) if names[0] in figures else None


def on_three_folds(model: str) -> list[float]:
    folds = stored(model)["systems"]["model"]["folds"]
    return [folds[str(fold)]["pair_f1"] for fold in BASE_LEAVES_OUT]


def merits() -> dict[str, list[float | None]]:
    """What to pick a model by, for each of `MODELS`."""
    rows = {
        f"{language} complaints explained": [f"{source} complaints_explained" for source in sources]
        for language, sources in COMPLAINTS.items()
    }
    rows |= {
        "Hard English wording": ["hard-kinds-en right"],
        "Hard Chinese wording": ["hard-kinds-zh right"],
    }
    figures = {title: [pooled(model, names) for model in MODELS] for title, names in rows.items()}
    return figures | {"Pair F1 on Chinese news": [fmean(on_three_folds(model)) for model in MODELS]}


def speeds() -> list[float]:
    return [stored("speed")["systems"][f"`{model}`"]["ratio"] for model in MODELS]


def which_model() -> str:
    rows = [["Speed on news, against BERT", *(f"{ratio:.1f}x" for ratio in speeds())]]
    for title, figures in merits().items():
        name = "f1" if "F1" in title else ""
        rows.append([title, *(shown("", name, each) or "as `base`" for each in figures)])
    return table(["", *(f"`{model}`" for model in MODELS)], rows)


def headline() -> str:
    """Complaints are pooled over each language's three sources."""
    rows = []
    for measure in ("complaints_explained", "complaints_called_positive"):
        for language, sources in COMPLAINTS.items():
            names = [f"{source} {measure}" for source in sources]
            rows.append((f"{language} complaints {_OF_COMPLAINTS[measure]}", names))
    rows += [(title, [name]) for name, title in _HELD_OUT.items() if "five_stars" not in name]
    systems = ("base", "fast", "VADER", "SST-2")
    cells = (
        [title, *(shown(s, names[0], pooled(s, names)) for s in systems)] for title, names in rows
    )
    return table(["", "`base`", "`fast`", "VADER", "SST-2"], cells)


def news() -> str:
    figures = [stored(m)["pooled"] | stored(m)["systems"]["model"]["mean"] for m in MODELS]
    rows = [[title, *(each[name] for each in figures)] for name, title in _NEWS.items()]
    rows += [
        [f"Pair F1 on fold {fold}", *scores]
        for fold, *scores in zip(BASE_LEAVES_OUT, *map(on_three_folds, MODELS), strict=True)
    ]
    return table(["", *(f"`{model}`" for model in MODELS)], rows)


def tables() -> dict[str, str]:
    return {
        "headline": headline(),
        "which-model": which_model(),
        "complaints": compared("held-out", complaints(), *MODELS, "VADER", "SST-2"),
        "held-out": compared("held-out", _HELD_OUT, *MODELS, "VADER", "SST-2"),
        "model-labelled": compared("held-out", _MODEL_LABELLED, *MODELS),
        "familiar": compared("familiar", _FAMILIAR, *MODELS, "position rule"),
        "news": news(),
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
