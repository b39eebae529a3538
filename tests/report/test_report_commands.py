import csv
import subprocess
import sys
from pathlib import Path

import pytest
from report_samples import SLOW, everyday, review, themes
from typer.testing import CliRunner

from emocause import EmocauseError, Themes
from emocause.cli.main import app

EXAMPLES = Path(__file__).parents[2] / "examples" / "reviews.csv"


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0


def save(path, documents):
    path.write_text("".join(f"{document.to_json()}\n" for document in documents), "utf-8")
    return path


def test_a_spreadsheet_and_its_saved_results_give_the_same_report(tmp_path, browser):
    direct, later, results = (tmp_path / name for name in ("a.html", "b.html", "results.jsonl"))
    command = [Path(sys.executable).with_name("emocause"), "extract", EXAMPLES, "--threads", "1"]
    subprocess.run([*command, "--by", "店铺", "-o", direct], check=True)
    subprocess.run([*command, "-o", results], check=True)
    run("report", results, "--by", "店铺", "-o", later)
    assert direct.read_bytes() == later.read_bytes()
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(direct.as_uri())
        assert "160 documents from reviews.csv" in page.inner_text(".masthead")
        assert page.locator("#groups thead button, #trend thead button").count() == 6


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--by", "city"], "no column 'city': choose from 'shop'"),
        (["--date", "shop"], "column 'shop' holds no usable date"),
        (["--themes", "absent.json"], "can't read themes from absent.json"),
        (["-o", "report.pdf"], "ends in .html"),
    ],
)
def test_a_bad_option_is_refused_and_nothing_is_written(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    results = save(tmp_path / "results.jsonl", [review(SLOW, shop="A")])
    with pytest.raises(EmocauseError, match=message):
        run("report", results, "-o", "report.html", *options)
    assert list(tmp_path.iterdir()) == [results]


def test_a_column_that_only_a_later_file_has_can_be_compared(tmp_path):
    first = save(tmp_path / "first.jsonl", [review(SLOW)] * 300)
    second = save(tmp_path / "second.jsonl", [review(SLOW, shop="Corner shop")])
    run("report", first, second, "--by", "shop", "-o", tmp_path / "report.html")
    assert "Corner shop" in (tmp_path / "report.html").read_text("utf-8")


def test_themes_are_saved_as_python_finds_them(tmp_path):
    documents = everyday() * 5
    run("themes", save(tmp_path / "results.jsonl", documents), "-o", tmp_path / "themes.json")
    assert list(Themes.load(tmp_path / "themes.json")) == list(Themes.find(documents)) != []


def test_saved_themes_give_a_table_with_the_report_s_counts(tmp_path):
    saved, table = tmp_path / "themes.json", tmp_path / "themes.csv"
    themes().save(saved)
    run("themes", save(tmp_path / "results.jsonl", everyday()), "--themes", saved, "-o", table)
    rows = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    assert [(row["theme"], row["documents"], row["share"]) for row in rows] == [
        ("Slow delivery", "5", "0.5"),
        ("Too salty", "2", "0.2"),
        ("Good taste", "1", "0.1"),
    ]
