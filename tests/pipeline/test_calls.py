"""What Python programs hand to an Analyzer, and do with one."""

import multiprocessing
import pickle
import shutil
from concurrent.futures import ProcessPoolExecutor

import pandas
import pytest
from agreement import TOLERANCE, largest_gap

import emocause
from emocause import Document, EmocauseError

TEXTS = ["等了两个小时，我很生气。", "朋友送了蛋糕，我很开心。"]


@pytest.fixture(scope="module")
def fast():
    return emocause.load("fast", threads=1)


def test_pipe_takes_a_data_frames_rows(fast):
    frame = pandas.DataFrame(
        {
            "评论": [TEXTS[0], None],
            "day": pandas.to_datetime(["2025-09-02", None]),
            "stars": pandas.array([1, None], "Int64"),
            "paid": pandas.array([True, None], "boolean"),
        },
        index=pandas.Index(["a7", "b8"], name="ID"),
    )
    first, second = fast.pipe(frame, column="评论")
    assert (first.id, first.text, first.emotions[0].label) == ("a7", TEXTS[0], "anger")
    assert first.to_dict()["fields"] == {"day": "2025-09-02 00:00:00", "stars": 1, "paid": True}
    assert (second.error.code, set(second.fields.values())) == ("bad_row", {None})
    with pytest.raises(EmocauseError, match="give column= one of 'ID', '评论', 'day'"):
        fast.pipe(frame)


@pytest.mark.parametrize(
    ("rows", "column"),
    [
        (pandas.DataFrame({"shop": "晚舟", "Text": TEXTS}), None),
        (pandas.DataFrame(TEXTS), None),
        (pandas.DataFrame(enumerate(TEXTS)), 1),
        (pandas.Series(TEXTS), None),
        ([{"review": text} for text in TEXTS], "review"),
    ],
)
def test_pipe_finds_the_text(fast, rows, column):
    assert [document.text for document in fast.pipe(rows, column=column)] == TEXTS


def test_rows_already_read_come_out_before_their_sources_fault(fast):
    def rows():
        yield from TEXTS
        raise ConnectionError

    texts = []
    with pytest.raises(ConnectionError):
        texts.extend(document.text for document in fast.pipe(rows()))
    assert texts == TEXTS


def test_an_analyzer_goes_to_another_process_with_its_settings():
    analyzer = emocause.load("fast", threads=1, context=False, ignore=iter(["^等了"]))
    assert len(pickle.dumps(analyzer)) < 5000
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(analyzer, TEXTS)) == list(map(analyzer, TEXTS))


def test_a_pickled_folder_is_found_from_elsewhere_and_loaded_once(fixtures, tmp_path, monkeypatch):
    shutil.copytree(fixtures / "model-format-1", tmp_path / "fast")
    monkeypatch.chdir(tmp_path)
    analyzer = emocause.load("./fast", threshold=0.0, threads=1)
    pickled = pickle.dumps(analyzer)
    monkeypatch.chdir(fixtures)
    assert pickle.loads(pickled)(TEXTS[0]) == analyzer(TEXTS[0])
    assert pickle.loads(pickled) is pickle.loads(pickled)


def test_a_text_read_window_by_window_gives_the_same_record(fast):
    text = "<p>" + "".join(TEXTS) * 30
    *pauses, document = fast.in_steps(Document(text=text))
    assert pauses == [None] * 8
    assert largest_gap([document.to_dict()], [fast(text).to_dict()]) <= TOLERANCE


def test_a_list_is_read_once_though_its_speakers_are_checked_first(fast):
    readings = []

    class Rows(list):
        def __iter__(self):
            readings.append(1)
            return super().__iter__()

    rows = Rows([{"speaker": name, "text": "我很生气"}] for name in ("Ann", "Kim", "Lee"))
    documents = list(fast.pipe(rows, speakers="Kim"))
    assert [len(document.emotions) for document in documents] == [0, 1, 0]
    assert len(readings) == 1
