"""Where a recipe's network starts from. Each kind of encoder prepares a `Start`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, Protocol, cast

import torch
from safetensors.torch import load_file, save
from tokenizers import Tokenizer
from torch import nn

from emocause.corpora.partition import Side
from emocause.corpora.posts import Post
from emocause.networks.embeddings import principal_axes
from emocause.networks.mgsag import Architecture, Mgsag, OverTransformer, WithinClauses
from emocause.networks.states import OverStates
from emocause.networks.transformer import Stack, TopLayers, TransformerShape
from emocause.pipeline.arrays import TokenReader, Window, collate, token_ids_of
from emocause.pipeline.branches import PREFIX, trunk
from emocause.pipeline.folder import WEIGHTS, Pretrained, open_model
from emocause.pipeline.pretrained import load_encoder, load_tokenizer, passages_of
from emocause.pipeline.torch_scorer import load_network
from emocause.tables.atomic import write_atomically
from emocause.training.loop import run_key
from emocause.training.mixture import Draw
from emocause.training.state_cache import CachedStates
from emocause.training.vocabulary import bilingual_pieces, word_pieces

_STANDARDISED_ON = 200
_MARKS_FROM = 8
_TOKENS_ASKED_TOGETHER = 512
_KINDS = ("weight", "bias")
_LAYER_NAMES = {
    "out": ["attention.output.dense"],
    "attention_norm": ["attention.output.LayerNorm"],
    "widen": ["intermediate.dense"],
    "narrow": ["output.dense"],
    "norm": ["output.LayerNorm"],
    "project": [f"attention.self.{part}" for part in ("query", "key", "value")],
}

WindowsOf = Callable[[Sequence[Draw]], list[Window]]
"""One epoch of these draws, shuffled."""


class Start(NamedTuple):
    """`network` makes an untrained one for these labels. `made_from` goes into cache keys."""

    tokenizer: Tokenizer
    network: Callable[[Sequence[str], WindowsOf], Mgsag]
    made_from: object = None
    pretrained: Pretrained | None = None
    read_tokens: TokenReader = token_ids_of
    emotion_words: Sequence[str] = ()


class Encoder(Protocol):
    def start(self, training: Side, cache: Path) -> Start: ...


@dataclass(frozen=True)
class Tuned:
    """A pretrained transformer, which becomes part of the network and goes on learning."""

    source: Pretrained
    architecture: Architecture

    def start(self, training: Side, cache: Path) -> Start:
        posts = (
            text for texts in training.texts.values() for text in texts if isinstance(text, Post)
        )
        english = (post.text for post in posts if post.language == "en")
        tokenizer, meanings = bilingual_pieces(
            load_tokenizer(self.source).backend_tokenizer, english
        )

        def network(labels: Sequence[str], _: WindowsOf) -> Mgsag:
            made = Mgsag(self.architecture, len(meanings), len(labels))
            transformer = cast(OverTransformer, made.encoder).transformer
            transformer.load_state_dict(self._weights(meanings))
            return made

        return Start(tokenizer, network)

    def _weights(self, meanings: Sequence[list[int]]) -> dict[str, torch.Tensor]:
        its = load_encoder(self.source).state_dict()
        words = its["embeddings.word_embeddings.weight"]
        # Every token is of the first type, so that embedding can be added once.
        first_type = its["embeddings.token_type_embeddings.weight"][0]
        weights = {
            "embedding.weight": torch.stack(
                [words[ids].sum(0) / len(ids) ** 0.5 for ids in meanings]
            ),
            "position.weight": its["embeddings.position_embeddings.weight"] + first_type,
        }
        return weights | stack_weights(its, max(self.source.layers))


def stack_weights(published: Mapping[str, torch.Tensor], layers: int) -> dict[str, torch.Tensor]:
    """A published encoder's weights, under the names that a `Stack` has for them."""
    norm = {f"norm.{kind}": published[f"embeddings.LayerNorm.{kind}"] for kind in _KINDS}
    return norm | _layer_weights(published, range(layers))


def _layer_weights(published: Mapping[str, torch.Tensor], layers: range) -> dict[str, torch.Tensor]:
    return {
        f"layers.{own}.{name}.{kind}": torch.cat(
            [published[f"encoder.layer.{layer}.{part}.{kind}"] for part in parts]
        )
        for own, layer in enumerate(layers)
        for name, parts in _LAYER_NAMES.items()
        for kind in _KINDS
    }


def published_branch(source: Pretrained) -> Stack:
    """The lower layers exactly as `base` stores them, under the published upper ones."""
    layers = max(source.layers)
    weights = stack_weights(load_encoder(source).state_dict(), layers)
    for name, weight in trunk().layers().items():
        weights[name.removeprefix(f"{PREFIX}transformer.")] = torch.from_numpy(weight)
    stack = Stack(len(weights["norm.weight"]), TransformerShape(layers))
    stack.load_state_dict(weights)
    return stack


