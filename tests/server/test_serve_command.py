import inspect
import json
import os
import signal
import socket
import subprocess
import time

import pytest
from agreement import TOLERANCE, largest_gap
from service_process import EMOCAUSE, HOST, serving

import emocause
from emocause.cli import serve as command
from emocause.server.listening import KEY_VARIABLE, announcements, read_api_key


def test_serve_takes_every_option_of_load():
    options = inspect.signature(command.serve).parameters
    for name, option in inspect.signature(emocause.load).parameters.items():
        assert options[name].default == option.default


def test_options_and_the_key_apply_and_nothing_is_logged():
    texts = ["【广告】等了两个小时，我很生气。", "private words that are not Chinese"]
    options = ["--threshold", "0.01", "--language", "zh", "--no-context", "--ignore", "【.*】"]
    analyzer = emocause.load(threshold=0.01, language="zh", context=False, ignore="【.*】")
    with serving(*options, "--threads", "1", api_key="key\n") as service:
        assert service.ask("/v1/extract", {"texts": texts}).status == 401
        answer = service.ask("/v1/extract?private", {"texts": texts}, authorization="Bearer key")
        assert (
            service.ask("/v1/extract", {"texts": texts[1]}, authorization="Bearer key").status
            == 422
        )
        service.process.send_signal(signal.SIGINT)
        assert service.process.communicate(timeout=60)[0] == ""
    expected = [document.to_dict() for document in analyzer.pipe(texts)]
    assert largest_gap(answer.json()["documents"], expected) <= TOLERANCE


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def test_it_outlives_a_broken_pipe_and_sigterm_finishes_the_request_in_flight():
    body = json.dumps({"texts": ["钥匙找到了，我很高兴。"] * 50}).encode()
    with (
        serving("--threads", "1") as service,
        socket.create_connection((HOST, service.port)) as client,
    ):
        # This is what writing to a client that has hung up raises.
        service.process.send_signal(signal.SIGPIPE)
        client.sendall(
            b"POST /v1/extract HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
            b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % len(body)
        )
        assert client.recv(100).startswith(b"HTTP/1.1 100")
        service.process.terminate()
        while is_listening(service.port):
            time.sleep(0.05)
        client.sendall(body)
        head, _, answer = client.makefile("rb").read().partition(b"\r\n\r\n")
        assert service.process.wait(60) == 0
    assert head.startswith(b"HTTP/1.1 200")
    assert len(json.loads(answer)["documents"]) == 50


def test_a_port_in_use_is_refused_in_one_line():
    with socket.create_server((HOST, 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run([EMOCAUSE, "serve", "--port", port], capture_output=True, text=True)
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert port in line
    assert "--port" in line


@pytest.mark.parametrize(
    ("address", "key", "warned"),
    [
        ("127.0.0.1", None, False),
        ("::1", None, False),
        ("0.0.0.0", None, True),
        ("::", None, True),
        ("192.0.2.1", None, True),
        ("0.0.0.0", "key", False),
    ],
)
def test_it_warns_beyond_loopback_without_a_key(address, key, warned):
    assert any(KEY_VARIABLE in line for line in announcements(address, 8000, key)) == warned


@pytest.mark.parametrize("key", ["", " \n", "钥匙", "two words"])
def test_a_key_that_is_empty_or_fits_no_header_is_refused(monkeypatch, key):
    monkeypatch.setitem(os.environ, KEY_VARIABLE, key)
    with pytest.raises(emocause.EmocauseError, match=KEY_VARIABLE):
        read_api_key()


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda _: None)
    with pytest.raises(emocause.EmocauseError, match=r"emocause\[serve\]"):
        command.serve()
