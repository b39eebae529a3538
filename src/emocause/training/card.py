"""The model card that goes into each model folder."""

from collections.abc import Iterable, Mapping, Sequence

from emocause.corpora.english import EnglishSide
from emocause.corpora.partition import Side
from emocause.corpora.posts import REVIEW_SETS, WEIBO_SETS
from emocause.pipeline.folder import Manifest
from emocause.text.language import NAMES
from emocause.training.accurate_mixture import chosen_texts
from emocause.training.fast_mixture import chosen_posts
from emocause.training.teacher import SOURCES

_NONE_STATED = "none stated"
_FOR_CITATION = "published for citation; no licence"
_BENCHMARK = "ECPE benchmark", "Gui et al. 2016; Xia and Ding 2019"
_CEAC = "CEAC", "Liu et al. 2019"
_REVIEWS = (
    "Takeaway, hotel and shopping reviews",
    "SophonPlus/ChineseNlpCorpus; hotel set by Tan Songbo",
)
_WEIBO = "Weibo posts", "SMP2020-EWECT"


def model_card(manifest: Manifest, training: Side, conditional: int, recipe: str) -> str:
    posts = {name: len(corpus) for name, corpus in chosen_posts(training).items()}
    sources = [
        (*_BENCHMARK, len(training.news), _NONE_STATED),
        ("Conditional labels", "Chen, Li and Wang 2020", conditional, _NONE_STATED),
        (*_CEAC, len(training.ceac), _FOR_CITATION),
        (*_REVIEWS, sum(posts[name] for name in REVIEW_SETS), _NONE_STATED),
        (*_WEIBO, sum(posts[name] for name in WEIBO_SETS), _NONE_STATED),
        ("BRIGHTER", "Muhammad et al. 2025", posts["brighter"], "CC BY 4.0"),
        *_own_labels(training),
        ("Model-labelled conditions", "this project", len(training.conditions), "labels: MIT"),
    ]
    notes = "It also learns from `accurate`. Its context verdicts are learned mostly from news."
    return _card(manifest, sources, notes, "benchmarks", recipe)


def accurate_card(manifest: Manifest, training: Side, recipe: str) -> str:
    sizes = {name: len(texts) for name, texts in chosen_texts(training).items()}
    sources = [
        (*_BENCHMARK, len(training.news), _NONE_STATED),
        (*_CEAC, sizes["ceac"], _FOR_CITATION),
        (*_REVIEWS, sum(sizes[name] for name in REVIEW_SETS), _NONE_STATED),
        (*_WEIBO, sum(sizes[name] for name in WEIBO_SETS), _NONE_STATED),
        *_own_labels(training),
    ]
    notes = f"Its context verdicts come from `{manifest.verdicts_from}`, whose card covers them."
    return _card(manifest, sources, notes, "accurate", recipe)


def _own_labels(training: Side) -> list[tuple[str, str, int, str]]:
    return [
        ("Model-labelled reviews and posts", "this project", len(training.labelled), "labels: MIT"),
        ("Model-written, model-labelled texts", "this project", len(training.written), "MIT"),
        ("Model-written, model-labelled hard cases", "this project", len(training.hard), "MIT"),
    ]


def english_card(manifest: Manifest, training: EnglishSide, recipe: str) -> str:
    written, posts = len(training.written + training.hard + training.conditional), training.posts
    sources = [
        ("Model-written, model-labelled texts", "this project", written, "MIT"),
        ("REMAN", "Kim and Klinger 2018", len(training.reman), "CC BY 4.0"),
        (
            "emotion-stimulus",
            "Ghazi, Inkpen and Szpakowicz 2015",
            len(training.stimulus),
            _NONE_STATED,
        ),
        ("GoEmotions", "Demszky et al. 2020", len(posts["goemotions"]), "Apache-2.0"),
        ("BRIGHTER", "Muhammad et al. 2025", len(posts["brighter"]), "CC BY 4.0"),
        ("BANKING77", "Casanueva et al. 2020", None, "CC BY 4.0"),
        ("GoodNewsEveryone", "Bostan, Kim and Klinger 2020", None, "labels: CC BY 4.0"),
        ("ELTEA17", "Bandpey", None, "MIT"),
    ]
    notes = "Its context verdicts are learned from, and measured on, model-labelled texts alone."
    return _card(manifest, sources, notes, "english", recipe)


def tuned_card(
    name: str,
    base: str,
    labels: Iterable[str],
    trained: int,
    validated: int,
    columns: Mapping[str, Mapping[str, float]],
) -> str:
    rows = "".join(
        f"| {figure} | {before:.3f} | {columns['after'][figure]:.3f} |\n"
        for figure, before in columns["before"].items()
    )
    return f"""\
# {name}

An emocause model: `{base}`, fine-tuned on {trained:,} labelled texts.
The data and terms on that model's card apply to this one too. It gives no context verdicts.

Labels: {", ".join(labels)}.

These figures run high: they are from the {validated:,} texts that chose the epoch and thresholds.

| Figure | Before | After |
|---|--:|--:|
{rows}"""


def _card(
    manifest: Manifest,
    sources: Sequence[tuple[str, str, int | None, str]],
    notes: str,
    page: str,
    recipe: str,
) -> str:
    rows = "\n".join(
        f"| {name} | {by} | {'distillation only' if n is None else f'{n:,}'} | {terms} |"
        for name, by, n, terms in sources
    )
    language, teacher = NAMES[manifest.language], SOURCES[manifest.language].model
    encoder = (
        "the frozen states of" if manifest.pretrained else "a convolutional encoder distilled from"
    )
    scores = "calibrated on validation data" if manifest.language == "zh" else "not calibrated"
    return f"""\
# {manifest.name}

An emocause model: it finds emotion clauses and their causes in {language} text. It is an MGSAG
network over {encoder} `{teacher}` (Apache-2.0).

- Labels: {", ".join(manifest.labels)}.
- Thresholds, chosen on validation data: emotion {manifest.thresholds.emotion}, \
cause {manifest.thresholds.cause}.
- {notes}
- Its scores are {scores}.
- Its measured accuracy and known mistakes are in the project's `docs/{page}.md`.

## What the weights learned from

| Data | Credit | Texts drawn from | Terms |
|---|---|---|---|
{rows}

"None stated" is not a permission. The MIT licence covers emocause's code and its own labels, and
grants nothing over these corpora: judge whether your use needs their owners' consent. No data
marked for academic use went into the weights or the emotion words.

## Recipe

```
{recipe}
```
"""
