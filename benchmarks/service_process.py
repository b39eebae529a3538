"""Start `emocause serve` on a free loopback port, for the benchmarks and the tests."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path
from typing import Any, NamedTuple

EMOCAUSE = Path(sys.executable).with_name("emocause")
HOST = "127.0.0.1"


class Answer(NamedTuple):
    status: int
    headers: HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body.decode())


@dataclass
class Service:
    port: int
    process: subprocess.Popen[str] | None = None

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    def send(self, path: str, body: Any = None, **headers: str) -> HTTPConnection:
        """POST a dict as JSON, or bytes as they are. GET without a body."""
        connection = HTTPConnection(HOST, self.port, timeout=120)
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(
            "GET" if body is None else "POST",
            path,
            json.dumps(body).encode() if isinstance(body, dict) else body,
            {"content-type": "application/json", **named},
        )
        return connection

    def ask(self, path: str, body: Any = None, **headers: str) -> Answer:
        return receive(self.send(path, body, **headers))

    def metric(self, series: str) -> float:
        lines = self.ask("/metrics").body.decode().splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(f"{series} "))


def receive(connection: HTTPConnection) -> Answer:
    with closing(connection):
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read())


@contextmanager
def serving(*options: str, api_key: str | None = None) -> Iterator[Service]:
    environment = {name: value for name, value in os.environ.items() if name != "EMOCAUSE_API_KEY"}
    with subprocess.Popen(
        [EMOCAUSE, "serve", "--port", "0", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=environment | ({"EMOCAUSE_API_KEY": api_key} if api_key else {}),
    ) as process:
        try:
            first_line = process.stdout.readline()
            if not (address := re.search(rf"listening on http://{HOST}:(\d+)", first_line)):
                raise RuntimeError(f"the service didn't start: {first_line}")
            yield Service(int(address[1]), process)
        finally:
            process.kill()
