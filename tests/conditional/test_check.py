import json
import random
import shutil
import subprocess
import sys
from dataclasses import astuple, replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from safetensors.torch import load

import emocause
from emocause.networks.small_judge import SmallJudge
from emocause.pipeline.cases import Case, CaseArrays, collate_cases
from emocause.pipeline.folder import MANIFEST, WEIGHTS, open_model
from emocause.pipeline.onnx_scorer import OnnxScorer
from emocause.pipeline.own_judge import OwnJudge
from emocause.pipeline.verdicts import Question
from emocause.text.tokens import Clause

PAIR = {"emotion": "她非常高兴。", "causes": ["女儿考上了大学，"]}
STORY = "王阿姨在镇上开店，女儿考上了大学，她非常高兴。店里今天关门。"


def numbers(verdict):
    return pytest.approx(astuple(verdict)[:4], abs=1e-4)


@pytest.mark.parametrize("model", ["base", "fast"])
def test_extract_and_check_give_the_same_verdict(model):
    bundled = emocause.load(model)
    (emotion,) = bundled(STORY).emotions
    verdict = bundled.check(**PAIR, before=["王阿姨在镇上开店，"], after=["店里今天关门。"])
    assert astuple(emotion.context)[:4] == numbers(verdict)


def test_a_cause_that_repeats_the_emotion_is_its_own_clause(bundled):
    text = "等了两个小时才送到"
    (emotion,) = bundled(text).emotions
    assert astuple(emotion.context)[:4] == numbers(bundled.check(emotion=text, causes=[text]))


@pytest.mark.parametrize(
    "text",
    ["房间又小又吵，前台态度也差。", "屏幕很清晰，电池也耐用。", "面条全坨了，还少送了一份菜。"],
)
def test_plain_praise_and_complaints_are_not_conditional(bundled, text):
    assert {emotion.context.conditional < 0.5 for emotion in bundled(text).emotions} == {True}


def test_skipping_context_changes_nothing_else(bundled):
    judged = bundled(STORY).emotions
    assert all(emotion.context for emotion in judged)
    skipped = emocause.load(context=False)(STORY).emotions
    assert skipped == tuple(replace(emotion, context=None) for emotion in judged)


def test_a_models_own_judge_gives_effects_as_the_drop_without_each_clause():
    def judge(vectors, cases):
        causal = (vectors[cases.slots, 0] * cases.roles[..., 2]).sum(1)
        conditional = (vectors[cases.slots, 0] * cases.roles[..., 0]).sum(1)
        return np.stack([causal, causal, causal, conditional], 1)

    clauses = [
        Clause(place, place + 1, text, [], [], place + 1) for place, text in enumerate("甲乙丙丁")
    ]
    vectors = np.array([[0.2], [0.1], [0.6], [0.3]])
    questions = [Question("甲乙丙丁", clauses, [emotion], [1], vectors) for emotion in (1, 2)]
    plain, conditional = OwnJudge(SimpleNamespace(judge=judge), "zh")(questions)
    assert plain.clauses == ()
    assert [(c.clause.text, c.effect) for c in conditional.clauses] == [("甲", 0.2), ("丁", 0.3)]


def test_onnx_and_pytorch_judge_alike():
    model, rng = open_model("fast"), random.Random(0)
    judge = SmallJudge(512, **model.manifest.context).eval()
    weights = load(model.contents[WEIGHTS])
    judge.load_state_dict({name: weights[f"context.{name}"] for name in judge.state_dict()})
    vectors = np.random.default_rng(0).normal(size=(50, 512)).astype(np.float32)
    cases = collate_cases(
        [
            Case(["很高兴"] * size, rng.sample(range(50), size), [0], [size // 2])
            for size in (1, 2, 17, 40)
        ]
    )
    for arrays in (cases, CaseArrays._make(array[:1, :1] for array in cases)):
        with torch.no_grad():
            expected = torch.stack(judge(*map(torch.from_numpy, (vectors, *arrays))), 1)
        np.testing.assert_allclose(OnnxScorer(model).judge(vectors, arrays), expected, atol=1e-4)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"emotion": " "}, "the emotion is empty"),
        ({"causes": []}, "the cause is empty"),
        ({"causes": ["下雨了", ""]}, "the cause is empty"),
        ({"before": [7]}, "before must be"),
        ({"after": ["好" * 10_000]}, "limit is 10,000"),
        ({"after": ["天晴了，" * 200]}, "limit is 200"),
        ({"emotion": "она была очень рада", "causes": ["дождь наконец кончился"]}, "not Chinese"),
    ],
)
def test_bad_input_is_refused_by_name(bundled, change, message):
    with pytest.raises(emocause.EmocauseError, match=message):
        bundled.check(**PAIR | change)


def test_a_model_with_no_context_part_gets_the_bundled_judge(bundled, fixtures, tmp_path):
    folder = shutil.copytree(fixtures / "model-format-1", tmp_path / "model")
    manifest = json.loads((folder / MANIFEST).read_bytes())
    (folder / MANIFEST).write_text(json.dumps(manifest | {"context": None}))
    analyzer = emocause.load(folder, threshold=0)
    assert {bool(emotion.context) for emotion, _ in analyzer(STORY).pairs} == {True}
    assert analyzer.check(**PAIR) == bundled.check(**PAIR)


def test_the_command_prints_the_verdict(bundled):
    command = [sys.executable, "-c", "from emocause.cli.main import main; main()", "check"]
    command += ["--emotion", PAIR["emotion"], "--cause", *PAIR["causes"]]
    verdict = bundled.check(**PAIR)
    assert json.loads(subprocess.check_output(command))["causal"] == pytest.approx(
        verdict.causal, abs=1e-4
    )
    assert f"causal {verdict.causal:.2f}".encode() in subprocess.check_output(
        [*command, "--format", "text"]
    )
