"""BERT as the compact encoder's teacher: its vocabulary, embeddings and cached token states."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import regex
import torch
from safetensors.torch import load_file, save
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from emocause.tables.atomic import write_atomically

TEACHER = "google-bert/bert-base-chinese"
REVISION = "8f23c25b06e129b6c986331a13d8d025a92cf0ea"
_BATCH = 12


class Source(NamedTuple):
    """A pretrained encoder, how many layers teach, and the pieces that the student leaves out."""

    model: str
    revision: str
    layers: int
    unreachable: str


SOURCES = {
    # Chinese is read a character at a time, so its word pieces never occur.
    "zh": Source(TEACHER, REVISION, 6, r"##\p{Han}|\[unused\d+\]"),
    "en": Source(
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        4,
        r".*[^\x00-\x7f£€]|\[unused\d+\]",
    ),
}

Passage = Sequence[Sequence[int]]
"""Token ids, clause by clause."""


class Teacher:
    """The lowest layers of BERT, speaking the student's smaller vocabulary."""

    def __init__(self, cache: Path, layers: int | None = None, language: str = "zh") -> None:
        self._cache = cache
        self._model, self._revision, usual, unreachable = SOURCES[language]
        self._layers = layers or usual
        full = AutoTokenizer.from_pretrained(self._model, revision=self._revision).get_vocab()
        kept = [t for t in sorted(full, key=full.__getitem__) if not regex.match(unreachable, t)]
        self._full_ids = torch.tensor([full[token] for token in kept])
        self.tokenizer = build_tokenizer(kept)

    @cached_property
    def _bert(self) -> Any:
        bert = AutoModel.from_pretrained(self._model, revision=self._revision)
        bert.encoder.layer = bert.encoder.layer[: self._layers]
        return bert.eval()

    def embeddings(self, width: int) -> Tensor:
        """[vocabulary, width], from BERT's input embeddings."""
        table: Tensor = self._bert.embeddings.word_embeddings.weight.detach()[self._full_ids]
        return principal_axes(table, width)

    def states(self, passages: Sequence[Passage]) -> list[Tensor]:
        """Each passage's [tokens, width] states, computed once and then read from the cache."""
        described = json.dumps([self._revision, self._layers, passages])
        key = hashlib.sha256(described.encode()).hexdigest()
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


def principal_axes(table: Tensor, width: int) -> Tensor:
    """The rows on their first `width` principal axes, with unit variance."""
    table = table - table.mean(0)
    reduced: Tensor = table @ torch.linalg.svd(table, full_matrices=False).Vh[:width].T
    return reduced / reduced.std()


def build_tokenizer(vocabulary: Sequence[str]) -> Tokenizer:
    """BERT's WordPiece with no special tokens, so that "[SEP]" in a user's text stays text."""
    ids = {token: index for index, token in enumerate(vocabulary)}
    tokenizer = Tokenizer(models.WordPiece(ids, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=True)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer
