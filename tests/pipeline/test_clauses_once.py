"""The windows of a long text overlap, and what they share is read once."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from emocause.conversation import join_turns
from emocause.pipeline import arrays, clauses_once
from emocause.pipeline.arrays import WindowReader, collate, split_scores
from emocause.pipeline.folder import open_model
from emocause.pipeline.graph import Graph
from emocause.pipeline.model import score_windows
from emocause.pipeline.onnx_scorer import OnnxScorer
from emocause.text.keywords import KeywordFinder
from emocause.text.tokens import tokenize_clauses
from emocause.text.windows import plan_windows

FIXTURES = Path(__file__).parent.parent / "fixtures"
WORDS = ["房间", "干净", "我", "生气", "快递", "丢了", "很", "高兴", "孩子", "唱歌", "的", "了"]


def clauses(count, seed=0):
    rng = random.Random(seed)
    return ["".join(rng.choices(WORDS, k=rng.randint(1, 6))) for _ in range(count)]


def windows_of(read, text, turns=None):
    return list(read(text, read.split(text, turns), turns))


@pytest.mark.parametrize("name", ["fast", FIXTURES / "model-format-1", FIXTURES / "model-format-2"])
def test_each_window_scores_as_it_does_read_whole_and_alone(name, monkeypatch):
    monkeypatch.setattr(clauses_once, "_TOKENS_A_BATCH", 40)
    monkeypatch.setattr(clauses_once, "_CLAUSES_A_BATCH", 70)
    model, rng = open_model(name), random.Random(0)
    read = WindowReader(model.tokenizer(), ["高兴", "生气"], bilingual=True)
    said = [(rng.choice(["甲", "乙", "丙", "客服"]), clause) for clause in clauses(50, seed=1)]
    texts = ["，".join(clauses(70)), "的", "，".join(f"的{'了' * n}" for n in range(20))]
    windows = [window for text in texts for window in windows_of(read, text)]
    windows += windows_of(read, *join_turns(said))
    scorer = OnnxScorer(model, threads=2)
    assert scorer.within_clauses
    together = score_windows(scorer, windows)
    scorer.within_clauses = False
    for window, scores in zip(windows, together, strict=True):
        (alone,) = split_scores(scorer(collate([window])), [window])
        for logits, reference in zip(scores, alone, strict=True):
            np.testing.assert_allclose(logits, reference, atol=1e-4, rtol=0)


def test_no_clause_is_tokenised_or_encoded_twice(monkeypatch):
    model, tokenised, encoded = open_model("fast"), [], []
    run = Graph.__call__

    def tokenize(*arguments):
        tokenised.extend(new := tokenize_clauses(*arguments))
        return new

    def count(graph, given):
        encoded.extend(given.get("clause_sizes", ()))
        return run(graph, given)

    monkeypatch.setattr(arrays, "tokenize_clauses", tokenize)
    monkeypatch.setattr(Graph, "__call__", count)
    windows = windows_of(model.window_readers()["zh"], "，".join(clauses(100)))
    score_windows(OnnxScorer(model, threads=1), windows)
    assert sum(len(window.clauses) for window in windows) > 150
    assert len(tokenised) == 100
    assert len(encoded) == len({tuple(clause.token_ids) for clause in tokenised})


def test_a_window_holds_what_it_would_without_the_one_before():
    read, find = WindowReader(open_model("fast").tokenizer(), ["高兴"]), KeywordFinder(["高兴"])
    text = "，".join(clauses(90))
    every = read.clauses(text, read.split(text))
    for window, (places, _) in zip(windows_of(read, text), plan_windows(90), strict=True):
        own = every[places.start : places.stop]
        keywords = find([find.candidates(clause.text) for clause in own])
        assert window == replace(window, clauses=own, keywords=keywords)


def test_a_transformer_reads_each_window_whole():
    assert not OnnxScorer(open_model(FIXTURES / "model-format-4"), threads=1).within_clauses
