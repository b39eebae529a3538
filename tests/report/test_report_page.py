"""The report as a reader meets it, in Chromium."""

from dataclasses import replace

import pytest
from report_samples import SALTY, SLOW, TASTY, emotion, everyday, find, review, themes, verdict

from emocause import Document, Themes
from emocause.document import Cause, Emotion, Failure, Source, span_of
from emocause.report import records

PHONE = {"width": 360, "height": 740}
HOSTILE = [
    "</script><script>window.ran=1</script><!--<script>",
    """"'><img src=beacon.png onerror="window.ran=1"></option></title></style>""",
    "{{ 7*7 }} ${7*7} &amp; \\u003c \u202e \u2028 x",
]


def row(page, name):
    return page.locator(".row").filter(has=page.get_by_text(name, exact=True))


def figures(page, name):
    count, share = row(page, name).locator(".count, .share").all_text_contents()
    return count.split()[0], share


def listed(page):
    ids = page.locator("article .details :first-child").all_text_contents()
    return [shown.removeprefix("#") for shown in ids]


def marked(page, role):
    return "".join(page.locator(f"article mark.{role}").all_text_contents())


def cells(page, section, name):
    line = page.locator(f"#{section} tr").filter(has_text=name)
    return [cell.strip() for cell in line.locator("td").all_text_contents()]


def overflows(page, selector):
    return page.locator(selector).evaluate("box => box.scrollWidth > box.clientWidth")


def test_the_first_screen_counts_distinct_documents_and_quotes_them(open_report):
    page = open_report(everyday(), viewport={"width": 1280, "height": 720})
    assert page.locator("#negative .theme .name").all_inner_texts() == [
        "Slow delivery",
        "Too salty",
    ]
    assert page.locator(".headline b").all_inner_texts() == ["60%", "10%"]
    assert figures(page, "Slow delivery") == ("5", "50%")
    assert figures(page, "Too salty") == ("2", "20%")
    assert figures(page, "Good taste") == ("1", "10%")
    assert figures(page, "anger") == ("5", "50%")
    assert row(page, "Good taste").locator("q").all_inner_texts() == [f"{TASTY}，真是的。"]
    for section in page.locator(".overview .card").all():
        box = section.bounding_box()
        assert box["y"] + box["height"] <= 720


def test_every_count_opens_that_many_documents(open_report):
    page = open_report(everyday())
    counted, opened = zip(
        *page.locator(".row").evaluate_all(
            """rows => rows.map(row => {
                row.click();
                return [parseInt(row.querySelector(".count").textContent),
                        document.querySelectorAll("article").length];
            })"""
        ),
        strict=True,
    )
    assert len(counted) > 10
    assert opened == counted


@pytest.mark.parametrize(
    ("name", "document", "words"),
    [
        ("No emotion found", "plain", "点了一碗面。"),
        ("Emotion with no cause given", "why", "no cause given"),
        ("Failed", "bad", "Failed: not Chinese"),
    ],
)
def test_documents_with_no_finding_are_counted_and_open(open_report, name, document, words):
    page = open_report(everyday())
    assert figures(page, name) == ("1", "10%")
    row(page, name).click()
    assert listed(page) == [document]
    assert words in page.inner_text("article")


def test_search_and_filters(open_report):
    page = open_report(everyday())
    page.get_by_role("button", name="Search the documents").click()
    assert len(listed(page)) == 10
    searches = {"pizza 太慢": ["a1"], "#SALTY": ["salty"], ".*": [], "咸": ["both", "salty"]}
    for query, ids in searches.items():
        page.get_by_role("searchbox").fill(query)
        assert listed(page) == ids
    page.get_by_role("searchbox").clear()
    page.select_option("[name=label]", label="anger")
    assert listed(page) == ["a1", "a2", "a4", "both", "salty"]
    # The sure sadness in "both" doesn't vouch for its doubtful anger.
    page.get_by_role("slider").fill("90")
    assert listed(page) == ["a1", "a4", "salty"]
    assert page.get_by_role("status").inner_text() == "3 documents"


