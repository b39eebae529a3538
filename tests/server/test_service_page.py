from dataclasses import replace

import pytest
from playwright.sync_api import expect

from emocause import Document
from emocause.document import Cause, ContextClause, Emotion, Verdict, span_of

CLAUSES = ["😟👨‍👩‍👧已经半夜了", "𠮷田还没回家", "他很担心", "<b>电话</b>也不通", "找到了真高兴"]
TEXT = "，".join(CLAUSES)


def span(words):
    return span_of(TEXT, TEXT.index(words), TEXT.index(words) + len(words))


def verdict(*clauses):
    return Verdict(
        causal=0.9, without_context=0.2, with_context=0.95, conditional=0.8, clauses=clauses
    )


DOCUMENT = Document(
    text=TEXT,
    language="zh",
    clauses=tuple((span(words).start, span(words).end) for words in CLAUSES),
    emotions=(
        Emotion(
            label="fear",
            polarity="negative",
            score=0.97,
            clause=span("他很担心"),
            cue=span("担心"),
            causes=(Cause(clause=span(CLAUSES[1])),),
            context=verdict(
                ContextClause(clause=span(CLAUSES[0]), effect=0.4),
                ContextClause(clause=span(CLAUSES[3]), effect=-0.1),
            ),
        ),
        Emotion(
            label="happiness",
            polarity="positive",
            clause=span(CLAUSES[4]),
            causes=(Cause(clause=span(CLAUSES[4]), phrase=span("找到了")),),
            context=verdict(),
        ),
    ),
)


class KnownAnalyzer:
    """Always finds DOCUMENT. Its verdict is a tenth for each clause before the pair."""

    def pipe(self, documents):
        return [DOCUMENT for _ in documents]

    def check(self, *, emotion, causes, before, after):
        clauses = [ContextClause(clause=span_of(c, 0, len(c)), effect=0.25) for c in before + after]
        return replace(verdict(*clauses), causal=len(before) / 10)


@pytest.fixture
def visit(browser):
    """Open a service's page. No script may fail, and nothing else may be asked for anything."""
    with browser.new_context() as context:
        expect.set_options(timeout=30_000)
        page, faults, requests = context.new_page(), [], []
        page.on("pageerror", lambda fault: faults.append(fault))
        page.on("request", lambda request: requests.append(request.url))

        def open_page(service):
            page.goto(service.url)
            return page

        yield open_page
    assert faults == []
    assert all(url.startswith(requests[0]) for url in requests)


def analyse(page, text):
    page.fill("#text", text)
    page.get_by_role("button", name="Analyse").click()


def test_highlights_land_on_their_words_after_emoji_and_text_stays_text(visit, start_service):
    page = visit(start_service(KnownAnalyzer()))
    analyse(page, TEXT)
    expect(page.locator("#result .text")).to_have_text(TEXT)
    marked = {
        role: page.locator(f"#result mark.{role}").all_text_contents()
        for role in ("emotion", "cue", "cause", "context")
    }
    assert marked == {
        "emotion": ["他很", "担心", "找到了", "真高兴"],
        "cue": ["担心"],
        "cause": [CLAUSES[1], "找到了"],
        "context": [CLAUSES[0]],
    }
    expect(page.locator("#result li").first).to_contain_text("fear 0.97")
    expect(page.locator("#result li").first).to_contain_text("Depends on context")
    expect(page.locator("#verdict q")).to_have_text([CLAUSES[0], *CLAUSES[3:]])


def test_editing_the_context_changes_the_verdict(visit, start_service):
    page = visit(start_service(KnownAnalyzer()))
    analyse(page, TEXT)
    expect(page.locator("#causal")).to_have_text("0.10")
    parts = [page.input_value(f"#{name}") for name in ("before", "causes", "emotion", "after")]
    assert parts == [*CLAUSES[:3], "\n".join(CLAUSES[3:])]
    page.get_by_label("Context before").fill("一\n\n二\n三")
    expect(page.locator("#causal")).to_have_text("0.30")
    page.get_by_role("button", name="Edit the context").last.click()
    expect(page.locator("#emotion")).to_have_value(CLAUSES[4])
    expect(page.locator("#causal")).to_have_text("0.40")


def test_it_shows_the_models_own_findings_and_failures(visit, service, bundled):
    page = visit(service)
    text = page.input_value("#text")
    analyse(page, text)
    expect(page.locator("#result .text")).to_have_text(text)
    labels = [emotion.label for emotion in bundled(text).emotions]
    assert page.locator("#result .feeling b").all_text_contents() == labels
    analyse(page, "Dieser Text ist in einer anderen Sprache.")
    expect(page.locator("#result")).to_contain_text("not Chinese")
    expect(page.locator("#context")).to_be_hidden()
    page.locator("#text").evaluate("field => field.value = 'a '.repeat(50_001)")
    page.get_by_role("button", name="Analyse").click()
    expect(page.get_by_role("alert")).to_contain_text("the limit is 100,000")


def test_it_asks_for_the_key(visit, start_service):
    page = visit(start_service(KnownAnalyzer(), "right-key"))
    analyse(page, TEXT)
    expect(page.get_by_role("alert")).to_contain_text("API key")
    page.get_by_label("API key").fill("right-key")
    analyse(page, TEXT)
    expect(page.locator("#result .text")).to_have_text(TEXT)
