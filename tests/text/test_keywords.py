from emocause.text.keywords import KeywordFinder


def keywords(clauses, emotion_words=()):
    find = KeywordFinder(emotion_words)
    found = find([find.candidates(clause) for clause in clauses])
    return [clauses[index][start:end] for index, start, end in found]


def test_textrank_keeps_the_word_that_the_others_surround():
    clauses = [
        "学校的花园",
        "花园里有蝴蝶和蜜蜂",
        "老师在花园种玫瑰",
        "孩子也喜欢花园",
        "城市和河流",
    ]
    found = keywords(clauses)
    assert any("花园" in keyword for keyword in found)
    assert "河流" not in found


def test_emotion_words_are_added_once_and_the_longest_wins():
    assert keywords(["很不安", "不安心", "不安"], ["不安", "不安心"])[:2] == ["不安", "不安心"]


def test_function_words_give_no_keyword():
    assert keywords(["的", "了吗"]) == []
