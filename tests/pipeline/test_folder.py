import json
import random
import shutil

import numpy as np
import pytest

import emocause
from emocause.pipeline.arrays import collate, split_scores
from emocause.pipeline.folder import CONTENTS, CONTEXT_GRAPH, MANIFEST, open_model
from emocause.pipeline.onnx_scorer import OnnxScorer
from emocause.pipeline.torch_scorer import TorchScorer, load_network


@pytest.fixture
def folder(fixtures, tmp_path):
    return shutil.copytree(fixtures / "model-format-1", tmp_path / "model")


def test_a_format_1_folder_still_gives_its_stored_result(fixtures):
    stored = json.loads((fixtures / "model-format-1.json").read_bytes())
    document = emocause.load(fixtures / "model-format-1")(stored["text"])
    expected = emocause.Document.from_dict(stored)
    assert len(expected.pairs) == 3
    for (emotion, cause), (then, its_cause) in zip(document.pairs, expected.pairs, strict=True):
        assert (emotion.label, cause.clause) == (then.label, its_cause.clause)
        assert emotion.context.causal == pytest.approx(then.context.causal, abs=1e-4)
        assert [emotion.score, cause.score] == pytest.approx(
            [then.score, its_cause.score], abs=1e-4
        )


@pytest.mark.parametrize("name", [MANIFEST, *CONTENTS, CONTEXT_GRAPH])
@pytest.mark.parametrize("harm", ["cut", "remove"])
def test_a_damaged_folder_is_refused_by_file(folder, name, harm):
    path = folder / name
    path.unlink() if harm == "remove" else path.write_bytes(path.read_bytes()[:-3])
    with pytest.raises(emocause.EmocauseError, match=f"damaged.*{name}.*again"):
        emocause.load(folder)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 99, "labels": 0}, "upgrade emocause"),
        ({"format": 0}, "bad 'format'"),
        ({"thresholds": {"emotion": 7}}, "bad 'thresholds'"),
        ({"labels": {"joy": "positive"}}, "labels"),
    ],
)
def test_a_bad_manifest_is_refused(folder, change, message):
    manifest = json.loads((folder / MANIFEST).read_bytes())
    (folder / MANIFEST).write_text(json.dumps(manifest | change))
    with pytest.raises(emocause.EmocauseError, match=message):
        emocause.load(folder)


@pytest.mark.parametrize(("name", "megabytes"), [("base", 50), ("fast", 20), ("accurate", 20)])
def test_a_bundled_model_keeps_to_its_size(name, megabytes):
    assert sum(map(len, open_model(name).contents.values())) < megabytes * 1_000_000


@pytest.mark.parametrize("name", ["base", "fast"])
def test_onnx_and_pytorch_agree_on_ragged_batches(name, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "arm64")  # which multiplies in 32 bits
    model, rng = open_model(name), random.Random(0)
    clauses = [
        "的",
        "他听到消息后非常难过",
        "房间很干净",
        "记者了解到" * 9,
        "😀",
        "ok",
        "sad at losing it",
    ]
    texts = ["，".join(rng.choices(clauses, k=count)) for count in (1, 32, 5, 2, 17)] + ["的"]
    read = next(iter(model.window_readers().values()))
    windows = [window for text in texts for window in read(text, read.split(text))]
    scorers = (OnnxScorer(model), TorchScorer(load_network(model)))
    for batch in (windows, windows[:1], windows[-1:]):
        onnx, torch = (split_scores(scorer(collate(batch)), batch) for scorer in scorers)
        for one, other in zip(onnx, torch, strict=True):
            for logits, reference in zip(one, other, strict=True):
                np.testing.assert_allclose(logits, reference, atol=1e-4, rtol=0)