@dataclass(frozen=True)
class Frozen:
    """A pretrained encoder that stays outside the network. Its states on `sample` set the scale."""

    source: Pretrained
    architecture: Architecture
    sample: tuple[Draw, ...]

    def start(self, training: Side, cache: Path) -> Start:
        tokenizer = word_pieces(load_tokenizer(self.source).get_vocab(), "zh")
        states = CachedStates(self.source, tokenizer, cache)

        def network(labels: Sequence[str], windows_of: WindowsOf) -> Mgsag:
            made = Mgsag(self.architecture, tokenizer.get_vocab_size(), len(labels))
            batch = collate(windows_of(self.sample)[:_STANDARDISED_ON])
            sample, heads = torch.from_numpy(states(batch)), made.encoder
            if isinstance(heads, OverTransformer):
                top, heads = cast(TopLayers, heads.transformer).eval(), heads.over_states
                with torch.random.fork_rng(devices=[]), torch.no_grad():
                    marks = states.marks(passages_of(batch)[:_MARKS_FROM])
                    top.load_state_dict(self._top_weights(len(top.layers)) | {"marks": marks})
                    sample = top(sample, torch.from_numpy(batch.passage_sizes))
            cast(OverStates, heads).standardise_on(sample)
            return made

        return Start(tokenizer, network, _texts(self.sample, training), self.source, states)

    def _top_weights(self, layers: int) -> dict[str, torch.Tensor]:
        (below,) = self.source.layers
        published = load_encoder(self.source.model_copy(update={"layers": (below + layers,)}))
        return _layer_weights(published.state_dict(), range(below, below + layers))


@dataclass(frozen=True)
class Stored:
    """A model folder, or a bundled model. A label that it already has keeps what it learned."""

    model: str = field(repr=False)
    """Cache keys take its checksums, and not its place."""
    experiencer_hidden: int = 0
    """Above 0, it gains an untrained head for experiencers."""

    def start(self, training: Side, cache: Path) -> Start:
        folder = open_model(self.model)
        manifest, tokenizer = folder.manifest, folder.tokenizer()

        def network(labels: Sequence[str], _: WindowsOf) -> Mgsag:
            loaded = load_network(folder)
            for part in loaded.modules():
                if isinstance(part, WithinClauses):
                    # Frozen, tokens that the labels never show stay comparable with those they do.
                    part.tokens.embedding.requires_grad_(False)
            if self.experiencer_hidden:
                shape = replace(loaded.shape, experiencer_hidden=self.experiencer_hidden)
                grown = Mgsag(shape, tokenizer.get_vocab_size(), len(manifest.labels))
                grown.load_state_dict(grown.state_dict() | loaded.state_dict())
                loaded = grown
            for head in loaded.heads:
                head.label = _relabelled(head.label, list(manifest.labels), labels)
            return loaded

        source = manifest.pretrained
        read_tokens = CachedStates(source, tokenizer, cache) if source else token_ids_of
        words = folder.emotion_words()
        return Start(tokenizer, network, manifest.checksums, source, read_tokens, words)


@dataclass(frozen=True)
class Distilled:
    """Convolutions over a tuned transformer's vocabulary.

    A token starts from its embedding there, and from that network's vector for the token alone.
    So even one that no training text has begins with a meaning and a polarity.
    """

    teacher: Stored
    architecture: Architecture

    def start(self, training: Side, cache: Path) -> Start:
        folder = open_model(self.teacher.model)
        tokenizer, weights = folder.tokenizer(), folder.manifest.checksums[WEIGHTS]
        path = cache / "answers" / f"{run_key(weights, self.architecture.width)}.safetensors"

        def network(labels: Sequence[str], _: WindowsOf) -> Mgsag:
            if not path.exists():
                with torch.random.fork_rng(devices=[]):
                    table = self._embeddings(load_network(folder).in_haste())
                path.parent.mkdir(parents=True, exist_ok=True)
                with write_atomically(path) as file:
                    file.write(save({"weight": table}))
            made = Mgsag(self.architecture, tokenizer.get_vocab_size(), len(labels))
            cast(WithinClauses, made.encoder).tokens.embedding.load_state_dict(load_file(path))
            return made

        return Start(tokenizer, network, weights)

    @torch.no_grad()
    def _embeddings(self, teacher: Mgsag) -> torch.Tensor:
        table = teacher.get_parameter("encoder.transformer.embedding.weight")
        alone = []
        for ids in torch.split(torch.arange(len(table)), _TOKENS_ASKED_TOGETHER):
            ones, no_keyword = torch.ones_like(ids), torch.zeros(1, 2, dtype=torch.long)
            encoding = teacher.encoder(ids, torch.arange(len(ids)), ones, no_keyword, ones)
            alone.append(encoding.clause_vectors)
        parts = (each - each.mean(0) for each in (table, torch.cat(alone)))
        joined = torch.cat([nn.functional.normalize(each) for each in parts], 1)
        return principal_axes(joined, self.architecture.width)


def _texts(draws: Sequence[Draw], training: Side) -> object:
    return [training.texts[draw.source] for draw in draws]


@torch.no_grad()
def _relabelled(before: nn.Linear, old: list[str], new: Sequence[str]) -> nn.Linear:
    after = nn.Linear(before.in_features, len(new))
    for row, label in enumerate(new):
        if label in old:
            after.weight[row] = before.weight[old.index(label)]
            after.bias[row] = before.bias[old.index(label)]
    return after
