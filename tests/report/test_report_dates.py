from datetime import date, timedelta

import pytest

from emocause import Document, EmocauseError
from emocause.report.dates import date_columns, read_dates
from emocause.report.topics import classify
from emocause.report.trend import find_trend


@pytest.mark.parametrize(
    "written",
    [
        "2025-03-31",
        "2025/3/31 8:05",
        "2025.03.31",
        "2025年3月31日 下午",
        "2025-03-31T23:59:00+08:00",
        "20250331",
        "20250331080500",
        "31/03/2025",
        "3/31/2025",
        "1743400000",
        "1743400000000",
    ],
)
def test_dates_as_exports_write_them(written):
    assert read_dates([written], "day") == [date(2025, 3, 31)]


@pytest.mark.parametrize("written", ["", "昨天", "2025-02-30", "1970-01-01", "9999-12-31"])
def test_what_is_no_date_is_left_undated(written):
    assert read_dates([written, "2025-03-31"], "day")[0] is None


def test_one_clear_date_settles_the_order_for_its_column():
    assert read_dates(["03/04/2025", "31/03/2025"], "day")[0] == date(2025, 4, 3)
    assert read_dates(["03/04/2025", "03/31/2025"], "day")[0] == date(2025, 3, 4)
    with pytest.raises(EmocauseError, match="whether the day or the month"):
        read_dates(["31/03/2025", "03/31/2025"], "day")


def test_bare_digits_are_dates_only_under_a_name_that_says_so():
    fields = {"订单号": "20250331", "下单时间": "20250331", "stars": 5, "when": "2025-03-31"}
    assert date_columns([Document(text="", fields=fields)]) == ["下单时间", "when"]


@pytest.mark.parametrize(
    ("days", "each_day", "unit"),
    [(10, 30, "day"), (70, 5, "week"), (300, 1, "month"), (1500, 1, "quarter"), (4000, 1, "year")],
)
def test_the_period_fits_the_page_and_the_documents(days, each_day, unit):
    dates = [str(date(2010, 1, 4) + timedelta(day)) for day in range(days)] * each_day
    trend, _ = find_trend([classify(Document(text="", fields={"d": d}), ()) for d in dates], None)
    assert trend.unit == unit
    assert sum(bucket.size for bucket in trend.buckets) == len(dates)


def test_months_are_not_shown_as_days():
    entries = [classify(Document(text="", fields={"d": f"2025年{n}月"}), ()) for n in (1, 2)]
    assert [bucket.name for bucket in find_trend(entries, "d")[0].buckets] == ["2025-01", "2025-02"]
