"""Train a published extraction model on documents in the benchmark's format."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from emocause.corpora.entries import Entry, EntryClause
from emocause.corpora.word_vectors import WordVectors
from emocause.evaluation.pairs import Pairs, best_threshold
from emocause.papers import inputs as reading
from emocause.papers.encoders import clause_reader
from emocause.papers.settings import BertSettings, Keywords, Settings
from emocause.papers.system import PairLogits
from emocause.training.loop import Schedule, fit

_PREDICTED_TOGETHER = 16


@dataclass(frozen=True)
class Resources:
    vectors: WordVectors
    lexicon: frozenset[str]
    cache: Path
    device: str = "cpu"
    mixed_precision: bool = False


class PairLearner(nn.Module):
    """`entries` are all the documents that it will be given, in training or later."""

    def __init__(
        self, preset: Settings, resources: Resources, entries: Sequence[Entry], seed: int
    ) -> None:
        super().__init__()
        self.preset, self.resources, self.seed = preset, resources, seed
        words = reading.vocabulary(entries)
        table = torch.from_numpy(reading.vector_table(words, resources.vectors))
        self.word_ids = {word: index for index, word in enumerate(words)}
        self.table, self._keywords = table, dict[tuple[EntryClause, ...], Tensor]()
        torch.manual_seed(seed)
        self.reader = clause_reader(
            preset, entries, self.word_ids, table, resources.cache, resources.device
        )
        self.network = preset.system(self.reader.width, table.shape[1])
        self.to(resources.device).eval()

    def forward(self, entries: Sequence[Entry]) -> tuple[PairLogits, Tensor]:
        """The logits, and which of the padded clauses are real."""
        device = torch.device(self.resources.device)
        mixed = self.resources.mixed_precision or self.preset.bfloat16
        with torch.autocast(device.type, torch.bfloat16, mixed):
            inputs = self.inputs(entries)
            return self.network(*inputs), inputs[1]

    def inputs(self, entries: Sequence[Entry]) -> tuple[Tensor, ...]:
        clauses = torch.split(self.reader(entries), [len(entry.rows) for entry in entries])
        keywords = [self._keyword_vectors(entry).to(self.resources.device) for entry in entries]
        return (*_padded(clauses), *_padded(keywords))

    def keywords(self, entry: Entry) -> list[reading.Phrase]:
        if not isinstance(self.preset, Keywords):
            return []
        found = reading.textrank_keywords(entry) if self.preset.textrank else []
        if self.preset.emotion_words:
            found += reading.emotion_keywords(entry, self.resources.lexicon)
        return list(dict.fromkeys(phrase for _, phrase in found))

    def loss(self, entries: Sequence[Entry]) -> Tensor:
        logits, mask = self.forward(entries)
        return self.network.loss(logits, self.network.targets(entries).to(mask.device), mask)

    @torch.no_grad()
    def predict(self, entries: Sequence[Entry]) -> list[np.ndarray]:
        """Each document's [emotions, causes] probabilities."""
        order = sorted(range(len(entries)), key=lambda index: len(entries[index].rows))
        found = {}
        for start in range(0, len(order), _PREDICTED_TOGETHER):
            batch = order[start : start + _PREDICTED_TOGETHER]
            scores = self.forward([entries[i] for i in batch])[0].pair.sigmoid().cpu().numpy()
            for index, padded in zip(batch, scores, strict=True):
                found[index] = padded[: len(entries[index].rows), : len(entries[index].rows)]
        return [found[index] for index in range(len(entries))]

    def find(self, entries: Sequence[Entry], threshold: float) -> list[Pairs]:
        return self._decoded(entries, self.predict(entries), threshold)

    def tuned_on(self, entries: Sequence[Entry]) -> tuple[float, float]:
        """The best pair F1 on these documents, and its threshold."""
        gold = [entry.pairs for entry in entries]
        return best_threshold(partial(self._decoded, entries, self.predict(entries)), gold)

    def learn(
        self,
        train: Sequence[Entry],
        validate: Callable[[], float],
        checkpoint: Path,
        name: str = "",
        watch: Callable[[], float] | None = None,
    ) -> list[float]:
        preset = self.preset
        slowed = preset.bert_rate / preset.learning_rate if isinstance(preset, BertSettings) else 1
        return fit(
            self,
            Schedule(preset.epochs, preset.learning_rate, preset.weight_decay, self.seed),
            steps=partial(_batches, train, preset.batch),
            loss=self.loss,
            validate=validate,
            checkpoint=checkpoint,
            rate_factor=lambda weight: slowed if ".bert." in weight else 1,
            name=name,
            constant_rate=preset.constant_rate,
            patience=preset.patience,
            averaged=preset.averaged,
            watch=watch,
        )

    def _decoded(
        self, entries: Sequence[Entry], scores: Sequence[np.ndarray], threshold: float
    ) -> list[Pairs]:
        both = zip(entries, scores, strict=True)
        return [self.network.decode(*each, threshold, self.resources.lexicon) for each in both]

    def _keyword_vectors(self, entry: Entry) -> Tensor:
        key = tuple(entry.rows)
        if key not in self._keywords:
            rows = [self._vector(phrase)[None] for phrase in self.keywords(entry)]
            self._keywords[key] = torch.cat([self.table[:0], *rows])
        return self._keywords[key]

    def _vector(self, phrase: reading.Phrase) -> Tensor:
        if isinstance(self.preset, Keywords) and self.preset.keyword_vectors == "random":
            return torch.from_numpy(reading.random_vector("".join(phrase), self.table.shape[1]))
        return self.table[[self.word_ids[word] for word in phrase]].mean(0)


def _padded(rows: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    present = [row.new_ones(len(row), dtype=torch.bool) for row in rows]
    return pad_sequence(list(rows), batch_first=True), pad_sequence(present, batch_first=True)


def _batches(entries: Sequence[Entry], size: int, rng: random.Random) -> list[Sequence[Entry]]:
    """Documents of like length go together, since padding costs as much as clauses do."""
    ordered = sorted(entries, key=lambda entry: len(entry.rows) * rng.uniform(0.85, 1.15))
    batches: list[Sequence[Entry]] = [ordered[i : i + size] for i in range(0, len(ordered), size)]
    rng.shuffle(batches)
    return batches
