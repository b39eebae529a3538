import json
import random
from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from stories import FILLERS, TINY_TEACHER, TOKENIZER, side, story
from transformers import BertModel, BertTokenizer

import emocause
from emocause.evaluation.metrics import pair_counts
from emocause.networks.committee import committee
from emocause.networks.mgsag import Architecture, Mgsag
from emocause.networks.states import OverStates
from emocause.pipeline.arrays import WindowReader, collate
from emocause.pipeline.pretrained import PretrainedStates, passages_of
from emocause.pipeline.torch_scorer import run_network
from emocause.training.accurate_recipe import AccurateTrainer
from emocause.training.calibration import rescale
from emocause.training.encoded import Encoded, cropped, moved_apart
from emocause.training.examples import ExampleMaker
from emocause.training.labels import LABELS
from emocause.training.state_cache import CachedStates

READ = WindowReader(TOKENIZER, ["高兴", "难过"])


@pytest.fixture(scope="module")
def folder(source, tmp_path_factory):
    cache = tmp_path_factory.mktemp("accurate")
    trainer = AccurateTrainer(cache, source, TOKENIZER, members=2)
    trainer.write(TINY_TEACHER, side(0, 100), side(1, 20), cache / "model")
    return cache / "model"


def test_the_recipe_learns_and_exports_a_folder_that_loads(folder):
    analyzer, test = emocause.load(folder), side(2, 20)
    assert pair_counts(list(analyzer.pipe(test.news)), test.news).f1 > 0.9
    ((emotion, cause),) = analyzer("丢了狗，很难过。").pairs
    assert (emotion.label, emotion.cue.text, cause.phrase.text) == ("sadness", "难过", "丢了狗")
    assert analyzer(FILLERS[1]).emotions == ()


def test_a_format_3_folder_still_gives_its_stored_result(fixtures, monkeypatch):
    monkeypatch.chdir(fixtures)  # its manifest names the encoder by a relative path
    stored = emocause.Document.from_dict(json.loads(Path("model-format-3.json").read_bytes()))
    document = emocause.load("model-format-3")(stored.text)
    assert len(stored.pairs) == 2
    for (emotion, cause), (then, its_cause) in zip(document.pairs, stored.pairs, strict=True):
        assert (emotion.label, cause.phrase) == (then.label, its_cause.phrase)
        assert cause.score == pytest.approx(its_cause.score, abs=1e-4)
        assert emotion.context is not None


def test_it_borrows_its_verdicts_from_fast(folder, bundled):
    pair = {"emotion": "很难过", "causes": ["丢了狗"], "before": ["今天周一"]}
    assert emocause.load(folder).check(**pair) == bundled.check(**pair)


def test_it_can_be_fine_tuned(folder, command, tmp_path):
    rng, path = random.Random(3), tmp_path / "mine.jsonl"
    lines = (json.dumps(story(rng).to_dict()).replace("sadness", "loss") for _ in range(60))
    path.write_text("\n".join(lines))
    options = "--labels", "happiness,loss:negative", "--cache", tmp_path, "--language", "zh"
    assert command("train", path, "--from", folder, "-o", tmp_path / "mine", *options)[0] == 0
    (emotion,) = emocause.load(tmp_path / "mine")("丢了狗，很难过。").emotions
    assert (emotion.label, emotion.context) == ("loss", None)


def test_a_missing_extra_or_encoder_is_named(folder, source, monkeypatch, tmp_path):
    absent = PretrainedStates(source.model_copy(update={"model": str(tmp_path)}), TOKENIZER)
    with pytest.raises(emocause.EmocauseError, match=r"can't get .* HF_HOME"):
        absent.load()
    monkeypatch.setattr("emocause.pipeline.model.find_spec", lambda name: None)
    with pytest.raises(emocause.EmocauseError, match=r"emocause\[accurate\]"):
        emocause.load(folder)


