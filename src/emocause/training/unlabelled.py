"""Passages on which a compact encoder imitates its teacher: no labels, no benchmark text."""

import random
from collections.abc import Mapping, Sequence

from tokenizers import Tokenizer

from emocause.text.reading import clauses_of, model_copy
from emocause.text.tokens import tokenize_clauses

_LONGEST_PASSAGE = 160


def passages_from(
    corpora: Mapping[str, Sequence[str]],
    budgets: Mapping[str, int],
    tokenizer: Tokenizer,
    language: str,
) -> list[list[list[int]]]:
    """Up to a budget of tokens from each corpus."""
    rng = random.Random(0)
    passages: list[list[list[int]]] = []
    for name, budget in budgets.items():
        texts = list(dict.fromkeys(corpora[name]))
        rng.shuffle(texts)
        for text in texts:
            if budget <= 0:
                break
            room = 0
            clauses = clauses_of(text, language)
            for clause in tokenize_clauses(tokenizer, model_copy(text, language), clauses):
                if len(clause.token_ids) > room:
                    passages.append([])
                    room = _LONGEST_PASSAGE
                passages[-1].append(clause.token_ids)
                room -= len(clause.token_ids)
                budget -= len(clause.token_ids)
    rng.shuffle(passages)
    return passages
