"""Stand-ins for the papers' word vectors, from BERT. Each word or clause is read alone."""

import logging
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

import torch
from torch import Tensor

from emocause.corpora.conditional import LabelledPair, Words
from emocause.corpora.word_vectors import (
    STAND_IN,
    WordVectors,
    read_word_vectors,
    write_word_vectors,
)
from emocause.networks.embeddings import principal_axes
from emocause.pipeline.folder import Pretrained
from emocause.pipeline.pretrained import CHINESE_BERT, load_encoder, load_tokenizer
from emocause.text.tokens import unknown_id
from emocause.training.clause_vectors import distinct_clauses
from emocause.training.loop import run_key
from emocause.training.state_cache import CachedStates
from emocause.training.vocabulary import word_pieces

log = logging.getLogger(__name__)

_WIDTH = 200
_WORD_LAYERS = 6
_CLAUSE_LAYER = 8
_BATCH = 128
_MOST_TOKENS = 32


@torch.no_grad()
def stand_in_vectors(words: Iterable[str], model: str | None, layers: int) -> WordVectors:
    """The mean state over those layers and the word's tokens, on its principal axes.

    No sentence or label is read, so the vectors can serve every fold.
    """
    model, revision = (model, "main") if model else (CHINESE_BERT.model, CHINESE_BERT.revision)
    source = Pretrained(model=model, revision=revision, layers=(layers,))
    bert, tokenizer = load_encoder(source), load_tokenizer(source)
    ids = {
        word: tokenizer.encode(word.lower(), add_special_tokens=False)[:_MOST_TOKENS]
        or [tokenizer.unk_token_id]
        for word in set(words) - {STAND_IN}
    }
    ordered = sorted(ids, key=lambda word: (len(ids[word]), word))
    means = []
    for length, group in groupby(ordered, key=lambda word: len(ids[word])):
        rows = [[tokenizer.cls_token_id, *ids[word], tokenizer.sep_token_id] for word in group]
        log.info("%d words of length %d", len(rows), length)
        for batch in torch.split(torch.tensor(rows), _BATCH):
            hidden = torch.stack(bert(batch, output_hidden_states=True).hidden_states)
            means.append(hidden[:, :, 1:-1].mean((0, 2)))
    table = principal_axes(torch.cat(means), _WIDTH)
    table = torch.nn.functional.normalize(table, dim=1) * table.shape[1] ** 0.5
    return WordVectors(
        [STAND_IN, *ordered], torch.cat([table[:1] * 0, table]).numpy().astype(float).round(3)
    )


def conditional_vocabulary(pairs: Sequence[LabelledPair]) -> list[str]:
    """The empty word stands for an empty clause."""
    return sorted({"", *(word for clause in distinct_clauses(pairs) for word in clause)})


def conditional_stand_ins(pairs: Sequence[LabelledPair], cache: Path) -> WordVectors:
    """Made once for a corpus, and kept in the cache."""
    words = conditional_vocabulary(pairs)[1:]
    path = cache / "vectors" / f"{run_key(words, CHINESE_BERT, _WORD_LAYERS)}.txt"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_word_vectors(path, stand_in_vectors(words, None, _WORD_LAYERS))
    return read_word_vectors(path, "utf-8")


def bert_vectors(pairs: Sequence[LabelledPair], cache: Path) -> dict[Words, Tensor]:
    """The mean of BERT's token states."""
    bert, clauses = _bert(cache), distinct_clauses(pairs)
    states = bert.of([tuple(_token_ids(bert, "".join(clause))) for clause in clauses])
    return {clause: its.float().mean(0) for clause, its in zip(clauses, states, strict=True)}


def _bert(cache: Path) -> CachedStates:
    source = CHINESE_BERT.model_copy(update={"layers": (_CLAUSE_LAYER,)})
    return CachedStates(source, word_pieces(load_tokenizer(source).get_vocab(), "zh"), cache)


def _token_ids(bert: CachedStates, text: str) -> list[int]:
    return bert.tokenizer.encode(text).ids or [unknown_id(bert.tokenizer)]
