"""Lay out the trend's lines. Positions are percentages, so the chart fits any width."""

from math import ceil
from typing import NamedTuple

from emocause.report.topics import POLARITIES
from emocause.report.trend import Trend

_MOST_LABELS = 4  # what a phone has room for


class Point(NamedTuple):
    x: float
    y: float
    joined: bool  # to the point before; not across periods that have no documents


class Chart(NamedTuple):
    lines: dict[str, list[Point]]
    levels: list[tuple[float, float]]  # y, share
    labels: list[tuple[float, str]]  # x, period


def lay_out(trend: Trend) -> Chart:
    buckets, numbers = trend.buckets, trend.numbers
    highest = max(bucket.share(topic) for bucket in buckets for topic in POLARITIES.values())
    top = max(ceil(highest * 5), 1) / 5
    xs = [round(100 * (place + 0.5) / len(buckets), 2) for place in range(len(buckets))]
    joined = [number - 1 in numbers for number in numbers]
    lines = {
        side: [
            Point(x, round(100 - 100 * bucket.share(topic) / top, 2), join)
            for x, bucket, join in zip(xs, buckets, joined, strict=True)
        ]
        for side, topic in POLARITIES.items()
    }
    step = ceil(len(buckets) / _MOST_LABELS)
    labels = [(xs[i], buckets[i].name) for i in range((step - 1) // 2, len(buckets), step)]
    return Chart(lines, [(100 - 25 * n, top * n / 4) for n in range(5)], labels)
