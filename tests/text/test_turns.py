import random

import pytest

from emocause.document import Emotion, Turn, span_of
from emocause.pipeline.folder import open_model
from emocause.text.readable import readable
from emocause.text.reading import clauses_of
from emocause.text.turns import roles_of, spoken, turn_of
from emocause.text.windows import IN_CONVERSATION, SIZE, plan_windows

PIECES = [
    "so late",
    "太慢了",
    "，",
    ". ",
    "<b>",
    "</b>",
    "&amp;",
    "\n",
    "😡",
    "<br>",
    "Thanks,\nAnn",
    "> hi",
]


def transcript(said):
    text, turns = "", []
    for speaker, words in said:
        text += f"[10:02] {speaker}: "
        turns.append(Turn(speaker=speaker, start=len(text), end=len(text) + len(words)))
        text += words + "\n"
    return text, turns


@pytest.mark.parametrize("seed", range(60))
def test_a_turn_is_read_as_it_would_be_alone_and_no_clause_leaves_it(seed):
    rng = random.Random(seed)
    said = [
        (rng.choice("甲B"), "".join(rng.choices(PIECES, k=rng.randint(1, 5)))) for _ in range(6)
    ]
    text, turns = transcript(said)
    copy = readable(text, turns)
    alone = [(speaker, readable(words).text) for speaker, words in said]
    assert [(t.speaker, copy.text[t.start : t.end]) for t in copy.turns] == [
        a for a in alone if a[1]
    ]
    for clause in clauses_of(copy.text, "en", copy.turns):
        start, end = copy.to_original(*clause)
        assert any(turn.start <= start < end <= turn.end for turn in turns)


@pytest.mark.parametrize("count", [1, 31, 32, 33, 75])
def test_every_clause_of_a_conversation_is_owned_once_with_its_whole_reach(count):
    windows = list(plan_windows(count, IN_CONVERSATION))
    assert [index for _, owned in windows for index in owned] == list(range(count))
    for read, owned in windows:
        assert len(read) <= SIZE
        assert read.start <= max(owned.start - IN_CONVERSATION.before, 0)
        assert read.stop >= min(owned.stop + IN_CONVERSATION.after, count)


def marks(speakers):
    folder = open_model("base")
    read = folder.window_readers()["en"]
    text, turns = transcript((speaker, "It broke. Help") for speaker in speakers)
    (window,) = read(text, read.split(text, turns), turns)
    return [tuple(c.token_ids[: c.token_offsets.count((0, 0))]) for c in window.clauses]


def test_the_model_is_told_where_turns_begin_and_who_speaks_but_not_their_names():
    first, within, second, _, third, _ = marks(["Ann", "Bo", "Ann"])
    assert first == third != second
    assert first != within == ()
    assert marks(["老王", "x", "老王"]) == marks(["Ann", "Bo", "Ann"])


def test_staff_are_marked_as_such_whatever_they_are_called():
    assert marks(["客服小李"]) == marks(["Support bot"]) != marks(["Ann"])


def test_speakers_have_roles_only_where_some_are_staff():
    def roles(*names):
        return roles_of(transcript((name, "hi") for name in names)[1])

    assert roles("Ann", "Bo") == {}
    assert roles("Ann", "Support") == {"Ann": "customer", "Support": "staff"}


def test_an_experiencer_must_be_in_its_emotions_turn():
    text, turns = transcript([("Ann", "I left"), ("Bo", "I am sad")])
    other, own = (span_of(text, turn.start, turn.start + 1) for turn in turns)
    clause = span_of(text, turns[1].start, turns[1].end)
    found = [spoken(Emotion(label="", clause=clause, experiencer=e), turns) for e in (other, own)]
    assert [(e.speaker, e.experiencer) for e in found] == [("Bo", None), ("Bo", own)]


@pytest.mark.parametrize(
    ("start", "end", "speaker"),
    [(3, 5, "A"), (0, 4, "A"), (4, 13, "A"), (7, 16, "B"), (0, 3, None), (8, 12, None)],
)
def test_a_span_is_in_the_turn_that_it_overlaps_most(start, end, speaker):
    turns = [Turn(speaker="A", start=3, end=8), Turn(speaker="B", start=12, end=16)]
    turn = turn_of(turns, span_of("A: hello\nB: fine", start, end))
    assert (turn and turn.speaker) == speaker
