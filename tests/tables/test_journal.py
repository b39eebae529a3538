import random
import sys

import pytest

from emocause import EmocauseError
from emocause.tables.journal import journal_path, open_journal
from emocause.tables.results import read_results

RUN = {"the input": [["a.csv", "0f"]], "--threshold": None}


@pytest.fixture
def stored(fixtures):
    return (fixtures / "journal-format-1.partial").read_bytes()


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.csv"


def test_a_journal_cut_anywhere_resumes_with_no_row_lost_or_doubled(output, stored, fixtures):
    documents = list(read_results(fixtures / "record-schema-1.jsonl"))
    ends = [index + 1 for index, byte in enumerate(stored) if byte == ord("\n")]
    cuts = [0, *ends, *(end - 1 for end in ends), *random.Random(0).sample(range(len(stored)), 60)]
    for cut in cuts:
        journal_path(output).write_bytes(stored[:cut])
        with open_journal(output, RUN, resume=True) as journal:
            kept = list(journal.recover())
            assert len(kept) == sum(end <= cut for end in ends[1:])
            journal.extend(documents[len(kept) :])
            assert list(journal) == documents
        assert not journal_path(output).exists()


@pytest.mark.parametrize(
    ("old", "new", "resume", "message"),
    [
        (b"", b"", False, "add --resume to go on, or delete"),
        (b'"0f"', b'"1f"', True, "since the input changed"),
        (b'journal": 1', b'journal": 2', True, "since the journal's format changed"),
        (b'{"emocause_journal"', b"notes", False, "is in the way"),
    ],
)
def test_a_refusal_leaves_the_journal_as_it_was(output, stored, old, new, resume, message):
    content = stored.replace(old, new)
    journal_path(output).write_bytes(content)
    with pytest.raises(EmocauseError, match=message), open_journal(output, RUN, resume):
        pass
    assert journal_path(output).read_bytes() == content


def test_another_run_starts_afresh(output, stored):
    journal_path(output).write_bytes(stored)
    with open_journal(output, RUN | {"--threshold": 0.9}, resume=False) as journal:
        assert list(journal.recover()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs flock")
def test_two_runs_cannot_share_an_output(output):
    with (
        open_journal(output, RUN, resume=False),
        pytest.raises(EmocauseError, match="another run is writing"),
        open_journal(output, RUN, resume=True),
    ):
        pass
