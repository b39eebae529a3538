from emocause.text.windows import MARGIN, SIZE, plan_windows


def test_every_clause_is_owned_once_with_its_margin_in_view():
    for count in range(200):
        windows = list(plan_windows(count))
        assert [clause for _, owned in windows for clause in owned] == list(range(count))
        for read, owned in windows:
            assert len(read) <= SIZE
            assert read.start <= max(owned.start - MARGIN, 0)
            assert min(owned.stop + MARGIN, count) <= read.stop <= count


def test_a_long_document_is_read_at_most_twice():
    assert sum(len(read) for read, _ in plan_windows(10_000)) <= 20_000