def test_an_emotion_opens_with_the_themes_behind_it(open_report):
    page = open_report(everyday())
    row(page, "anger").click()
    leading = page.locator("#leading button")
    assert leading.all_text_contents() == ["Slow delivery 4", "Too salty 1"]
    leading.last.click()
    assert listed(page) == ["salty"]


def test_spans_after_emoji_are_marked_in_the_right_place(open_report):
    text = f"👨‍👩‍👧😡𠮷，{SLOW}，🙂我很生气😡。"
    found = emotion(text, "anger", "🙂我很生气😡", SLOW, cue="生气")
    page = open_report([Document(text=text, emotions=(found,))])
    row(page, "Slow delivery").click()
    assert page.text_content(".text") == text
    assert [marked(page, role) for role in ("cause", "emotion", "cue")] == [
        SLOW,
        "🙂我很生气😡",
        "生气",
    ]


def test_a_phrase_is_marked_in_place_of_its_clause_and_may_overlap_the_emotion(open_report):
    text = f"今天{SLOW}让我生气"
    cause = Cause(clause=find(text, text), phrase=find(text, SLOW))
    found = replace(emotion(text, "anger", text), causes=(cause,))
    page = open_report([Document(text=text, emotions=(found,))])
    row(page, "Slow delivery").click()
    assert (marked(page, "cause"), marked(page, "emotion")) == (SLOW, text)


def test_a_pair_that_depends_on_context_shows_its_supporting_clauses(open_report):
    text = f"孩子等着吃药，天气不错，{SLOW}，我很生气。"

    def judged(id, context):
        found = emotion(text, "anger", "我很生气", SLOW, context=context)
        return Document(id=id, text=text, emotions=(found,))

    needy = judged("needy", verdict(text, 0.8, {"孩子等着吃药": 0.4, "天气不错": -0.1}))
    page = open_report([needy, judged("plain", verdict(text, 0.2, {}))])
    assert figures(page, "Depends on context") == ("1", "50%")
    row(page, "Slow delivery").click()
    assert marked(page, "context") == "孩子等着吃药"
    first, second = page.locator("article li").all_inner_texts()
    assert "Depends on context" in first
    assert "孩子等着吃药" in first
    assert "context" not in second
    page.hover("article mark.context")
    assert marked(page, "lit") == f"孩子等着吃药{SLOW}我很生气"


def test_results_without_verdicts_claim_nothing_about_context(open_report):
    page = open_report(everyday())
    assert row(page, "Depends on context").count() == 0
    assert "don’t say which causes depend on their context" in page.inner_text("footer")


