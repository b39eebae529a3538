"""The text on which the compact encoder imitates its teacher: no labels, no benchmark text."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

from tokenizers import Tokenizer

from emocause.corpora.ceac import read_ceac
from emocause.corpora.posts import read_posts
from emocause.corpora.splits import split_of
from emocause.text.reading import clauses_of, model_copy
from emocause.text.tokens import tokenize_clauses

_TOKENS_FROM = {
    "ceac": 400_000,
    "weibo": 100_000,
    "weibo-virus": 300_000,
    "brighter": 150_000,
    "takeaway": 150_000,
    "hotel": 150_000,
    "shopping": 300_000,
}
_LONGEST_PASSAGE = 160


def distillation_passages(data: Path, tokenizer: Tokenizer) -> list[list[list[int]]]:
    """Token ids by passage and clause, in a fixed shuffled order."""
    corpora = {
        name: [post.text for post in posts if split_of(post.text) == "train"]
        for name, posts in read_posts(data).items()
    }
    corpora["ceac"] = [document.text for document in read_ceac(data)]
    return passages_from(corpora, _TOKENS_FROM, tokenizer, "zh")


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
