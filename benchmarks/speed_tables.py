"""The tables of where the time goes, and of the speed of the service and of Spark."""

from summaries import stored, table

_POSTS = 1e8
_CORES = 64


def stages() -> str:
    shares = stored("stages")["shares"]
    rows = (
        [stage, *(f"{each[stage]:.0%}" for each in shares.values())]
        for stage in next(iter(shares.values()))
    )
    return table(["Share of the time", *shares], rows)


def long_document() -> str:
    rows = (
        [
            f"`{model}`",
            f"{run['characters']:,}",
            f"{run['seconds_apart']:.2f} s",
            f"{run['seconds_joined']:.2f} s",
            f"{run['seconds_joined'] / run['seconds_apart']:.2f}x",
        ]
        for model, run in stored("long-document")["models"].items()
    )
    return table(["", "Characters", "As short documents", "As one", "Ratio"], rows)


def service_load() -> str:
    run = stored("service-load")
    requests = sum(run["statuses"].values())
    rows = {
        "Library, `pipe`": f"{run['library_rate']:,.0f} reviews/s",
        "Service": _beside(run["rate"], run["library_rate"], "the library"),
        **{
            f"Latency, {clients}": ", ".join(f"{p} {1000 * s:.0f} ms" for p, s in cuts.items())
            for clients, cuts in run["latency_seconds"].items()
        },
        "Requests that succeeded": f"{run['statuses'].get('200', 0):,} of {requests:,}",
        "Memory after each round": f"{', '.join(f'{mb:.0f}' for mb in run['megabytes'])} MB",
    }
    return table([f"`{run['model']}` on {run['cores']} cores", "Result"], rows.items())


def spark_job() -> str:
    run = stored("spark-scale")
    library = max(run["library_threaded"], run["library_side_by_side"])
    rows = {
        "Library, one process": f"{run['library_threaded']:,.0f} reviews/s",
        "Library, one process a core": f"{run['library_side_by_side']:,.0f} reviews/s",
        "Spark, until the kill": _beside(run["rate_before_kill"], library, "the faster"),
        "Spark, whole job": _beside(run["rate"], library, "the faster"),
        "Tasks lost and run again": run["lost_tasks"],
        "Each row exactly once": "yes" if run["each_row_once"] else "no",
        "Python worker's memory": f"{run['worker_megabytes']:.0f} MB",
        "Parquet written, with the text": f"{run['bytes_a_row']:.0f} bytes a row",
    }
    heading = f"{run['rows']:,} reviews, `{run['model']}` on {run['cores']} cores"
    return table([heading, "Result"], rows.items())


def spark_estimate() -> str:
    run = stored("spark-scale")
    core_hours = _POSTS / (run["rate"] / run["cores"]) / 3600
    rows = {
        "Core-hours": f"{core_hours:,.0f}",
        f"Time on {_CORES} cores": f"{core_hours / _CORES:.1f} hours",
        "Parquet written": f"{run['bytes_a_row'] * _POSTS / 1e9:,.0f} GB",
    }
    heading = f"`{run['model']}`, on posts of {run['characters']:.0f} characters"
    return table([heading, "Estimate"], rows.items())


def _beside(rate: float, baseline: float, name: str) -> str:
    return f"{rate:,.0f} reviews/s, {rate / baseline:.0%} of {name}"


def tables() -> dict[str, str]:
    return {
        "stages": stages(),
        "long-document": long_document(),
        "service-load": service_load(),
        "spark-job": spark_job(),
        "spark-estimate": spark_estimate(),
    }