def test_the_keyboard_opens_follows_and_closes_a_theme(open_report):
    page = open_report(everyday())
    for key in ["Tab"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    assert page.inner_text(":focus") == "Too salty"
    # Past Close, the search box, two menus and the slider, to the second finding.
    for key in ["Tab"] * 7:
        page.keyboard.press(key)
    assert marked(page, "lit") == f"{SALTY}很难过"
    assert page.locator(":focus").evaluate("node => getComputedStyle(node).outlineStyle") == "solid"
    page.keyboard.press("Escape")
    assert page.locator("dialog").is_hidden()
    assert page.inner_text(":focus .name") == "Too salty"


def test_a_long_list_comes_in_pages_and_the_focus_follows(open_report):
    page = open_report([review(SLOW, id=str(n)) for n in range(35)])
    row(page, "Slow delivery").click()
    page.get_by_role("button", name="Show more (5 left)").press("Enter")
    assert listed(page) == [str(n) for n in range(35)]
    assert page.inner_text(":focus .details") == "#30"
    assert page.locator("#more").is_hidden()


def test_a_book_is_listed_in_parts_that_lose_no_text(open_report):
    sentences = [f"😡{SALTY if n == 40 else SLOW}，气死了{n:02}。" for n in range(70)]
    text = "".join(sentences)
    emotions = tuple(
        Emotion(
            label="anger",
            polarity="negative",
            clause=span_of(text, start + 6, start + 11),
            causes=(Cause(clause=span_of(text, start + 1, start + 5)),),
        )
        for start in range(0, len(text), len(sentences[0]))
    )
    page = open_report([Document(text=text, emotions=emotions)])
    page.get_by_role("button", name="Search the documents").click()
    assert "".join(page.locator(".text").all_text_contents()) == text
    assert marked(page, "emotion") == "".join(f"气死了{n:02}" for n in range(70))
    page.select_option("[name=topic]", label="Too salty")
    assert page.locator(".details :last-child").all_text_contents() == ["part 2 of 3"]
    assert page.text_content("li.wanted q") == SALTY
    assert page.get_by_role("status").inner_text() == "1 document"


def test_roles_are_told_apart_without_colour(open_report):
    page = open_report(everyday())
    row(page, "Too salty").click()
    tags = page.locator("article:first-child mark").evaluate_all(
        "marks => marks.map(mark => getComputedStyle(mark, '::after').content)"
    )
    assert tags == ['"C1 C3"', '"E1"', '"C2"', '"E2"', '"E3"']


@pytest.mark.parametrize("hostile", HOSTILE)
def test_hostile_text_stays_text_even_without_the_policy(open_report, hostile):
    text = f"{hostile}，{SLOW}"
    documents = [
        Document(
            id=hostile,
            text=text,
            emotions=(emotion(text, "anger", hostile, SLOW), emotion(text, hostile, SLOW, hostile)),
            fields={hostile: hostile},
            source=Source(file=hostile.replace("/", "")),
            model=hostile,
        ),
        review(SLOW, tail="<b>好</b>"),
        Document(text=hostile, error=Failure(code="odd", message=hostile)),
    ]
    page = open_report(documents, themes=themes(slow=hostile), by=hostile, bypass_csp=True)
    for place in ("#negative .name", "#emotions .name", "#groups h2 bdi", "th bdi", "option"):
        assert hostile in page.locator(place).all_text_contents()
    assert page.locator(".theme q b *, .theme q b ~ *").count() == 0
    page.get_by_role("button", name="Search the documents").click()
    assert page.locator(".text").all_text_contents() == [d.text for d in documents]
    assert listed(page)[0] == hostile
    assert page.text_content(".outcome") == f"Failed: {hostile}"
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 3)
    assert page.evaluate("window.ran") is None


def test_characters_that_html_cannot_hold_keep_the_offsets(open_report):
    text = f"\x00\ud83d\r\n{SLOW}，气死了"
    page = open_report([Document(text=text, emotions=(emotion(text, "anger", "气死了", SLOW),))])
    row(page, "Slow delivery").click()
    assert (marked(page, "cause"), marked(page, "emotion")) == (SLOW, "气死了")


def test_groups_are_compared_by_share_and_a_cell_opens_its_documents(open_report):
    documents = [
        *(review(SLOW, id="small-slow", Shop="Small") for _ in range(8)),
        *(review(TASTY, "happiness", Shop=" Small ") for _ in range(2)),
        *(review(SLOW, Shop="Large") for _ in range(10)),
        *(review(TASTY, "happiness", Shop="Large") for _ in range(90)),
        review(SALTY),
    ]
    page = open_report(documents, by="shop")
    assert page.locator("#groups thead bdi").all_text_contents() == ["Large", "Small", "(blank)"]
    assert cells(page, "groups", "Slow delivery") == ["16%", "10%", "80%", "0%"]
    page.click("#groups .negative .theme .high button")
    assert listed(page) == ["small-slow"] * 8


