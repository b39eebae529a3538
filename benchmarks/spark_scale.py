"""A Parquet-to-Parquet Spark job that loses an executor half-way, beside the library."""

import argparse
import os
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
import speed_tables
from pyspark.sql import SparkSession
from reviews import add_review_arguments, command, library_rate, read_reviews
from spark_cluster import kill_an_executor, local_cluster, our_processes
from summaries import store

import emocause.spark


class Run(NamedTuple):
    rate: float
    rate_before_kill: float
    lost_tasks: int
    worker_megabytes: float


def write_posts(texts: Sequence[str], folder: Path, files: int) -> None:
    folder.mkdir()
    for index in range(files):
        table = pa.table({"id": range(index, len(texts), files), "text": texts[index::files]})
        pq.write_table(table, folder / f"{index}.parquet")


def run_with_a_kill(model: str, spark: SparkSession, posts: Path, results: Path, rows: int) -> Run:
    """Analyse `posts` with one task a file, and kill an executor when half of them are done."""
    reader = spark.newSession()
    reader.conf.set("spark.sql.files.openCostInBytes", "128m")
    writer = emocause.spark.extract(reader.read.parquet(str(posts)), model=model).write
    tracker = spark.sparkContext.statusTracker()
    with ThreadPoolExecutor(1) as pool:
        started = time.perf_counter()
        job = pool.submit(writer.parquet, str(results))
        stage = None
        # The tracker lags, and may still show the one task that read the schema.
        while not stage or stage.numTasks == 1 or stage.numCompletedTasks * 2 < stage.numTasks:
            if job.done():
                job.result()
                raise RuntimeError("the job ended before the kill: give it more rows")
            time.sleep(0.1)
            stage = next(map(tracker.getStageInfo, tracker.getActiveStageIds()), None)
        # Rows of unfinished tasks are left out, so this errs on the slow side.
        before = rows * stage.numCompletedTasks / stage.numTasks / (time.perf_counter() - started)
        memory = max(worker.memory_info().rss for worker in our_processes("pyspark.daemon"))
        kill_an_executor()
        job.result()
        rate = rows / (time.perf_counter() - started)
    return Run(rate, before, tracker.getStageInfo(stage.stageId).numFailedTasks, memory / 2**20)


def each_row_once(results: Path, texts: Sequence[str]) -> bool:
    table = pq.read_table(results, columns=["id", "text", "result.model"]).sort_by("id")
    ids, written, models = (column.to_pylist() for column in table.columns)
    return ids == list(range(len(texts))) and written == list(texts) and all(models)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_review_arguments(parser)
    parser.add_argument("--rows", type=int, default=12_000)
    parser.add_argument("--files", type=int, default=24, help="one task each")
    parser.add_argument("--cores", type=int, default=os.cpu_count(), help="one executor each")
    options = parser.parse_args()
    cores, texts = options.cores, read_reviews(options, options.rows)
    sample = texts[: max(options.rows // 8, cores)]
    threaded = library_rate(options.model, sample, processes=1, threads=cores)
    side_by_side = library_rate(options.model, sample, processes=cores, threads=1)

    with TemporaryDirectory() as scratch, local_cluster(cores) as spark:
        warm_up, posts, results = (Path(scratch, name) for name in ("warm-up", "posts", "results"))
        write_posts(texts[: 200 * cores], warm_up, cores)
        write_posts(texts, posts, options.files)
        warming = emocause.spark.extract(spark.read.parquet(str(warm_up)), model=options.model)
        warming.write.parquet(f"{warm_up}-results")
        run = run_with_a_kill(options.model, spark, posts, results, len(texts))
        exact = each_row_once(results, texts)
        stored = sum(file.stat().st_size for file in results.glob("*.parquet"))

    figures = {
        "command": command("spark_scale.py", options),
        "model": options.model,
        "cores": cores,
        "rows": len(texts),
        "characters": sum(map(len, texts)) / len(texts),
        "library_threaded": threaded,
        "library_side_by_side": side_by_side,
        **run._asdict(),
        "each_row_once": exact,
        "bytes_a_row": stored / len(texts),
    }
    store("spark-scale", figures)
    print(speed_tables.spark_job(), speed_tables.spark_estimate(), sep="\n")
    if not exact:
        raise SystemExit("rows were lost or repeated")


if __name__ == "__main__":
    main()
