import random
from pathlib import Path

import pytest
import torch
from stories import TOKENIZER, story

from emocause import Document
from emocause.corpora.labels import read_written
from emocause.corpora.posts import Post
from emocause.pipeline.arrays import WindowReader
from emocause.pipeline.folder import LABELS
from emocause.training.augment import crop, join, retype, with_courtesy
from emocause.training.examples import UNKNOWN, ExampleMaker, with_phrases
from emocause.training.loop import Schedule, fit, learning_curve

READ = WindowReader(TOKENIZER, [])


def fitted(checkpoint, scores, epochs=4, **options):
    """Fit a line, taking validation scores from `scores`. Also returns each epoch's weights."""
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Dropout(0.5), torch.nn.Linear(4, 1))
    seen = []

    def validate():
        seen.append(model[1].weight.tolist())
        return scores.pop(0)

    fit(
        model,
        Schedule(epochs=epochs, learning_rate=0.1),
        steps=lambda rng: [rng.random() for _ in range(5)],
        loss=lambda x: (model(torch.full((4,), x)) - 1).square().sum(),
        validate=validate,
        checkpoint=checkpoint,
        **options,
    )
    return model[1].weight.tolist(), seen


def test_fit_keeps_the_best_epoch(tmp_path):
    weights, seen = fitted(tmp_path / "run.pt", [1, 3, 2, 0])
    assert weights == seen[1] != seen[3]


def test_patience_ends_training_and_a_finished_run_stays_finished(tmp_path):
    weights, seen = fitted(tmp_path / "run.pt", [1, 0, 3, 2, 1, 9], epochs=6, patience=2)
    assert (len(seen), weights) == (5, seen[2])
    assert fitted(tmp_path / "run.pt", [9], epochs=6, patience=2) == (weights, [])


@pytest.mark.parametrize("constant", [True, False])
def test_only_a_constant_rate_ignores_how_many_epochs_remain(tmp_path, constant):
    short, long = (
        fitted(tmp_path / f"{epochs}.pt", [1, 2, 3, 4], epochs, constant_rate=constant)[1]
        for epochs in (2, 4)
    )
    assert (short == long[:2]) == constant


def test_averaging_keeps_other_weights_and_leaves_the_training_as_it_was(tmp_path):
    runs = {
        averaged: fitted(tmp_path / f"{averaged}.pt", [1, 3, 2, 0], averaged=averaged, watch=float)
        for averaged in (False, True)
    }
    (plain, _), (mean, seen) = runs.values()
    assert plain != mean == seen[1]
    assert learning_curve(tmp_path / "True.pt") == learning_curve(tmp_path / "False.pt")


def test_an_interrupted_fit_resumes_to_the_same_weights(tmp_path):
    with pytest.raises(IndexError):
        fitted(tmp_path / "broken.pt", [1, 2])
    assert fitted(tmp_path / "broken.pt", [3, 4])[0] == fitted(tmp_path / "run.pt", [1, 2, 3, 4])[0]


@pytest.mark.parametrize(
    ("text", "cue", "words", "phrase"),
    [
        ("@shop but the lid broke", None, None, "the lid broke"),
        ("但是汤洒了", None, None, "汤洒了"),
        ("I am cross about the lid", "cross", "the lid", "about the lid"),
        ("I am cross", "cross", None, None),
    ],
)
def test_every_source_gets_the_same_kind_of_phrase(text, cue, words, phrase):
    def span(part):
        return part and {"start": text.index(part), "end": text.index(part) + len(part)}

    causes = [{"clause": span(text), "phrase": span(words)}]
    emotion = {"label": "anger", "clause": span(text), "cue": span(cue), "causes": causes}
    ((_, cause),) = with_phrases(Document.from_dict({"text": text, "emotions": [emotion]})).pairs
    assert (cause.phrase and cause.phrase.text) == phrase


def test_weak_labels_leave_unknown_what_they_cannot_inform():
    make = ExampleMaker({"zh": READ}, LABELS)
    (happy,) = make.from_post(Post("中了奖，很高兴", ("happiness",)))
    (neutral,) = make.from_post(Post("今天周一", ()))
    (partial,) = make.from_document(story(random.Random(0)), exhaustive=False)
    assert happy.emotion.tolist() == [UNKNOWN] * 2
    assert happy.somewhere.tolist() == [True] + [False] * 6
    assert neutral.emotion.tolist() == [0]
    assert set(partial.emotion) == {1, UNKNOWN}


def test_augmenting_keeps_every_label_on_its_words():
    rng = random.Random(0)
    documents = read_written(Path(__file__).parents[2] / "data", "zh")["written-zh"]
    for _ in range(300):
        parts = rng.sample(documents, 2)
        changed = retype(with_courtesy(join([crop(part, rng, 1) for part in parts]), rng), rng)
        spans = [span for e, cause in changed.pairs for span in (e.clause, cause.clause)]
        assert len(changed.pairs) == sum(len(part.pairs) for part in parts)
        assert all(changed.text[span.start : span.end] == span.text for span in spans)
