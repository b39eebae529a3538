import random
from dataclasses import asdict

import numpy as np
import pytest
import torch
from stories import SMALL, TOKENIZER, story

from emocause.corpora.posts import Post
from emocause.networks.mgsag import Architecture, Mgsag
from emocause.pipeline.arrays import WindowReader, collate
from emocause.pipeline.folder import Manifest, Thresholds, open_model
from emocause.pipeline.onnx_scorer import OnnxScorer
from emocause.pipeline.pretrained import PretrainedStates
from emocause.pipeline.torch_scorer import TorchScorer, load_network, run_network
from emocause.training.examples import ExampleMaker
from emocause.training.export import export
from emocause.training.labels import LABELS
from emocause.training.lessons import Lesson, Weights, lesson_loss, teach

READ = WindowReader(TOKENIZER, [])
MAKE = ExampleMaker(READ, list(LABELS))
TEXTS = [story(random.Random(seed)).text for seed in range(4)] + ["家"]


def network(**shape):
    torch.manual_seed(0)
    shape = {"width": 16, "dilations": (1,), "phrase_dilations": (1,), **SMALL, **shape}
    return Mgsag(Architecture(**shape), TOKENIZER.get_vocab_size(), len(LABELS)).eval()


def batch_of(texts):
    return collate([window for text in texts for window in READ(text, READ.split(text))])


def optimise(student, lessons, weights):
    optimizer = torch.optim.Adam(student.parameters(), 1e-2)
    for _ in range(120):
        optimizer.zero_grad()
        lesson_loss(student, lessons, weights).backward()
        optimizer.step()


def test_a_student_takes_on_its_teachers_scores(source):
    teacher, student = network(state_width=32), network()
    examples = [e for text in TEXTS for e in MAKE.from_post(Post(text, ("fear",)))]
    lessons = teach(teacher, PretrainedStates(source, TOKENIZER), examples)

    def gap(name):
        scores = (TorchScorer(student)(collate([each.window])) for each, _ in lessons)
        both = zip(scores, lessons, strict=True)
        gaps = [getattr(own, name) - getattr(lesson.teacher, name) for own, lesson in both]
        return np.mean([np.abs(each).mean() for each in gaps])

    before = {name: gap(name) for name in ("emotion", "pair", "cue", "phrase")}
    optimise(student, lessons, Weights(top=0, somewhere=0))
    assert all(gap(name) < then / 2 for name, then in before.items())


def test_a_lesson_with_no_teacher_learns_from_its_labels_alone():
    lessons = [Lesson(example) for example in MAKE.from_document(story(random.Random(0)))]
    losses = [lesson_loss(network(), lessons, Weights(teacher=w)).item() for w in (0, 5)]
    assert losses[0] == losses[1] > 0


def test_the_top_emotion_learns_the_whole_texts_label():
    student, (example,) = network(), MAKE.from_post(Post(TEXTS[0], ("fear",)))
    optimise(student, [Lesson(example)], Weights(somewhere=0))
    scores = TorchScorer(student)(collate([example.window]))
    assert list(LABELS)[scores.label[0, scores.emotion[0].argmax()].argmax()] == "fear"


@pytest.mark.parametrize("layers", [0, 1])
def test_an_exported_encoder_reads_each_clause_alone(layers, tmp_path):
    student = network(attention_layers=layers)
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


def test_training_in_bfloat16_keeps_the_states_close():
    student = network(attention_layers=1)
    exact = run_network(student, batch_of(TEXTS)).cue
    student.encoder.tokens.train().in_bfloat16 = True
    assert 0 < (run_network(student, batch_of(TEXTS)).cue - exact).abs().max() < 0.05
