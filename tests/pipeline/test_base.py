"""The default model, on kinds of text that are easy to get backwards."""

import json
from pathlib import Path

import pytest

import emocause


def polarities(document):
    return {emotion.polarity for emotion in document.emotions if emotion.polarity}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("I have been charged twice. Thanks.", "charged twice"),
        ("The delivery was very late.", "very late"),
        ("The parcel never came<br /><br />I am furious<br />Never again", "never came"),
        ("Terrible service at 北京饭店", "Terrible service"),
        ("Awful delivery, cold food, rude driver — 张伟", "rude driver"),
        ("<p>等了两个小时</p><p>我很生气</p>", "等了两个小时"),
        ("饺子全凉了", "饺子全凉了"),
        ("房间很小，and the staff were so rude to us", "so rude"),
    ],
)
def test_a_complaint_is_negative_and_has_its_cause(bundled, text, cause):
    document = bundled(text)
    assert polarities(document) == {"negative"}
    assert any(cause in found.clause.text for _, found in document.pairs)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("I don&#39;t feel happy about it", {"negative"}),
        ("The 小笼包 was amazing", {"positive"}),
        ("房间很干净但隔音特别差", {"positive", "negative"}),
        ("😡😡", {"negative"}),
        *((text, set()) for text in ("Nothing to add", "N/A", "No idea", "没有", "同上", "12345")),
    ],
)
def test_a_text_has_the_polarities_that_it_expresses(bundled, text, wanted):
    assert polarities(bundled(text)) == wanted


def test_a_signature_gives_no_emotion_and_each_emotions_best_cause_is_its_own(bundled):
    mail = bundled(
        "Thanks, the refund arrived today and I am happy now.\n\nBest regards,\nJoy Hope\n"
        "Customer Delight Manager\n\nOn Mon, 4 Mar 2024, Ann wrote:\n"
        "> I am furious because the parcel\n> never came.\n"
    )
    assert [(e.label, e.causes[0].clause.text.split()[-1]) for e in mail.emotions] == [
        ("happiness", "today"),
        ("anger", "came"),
    ]


def test_one_model_reads_both_languages_and_gives_verdicts_in_each(bundled):
    texts = ["I'm furious because the parcel never came.", "钥匙找到了，我很高兴。"]
    for own, language in zip(bundled.pipe(texts), ("en", "zh"), strict=True):
        assert (own.model, own.language) == ("base/2", language)
        ((emotion, _),) = own.pairs
        assert emotion.context is not None


@pytest.mark.parametrize(("version", "within"), [(4, 1e-4), (5, 1e-2)])
def test_a_transformers_folder_still_gives_its_stored_results(fixtures, version, within):
    """The two hold the same weights, which format 5 multiplies in 8 bits."""
    lines = Path(fixtures, "model-format-4.jsonl").read_bytes().splitlines()
    stored = [emocause.Document.from_dict(json.loads(line)) for line in lines]
    assert [(d.language, len(d.pairs)) for d in stored] == [("zh", 1), ("en", 1)]
    found = emocause.load(fixtures / f"model-format-{version}").pipe(d.text for d in stored)
    for now, then in zip(found, stored, strict=True):
        ((emotion, cause),), ((its_emotion, its_cause),) = now.pairs, then.pairs
        assert (emotion.label, cause.phrase) == (its_emotion.label, its_cause.phrase)
        assert cause.score == pytest.approx(its_cause.score, abs=within)


def test_an_agents_script_is_no_emotion_and_its_news_can_be_a_cause(bundled):
    said = [
        ("Customer", "When will my sofa come?"),
        ("Agent", "I'd be glad to check! The order was cancelled by the warehouse."),
        ("Customer", "I am furious."),
    ]
    document = bundled({"turns": [{"speaker": name, "text": words} for name, words in said]})
    (emotion,) = document.emotions
    assert (emotion.speaker, emotion.polarity) == ("Customer", "negative")
    assert "cancelled" in emotion.causes[0].clause.text


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Tom passed his exam. His mother is delighted.", ["His mother"]),
        ("We're upset about the bill.", ["We"]),
        ("钱包丢了，老张很着急。", ["老张"]),
        ("The soup was cold.", [None]),
    ],
)
def test_the_experiencer_is_who_feels_it_or_null(bundled, text, named):
    assert [e.experiencer and e.experiencer.text for e in bundled(text).emotions] == named
