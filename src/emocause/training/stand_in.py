"""Stand-ins for the paper's word vectors: each word, alone, through the lowest layers of BERT."""

import logging
from collections.abc import Iterable
from itertools import groupby

import torch
from transformers import AutoModel, AutoTokenizer

from emocause.corpora.word_vectors import STAND_IN, WordVectors
from emocause.training.bert_cache import encoder_config
from emocause.training.teacher import REVISION, TEACHER

log = logging.getLogger(__name__)

_WIDTH = 200
_BATCH = 128
_MOST_TOKENS = 32


@torch.no_grad()
def stand_in_vectors(words: Iterable[str], model: str | None, layers: int) -> WordVectors:
    """The mean state over those layers and the word's tokens, on its principal axes.

    No sentence or label is read, so the vectors can serve every fold.
    """
    model, revision = (model, "main") if model else (TEACHER, REVISION)
    encoder_config(model, revision, layers)
    tokenizer = AutoTokenizer.from_pretrained(model, revision=revision)
    bert = AutoModel.from_pretrained(model, revision=revision).eval()
    bert.encoder.layer = bert.encoder.layer[:layers]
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
    table = torch.cat(means)
    table -= table.mean(0)
    table = table @ torch.linalg.svd(table, full_matrices=False).Vh[:_WIDTH].T
    table = torch.nn.functional.normalize(table, dim=1) * table.shape[1] ** 0.5
    return WordVectors(
        [STAND_IN, *ordered], torch.cat([table[:1] * 0, table]).numpy().astype(float).round(3)
    )
