"""The tables of speed and memory."""

from summaries import stored, table

_POSTS = 1e8
_CORES = 64


def speed() -> str:
    def share(matrices: dict[str, float] | None) -> str:
        if not matrices:
            return ""
        return (
            f"{matrices['share']:.0%} of {matrices['rate'] / 1e9:,.0f} GOPS, {matrices['bits']}-bit"
        )

    rows = (
        [
            name,
            f"{each['documents_a_second']:.1f}",
            f"{each['ratio']:.1f}x",
            f"{1000 * each['latency_seconds']:.1f} ms",
            share(each.get("matrices")),
        ]
        for name, each in stored("speed")["systems"].items()
    )
    headings = ["", "Documents a second", "Against BERT", "One short text", "Of the matrix rate"]
    return table(headings, rows)


def eight_bits() -> str:
    run = stored("eight-bits")
    (wide, narrow), texts, agreed = run["systems"].values(), run["texts"], run["agreement"]
    pooled = run["pooled"]
    within = "{:+.3f} to {:+.3f}".format(*pooled["interval"])
    rows = [[f"`{goal}`", texts[goal], wide[goal], narrow[goal]] for goal in wide if goal in texts]
    return table(
        ["On validation data", "Texts", *run["systems"]],
        [
            *rows,
            [
                f"Pair F1, pooled (95% interval of the change: {within})",
                pooled["texts"],
                *pooled["pair_f1"],
            ],
            [
                "CPU time, with verdicts",
                texts["all"],
                *(f"{s['cpu_seconds']:.0f} s" for s in (wide, narrow)),
            ],
            ["Texts with the same emotions and causes", "", "", f"{agreed['same_findings']:.1%}"],
            ["In those, mean change in an emotion's score", "", "", agreed["mean_score_gap"]],
            [
                "In those, verdicts on the same side of 0.5",
                "",
                "",
                f"{agreed['same_verdicts']:.2%}",
            ],
            ["Largest change in a score when a text is read alone", "", "", run["gap_when_alone"]],
        ],
    )


def cost() -> str:
    def cells(run: dict[str, float], name: str, unit: str) -> list[str]:
        return [unit.format(run[name]), f"{run[name] / run[f'baseline_{name}']:.2f}x"]

    rows = (
        [name, *cells(run, "seconds", "{:.1f} s"), *cells(run, "megabytes", "{:.0f} MB")]
        for name, run in stored("cost")["runs"].items()
    )
    return table(["Run, against its baseline", "Time", "Ratio", "Peak memory", "Ratio"], rows)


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
        "speed": speed(),
        "eight-bits": eight_bits(),
        "cost": cost(),
        "stages": stages(),
        "long-document": long_document(),
        "service-load": service_load(),
        "spark-job": spark_job(),
        "spark-estimate": spark_estimate(),
    }
