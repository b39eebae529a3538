"""The small judge's arithmetic, and the targets that it learns from."""

import numpy as np
import pytest
import torch

from emocause.networks.small_judge import SmallJudge
from emocause.pipeline.cases import Case, collate_cases
from emocause.pipeline.judge import Heard, Judge, weigh
from emocause.training.judge_examples import FAILS, HOLDS, JudgeExample
from emocause.training.small_judge import SmallJudgeRecipe, lessons_of


def judged(shift):
    """One pair with three context clauses, and with none."""
    torch.manual_seed(0)
    judge = SmallJudge(8, 4).eval().requires_grad_(False)
    judge.of_pair.bias += torch.tensor([shift, -shift])
    cases = collate_cases([Case(["下雨了"] * size, range(size), [0], [1]) for size in (5, 2)])
    inputs = torch.randn(5, 8), *map(torch.from_numpy, cases)
    return torch.stack(judge(*inputs), 1).numpy(), *(each.numpy() for each in judge.logits(*inputs))


def test_it_weighs_its_logits_as_the_bundled_judge_does():
    verdicts, of_pair, of_clause = judged(0)
    np.testing.assert_allclose(verdicts[0], weigh(of_pair[0], of_clause[0, 2:])[0], atol=1e-6)
    np.testing.assert_allclose(verdicts[1], weigh(of_pair[0], np.zeros((0, 2)))[0], atol=1e-6)


def test_a_settled_pair_ignores_its_context():
    verdicts, *_ = judged(3)
    assert np.ptp(verdicts[:, :3]) < 1e-6


def test_targets_blend_labels_with_answers_that_are_asked_for_once(tmp_path, monkeypatch):
    asked = []

    def hear(_, hearings):
        asked.append(len(hearings))
        return [Heard(np.zeros(2, "f"), np.zeros((len(h.context), 2), "f"), None) for h in hearings]

    monkeypatch.setattr("emocause.training.small_judge.bundled_judge", Judge)
    monkeypatch.setattr(Judge, "hear", hear)
    examples = [
        JudgeExample(["rain"], "glad", True, None, ["drought"], [HOLDS]),
        JudgeExample(["rain"], "glad", False, None, ["flood"], [FAILS]),
    ]
    rows = {"rain": 0, "glad": 1, "drought": 2, "flood": 3}
    for _ in range(2):
        lessons = lessons_of(examples, rows, SmallJudgeRecipe(asked=1, imitation=0.3), tmp_path)
    assert asked == [1]
    assert lessons.slots.tolist() == [[2, 1, 0], [3, 1, 0]]
    np.testing.assert_allclose(lessons.of_pair, [[0.85, 0.5], [0, np.nan]], atol=1e-6)
    assert lessons.of_clause[:, 0].flatten().tolist() == pytest.approx([0.1, 0.8, 0.1, 0, 0, 1])
    assert not lessons.of_clause[:, 1:].any()
