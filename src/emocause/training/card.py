"""The model card that goes into each model folder."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pprint import pformat

from emocause.corpora.partition import Side
from emocause.corpora.sources import CREDITS, LEARNED, WITH_SPANS
from emocause.pipeline.folder import Manifest
from emocause.text.language import NAMES
from emocause.training.encoders import Distilled, Encoder, Frozen, Tuned
from emocause.training.judge import JudgeRecipe
from emocause.training.judge_examples import REAL_PAIRS
from emocause.training.mixture import Draw, Pool
from emocause.training.recipe import Recipe

_OF_REAL_TEXTS = ("labelled", "corrected")


def model_card(
    recipe: Recipe, manifest: Manifest, training: Side, then: Recipe | None = None
) -> str:
    whole = replace(recipe, stages=recipe.stages + then.stages) if then else recipe
    languages = " and ".join(NAMES[code] for code in manifest.language.split("+"))
    return f"""\
# {manifest.name}

An emocause model: it finds emotion clauses and their causes in {languages} text. It is an MGSAG
network over {_encoder(recipe.encoder)}.

- Labels: {", ".join(manifest.labels)}.
- Its scores are calibrated, and its thresholds chosen, on validation data: emotion \
{manifest.thresholds.emotion}, cause {manifest.thresholds.cause}.
- Its figures and known mistakes are in the project's `docs/models/accuracy.md`.
- {_verdicts(recipe, training)}

{_provenance((recipe, then) if then else recipe, _drawn(whole, training), training)}"""


def _verdicts(recipe: Recipe, training: Side) -> str:
    if not recipe.context:
        return "Its context verdicts come from the bundled judge, which has a card of its own."
    return f"""\
Its context verdicts come from a small judge of its own. That learned from the bundled judge's
  answers, so the data and terms on the judge's card apply too. It also learned from
  {_scenarios(training)}, and from pairs in the texts below."""


def _scenarios(training: Side) -> str:
    count = sum(map(len, training.scenarios.values()))
    return f"{count:,} model-written scenarios (this project, MIT)"


def _encoder(encoder: Encoder) -> str:
    if isinstance(encoder, Distilled):
        return "convolutions distilled from `base`, so the data and terms on its card apply too"
    assert isinstance(encoder, Tuned | Frozen)
    shape = encoder.architecture
    kind = "a tuned copy" if shape.transformer or shape.top_layers else "the frozen states"
    return f"{kind} of `{encoder.source.model}` (Apache-2.0)"


def judge_card(stages: Sequence[JudgeRecipe], training: Side) -> str:
    recipe = stages[-1]
    return f"""\
# {recipe.name}

emocause's judge: it says whether an emotion and its cause hold together, and whether they need
their context, in Chinese and English. It is `{recipe.source.model}` (Apache-2.0): the lower layers
that `base` keeps frozen, and tuned copies of the next ones.

It learned from {_scenarios(training)}, and from pairs in the
texts below. Its figures and limits are in the project's `docs/using/context.md`.

{_provenance(stages, _drawn_for_a_judge(training), training)}"""


def _drawn_for_a_judge(training: Side) -> dict[str, set[str]]:
    sources = (*REAL_PAIRS, "written-zh", "conditional-en")
    drawn = {source: {text.text for text in training.texts[source]} for source in sources}
    return drawn | {"conditional-zh": {pair.text for pair in training.pairs["conditional-zh"]}}


def _provenance(recipe: object, drawn: dict[str, set[str]], training: Side) -> str:
    return f"""\
## What the weights learned from

| Source | Credit | Texts drawn from | Terms |
|---|---|--:|---|
{"".join(_rows(drawn, training))}
The MIT licence covers emocause's code and its own labels, and grants nothing over these corpora:
judge whether your use needs their owners' consent. No data marked for academic or non-commercial
use went into the weights or the emotion words.

## Recipe

```
{pformat(recipe, width=100)}
```
"""


def _drawn(recipe: Recipe, training: Side) -> dict[str, set[str]]:
    drawn = _drawn_for_a_judge(training) if recipe.context else {}
    for draw in _draws(recipe):
        drawn.setdefault(draw.source, set()).update(t.text for t in Pool(draw, training).texts)
    return drawn


def _rows(drawn: dict[str, set[str]], training: Side) -> Iterable[str]:
    """The texts that this project labelled count again under the corpus that they come from."""
    labelled = {
        t for name, texts in drawn.items() if name.startswith(_OF_REAL_TEXTS) for t in texts
    }
    for name in LEARNED.keys() & training.texts.keys():
        drawn.setdefault(name, set()).update(
            labelled & {post.text for post in training.texts[name]}
        )
    for name, texts in sorted(drawn.items()):
        if corpus := LEARNED[name].corpus if name in LEARNED else WITH_SPANS.get(name):
            credit, terms = CREDITS[corpus]
        elif name.startswith(_OF_REAL_TEXTS):
            credit, terms = "This project: model-labelled texts of these corpora", "Labels: MIT."
        elif name.startswith("replayed"):
            credit, terms = "The labelled texts, among model-written replies", "As theirs."
        else:
            credit, terms = "This project: model-written, model-labelled texts", "MIT."
        if texts:
            yield f"| {name} | {credit} | {len(texts):,} | {terms} |\n"


def _draws(recipe: Recipe) -> Iterable[Draw]:
    for stage in recipe.stages:
        yield from stage.draws
        for lesson in stage.lessons:
            yield from lesson.draws
            yield from _draws(lesson.teacher) if isinstance(lesson.teacher, Recipe) else ()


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
The data and terms on that model's card apply to this one too.

Labels: {", ".join(labels)}.

These figures run high: they are from the {validated:,} texts that chose the epoch and thresholds.

| Figure | Before | After |
|---|--:|--:|
{rows}"""
