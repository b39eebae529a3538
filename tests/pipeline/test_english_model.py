import json

import pytest

import emocause

ENGLISH, CHINESE = "I'm furious because the parcel never came.", "钥匙找到了，我很高兴。"


def test_each_document_of_a_mixed_file_gets_its_own_language(fast):
    texts = [ENGLISH, CHINESE, "Das Essen war kalt und viel zu teuer.", "12:30 #4", ENGLISH]
    english, chinese, german, wordless, again = fast.pipe(texts)
    assert [(d.language, d.model) for d in (english, chinese)] == [
        ("en", "fast/3"),
        ("zh", "fast/3"),
    ]
    ((emotion, cause),) = english.pairs
    assert (emotion.label, emotion.cue.text, cause.phrase.text) == (
        "anger",
        "furious",
        "the parcel never came",
    )
    assert chinese.emotions == fast(CHINESE).emotions
    assert again.emotions == english.emotions
    assert (german.error.code, "not Chinese or English" in german.error.message) == (
        "unsupported_language",
        True,
    )
    assert (wordless.emotions, wordless.error) == ((), None)


def test_a_given_language_is_not_second_guessed():
    assert emocause.load(language="en")(CHINESE).language == "en"


def test_a_chinese_folder_reads_stray_words_and_refuses_english(fixtures):
    stray, prose = emocause.load(fixtures / "model-format-1").pipe(["very good", ENGLISH])
    assert (stray.error, prose.error.code) == (None, "unsupported_language")


def test_check_reads_english(bundled):
    fitting, crossed = (
        bundled.check(emotion=emotion, causes=["his dog died"], before=["The dog had been ill."])
        for emotion in ("he was heartbroken", "he was delighted")
    )
    assert fitting.causal > crossed.causal


def test_a_format_2_folder_still_gives_its_stored_result(fixtures):
    stored = emocause.Document.from_dict(
        json.loads((fixtures / "model-format-2.json").read_bytes())
    )
    document = emocause.load(fixtures / "model-format-2")(stored.text)
    assert any(cause.phrase for _, cause in stored.pairs)
    for (emotion, cause), (then, its_cause) in zip(document.pairs, stored.pairs, strict=True):
        assert (emotion.label, cause.phrase) == (then.label, its_cause.phrase)
        assert cause.score == pytest.approx(its_cause.score, abs=1e-4)


def test_an_english_folder_never_takes_an_unspaced_sentence_for_a_stray_word(fixtures):
    texts = ["等了很久，我很生气。", "荷物が届かなくて、困ります。", "พัสดุไม่มาส่ง"]
    documents = emocause.load(fixtures / "model-format-2").pipe(texts)
    assert [document.error.code for document in documents] == ["unsupported_language"] * 3
