import json

import pytest
from sklearn.metrics import cohen_kappa_score
from typer.testing import CliRunner

from emocause import EmocauseError
from emocause.cli.main import app
from emocause.corpora.votes import majority, mean_kappa, parse_votes

CORPUS = """\
1 3
(3, 2)
1,null,null,小 猫 病 了 一个月
2,null,null,今天 它 肯 吃饭 了
3,happiness,高兴,我 很 高兴

2 2
 (2,1),
1,null,null,楼下 起火 了
2,fear,害怕,大家 都 很 害怕
"""


def sample(folder, corpus=CORPUS, labels="1 1 0\n0 0 0\n", encoding="utf-8"):
    (folder / "corpus.txt").write_text(corpus, encoding)
    (folder / "labels.txt").write_text(labels, encoding)
    files = ["--corpus", f"{folder}/corpus.txt", "--labels", f"{folder}/labels.txt"]
    arguments = ["data", "conditional", *files, "-n", "1", "-o", f"{folder}/out.jsonl"]
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    return result.stderr, list(map(json.loads, (folder / "out.jsonl").read_bytes().splitlines()))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_own_files_give_the_stored_samples(tmp_path, fixtures, encoding):
    said, samples = sample(tmp_path, CORPUS.replace("\n", "\r\n"), encoding=encoding)
    stored = (fixtures / "samples-format-1.jsonl").read_bytes().splitlines()
    assert samples == list(map(json.loads, stored))
    assert "3 positive and 3 negative" in said
    assert "3 labellers" in said


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"labels": "1\n0\n1\n"}, "2 documents and the label file 3 lines"),
        ({"labels": "label\n1\n0\n"}, "line 1: give only 0 and 1"),
        ({"labels": "1,0\n0,0\n"}, "line 1: the vote is tied"),
        ({"labels": "1\n0 0 1\n"}, "line 2: it has 3 labels"),
        ({"corpus": CORPUS.replace("(3, 2)", "(4, 2)")}, "line 2: .*from 1 to 3"),
        ({"corpus": CORPUS.replace("(3, 2)", "(3, 2), (1, 1)")}, "document 1 has several"),
        ({"corpus": CORPUS.replace("2 2", "2 5")}, "line 7: .*the file ends"),
        ({"corpus": CORPUS.replace("1 3", "1 4")}, "line 7: expected 4,category"),
        ({"corpus": "", "labels": ""}, "no documents"),
    ],
)
def test_files_that_do_not_line_up_are_refused(tmp_path, files, message):
    with pytest.raises(EmocauseError, match=message):
        sample(tmp_path, **files)


def test_votes_give_the_majority_and_the_mean_kappa():
    votes = parse_votes(["1,1,0", "0\t0\t0", "", "1.0 １ 1", "0;1;0", "0 0 1"], "labels")
    first, second, third = zip(*votes, strict=True)
    pairs = [(first, second), (first, third), (second, third)]
    assert majority(votes) == [True, False, True, False, False]
    assert mean_kappa(votes) == pytest.approx(sum(cohen_kappa_score(*p) for p in pairs) / 3)
    assert mean_kappa([(True,), (False,)]) is None
