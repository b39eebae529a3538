"""`emocause extract --jobs`"""

import json
import multiprocessing
import os
import shutil
import signal
import sys
import time
from contextlib import closing, suppress
from itertools import count, islice
from pathlib import Path
from subprocess import PIPE

import psutil
import pytest

import emocause
from emocause import Document, EmocauseError
from emocause.cli.jobs import pipe_in_jobs, threads_of_a_job

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals")

TEXTS = [f"第{number}单，我很生气。" for number in range(300)]
# The command stops once it has written 9 rows, until the test lets it go on.
PAUSING = """
import os, signal
from emocause.pipeline import in_hand
from emocause.tables import journal
from emocause.cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)
in_hand._CHARACTERS_IN_HAND = 100
line = journal.json_line
journal.json_line = lambda d: (d.id == "10" and (print(flush=True), input()), line(d))[1]
main()
"""


@pytest.fixture
def model(fixtures, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return fixtures / "model-format-1"


def workers():
    """Without those that joblib keeps idle after other tests."""
    return [each for each in multiprocessing.active_children() if "Loky" not in each.name]


def test_jobs_write_the_bytes_that_one_does(command, model):
    def row(n):
        turns = [{"speaker": "客服", "text": TEXTS[n % 9]}, {"speaker": "顾客", "text": "真生气"}]
        return [{"turns": turns, "n": n}, {"text": TEXTS[n]}, {"text": None}][n % 3]

    Path("a.jsonl").write_text("\n".join(json.dumps(row(n)) for n in range(300)))
    call = ("extract", "a.jsonl", "--model", model, "--threshold", 0, "--speaker", "顾客")
    one, several = (command(*call, "--threads", 1, "--jobs", jobs) for jobs in (1, 2))
    assert several == one
    records = list(map(json.loads, one[1].splitlines()))
    assert (one[0], len(records)) == (1, 300)
    assert {e["speaker"] for record in records for e in record["emotions"]} == {"顾客"}
    assert not workers()


def test_an_endless_input_comes_out_in_order_and_is_not_read_far_ahead(model):
    numbers = count()
    # The first group is the slowest, so later ones finish before it.
    rows = (Document(id=str(n), text=TEXTS[0] * (1 if n else 150)) for n in numbers)
    with closing(pipe_in_jobs(emocause.load(model, threads=1), rows, 2, batch_size=2)) as found:
        assert next(found).id == "0"
        ahead = next(numbers)
        assert ahead <= 10
        assert [int(d.id) for d in islice(found, 30)] == [n for n in range(1, 32) if n != ahead]
    assert not workers()


def test_rows_before_a_fault_in_the_input_come_out(model):
    def rows():
        yield from (Document(text=text) for text in TEXTS[:3])
        raise EmocauseError("bad_file", "cut short")

    found = pipe_in_jobs(emocause.load(model, threads=1), rows(), 8)
    assert [document.text for document in islice(found, 3)] == TEXTS[:3]
    assert len(workers()) == 1
    with pytest.raises(EmocauseError, match="cut short"):
        next(found)


def test_a_workers_refusal_reaches_the_user(model):
    analyzer = emocause.load(shutil.copytree(model, "gone"), threads=1)
    shutil.rmtree("gone")
    with pytest.raises(EmocauseError, match="gone") as refusal:
        list(pipe_in_jobs(analyzer, [Document(text="好")], 2))
    assert refusal.value.code == "bad_model"


def test_the_cores_are_divided(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    assert list(map(threads_of_a_job, (1, 2, 3, 16))) == [None, 4, 2, 1]


def running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def kill_the_workers(run):
    """Both, since one that is idle might never be needed again."""
    for child in run.children():
        if "spawn_main" in " ".join(child.cmdline()):
            child.kill()


@pytest.mark.parametrize(
    ("stop", "code", "message"),
    [
        pytest.param(lambda run: os.killpg(run.pid, signal.SIGINT), 130, "--resume", id="Ctrl-C"),
        pytest.param(kill_the_workers, 2, "killed by signal 9", id="workers killed"),
        pytest.param(lambda run: run.kill(), -9, "", id="the command killed"),
    ],
)
def test_a_stopped_run_leaves_no_process_and_resumes(command, model, stop, code, message):
    texts = TEXTS[:100]
    Path("a.txt").write_text("\n".join(texts), "utf-8")
    call = ["extract", "a.txt", "-o", "out.jsonl", "--model", str(model), "--no-context"]
    program = [sys.executable, "-c", PAUSING, *call, "--jobs", "2"]
    with psutil.Popen(program, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True) as run:
        assert run.stdout.readline() == b"\n"
        children = run.children()
        stop(run)
        said = run.communicate(b"\n", timeout=60)[1].decode()
    assert (run.returncode, said.count("\n")) == (code, bool(message)), said
    assert message in said
    deadline = time.monotonic() + 20
    while any(map(running, children)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert len(children) >= 2

    resumed, _, notice = command(*call, "--resume")
    assert (resumed, "after 0" in notice) == (0, False)
    records = map(json.loads, Path("out.jsonl").read_bytes().splitlines())
    assert [(int(r["id"]), r["text"]) for r in records] == list(enumerate(texts, 1))