def test_states_are_berts_own_whatever_shares_the_batch(source, tmp_path):
    texts = ["丢了狗，很难过。", "今天周一，门是开的，他在家里，中了奖，很高兴。"]
    batch = collate([window for text in texts for window in READ(text, READ.split(text))])
    bert, tokenizer = (kind.from_pretrained(source.model) for kind in (BertModel, BertTokenizer))
    alone = (bert(**tokenizer(t, return_tensors="pt"), output_hidden_states=True) for t in texts)
    wanted = torch.cat([sum(each.hidden_states[1:3])[0, 1:-1] / 2 for each in alone]).detach()
    assert PretrainedStates(source, TOKENIZER)(batch) == pytest.approx(wanted.numpy(), abs=1e-4)
    CachedStates(source, TOKENIZER, tmp_path)(batch)
    again = CachedStates(source, TOKENIZER, tmp_path)
    assert again(batch) == pytest.approx(wanted.numpy(), abs=3e-2)
    assert "_encoder" not in vars(again)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 150), min_size=1, max_size=45))
def test_passages_fit_bert_and_lose_no_token(lengths):
    text = "，".join(("今天周一" * 40)[:length] for length in lengths)
    batch = collate(list(READ(text, READ.split(text))))
    passages = passages_of(batch)
    assert all(0 < len(passage) <= 510 for passage in passages)
    assert [token for passage in passages for token in passage] == batch.token_ids.tolist()


def test_varying_an_example_keeps_states_and_labels_on_their_clauses():
    rng, make, distances = random.Random(0), ExampleMaker(READ, list(LABELS)), set()

    def pair_of(example):
        ((emotion, cause),) = np.argwhere(example.pair == 1)
        clauses = example.window.clauses
        return clauses[emotion].text, clauses[cause].text, abs(emotion - cause)

    for _ in range(100):
        (example,) = make.from_document(story(rng))
        ids = torch.from_numpy(collate([example.window]).token_ids)
        varied, states = cropped(moved_apart(Encoded(example, ids), rng), rng, 1)
        assert states.tolist() == collate([varied.window]).token_ids.tolist()
        assert states[varied.cue == 1].tolist() == ids[example.cue == 1].tolist()
        assert pair_of(varied)[:2] == pair_of(example)[:2]
        distances.add(pair_of(varied)[2] - pair_of(example)[2])
    assert distances == {0, 1}


def test_pooling_is_the_same_in_training_and_in_use():
    torch.manual_seed(0)
    network, sizes = OverStates(12, 5, 3, 4, dropout=0), torch.tensor([3, 1, 4])
    states = 5 * torch.randn(8, 12) + 2
    network.standardise_on(states)
    inputs = states, torch.repeat_interleave(sizes), sizes, torch.tensor([[0, 1]])
    torch.testing.assert_close(network.train()(*inputs), network.eval()(*inputs))


def test_a_committee_gives_the_mean_of_its_members():
    shape = Architecture(width=8, dilations=(1,), phrase_dilations=(1,))
    members = [Mgsag(shape, TOKENIZER.get_vocab_size(), 2).eval() for _ in range(3)]
    text = "今天周一，丢了狗，很难过。"
    batch = collate(list(READ(text, READ.split(text))))
    together, *apart = (run_network(each, batch) for each in (committee(members), *members))
    for name in ("emotion", "label", "pair", "cue", "phrase"):
        mean = sum(getattr(logits, name) for logits in apart) / 3
        torch.testing.assert_close(getattr(together, name), mean)


def test_rescaling_undoes_overconfidence():
    rng, layer = np.random.default_rng(0), torch.nn.Linear(1, 1)
    layer.load_state_dict({"weight": torch.tensor([[3.0]]), "bias": torch.tensor([2.0])})
    true = rng.normal(0, 2, 20_000)
    rescale(layer, 3 * true + 2, rng.random(len(true)) < 1 / (1 + np.exp(-true)))
    assert (layer.weight.item(), layer.bias.item()) == pytest.approx((1, 0), abs=0.06)
