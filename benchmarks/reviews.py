"""The reviews that the service and Spark are measured on, and the library's speed on them."""

import argparse
import multiprocessing
import random
import sys
import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from threading import Barrier

import emocause
from emocause.pipeline.folder import DEFAULT_MODEL
from emocause.pipeline.in_hand import ROWS_IN_HAND
from emocause.tables.inputs import Inputs
from emocause.tables.options import ReadOptions


def add_review_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reviews", type=Path, help="any file that `emocause extract` reads")
    parser.add_argument("--column", help="the column with the text")
    parser.add_argument("--model", default=DEFAULT_MODEL)


def command(script: str, options: argparse.Namespace) -> str:
    """As a result records it, with no folder of the machine that ran it."""
    flags = (
        f" --{name} {value}" for name, value in vars(options).items() if value and name != "reviews"
    )
    return f"python benchmarks/{script} {options.reviews.name}{''.join(flags)}"


def read_reviews(options: argparse.Namespace, count: int) -> list[str]:
    """Shuffled, so that any stretch is a fair sample, and repeated if there are too few."""
    reading = ReadOptions(columns=(options.column,) if options.column else ())
    rows = Inputs([options.reviews], reading, lambda notice: print(notice, file=sys.stderr))
    texts = [row.text for row in rows if row.text]
    if len(set(texts)) < min(count, ROWS_IN_HAND):
        raise SystemExit(
            f"give {ROWS_IN_HAND} different texts or more: nearer repeats are read once"
        )
    random.Random(0).shuffle(texts)
    return list(islice(cycle(texts), count))


def library_rate(model: str, texts: Sequence[str], processes: int, threads: int) -> float:
    """Texts a second through `pipe`, with the texts dealt out to processes. Loading is aside."""
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(processes, context) as pool:
        ready = manager.Barrier(processes)
        shares = [texts[index::processes] for index in range(processes)]
        timings = [pool.submit(_time_pipe, model, share, threads, ready) for share in shares]
        return len(texts) / max(timing.result() for timing in timings)


def _time_pipe(model: str, texts: Sequence[str], threads: int, ready: Barrier) -> float:
    analyzer = emocause.load(model, threads=threads)
    deque(analyzer.pipe(texts[:64]), maxlen=0)
    ready.wait(timeout=120)
    started = time.perf_counter()
    deque(analyzer.pipe(texts), maxlen=0)
    return time.perf_counter() - started
