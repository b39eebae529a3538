"""Token states from a Hugging Face encoder, for the models that read those and not tokens."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from logging import ERROR
from pathlib import Path
from typing import Any

import numpy as np
import torch
from huggingface_hub import try_to_load_from_cache
from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from emocause.errors import EmocauseError
from emocause.pipeline.arrays import Batch
from emocause.pipeline.folder import Pretrained
from emocause.text.tokens import translation

Passage = tuple[int, ...]

CHINESE_BERT = Pretrained(
    model="google-bert/bert-base-chinese",
    revision="8f23c25b06e129b6c986331a13d8d025a92cf0ea",
    layers=(6, 8, 10, 12),
)

_TOKENS_A_BATCH = 768
_COMMIT = re.compile(r"[0-9a-f]{40}")
# Each is the last file that its loader downloads, so the cache then has all that it needs.
_LAST_FILES = {
    AutoConfig: "config.json",
    AutoTokenizer: "tokenizer.json",
    AutoModel: "model.safetensors",
}


class PretrainedStates:
    """The mean of some layers. A window is read whole, so each clause is seen in its context."""

    def __init__(self, source: Pretrained, tokenizer: Tokenizer) -> None:
        self.source, self.tokenizer = source, tokenizer

    def __call__(self, batch: Batch) -> np.ndarray:
        """[T, width]"""
        return torch.cat(self.of(passages_of(batch))).float().numpy()

    def of(self, passages: Sequence[Passage]) -> list[Tensor]:
        found = dict(self.encode(passages))
        return [found[passage] for passage in passages]

    def encode(self, passages: Sequence[Passage]) -> Iterator[tuple[Passage, Tensor]]:
        """Longest first, so that a batch has little padding."""
        waiting = sorted(dict.fromkeys(passages), key=len)
        while waiting:
            size = min(max(_TOKENS_A_BATCH // (len(waiting[-1]) + 2), 1), len(waiting))
            batch = [waiting.pop() for _ in range(size)]
            yield from zip(batch, (each[1:-1] for each in self._with_marks(batch)), strict=True)

    def marks(self, passages: Sequence[Passage]) -> Tensor:
        """The mean states of the marks that open and close these passages. [2, width]"""
        return torch.stack([each[[0, -1]] for each in self._with_marks(passages)]).mean(0)

    def load(self, threads: int | None = None) -> None:
        """Download the encoder if need be, so that a failure comes before any text is read."""
        if threads:
            torch.set_num_threads(threads)
        _ = self._encoder

    @torch.no_grad()
    def _with_marks(self, passages: Sequence[Passage]) -> list[Tensor]:
        encoder, its_ids = self._encoder
        first, last = (self.tokenizer.token_to_id(mark) or 0 for mark in ("[CLS]", "[SEP]"))
        rows = [torch.from_numpy(its_ids[[first, *passage, last]]) for passage in passages]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
        mask = torch.arange(ids.shape[1]) < torch.tensor([len(row) for row in rows])[:, None]
        hidden = encoder(ids, attention_mask=mask, output_hidden_states=True).hidden_states
        mixed = torch.stack([hidden[layer] for layer in self.source.layers]).mean(0)
        return [row[: len(passage) + 2] for row, passage in zip(mixed, passages, strict=True)]

    @cached_property
    def _encoder(self) -> tuple[Any, np.ndarray]:
        vocabulary = load_tokenizer(self.source).get_vocab()
        encoder = load_encoder(self.source, use_safetensors=True)
        return encoder, translation(self.tokenizer, vocabulary)


def load_tokenizer(source: Pretrained) -> Any:
    return _load(AutoTokenizer, source)


def load_config(source: Pretrained) -> Any:
    """Refuses an encoder with too few layers."""
    config, wanted = _load(AutoConfig, source), max(source.layers)
    if wanted > (layers := config.num_hidden_layers):
        raise EmocauseError(
            "bad_option", f"{source.model} has {layers} layers, not {wanted}: use fewer"
        )
    return config


def load_encoder(source: Pretrained, **options: Any) -> Any:
    """Without the layers above those that are read."""
    encoder = _load(AutoModel, source, config=load_config(source), **options)
    encoder.encoder.layer = encoder.encoder.layer[: max(source.layers)]
    return encoder.eval()


def _load(kind: Any, source: Pretrained, **options: Any) -> Any:
    try:
        place = _cached_folder(source, _LAST_FILES[kind]) or source.model
        with _quietly():
            return kind.from_pretrained(place, revision=source.revision, **options)
    except Exception as fault:  # the hub's HTTP library lets its own errors through
        cause = str(fault).partition("\n")[0] or type(fault).__name__
        raise EmocauseError(
            "bad_model",
            f"can't get {source.model}, which this model needs ({cause}): "
            "connect to the Hugging Face hub once, or set HF_HOME to a cache that has it",
        ) from None


def _cached_folder(source: Pretrained, file: str) -> Path | None:
    """A commit never changes, so once it is cached the hub need not be asked."""
    if not _COMMIT.fullmatch(source.revision) or Path(source.model).is_dir():
        return None
    found = try_to_load_from_cache(source.model, file, revision=source.revision)
    return Path(found).parent if isinstance(found, str) else None


def passages_of(batch: Batch) -> list[Passage]:
    passages = np.split(batch.token_ids, batch.passage_sizes.cumsum()[:-1])
    return [tuple(passage.tolist()) for passage in passages]


@contextmanager
def _quietly() -> Iterator[None]:
    """No warning of the unused language-model head, and no progress bars in a log."""
    before = logging.get_verbosity()
    hide_bars = logging.is_progress_bar_enabled() and not sys.stderr.isatty()
    logging.set_verbosity(ERROR)
    if hide_bars:
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        yield
    finally:
        logging.set_verbosity(before)
        if hide_bars:
            logging.enable_progress_bar()  # type: ignore[no-untyped-call]
