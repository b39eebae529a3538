import pytest
import report_samples

from emocause.report.page import write_report


@pytest.fixture
def open_report(browser, tmp_path):
    """Write a report and open it. Any error or request of the page fails the test."""
    path, saved = tmp_path / "report.html", tmp_path / "themes.json"
    contexts, complaints, requests = [], [], []

    def open_it(documents, *, themes=None, by=None, date=None, **settings):
        (report_samples.themes() if themes is None else themes).save(saved)
        write_report(documents, path, by=by, date=date, themes=saved)
        contexts.append(browser.new_context(offline=True, **settings))
        page = contexts[-1].new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", complaints.append)
        # A load that the page's policy blocks makes no request, but is logged here.
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(path.as_uri())
        return page

    yield open_it
    for context in contexts:
        context.close()
    assert complaints == []
    assert set(requests) <= {path.as_uri()}
