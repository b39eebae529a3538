"""Digits differ between kinds of CPU here, so these tests compare runs and store none."""

import random
import shutil

import numpy as np
import pytest

import emocause
from emocause.pipeline import branches, graph, judge
from emocause.pipeline.folder import EIGHT_BIT_GRAPH, ENCODER_GRAPH, open_model
from emocause.pipeline.hearings import AFTER, Hearing, pair_of, part
from emocause.pipeline.model import score_windows
from emocause.pipeline.onnx_scorer import OnnxScorer
from emocause.training.eight_bits import in_eight_bits

pytestmark = pytest.mark.skipif(not graph.runs_eight_bits("cpu"), reason="only x86 uses 8 bits")

CLAUSES = ["的", "他听到消息后非常难过", "房间很干净", "等了两个小时", "😀", "sad at losing it"]


@pytest.fixture(scope="module")
def base():
    return open_model("base")


@pytest.fixture(scope="module")
def scorer(base):
    return OnnxScorer(base, threads=1)


def windows_of(model, texts):
    read = model.window_readers()["zh"]
    return [window for text in texts for window in read(text, read.split(text))]


def cues(scorer, model):
    return score_windows(scorer, windows_of(model, ["，".join(CLAUSES * 2)]))[0].cue


@pytest.mark.parametrize("seed", range(2))
def test_scores_depend_on_neither_batch_mates_nor_threads(base, scorer, seed):
    rng = random.Random(seed)
    texts = ["，".join(rng.choices(CLAUSES, k=rng.randint(1, 32))) for _ in range(6)]
    two_passages = "，".join("".join(rng.choices(CLAUSES[1:4], k=6)) for _ in range(28))
    windows = windows_of(base, [*texts, "的", two_passages])
    assert windows[-1].size > 510
    threaded = OnnxScorer(base, threads=2 + seed)
    for window, together in zip(windows, score_windows(scorer, windows), strict=True):
        (alone,) = score_windows(threaded, [window])
        for name in ("emotion", "label", "pair", "cue", "phrase"):
            np.testing.assert_allclose(getattr(alone, name), getattr(together, name), atol=1e-4)


def test_a_hearing_depends_on_neither_batch_mates_nor_threads():
    rng = random.Random(0)
    hearings = [
        Hearing(
            pair_of(rng.sample(CLAUSES, rng.randint(1, 3)), [rng.choice(CLAUSES)]),
            [part(AFTER, clause) for clause in rng.choices(CLAUSES, k=rng.randint(0, 30))],
        )
        for _ in range(8)
    ]
    for hearing, together in zip(hearings, judge.bundled_judge(1).hear(hearings), strict=True):
        (alone,) = judge.bundled_judge(2).hear([hearing])
        np.testing.assert_allclose(alone.vectors, together.vectors, atol=1e-5)


def test_other_machines_multiply_in_32_bits_and_come_close(base, scorer, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "arm64")
    wide = cues(OnnxScorer(base, threads=1), base)
    assert 1e-3 < np.abs(cues(scorer, base) - wide).mean() / wide.std() < 0.06


def test_unsigned_weights_give_the_same_scores(base, scorer, monkeypatch):
    monkeypatch.setattr(graph, "_signed_products_overflow", lambda: True)
    unsigned = OnnxScorer(base, threads=1)
    np.testing.assert_allclose(cues(unsigned, base), cues(scorer, base), atol=1e-4)


def test_the_bundled_graphs_are_those_that_an_export_writes(base):
    assert base.contents[EIGHT_BIT_GRAPH] == in_eight_bits(base.contents[ENCODER_GRAPH])
    wide, narrow = ((judge.FOLDER / n).read_bytes() for n in (branches.GRAPH, EIGHT_BIT_GRAPH))
    assert narrow == in_eight_bits(wide)


def test_a_folder_that_lost_its_8_bit_graph_is_refused(fixtures, tmp_path):
    folder = shutil.copytree(fixtures / "model-format-5", tmp_path / "model")
    (folder / EIGHT_BIT_GRAPH).unlink()
    with pytest.raises(emocause.EmocauseError, match=f"damaged.*{EIGHT_BIT_GRAPH}"):
        emocause.load(folder)
