"""Each bundled recipe from end to end, at toy size."""

import json
import random
from dataclasses import replace

import pytest
from stories import EVENTS, FILLERS, MARKS, open_door, side, story, toy

import emocause
from emocause.evaluation.metrics import pair_counts
from emocause.evaluation.people import turn_pair_counts
from emocause.networks.committee import committee
from emocause.pipeline.folder import open_model
from emocause.pipeline.torch_scorer import load_network
from emocause.training import recipes
from emocause.training.card import model_card
from emocause.training.export import export
from emocause.training.fine_tune import hold_out, tuning_recipe
from emocause.training.loop import Schedule
from emocause.training.trainer import Trainer

NAMES = ["BASE", "ACCURATE", "FAST"]


@pytest.fixture(scope="module")
def trainer(tmp_path_factory):
    return Trainer(side(0, 24), side(1, 12), tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module")
def trained(trainer, source, multilingual):
    made = {}

    def folder(name):
        if name not in made:
            base = folder("BASE")[0] if name == "FAST" else None
            recipe = toy(getattr(recipes, name), multilingual if name == "BASE" else source, base)
            made[name] = model_card(
                recipe, trainer.write(recipe, trainer.cache / name).manifest, trainer.training
            )
        return trainer.cache / name, made[name]

    return folder


@pytest.mark.parametrize("name", NAMES)
def test_a_recipe_learns_and_exports_a_folder_that_loads(trained, name):
    folder, card = trained(name)
    assert "model-labelled" in card
    for language in getattr(recipes, name).language.split("+"):
        analyzer = emocause.load(folder, language=language)
        test = side(2, 20).texts[f"labelled-{language}"]
        assert pair_counts(list(analyzer.pipe(test)), test).f1 > 0.9
        event, feeling, cue = EVENTS[language]["sadness"]
        ((emotion, cause),) = analyzer(event + MARKS[language][0] + feeling).pairs
        assert (emotion.label, emotion.cue.text, cause.phrase.text) == ("sadness", cue, event)
        assert emotion.context is not None
        assert analyzer(FILLERS[language][1]).emotions == ()


def test_base_goes_on_to_learn_turns_and_experiencers(trained, trainer, tmp_path):
    recipe = recipes.BASE_WITH_PEOPLE
    # Run alone, this stage blends with an untrained head for experiencers, so it keeps less of it.
    stage = replace(recipe.stages[-1], schedule=Schedule(4, 2e-2), batch=100, kept=0.25)
    start = replace(recipe.encoder, model=str(trained("BASE")[0]))
    trainer.write(replace(recipe, encoder=start, stages=(stage,)), tmp_path)
    analyzer, test = emocause.load(tmp_path, context=False), side(2, 20)
    chats = test.documents("chats-en", "chats-zh")
    assert turn_pair_counts(list(analyzer.pipe(chats)), chats).f1 > 0.9
    found = (e for each in analyzer.pipe(test.texts["experiencers-en"]) for e in each.emotions)
    named = {(e.label, e.experiencer and e.experiencer.text[:2]) for e in found}
    assert named == {("happiness", "he"), ("sadness", None)}


@pytest.mark.parametrize("language", MARKS)
def test_the_small_judge_learns_true_crossed_and_conditional_pairs(trained, language):
    folder, card = trained("FAST")
    assert "48 model-written scenarios" in card
    assert "| conditional-zh |" in card
    check = emocause.load(folder, language=language).check
    (prize, glad, _), (dog, *_) = EVENTS[language].values()
    true, crossed = (check(emotion=glad, causes=[cause]) for cause in (prize, dog))
    assert true.causal > 0.5 > max(crossed.causal, true.conditional)

    door = open_door(language)
    supplied, lacking = (
        check(emotion=door.emotion, causes=[door.cause], before=[*door.harmless, *more])
        for more in ([door.holds], [])
    )
    assert supplied.causal > 0.5 > lacking.causal
    assert max(supplied.clauses, key=lambda each: each.effect).clause.text == door.holds


@pytest.mark.parametrize("name", ["BASE", "ACCURATE"])
def test_verdicts_are_the_bundled_judges(trained, bundled, name):
    pair = {"emotion": "很难过", "causes": ["丢了狗"], "before": ["今天周一"]}
    assert emocause.load(trained(name)[0]).check(**pair) == bundled.check(**pair)


@pytest.mark.parametrize(
    ("name", "languages"), [("BASE", ["zh", "en"]), ("ACCURATE", ["zh"]), ("FAST", ["zh", "en"])]
)
def test_a_trained_folder_can_be_fine_tuned(trained, name, languages, command, tmp_path):
    rng, path = random.Random(3), tmp_path / "mine.jsonl"
    stories = (story(rng, language) for language in languages * 60)
    path.write_text("\n".join(json.dumps(s.to_dict()).replace("sadness", "loss") for s in stories))
    options = "--labels", "happiness,loss:negative", "--cache", tmp_path, "--from", trained(name)[0]
    assert command("train", path, "-o", tmp_path / "mine", *options)[0] == 0
    for language in languages:
        text = MARKS[language][0].join(EVENTS[language]["sadness"][:2])
        (emotion,) = emocause.load(tmp_path / "mine")(text).emotions
        assert emotion.label == "loss"
        assert emotion.context is not None
    assert (tmp_path / "mine" / "eight-bits.onnx").exists() == (name == "BASE")


def test_a_folder_that_holds_a_committee_can_be_fine_tuned(trained, trainer, tmp_path):
    one = open_model(trained("FAST")[0])
    both, manifest = committee([load_network(one) for _ in range(2)]), one.manifest
    export(
        tmp_path / "two",
        both,
        None,
        manifest.model_copy(update={"members": 2, "context": None}),
        one.tokenizer(),
        [],
    )
    recipe = tuning_recipe("mine", str(tmp_path / "two"), manifest.labels, 1, 0)
    sides = hold_out(side(2, 60).documents("labelled-zh"), 0.2)
    assert Trainer(*sides, tmp_path).write(recipe, tmp_path / "mine").manifest.members == 2
    assert (
        emocause.load(tmp_path / "mine", context=False)("丢了狗，很难过").emotions[0].label
        == "sadness"
    )


def test_a_missing_extra_is_named(trained, monkeypatch):
    monkeypatch.setattr("emocause.pipeline.model.find_spec", lambda name: None)
    with pytest.raises(emocause.EmocauseError, match=r"emocause\[accurate\]"):
        emocause.load(trained("ACCURATE")[0])


def test_a_stage_is_shared_until_one_of_its_own_sources_changes(trainer, source):
    whole = toy(recipes.ACCURATE, source)
    warm_up = replace(whole, stages=whole.stages[:1], calibrated=False)

    def key(changed):
        texts = trainer.training.texts | {changed: trainer.training.texts[changed][1:]}
        return replace(trainer, training=replace(trainer.training, texts=texts)).train(warm_up).key

    assert key("news") == trainer.train(warm_up).key != key("ceac")
