import re

import figures
import pytest
import stages
from summaries import ROOT, stored, with_tables

from emocause.pipeline import judge
from emocause.pipeline.branches import branch_manifest
from emocause.pipeline.folder import open_model

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


@pytest.mark.parametrize("run", ["held-out", "familiar", "base", "fast", "accurate", "people"])
def test_the_stored_figures_were_measured_on_the_bundled_weights(run):
    measured = stored(run)["checksums"]
    assert measured == {name: open_model(name).manifest.checksums for name in measured} != {}


@pytest.mark.parametrize("run", ["verdicts", "conditional-base"])
def test_the_stored_verdicts_were_measured_on_the_bundled_judge(run):
    assert stored(run)["judge"] == branch_manifest(judge.FOLDER).checksums


def test_every_table_is_shown_and_none_is_stale():
    tables = figures.tables()
    pages = with_tables(tables)
    assert [page for page, text in pages.items() if text != page.read_text("utf-8")] == []
    assert [name for name, table in tables.items() if table not in "".join(pages.values())] == []


def test_the_profile_times_every_stage_and_none_twice():
    shares = stages.shares(["等了两个小时，我很生气。"], threads=1)
    assert [stage for stage, share in shares.items() if share <= 0] == []


def test_a_blank_line_ends_every_table():
    """Markdown takes a line of text straight after a table for one more row."""
    unended = re.compile(r"^\|.*\|\n[^|\n]", re.MULTILINE)
    assert [page for page in PAGES if unended.search(page.read_text("utf-8"))] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], path
