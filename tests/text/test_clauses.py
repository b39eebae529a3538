import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emocause.text.clauses import MAX_CLAUSE, URL, split_clauses
from emocause.text.normalize import normalize

PIECES = [
    *"，。！？；,.!?;…~：、“”‘’\"'（）()《》[]@#/ \u3000\t\n\r\x00\ufeff\u200d\u0301\ud83d",
    *[
        "生气",
        "憂鬱",
        "因为",
        "𠮷",
        "3.5",
        "12:30",
        "abc",
        "Ａ１",
        "😀",
        "👨‍👩‍👧",
        "🇨🇳",
        "[泪]",
        "。。。",
    ],
    *["http://a.example/x?y=1", "长" * 70, "x" * 70],
]
typed_text = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join)


def clauses_of(text):
    return [text[start:end] for start, end in split_clauses(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("下雨了，路很滑。小心！好吗？好；走", ["下雨了", "路很滑", "小心", "好吗", "好", "走"]),
        ("下雨了,路很滑.小心!好吗?", ["下雨了", "路很滑", "小心", "好吗"]),
        ("唉。。。算了……就这样~~", ["唉", "算了", "就这样"]),
        ("他说：“走吧，天黑了。”大家就散了", ["他说：“走吧", "天黑了", "大家就散了"]),
        ("“别去，”她说，“太远了。”", ["别去", "她说", "太远了"]),
        ("所谓“新品”，其实是“旧货”", ["所谓“新品”", "其实是“旧货”"]),
        ("包装完好 物流很快\u3000下次再来", ["包装完好", "物流很快", "下次再来"]),
        ("第一行\r\n第二行\n\n第三行", ["第一行", "第二行", "第三行"]),
        ("我 很 喜欢 这 本 书", ["我 很 喜欢 这 本 书"]),
        ("涨了3.5元,一共1,200元,要3~5天", ["涨了3.5元", "一共1,200元", "要3~5天"]),
        ("约的12:30，13：05才到", ["约的12:30", "13：05才到"]),
        ("1.太咸 2.太贵", ["1.太咸", "2.太贵"]),
        ("见https://a.example/x?a=1,2&b=3,很清楚", ["见https://a.example/x?a=1,2&b=3", "很清楚"]),
        ("放假啦🎉🎉明天出发", ["放假啦🎉🎉", "明天出发"]),
        ("全家👨‍👩‍👧都来了[笑]真热闹", ["全家👨‍👩‍👧", "都来了[笑]", "真热闹"]),
        ("新买的 iPad Pro 很好用. Really good", ["新买的 iPad Pro 很好用", "Really good"]),
        ("這間店很貴，服務卻不錯", ["這間店很貴", "服務卻不錯"]),
        ("看了《你好，世界》，还行", ["看了《你好，世界》", "还行"]),
        ("同意//@某人:说得对", ["同意", "@某人:说得对"]),
        ("", []),
        (" \n。。。！“”", []),
    ],
)
def test_splits_text_as_people_type_it(text, expected):
    assert clauses_of(text) == expected


def test_a_run_with_no_punctuation_is_cut_before_its_connectives():
    parts = [
        "早上出门的时候天气还很晴朗万里无云",
        "结果走到半路突然下起一场倾盆大雨",
        "所以我只好躲进路边的小店等雨停",
    ]
    assert clauses_of("".join(parts * 2))[1] == parts[1]


def test_a_long_url_stays_whole():
    url = "https://a.example/" + "p" * 200
    assert clauses_of(f"详情见{url}谢谢") == ["详情见", url, "谢谢"]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(typed_text)
def test_clauses_are_ordered_bounded_and_lose_no_letter(text):
    clauses = split_clauses(text)
    edges = [edge for clause in clauses for edge in clause]
    assert edges == sorted(edges)
    for start, end in clauses:
        assert 0 <= start < end <= len(text)
        assert text[start:end] == text[start:end].strip()
        assert end - start <= MAX_CLAUSE or URL.fullmatch(text[start:end])
    assert [c for c in "".join(clauses_of(text)) if c.isalnum()] == [c for c in text if c.isalnum()]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(typed_text)
def test_the_models_copy_keeps_every_offset(text):
    copy = normalize(text + "终")
    assert len(copy) == len(text) + 1
    assert copy[-1] == "终"


def test_the_models_copy_has_one_spelling():
    assert normalize("這個ＡＰＰ,3.5分.") == "这个APP，3.5分。"
