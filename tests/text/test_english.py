import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emocause.text.english import MAX_CLAUSE, split_english
from emocause.text.keywords import KeywordFinder
from emocause.text.normalize import normalize_english


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("I'm furious because the parcel never came", "I'm furious|because the parcel never came"),
        ("Dr. J. Lee came at 9 a.m. on Monday. Fine!", "Dr. J. Lee came at 9 a.m. on Monday|Fine"),
        ("It cost $1,200.50 at shop.com, e.g. online", "It cost $1,200.50 at shop.com|e.g. online"),
        ("I said no. then I left", "I said no|then I left"),
        ("Order no. 5 broke.Awful", "Order no. 5 broke|Awful"),
        ("It was cold, damp and loud, so we left", "It was cold, damp and loud|so we left"),
        ("Honestly, a tiny, dark room", "Honestly, a tiny, dark room"),
        ("Faults:\n1. no heat\n- no towels", "Faults|no heat|no towels"),
        ("We had fish and chips - lovely", "We had fish and chips|lovely"),
        (
            "ordered a lamp last week it was broken in the box i am so annoyed",
            "ordered a lamp last week|it was broken in the box|i am so annoyed",
        ),
        ("... !!", ""),
    ],
)
def test_clauses(text, clauses):
    assert "|".join(text[start:end] for start, end in split_english(text)) == clauses


PIECES = ["i", "was", "sad", "but", "Dr.", " ", " ", ", ", ".", "\n", '"', "’", "😀", "é", "x" * 99]


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.sampled_from([*PIECES, "\ud83d", "\x00", "İ"]), max_size=30).map("".join))
def test_clauses_are_ordered_bounded_and_lose_no_letter(text):
    clauses = split_english(text)
    edges = [edge for clause in clauses for edge in clause]
    assert edges == sorted(edges)
    assert all(0 < end - start <= MAX_CLAUSE for start, end in clauses)
    kept = "".join(text[start:end] for start, end in clauses)
    assert list(filter(str.isalpha, kept)) == list(filter(str.isalpha, text))
    assert len(normalize_english(text)) == len(text)


def test_emotion_words_are_whole_words_in_any_case():
    find = KeywordFinder(["sad", "Sad about"], "en")
    clauses = ["saddle", "so SAD", "sad about it"]
    assert find([find.candidates(clause) for clause in clauses])[:2] == [(1, 3, 6), (2, 0, 9)]
