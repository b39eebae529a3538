import random
from dataclasses import asdict

import numpy as np
import pytest
import torch
from stories import SMALL, TOKENIZER, story

from emocause.corpora.posts import Post
from emocause.networks.mgsag import Architecture, Mgsag
from emocause.pipeline.arrays import WindowReader, collate
from emocause.pipeline.folder import LABELS, Manifest, Thresholds, open_model
from emocause.pipeline.model import score_windows
from emocause.pipeline.onnx_scorer import OnnxScorer
from emocause.pipeline.pretrained import PretrainedStates
from emocause.pipeline.torch_scorer import TorchScorer, load_network, on_own_device, run_network
from emocause.training.distillation import answers_on
from emocause.training.examples import Answers, ExampleMaker
from emocause.training.export import export
from emocause.training.losses import extraction_loss, hint_loss, imitation_loss

READ = WindowReader(TOKENIZER, [])
MAKE = ExampleMaker({"zh": READ}, LABELS)
TEXTS = [story(random.Random(seed)).text for seed in range(4)] + ["家"]


def network(**shape):
    torch.manual_seed(0)
    shape = {"dilations": (1,), "phrase_dilations": (1,), **SMALL, **shape}
    return Mgsag(Architecture(**shape), TOKENIZER.get_vocab_size(), len(LABELS)).eval()


def batch_of(texts):
    return collate([window for text in texts for window in READ(text, READ.split(text))])


def optimise(student, batch, loss):
    optimizer = torch.optim.Adam(student.parameters(), 1e-2)
    for _ in range(120):
        optimizer.zero_grad()
        loss(run_network(student, batch)).backward()
        optimizer.step()


def test_a_student_takes_on_its_teachers_scores(source):
    windows = [window for text in TEXTS[::4] for window in READ(text, READ.split(text))]
    student, batch = network(), collate(windows)
    teacher = score_windows(
        TorchScorer(network(state_width=32), PretrainedStates(source, TOKENIZER)), windows
    )
    answers, clauses = (
        list(map(answers_on, windows, windows, teacher)),
        torch.from_numpy(batch.token_clauses),
    )

    def gap(name):
        both = zip(score_windows(TorchScorer(student), windows), teacher, strict=True)
        return sum(np.abs(getattr(own, name) - getattr(its, name)).sum() for own, its in both)

    before = {name: gap(name) for name in ("emotion", "pair", "cue", "phrase")}
    optimise(student, batch, lambda logits: imitation_loss(logits, answers, clauses))
    assert all(gap(name) < then / 2 for name, then in before.items())


def test_a_hint_costs_the_variance_that_it_leaves_unexplained():
    vectors = np.random.default_rng(0).normal(5, 3, (400, 6))
    answers = [Answers(*[None] * 5, vectors=part) for part in (vectors[:3], vectors[3:])]
    assert hint_loss(torch.zeros(400, 6), answers) == pytest.approx(400)
    assert hint_loss(torch.tensor(vectors / 3), answers) < 1


def test_a_network_makes_its_own_tensors_on_its_own_device():
    """PyTorch's device with shapes and no numbers refuses a CPU's tensors, as a GPU does."""
    batch = batch_of(TEXTS)
    logits = on_own_device(network().to("meta").train(), batch)
    assert (logits.clauses.pair.device.type, len(logits.clauses.pair)) == ("meta", len(TEXTS))


def test_the_top_emotion_learns_the_whole_texts_label():
    student, (example,) = network(), MAKE.from_post(Post(TEXTS[0], ("fear",)))
    optimise(student, collate([example.window]), lambda logits: extraction_loss(logits, [example]))
    scores = TorchScorer(student)(collate([example.window]))
    assert list(LABELS)[scores.label[0, scores.emotion[0].argmax()].argmax()] == "fear"


def test_an_exported_encoder_reads_each_clause_alone(tmp_path):
    student = network()
    manifest = Manifest(
        name="tiny",
        language="zh",
        labels=LABELS,
        thresholds=Thresholds(emotion=0.5, cause=0.5),
        architecture=asdict(student.shape),
    )
    export(tmp_path, student, None, manifest, TOKENIZER, [])
    folder = open_model(tmp_path)
    student = load_network(folder)
    together = OnnxScorer(folder)(batch_of(TEXTS)).context_vectors
    clauses = [clause for text in TEXTS for clause in text.replace("，", "，|").split("|")]
    apart = [TorchScorer(student)(batch_of([clause])).context_vectors for clause in clauses]
    assert together == pytest.approx(np.concatenate(apart), abs=1e-4)


def test_training_in_bfloat16_keeps_the_states_close(monkeypatch):
    student = network()
    exact = run_network(student, batch_of(TEXTS)).tokens.cue
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": True}, raising=False)
    student.encoder.tokens.train()
    assert 0 < (run_network(student, batch_of(TEXTS)).tokens.cue - exact).abs().max() < 0.05
