"""`emocause extract` among pipes, terminals, signals and full disks."""

import contextlib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals and limits")

TEXTS = [f"第{number}单等了很久，我很生气。" for number in range(300)]
SIGNAL_AT_DOCUMENT_100 = """
from emocause.tables import journal
line = journal.json_line
journal.json_line = lambda d: os.kill(os.getpid(), {}) if d.id == "100" else line(d)
"""
KILL_WHILE_SAVING = "os.fsync = lambda _: os.kill(os.getpid(), 9)"
# To the process, a limit on the size of its files is a disk that fills.
DISK_OF = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0}))"


@pytest.fixture
def command(tmp_path, monkeypatch, fixtures):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    Path("a.txt").write_text("\n".join(TEXTS), "utf-8")

    def build(*arguments, first=""):
        program = f"import os\n{first}\nfrom emocause.cli.main import main\nmain()"
        model = ["--model", fixtures / "model-format-1", "--threads", "1"]
        return [sys.executable, "-c", program, "extract", *model, *arguments]

    return build


def run(command, **options):
    return subprocess.run(command, **{"stdout": PIPE, "stderr": PIPE, **options}, check=False)


def names():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize(
    ("fault", "code", "done"),
    [
        pytest.param(SIGNAL_AT_DOCUMENT_100.format(9), -9, "99 ", id="killed"),
        pytest.param(SIGNAL_AT_DOCUMENT_100.format(15), 143, "99 ", id="terminated"),
        pytest.param(KILL_WHILE_SAVING, -9, "300 ", id="killed while saving"),
        pytest.param(DISK_OF.format(20_000), 2, "", id="full disk"),
    ],
)
def test_resume_loses_and_doubles_no_row(command, fault, code, done):
    Path("out.jsonl").write_text("old")
    stopped = run(command("a.txt", "-o", "out.jsonl", first=fault))
    assert (stopped.returncode, Path("out.jsonl").read_text()) == (code, "old")
    assert stopped.stderr.count(b"\n") == stopped.stderr.count(b"free space") == (code == 2)
    resumed = run(command("a.txt", "-o", "out.jsonl", "--resume"))
    assert resumed.returncode == 0
    assert f"resuming after {done}".encode() in resumed.stderr
    assert b"after 0" not in resumed.stderr
    records = map(json.loads, Path("out.jsonl").read_bytes().splitlines())
    assert [(r["id"], r["text"]) for r in records] == [(str(n), t) for n, t in enumerate(TEXTS, 1)]
    assert names() == ["a.txt", "out.jsonl"]


@pytest.mark.parametrize("name", ["out.xlsx", "out.parquet"])
def test_a_disk_that_fills_while_saving_gives_one_line_and_no_output(command, name):
    Path("a.txt").write_text("\n")
    stopped = run(command("a.txt", "-o", name, first=DISK_OF.format(3000)))
    assert (stopped.returncode, stopped.stderr.count(b"\n")) == (2, 1), stopped.stderr.decode()
    assert names() == ["a.txt", f"{name}.partial"]


def test_a_full_standard_output_gives_one_line(command):
    with Path("out").open("wb") as file:
        stopped = run(command("a.txt", first=DISK_OF.format(1000)), stdout=file)
    assert (stopped.returncode, stopped.stderr.count(b"\n")) == (2, 1)


def test_head_is_quiet(command):
    with subprocess.Popen(command(*["a.txt"] * 20), stdout=PIPE, stderr=PIPE) as process:
        assert json.loads(process.stdout.readline())["text"] == TEXTS[0]
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", -signal.SIGPIPE)


def test_a_pipe_gives_utf8_json_in_any_locale(command):
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = run(command(), input="\r\n".join(TEXTS[:3]).encode("gbk"), env=environment)
    assert [json.loads(line)["text"] for line in done.stdout.splitlines()] == TEXTS[:3]
    shown = run(command("--text", "好", "--format", "text"), env=environment)
    assert (shown.returncode, shown.stdout[:10]) == (0, rb"[1] \u597d")


def test_a_piped_table_can_become_a_report_by_group(command):
    arguments = ["--column", "text", "--by", "shop", "-o", "out.html"]
    done = run(command(*arguments), input=f"shop,text\n晚舟,{TEXTS[0]}\n".encode())
    assert (done.returncode, done.stderr) == (0, b"")
    assert "晚舟" in Path("out.html").read_text("utf-8")


def test_a_redirected_input_is_not_overwritten_or_appended_to(command):
    before = Path("a.txt").read_bytes()
    with Path("a.txt").open("rb") as source, Path("a.txt").open("ab") as end:
        runs = [
            run(command("-o", "a.txt", "--format", "jsonl"), stdin=source),
            run(command("a.txt", first=DISK_OF.format(10**6)), stdout=end),
        ]
    assert [(r.returncode, b"is an input" in r.stderr) for r in runs] == [(2, True)] * 2
    assert Path("a.txt").read_bytes() == before


def test_a_terminal_gets_a_bar_with_the_rate_and_time_left(command):
    screen, terminal = os.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    with subprocess.Popen(command("a.txt", "-o", "out.csv"), stderr=terminal, env=environment):
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # how Linux ends a terminal's output
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    for part in (b"300/300", b"documents/s", b"left"):
        assert part in shown
