import pytest

from emocause.text.language import is_foreign


@pytest.mark.parametrize(
    "text",
    ["很好", "", "123 😀", "very good", "这个 app crash 了", "不二の店", "http://a.example/b/c/d"],
)
def test_chinese_with_stray_words_is_read(text):
    assert not is_foreign(text)


@pytest.mark.parametrize(
    "text",
    ["I am so angry today", "今日はとても悲しいです", "오늘 정말 화가 난다", "Мне очень грустно"],
)
def test_other_languages_are_told_apart(text):
    assert is_foreign(text)
