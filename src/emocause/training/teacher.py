"""BERT as the compact encoder's teacher: its vocabulary, embeddings and cached token states."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import regex
import torch
from safetensors.torch import load_file, save
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from emocause.tables.atomic import write_atomically

TEACHER = "google-bert/bert-base-chinese"
REVISION = "8f23c25b06e129b6c986331a13d8d025a92cf0ea"
_LAYERS = 6
_BATCH = 12
# Chinese is read a character at a time, so these pieces never occur.
_UNREACHABLE = regex.compile(r"##\p{Han}|\[unused\d+\]")

Passage = Sequence[Sequence[int]]
"""Token ids, clause by clause."""


class Teacher:
    """The lowest layers of BERT, speaking the student's smaller vocabulary."""

    def __init__(self, cache: Path, layers: int = _LAYERS) -> None:
        self._cache = cache
        self._layers = layers
        full = AutoTokenizer.from_pretrained(TEACHER, revision=REVISION).get_vocab()
        kept = [t for t in sorted(full, key=full.__getitem__) if not _UNREACHABLE.match(t)]
        self._full_ids = torch.tensor([full[token] for token in kept])
        self.tokenizer = build_tokenizer(kept)

    @cached_property
    def _bert(self) -> Any:
        bert = AutoModel.from_pretrained(TEACHER, revision=REVISION)
        bert.encoder.layer = bert.encoder.layer[: self._layers]
        return bert.eval()

    def embeddings(self, width: int) -> Tensor:
        """[vocabulary, width]: BERT's input embeddings on their principal axes, unit variance."""
        table: Tensor = self._bert.embeddings.word_embeddings.weight.detach()[self._full_ids]
        table = table - table.mean(0)
        reduced: Tensor = table @ torch.linalg.svd(table, full_matrices=False).Vh[:width].T
        return reduced / reduced.std()

    def states(self, passages: Sequence[Passage]) -> list[Tensor]:
        """Each passage's [tokens, 768] states, computed once and then read from the cache."""
        key = hashlib.sha256(json.dumps([REVISION, self._layers, passages]).encode()).hexdigest()
        path = self._cache / "teacher" / f"{key[:24]}.safetensors"
        sequences = [list(chain.from_iterable(passage)) for passage in passages]
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            states = dict(self._encode(sequences))
            with write_atomically(path) as file:
                file.write(save({"states": torch.cat([states[i] for i in sorted(states)])}))
        return list(torch.split(load_file(path)["states"], [len(tokens) for tokens in sequences]))

    @torch.no_grad()
    def _encode(self, sequences: Sequence[list[int]]) -> Iterator[tuple[int, Tensor]]:
        first, last = self.tokenizer.token_to_id("[CLS]"), self.tokenizer.token_to_id("[SEP]")
        by_length = sorted(range(len(sequences)), key=lambda index: len(sequences[index]))
        for start in range(0, len(by_length), _BATCH):
            batch = by_length[start : start + _BATCH]
            rows = [self._full_ids[[first, *sequences[index], last]] for index in batch]
            ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
            hidden = self._bert(ids, attention_mask=ids != 0).last_hidden_state
            for index, row in zip(batch, hidden, strict=True):
                yield index, row[1 : len(sequences[index]) + 1].half()


def build_tokenizer(vocabulary: Sequence[str]) -> Tokenizer:
    """BERT's WordPiece with no special tokens, so that "[SEP]" in a user's text stays text."""
    ids = {token: index for index, token in enumerate(vocabulary)}
    tokenizer = Tokenizer(models.WordPiece(ids, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=True)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer
