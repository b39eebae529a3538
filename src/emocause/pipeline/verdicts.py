"""Judge pairs against their context, and find which clauses a conditional pair leans on."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np

from emocause.document import ContextClause, Emotion, Verdict, span_of
from emocause.drawing import NEEDS_CONTEXT
from emocause.pipeline.cases import CONTEXT, Case, CaseArrays, collate_cases
from emocause.text.tokens import Clause
from emocause.text.windows import MARGIN

_QUESTIONS_A_BATCH = 64

Judge = Callable[[np.ndarray, CaseArrays], np.ndarray]
"""Clause vectors and cases -> [S, 4]: the probabilities in `CONTEXT_OUTPUTS`."""


class Question(NamedTuple):
    """`emotion` and `causes` index `clauses`, which lie in `text` and have `vectors`."""

    text: str
    clauses: Sequence[Clause]
    vectors: np.ndarray
    emotion: Collection[int]
    causes: Collection[int]


def question_about(
    emotion: Emotion, text: str, clauses: Sequence[Clause], vectors: np.ndarray
) -> Question:
    """The context is the clauses within a window's margin, so a window's edge never decides it."""
    places = {clause.start: place for place, clause in enumerate(clauses)}
    centre = places[emotion.clause.start]
    near = slice(max(centre - MARGIN, 0), centre + MARGIN + 1)
    causes = [places[cause.clause.start] - near.start for cause in emotion.causes]
    return Question(text, clauses[near], vectors[near], [centre - near.start], causes)


def answer(questions: Sequence[Question], judge: Judge, language: str) -> list[Verdict]:
    return [
        verdict
        for start in range(0, len(questions), _QUESTIONS_A_BATCH)
        for verdict in _answer_batch(questions[start : start + _QUESTIONS_A_BATCH], judge, language)
    ]


def _answer_batch(questions: Sequence[Question], judge: Judge, language: str) -> list[Verdict]:
    vectors = np.concatenate([question.vectors for question in questions])
    cases, first = [], 0
    for _, clauses, _, emotion, causes in questions:
        texts = [clause.text for clause in clauses]
        cases.append(Case(texts, range(first, first + len(clauses)), emotion, causes, language))
        first += len(clauses)
    arrays = collate_cases(cases)
    probabilities = judge(vectors, arrays).astype(float).round(5)

    supports: list[list[ContextClause]] = [[] for _ in questions]
    rows, places = np.nonzero(arrays.roles[..., CONTEXT] * (probabilities[:, 3:] >= NEEDS_CONTEXT))
    if len(rows):
        one_less = CaseArrays._make(array[rows] for array in arrays)
        one_less.roles[np.arange(len(rows)), places] = 0
        drops = (probabilities[rows, 0] - judge(vectors, one_less)[:, 0]).round(5)
        for row, place, drop in zip(rows.tolist(), places.tolist(), drops.tolist(), strict=True):
            clause = questions[row].clauses[place]
            span = span_of(questions[row].text, clause.start, clause.end)
            supports[row].append(ContextClause(clause=span, effect=drop))
    return [
        Verdict(
            causal=causal,
            without_context=alone,
            with_context=in_context,
            conditional=conditional,
            clauses=tuple(support),
        )
        for (causal, alone, in_context, conditional), support in zip(
            probabilities.tolist(), supports, strict=True
        )
    ]
