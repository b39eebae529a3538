"""Load the service on loopback, one review a request, beside the library in the same run."""

import argparse
import asyncio
import json
import os
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import harmonic_mean, quantiles

import psutil
import speed_tables
from reviews import add_review_arguments, command, library_rate, read_reviews
from service_process import HOST, serving
from summaries import store

ROUNDS = 4

Outcome = tuple[int, float]


async def client(port: int, texts: Iterator[str], outcomes: list[Outcome]) -> None:
    """HTTP by hand, since a client library would take much of the cores under test."""
    reader, writer = await asyncio.open_connection(HOST, port)
    for text in texts:
        body = json.dumps({"texts": [text]})
        started = time.perf_counter()
        writer.write(
            f"POST /v1/extract HTTP/1.1\r\nHost: {HOST}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        status = int(head.split()[1])
        outcomes.append((status, time.perf_counter() - started))
        if status == 200 and json.loads(answer)["documents"][0]["text"] != text:
            raise SystemExit("a client got another's document")
    writer.close()


async def load(port: int, texts: Sequence[str], clients: int) -> list[Outcome]:
    outcomes: list[Outcome] = []
    shared = iter(texts)
    await asyncio.gather(*(client(port, shared, outcomes) for _ in range(clients)))
    return outcomes


def latency(outcomes: Sequence[Outcome]) -> dict[str, float]:
    cuts = quantiles([seconds for _, seconds in outcomes], n=100, method="inclusive")
    return {"p50": cuts[49], "p99": cuts[98]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_review_arguments(parser)
    parser.add_argument("--requests", type=int, default=6_000)
    parser.add_argument("--clients", type=int, default=32)
    options = parser.parse_args()
    # Every round sends the same texts, so memory that grows is not a longer text's doing.
    texts = read_reviews(options, options.requests // ROUNDS)
    cores = os.cpu_count()

    outcomes, memory, library, seconds = [], [], [], 0.0
    with serving("--model", options.model) as service:
        alone = asyncio.run(load(service.port, texts[:200], clients=1))
        # Taking turns spreads a busy spell of the machine over both.
        for _ in range(ROUNDS):
            library.append(library_rate(options.model, texts, processes=1, threads=cores))
            started = time.perf_counter()
            outcomes += asyncio.run(load(service.port, texts, options.clients))
            seconds += time.perf_counter() - started
            memory.append(psutil.Process(service.process.pid).memory_info().rss / 2**20)

    statuses = Counter(status for status, _ in outcomes)
    figures = {
        "command": command("service_load.py", options),
        "model": options.model,
        "cores": cores,
        "library_rate": harmonic_mean(library),
        "rate": statuses[200] / seconds,
        "latency_seconds": {
            f"{options.clients} clients": latency(outcomes),
            "one client": latency(alone),
        },
        "statuses": statuses,
        "megabytes": memory,
    }
    store("service-load", figures)
    print(speed_tables.service_load())
    if statuses.keys() - {200, 503}:
        raise SystemExit("some requests failed")


if __name__ == "__main__":
    main()
