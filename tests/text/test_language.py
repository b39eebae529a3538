import pytest

from emocause.text.language import OTHER, language_of

TEXTS = {
    "zh": ["很好", "这个 app crash 了", "不二の店"],
    "en": [
        "very good",
        "Terrible service, rude staff",
        "I ordered 饺子 and it was cold",
        "Café shut",
    ],
    OTHER: [
        "今日はとても悲しいです",
        "감사합니다",
        "Мне очень грустно",
        "Das Essen war kalt",
        "La comida llegó fría y tarde",
        "Le colis n'est jamais arrivé",
    ],
    None: ["", "123 😀", "http://a.example/b/c/d", "(´・ω・`)"],
}


@pytest.mark.parametrize(
    ("language", "text"), [(k, t) for k, texts in TEXTS.items() for t in texts]
)
def test_languages_are_told_apart(language, text):
    assert language_of(text) == language
