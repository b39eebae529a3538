"""Each layer against the same equation written with loops, on a padded batch."""

import pytest
import torch
from torch.nn.functional import gelu, leaky_relu
from torch.testing import assert_close

from emocause.networks.clauses import ClauseEncoder
from emocause.networks.encoder import AttentionPooling, ClauseConvolution
from emocause.networks.graphs import ClauseGraphLayer, KeywordGraph
from emocause.networks.pairs import PairScorer

WIDTH, REAL = 6, 3
MASK = torch.tensor([[True] * REAL + [False] * 2])
TOKEN_CLAUSES = torch.tensor([0, 0, 0, 0, 1, 2, 2, 2])


@pytest.fixture
def clauses():
    torch.manual_seed(0)
    return torch.randn(1, 5, WIDTH)


@pytest.fixture
def tokens():
    torch.manual_seed(0)
    return torch.randn(len(TOKEN_CLAUSES), WIDTH)


def edge(layer, left, right):
    return layer.edge.score(torch.tanh(layer.edge.left(left) + layer.edge.right(right)))[0]


def test_convolution_stays_within_its_clause(tokens):
    layer = ClauseConvolution(WIDTH, dilation=2)
    for t, actual in enumerate(layer(tokens, TOKEN_CLAUSES)):
        taps = [
            layer.norm(tokens[u])
            if u in range(len(tokens)) and TOKEN_CLAUSES[u] == TOKEN_CLAUSES[t]
            else torch.zeros(WIDTH)
            for u in (t - 2, t, t + 2)
        ]
        assert_close(actual, tokens[t] + layer.out(gelu(layer.taps(torch.cat(taps)))))


def test_attention_pooling(tokens):
    layer = AttentionPooling(WIDTH, heads=2)
    for clause, actual in enumerate(layer(tokens, TOKEN_CLAUSES, torch.tensor([4, 1, 3]))):
        own = tokens[clause == TOKEN_CLAUSES]
        weights = (layer.BOUND * torch.tanh(layer.attention(own) / layer.BOUND)).softmax(0)
        assert_close(actual, torch.cat([weights[:, 0] @ own[:, :3], weights[:, 1] @ own[:, 3:]]))


def test_clause_encoder_eq_1_to_3(clauses):
    layer = ClauseEncoder(WIDTH, hidden=4)
    real = clauses[0, :REAL]
    u_e, u_c = (
        torch.cat([lstm.onward(real)[0], lstm.backward(real.flip(0))[0].flip(0)], 1)
        for lstm in (layer.emotion_lstm, layer.cause_lstm)
    )
    fused, emotion, cause = layer(clauses, MASK)
    for i in range(REAL):
        gate = torch.sigmoid(layer.gate(u_e[i]))
        assert_close(fused[0, i], gate * u_e[i] + (1 - gate) * u_c[i])
        assert_close(emotion[0, i], layer.emotion(u_e[i])[0])
        assert_close(cause[0, i], layer.cause(u_c[i])[0])


def test_keyword_graph_eq_4_and_5(clauses):
    layer = KeywordGraph(WIDTH, keyword_width=4, hidden=5)
    keywords, keyword_mask = torch.randn(1, 3, 4), torch.tensor([[True, True, False]])
    v = clauses[0, :REAL]
    alphas = [torch.stack([edge(layer, v_t, k) for v_t in v]).softmax(0) for k in keywords[0, :2]]
    actual = layer(clauses, MASK, keywords, keyword_mask)
    for i in range(REAL):
        given = sum(a[i] * sum(a[t] * layer.message(v[t]) for t in range(REAL)) for a in alphas)
        assert_close(actual[0, i], torch.tanh(v[i] + given + layer.bias))
    # As printed, Eq. 4 would give the same result for any keywords.
    assert (layer(clauses, MASK, -3 * keywords, keyword_mask) - actual).abs().max() > 1e-3


def test_clause_graph_eq_6_and_7(clauses):
    layer = ClauseGraphLayer(WIDTH, hidden=5, dropout=0)
    v = clauses[0, :REAL]
    for i, actual in enumerate(layer(clauses, MASK)[0, :REAL]):
        alpha = torch.stack([leaky_relu(edge(layer, v[i], v_j), 0.2) for v_j in v]).softmax(0)
        gathered = sum(alpha[j] * layer.message(v[j]) for j in range(REAL))
        assert_close(actual, v[i] + torch.relu(gathered))


def test_pair_scorer_eq_8(clauses):
    layer = PairScorer(WIDTH, hidden=5, max_distance=2)
    actual = layer(clauses)[0]
    for i, e in enumerate(clauses[0]):
        for j, c in enumerate(clauses[0]):
            distance = layer.distance.weight[max(-2, min(2, j - i)) + 2]
            product = layer.emotion_factor(e) * layer.cause_factor(c)
            hidden = layer.emotion(e) + layer.cause(c) + product + distance
            assert_close(actual[i, j], layer.score(gelu(hidden))[0])
