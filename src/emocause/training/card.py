"""The model card that goes into each model folder."""

from emocause.corpora.partition import Side
from emocause.pipeline.folder import Manifest
from emocause.training.teacher import TEACHER

_NONE_STATED = "none stated"


def model_card(manifest: Manifest, training: Side, conditional: int, recipe: str) -> str:
    posts = {name: len(corpus) for name, corpus in training.posts.items()}
    sources = [
        ("ECPE benchmark", "Gui et al. 2016; Xia and Ding 2019", len(training.news), _NONE_STATED),
        ("Conditional labels", "Chen, Li and Wang 2020", conditional, _NONE_STATED),
        ("CEAC", "Liu et al. 2019", len(training.ceac), "published for citation; no licence"),
        (
            "Takeaway, hotel and shopping reviews",
            "SophonPlus/ChineseNlpCorpus; hotel set by Tan Songbo",
            posts["takeaway"] + posts["hotel"] + posts["shopping"],
            _NONE_STATED,
        ),
        ("Weibo posts", "SMP2020-EWECT", posts["weibo"] + posts["weibo-virus"], _NONE_STATED),
        ("BRIGHTER", "Muhammad et al. 2025", posts["brighter"], "CC BY 4.0"),
        ("Model-labelled reviews and posts", "this project", len(training.labelled), "labels: MIT"),
        ("Model-written, model-labelled texts", "this project", len(training.written), "MIT"),
        ("Model-labelled conditions", "this project", len(training.conditions), "labels: MIT"),
    ]
    rows = "\n".join(f"| {name} | {by} | {n:,} | {terms} |" for name, by, n, terms in sources)
    return f"""\
# {manifest.name}

An emocause model: it finds emotion clauses and their causes in Chinese text. It is an MGSAG
network over a convolutional encoder distilled from `{TEACHER}` (Apache-2.0).

- Labels: {", ".join(manifest.labels)}.
- Thresholds, chosen on validation data: emotion {manifest.thresholds.emotion}, \
cause {manifest.thresholds.cause}.
- It gives no cause phrase. Its context verdicts are learned mostly from news.
- Its scores are not calibrated.
- Its measured accuracy and known mistakes are in the project's `docs/benchmarks.md`.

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
