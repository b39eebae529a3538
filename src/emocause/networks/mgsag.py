"""The whole network, in the two halves that are exported apart."""

from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor, nn

from emocause.networks.clauses import ClauseEncoder
from emocause.networks.encoder import AttentionPooling, CompactEncoder, PhraseHead, sum_by_clause
from emocause.networks.experiencer import no_experiencer
from emocause.networks.graphs import ClauseGraphLayer, KeywordGraph
from emocause.networks.outputs import ClauseLogits, Encoding, Logits
from emocause.networks.pairs import PairScorer
from emocause.networks.states import OverStates
from emocause.networks.transformer import TopLayers, Transformer, TransformerShape


@dataclass(frozen=True)
class Architecture:
    width: int = 256
    dilations: tuple[int, ...] = (1, 1, 2, 4)
    pooling_heads: int = 4
    lstm_hidden: int = 100
    edge_hidden: int = 32
    graph_layers: int = 2
    pair_hidden: int = 64
    max_distance: int = 6
    token_dropout: float = 0.15
    clause_dropout: float = 0.3
    graph_dropout: float = 0.1
    phrase_hidden: int = 48
    phrase_dilations: tuple[int, ...] = ()
    """With none, the compact encoder gives no cause phrase."""
    state_width: int = 0
    """Above 0, a pretrained encoder's states take the compact encoder's place."""
    transformer: TransformerShape | None = None
    """With one, the network computes those states itself, and can tune them."""
    top_layers: TransformerShape | None = None
    """With these, it tunes the layers above the frozen encoder's states."""
    experiencer_hidden: int = 0
    """Above 0, a network over such states also says who feels each emotion."""

    def compact_encoder(self, vocabulary: int, dropout: float = 0.0) -> CompactEncoder:
        return CompactEncoder(vocabulary, self.width, self.dilations, dropout)


class WithinClauses(nn.Module):
    """Packed tokens -> an `Encoding` in which nothing sees beyond one clause.

    The context model's vectors [N, 2D] are each clause's vector and its mean embedding, which
    keeps the subject matter that training for emotions wears away.
    The phrase logits are zero without a phrase head.
    """

    def __init__(self, shape: Architecture, vocabulary: int) -> None:
        super().__init__()
        self.tokens = shape.compact_encoder(vocabulary, shape.token_dropout)
        self.pooling = AttentionPooling(shape.width, shape.pooling_heads)
        self.cue = nn.Linear(shape.width, 1)
        self.phrase = (
            PhraseHead(shape.width, shape.phrase_hidden, shape.phrase_dilations)
            if shape.phrase_dilations
            else None
        )

    def forward(
        self,
        token_ids: Tensor,
        token_clauses: Tensor,
        clause_sizes: Tensor,
        keyword_edges: Tensor,
        passage_sizes: Tensor,
    ) -> Encoding:
        states = self.tokens(token_ids, token_clauses)
        clauses = self.pooling(states, token_clauses, clause_sizes)
        words = sum_by_clause(self.tokens.embedding(token_ids), token_clauses, clause_sizes)
        for_context = torch.cat([clauses, words / clause_sizes[:, None].float()], 1)
        cue = self.cue(states)[:, 0]
        phrase = self.phrase(states, token_clauses) if self.phrase else torch.zeros_like(cue)
        keywords = states[keyword_edges].mean(1)
        return Encoding(clauses, keywords, cue, for_context, phrase, no_experiencer(cue))


class OverTransformer(nn.Module):
    """Packed tokens -> an `Encoding` in which each clause has seen its whole passage."""

    def __init__(self, transformer: Transformer | TopLayers, over_states: OverStates) -> None:
        super().__init__()
        self.transformer, self.over_states = transformer, over_states

    def forward(self, token_ids: Tensor, *arrays: Tensor) -> Encoding:
        *_, passage_sizes = arrays
        encoding: Encoding = self.over_states(self.transformer(token_ids, passage_sizes), *arrays)
        return encoding


class AcrossClauses(nn.Module):
    """Clause and keyword vectors, gathered into windows -> the clause and pair logits."""

    def __init__(self, shape: Architecture, labels: int) -> None:
        super().__init__()
        node = 2 * shape.lstm_hidden
        final = 2 * node + shape.width
        self.dropout = nn.Dropout(shape.clause_dropout)
        self.clause_encoder = ClauseEncoder(shape.width, shape.lstm_hidden)
        self.keyword_graph = KeywordGraph(node, shape.width, shape.edge_hidden)
        self.clause_graph = nn.ModuleList(
            ClauseGraphLayer(node, shape.edge_hidden, shape.graph_dropout)
            for _ in range(shape.graph_layers)
        )
        self.emotion = nn.Linear(final, 1)
        self.label = nn.Linear(final, labels)
        self.pair = PairScorer(final, shape.pair_hidden, shape.max_distance)

    def forward(
        self,
        clause_vectors: Tensor,
        keyword_vectors: Tensor,
        window_clauses: Tensor,
        window_keywords: Tensor,
    ) -> ClauseLogits:
        mask = window_clauses >= 0
        clauses = self.dropout(clause_vectors)[window_clauses]
        keywords = self.dropout(keyword_vectors)[window_keywords]
        nodes, auxiliary_emotion, auxiliary_cause = self.clause_encoder(clauses, mask)
        fine = self.keyword_graph(nodes, mask, keywords, window_keywords >= 0)
        coarse = nodes
        for layer in self.clause_graph:
            coarse = layer(coarse, mask)
        final = torch.cat([self.dropout(torch.cat([fine, coarse], 2)), clauses], 2)
        emotion = self.emotion(final)[..., 0]
        label, pair = self.label(final), self.pair(final)
        return ClauseLogits(emotion, label, pair, auxiliary_emotion, auxiliary_cause)


class Mgsag(nn.Module):
    """The arrays of a `Batch`, in order -> `Logits`."""

    def __init__(self, shape: Architecture, vocabulary: int, labels: int) -> None:
        super().__init__()
        self.shape = shape
        self.encoder = _encoder(shape, vocabulary)
        self.pairs = AcrossClauses(shape, labels)

    @property
    def heads(self) -> list[AcrossClauses]:
        """One, or one for each member of a committee."""
        return [part for part in self.modules() if isinstance(part, AcrossClauses)]

    def in_haste(self, hasty: bool = True) -> Self:
        """Have its transformer read in training's precision, even when it is not training."""
        for part in self.modules():
            if isinstance(part, Transformer | TopLayers):
                part.hasty = hasty
        return self

    def forward(self, *arrays: Tensor) -> Logits:
        *packed, window_clauses, window_keywords = arrays
        encoding: Encoding = self.encoder(*packed)
        vectors = encoding.clause_vectors, encoding.keyword_vectors
        return Logits(encoding, self.pairs(*vectors, window_clauses, window_keywords))


def _encoder(shape: Architecture, vocabulary: int) -> nn.Module:
    if not shape.state_width:
        return WithinClauses(shape, vocabulary)
    sizes = shape.state_width, shape.width, shape.pooling_heads, shape.phrase_hidden
    over_states = OverStates(*sizes, shape.token_dropout, shape.experiencer_hidden)
    if shape.top_layers:
        return OverTransformer(TopLayers(shape.state_width, shape.top_layers), over_states)
    if shape.transformer is None:
        return over_states
    transformer = Transformer(vocabulary, shape.state_width, shape.transformer)
    return OverTransformer(transformer, over_states)
