"""The models that `emocause crossval` runs, by name."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch

from emocause.corpora.conditional import LabelledPair
from emocause.corpora.sampling import Sample
from emocause.errors import EmocauseError
from emocause.evaluation.crossval import Learn, Predict
from emocause.training.clause_vectors import bert_vectors, word_vectors
from emocause.training.judging import (
    ENCODERS,
    MatchingLearner,
    MatchingPreset,
    PaperLearner,
    PaperPreset,
)
from emocause.training.loop import run_key

Preset = PaperPreset | MatchingPreset

PRESETS: dict[str, Preset] = {
    **{
        f"conditional-{encoder}{'-pam' * pam}": PaperPreset(encoder, pam)
        for encoder in ENCODERS
        for pam in (False, True)
    },
    "conditional-bert": MatchingPreset(),
}


def find_preset(name: str, seed: int) -> Preset:
    if name not in PRESETS:
        raise EmocauseError("bad_option", f"no preset {name!r}: choose from {', '.join(PRESETS)}")
    return replace(PRESETS[name], schedule=replace(PRESETS[name].schedule, seed=seed))


def learner_for(preset: Preset, pairs: Sequence[LabelledPair], cache: Path, threads: int) -> Learn:
    torch.set_num_threads(threads)
    words = word_vectors(pairs, cache) if isinstance(preset, PaperPreset) else {}
    clauses = {} if words else bert_vectors(pairs, cache)

    def learn(_: int, train: list[Sample], validation: list[Sample]) -> Predict:
        learner = (
            PaperLearner(preset, words)
            if isinstance(preset, PaperPreset)
            else MatchingLearner(preset, clauses)
        )
        seen = [[(s.clauses, s.causes, s.label) for s in side] for side in (train, validation)]
        learner.learn(train, validation, cache / "runs" / f"{run_key(preset, seen)}.pt")
        return learner.predict

    return learn