def test_groups_past_the_limit_are_counted_together(open_report):
    page = open_report([review(SLOW, shop=n) for n in range(43)], by="shop")
    assert "The 40 largest groups are shown" in page.inner_text("#groups")
    page.get_by_role("button", name="(3 more)").click()
    assert len(listed(page)) == 3


def test_a_date_column_gives_a_trend_that_admits_its_gaps(open_report):
    documents = [
        review(SLOW, id="january", when="2025/1/5 12:30"),
        review(TASTY, "happiness", when="2025-01-20"),
        review(SLOW, when="2025年2月11日"),
        review(TASTY, "happiness", when="2025-04-09"),
        review(SLOW, when="yesterday"),
    ]
    page = open_report(documents)
    periods = page.locator("#trend thead bdi").all_text_contents()
    assert periods == ["2025-01", "2025-02", "2025-04"]
    assert cells(page, "trend", "Slow delivery") == ["60%", "50%", "100%", "0%"]
    assert "no usable date: 1 of 5" in page.inner_text("#trend")
    assert page.locator(".chart .negative line").count() == 1  # none across March
    page.locator("#trend .negative .theme button").first.click()
    assert listed(page) == ["january"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"ordered": "2025-01-05", "written": "2025-01-06"}, "choose one with --date"),
        ({"day": "03/04/2025"}, "whether the day or the month comes first"),
    ],
)
def test_unclear_dates_give_a_reason_and_no_guess(open_report, fields, reason):
    assert reason in open_report([review(SLOW, **fields)]).inner_text("#trend")


def test_other_columns_and_folders_stay_out_of_the_file(open_report, tmp_path):
    documents = [
        replace(review(SLOW, phone="13800000000"), source=Source(file=f"private/{name}"))
        for name in ("a.csv", "b.csv")
    ]
    assert "from a.csv and 1 more file." in open_report(documents).inner_text(".masthead")
    written = (tmp_path / "report.html").read_text("utf-8")
    assert "13800000000" not in written
    assert "private/" not in written


def test_a_page_that_leaves_documents_out_says_so_and_counts_them_all(open_report, monkeypatch):
    documents = [review(SLOW, id=str(n)) for n in range(299)] + [review(SALTY, id="rare")]
    assert open_report(documents).locator("#sampled").count() == 0
    monkeypatch.setattr(records, "MOST_BYTES", 5000)
    page = open_report(documents)
    held = page.text_content("#records")
    kept = held.count("真是的")
    assert 20 < kept < 300
    assert len(held.encode()) <= 5001
    assert f"the text of {kept} of the 300 documents" in page.inner_text("#sampled")
    assert figures(page, "Slow delivery") == ("299", ">99%")
    row(page, "Too salty").click()
    assert listed(page) == ["rare"]
    assert f"among the {kept} of 300" in page.inner_text(".tally")


def test_an_enormous_failed_text_is_cut_and_says_so(open_report):
    page = open_report([Document(text="长" * 9000, error=Failure(code="long", message="too long"))])
    row(page, "Failed").click()
    assert "showing 2,000 of 9,000 characters" in page.inner_text("article")


def test_a_phone_never_scrolls_sideways(open_report):
    unbroken = "w" * 300
    documents = [
        review(SLOW, tail=unbroken, id=unbroken, shop=f"{n}{unbroken}", day=f"2025-0{n}-01")
        for n in range(1, 10)
    ]
    page = open_report(documents, themes=themes(slow=unbroken), by="shop", viewport=PHONE)
    assert not overflows(page, "html")
    page.locator(".headline").first.click()
    assert not overflows(page, "dialog")


@pytest.mark.parametrize("documents", [[], everyday()[-2:]], ids=["none", "no emotions"])
def test_results_with_nothing_in_them_still_make_a_page(open_report, documents):
    page = open_report(documents, themes=Themes([]))
    assert page.locator(".headline b").all_inner_texts() == ["0%", "0%"]
    page.get_by_role("button", name="Search the documents").click()
    assert len(listed(page)) == len(documents)
