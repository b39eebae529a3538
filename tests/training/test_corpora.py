from pathlib import Path

from emocause import Document
from emocause.corpora.ceac import read_ceac
from emocause.corpora.ecpe import FOLDS, read_folds, text_key
from emocause.corpora.neutral import neutral_runs
from emocause.corpora.partition import partition
from emocause.evaluation.metrics import Counts, numbered_pairs, pair_counts

RAW = "7,0,天亮了。鸡叫了，门开了，他起床，他出门，“[-1*1v]中了奖[/-1*1v]！”他很[f]高兴[/f]。\n"
FOLD = """7 7
 (7,6), (7,6),
1,null,null,天亮 了
2,null,null,鸡 叫 了
3,null,null,门 开 了
4,null,null,他 起床
5,null,null,他 出门 去
6,null,null,中 了 奖
7,happiness&happiness,高兴&开心,他 很 高兴
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def benchmark_document(folder):
    write(folder / "zh/ecpe-raw/datacsv_2105.csv", RAW)
    for fold in FOLDS:
        write(folder / f"zh/ecpe/fold{fold}_test.txt", FOLD)
    return read_folds(folder)[1][0]


def test_gold_clauses_are_laid_over_the_raw_text(tmp_path):
    ((emotion, cause),) = benchmark_document(tmp_path).pairs
    assert (emotion.label, emotion.cue.text, cause.clause.text) == ("happiness", "高兴", "中了奖")


def test_neutral_runs_keep_clear_of_the_emotion(tmp_path):
    (run,) = neutral_runs([benchmark_document(tmp_path)])
    assert run.text == "天亮了。鸡叫了，门开了，他起床，"


def test_predictions_are_scored_in_the_gold_clause_numbers(tmp_path):
    gold = benchmark_document(tmp_path)
    causes = [{"clause": {"start": 20, "end": 24}}, {"clause": {"start": 0, "end": 2}}]
    emotion = {"label": "fear", "clause": {"start": 27, "end": 30}, "causes": causes}
    predicted = Document.from_dict({"text": gold.text, "emotions": [emotion]})
    assert numbered_pairs(predicted, gold) == {(7, 6), (7, 1)}
    counts = pair_counts([predicted, Document(text=gold.text)], [gold, gold])
    assert (counts, counts.f1) == (Counts(correct=1, predicted=2, gold=2), 0.5)


def test_ceac_tags_become_spans(tmp_path):
    line = (
        "<cause id=1 type=v>下雪了</cause>，<experiencer>她</experiencer>很<keyord>开心</keyord>，"
    )
    write(tmp_path / "zh/ceac/passages.txt", line)
    ((emotion, cause),) = read_ceac(tmp_path)[0].pairs
    assert (emotion.label, emotion.cue.start, cause.clause.text) == ("happiness", 6, "下雪了")


def test_no_text_is_on_two_sides_and_every_label_finds_its_text(corpora):
    labels = Path(__file__).parents[2] / "data"
    sides = partition(corpora, labels, test_fold=9).values()
    keys = [{text_key(document.text) for document in side.news} for side in sides]
    assert sum(map(len, keys)) == len(set.union(*keys)) == 1933
    lines = sum(len(path.read_bytes().splitlines()) for path in labels.glob("labels/*.jsonl"))
    assert sum(len(side.labelled) for side in sides) == lines
    conditions = (labels / "conditional" / "part-1.jsonl").read_bytes().splitlines()
    assert sum(len(side.conditions) for side in sides) == len(conditions)
