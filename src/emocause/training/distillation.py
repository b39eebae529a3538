"""What a teacher says of a student's examples. It is asked once, and its answers kept on disk."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file, save

from emocause.pipeline.arrays import Scorer, Scores, Window
from emocause.pipeline.model import score_windows
from emocause.tables.atomic import write_atomically
from emocause.training.examples import Answers, Example, ExampleMaker
from emocause.training.loop import run_key
from emocause.training.mixture import Pool

_WINDOWS_IN_HAND = 4096


class Teacher(NamedTuple):
    """It must have the student's labels, and may have another tokenizer."""

    key: str
    make: ExampleMaker
    scorer: Scorer
    width: int
    """Of its clause vectors."""


@dataclass
class TaughtPool:
    """A pool's examples, each varied one way only, with the teacher's answers."""

    pool: Pool
    make: ExampleMaker
    teacher: Teacher
    cache: Path
    student: str
    """The student's tokenizer, since answers are stored by its tokens."""

    def draw(self, rng: random.Random) -> list[Example]:
        return self.pool.share_of(self._examples, rng)

    @cached_property
    def _examples(self) -> list[Example]:
        examples = list(self.pool.each_once(self.make))
        if not examples:
            return []
        windows, whole = [each.window for each in examples], replace(self.pool.draw, share=1.0)
        key = run_key(self.teacher.key, self.student, whole, self.pool.texts)
        path = self.cache / "answers" / f"{key}.safetensors"
        if not path.exists():
            _write(path, self._ask(windows))
        answers = _read(path, windows)
        return [replace(e, answers=its) for e, its in zip(examples, answers, strict=True)]

    def _ask(self, windows: Sequence[Window]) -> list[Answers]:
        its = [example.window for example in self.pool.each_once(self.teacher.make)]
        scores = (
            each
            for first in range(0, len(its), _WINDOWS_IN_HAND)
            for each in score_windows(self.teacher.scorer, its[first : first + _WINDOWS_IN_HAND])
        )
        return [answers_on(*each) for each in zip(windows, its, scores, strict=True)]


def answers_on(own: Window, teachers: Window, scores: Scores) -> Answers:
    """A token's logit is the mean over the teacher's tokens that overlap it."""
    of_tokens = np.stack([scores.cue, scores.phrase], 1)
    if own.clauses != teachers.clauses:
        of_tokens = np.stack(
            [
                of_tokens[tokens][its.tokens_within(*offsets) or [0]].mean(0)
                for clause, its, tokens in zip(
                    own.clauses, teachers.clauses, teachers.token_slices(), strict=True
                )
                for offsets in clause.token_offsets
            ]
        )
    arrays = scores.emotion, scores.label, scores.pair, *of_tokens.T, scores.context_vectors
    return Answers._make(array.astype(np.float16) for array in arrays)


def _write(path: Path, answers: Sequence[Answers]) -> None:
    flat = (each._replace(pair=each.pair.ravel()) for each in answers)
    joined = map(np.concatenate, zip(*flat, strict=True))
    path.parent.mkdir(parents=True, exist_ok=True)
    with write_atomically(path) as file:
        file.write(save(dict(zip(Answers._fields, joined, strict=True))))


def _read(path: Path, windows: Sequence[Window]) -> list[Answers]:
    stored = load_file(path)
    clauses, tokens = [len(w.clauses) for w in windows], [w.size for w in windows]
    sizes = {"pair": [count**2 for count in clauses], "cue": tokens, "phrase": tokens}

    def parts(name: str) -> list[np.ndarray]:
        edges = pairwise([0, *accumulate(sizes.get(name, clauses))])
        return [stored[name][start:stop] for start, stop in edges]

    flat = map(Answers._make, zip(*map(parts, Answers._fields), strict=True))
    return [each._replace(pair=each.pair.reshape(len(each.emotion), -1)) for each in flat]
