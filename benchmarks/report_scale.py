"""Time to build and to open reports of growing size, from saved results (Linux, Chromium)."""

import argparse
import json
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

from measured import measure
from playwright.sync_api import Browser, sync_playwright

from emocause import Document
from emocause.tables.results import read_results

REPORT = [Path(sys.executable).with_name("emocause"), "report"]


def vary(documents: list[Document], size: int) -> Iterator[dict[str, Any]]:
    """Copies with one character of each cause changed, so that repeats save the report no work."""
    chance = random.Random(0)
    letters = [letter for document in documents for letter in document.text if letter.isalpha()]
    for number, document in enumerate(islice(cycle(documents), size)):
        text = list(document.text)
        for _, cause in document.pairs:
            span = cause.phrase or cause.clause
            text[chance.randrange(span.start, span.end)] = chance.choice(letters)
        day = date(2025, 1, 1) + timedelta(chance.randrange(365))
        yield json.loads(document.to_json(), object_hook=offsets_only) | {
            "id": str(number),
            "text": "".join(text),
            "fields": {"shop": f"Shop {chance.randrange(20)}", "date": str(day)},
        }


def offsets_only(part: dict[str, Any]) -> dict[str, Any]:
    return {"start": part["start"], "end": part["end"]} if "start" in part else part


def open_once(browser: Browser, report: Path) -> tuple[float, int]:
    """Seconds from an empty tab to the first documents on screen, and how many the page holds."""
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        started = time.perf_counter()
        page.goto(report.as_uri())
        page.click(".masthead button")
        page.wait_for_selector("article")
        seconds = time.perf_counter() - started
        return seconds, int(page.inner_text("#matches").split()[0].replace(",", ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="a .jsonl file that emocause extract wrote")
    parser.add_argument("--sizes", type=int, nargs="+", default=[12_500, 25_000, 50_000, 100_000])
    arguments = parser.parse_args()
    documents = list(read_results(arguments.results))

    print("| Documents | Build | Per 1,000 | Memory | File | Texts held | Open |")
    print("|--:" * 7 + "|")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        results, report = Path(scratch, "results.jsonl"), Path(scratch, "report.html")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for size in arguments.sizes:
            with results.open("w") as file:
                file.writelines(f"{json.dumps(record)}\n" for record in vary(documents, size))
            seconds, memory = measure([*REPORT, results, "--by", "shop", "-o", report])
            opening, held = map(
                median, zip(*(open_once(browser, report) for _ in range(3)), strict=True)
            )
            print(
                f"| {size:,} | {seconds:.1f} s | {1000 * seconds / size:.2f} s | {memory:,.0f} MB "
                f"| {report.stat().st_size / 1e6:.1f} MB | {held:,} | {opening:.2f} s |",
                flush=True,
            )


if __name__ == "__main__":
    main()
