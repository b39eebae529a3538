import json
from pathlib import Path

import pytest

from emocause import Document, EmocauseError
from emocause.corpora import sources
from emocause.corpora.benchmark import leaving_out
from emocause.corpora.ceac import read_ceac
from emocause.corpora.download import origins
from emocause.corpora.ecpe import FOLDS, read_folds, text_key
from emocause.corpora.labels import read_written
from emocause.corpora.neutral import neutral_runs
from emocause.corpora.partition import partition
from emocause.corpora.posts import Post
from emocause.corpora.splits import SPLITS, text_hash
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

WRITTEN = ("written", "hard", "kinds", "chats", "staff", "experiencers")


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
    assert emotion.experiencer.text == "她"


def leaks(sides):
    """Texts, however punctuated, that the benchmark or its conditional copy has on two sides."""
    keys = [
        {text_key(each.text) for each in (*side.texts["news"], *side.pairs["conditional-zh"])}
        for side in (sides[split] for split in SPLITS)
    ]
    return sum(map(len, keys)) - len(set.union(*keys))


def test_a_text_is_on_one_side_in_every_source_that_holds_it(tmp_path, monkeypatch):
    def entry(number):
        return f"{number} 2\n(2,1)\n1,null,null,第 {number} 次 中奖\n2,happiness,高兴,很 高兴\n"

    # The first text stands in a test fold, the validation fold and a training fold.
    for fold in FOLDS:
        write(tmp_path / f"zh/ecpe/fold{fold}_test.txt", entry(fold) + entry(1) * (fold in (2, 3)))
    write(
        tmp_path / "zh/ecpe-raw/datacsv_2105.csv",
        "".join(f"0,0,第{n}次中奖，很高兴。\n" for n in FOLDS),
    )
    write(tmp_path / "zh/conditional/original_ecpe.txt", "".join(map(entry, FOLDS)))
    write(tmp_path / "zh/conditional/final_labels.txt", "0\n" * len(FOLDS))
    write(tmp_path / "zh/ceac/passages.txt", "")
    posts = [Post(f"等了{minutes}分钟") for minutes in range(100)]
    labels = (json.dumps({"hash": text_hash(post.text), "emotions": []}) for post in posts)
    write(tmp_path / "own/labels/zh-1.jsonl", "\n".join(labels))
    write(tmp_path / "zh/mecad/valid_data_pair.json", "{}")
    write(tmp_path / "zh/diaasq/train.json", "[]")
    for folder in (*WRITTEN, "conditional", "threads", "contexts", "contexts/benchmark"):
        write(tmp_path / "own" / folder / "zh-1.jsonl", "")
    two = dict.fromkeys("ab", sources.PostSource("zh", "", lambda _: posts))
    monkeypatch.setattr("emocause.corpora.partition.LEARNED", two)

    sides = partition(tmp_path, tmp_path / "own", "zh", leaving_out(tmp_path, [1]))
    assert leaks(sides) == 0
    assert [len(sides[split].pairs["conditional-zh"]) for split in SPLITS] == [8, 1, 1]
    for side in (sides[split] for split in SPLITS):
        a, b, labelled = ({each.text for each in side.texts[n]} for n in ("a", "b", "labelled-zh"))
        assert a == b == labelled != set()


def test_missing_labels_are_refused_unless_they_are_corrections(tmp_path, monkeypatch):
    monkeypatch.setattr("emocause.corpora.partition.LEARNED", {})
    with pytest.raises(EmocauseError, match=r"mistyped.labels has no \*.jsonl"):
        partition(tmp_path, tmp_path / "mistyped", "zh", None)
    for folder in WRITTEN:
        with pytest.raises(EmocauseError, match=f"{folder} has no"):
            read_written(tmp_path, "zh")
        write(tmp_path / folder / "zh-1.jsonl", '{"text": "好"}')
    written = read_written(tmp_path, "zh")
    assert (len(written["kinds-zh"]), written["mended-zh"]) == (1, [])


def test_the_real_sources_keep_their_sides_and_every_label_finds_its_text(corpora):
    labels = Path(__file__).parents[2] / "data"
    sides = partition(corpora, labels, "zh+en", leaving_out(corpora, [1, 5, 9]))
    assert leaks(sides) == 0
    lines = (line for p in labels.glob("labels/*.jsonl") for line in p.read_bytes().splitlines())
    found = (d for split in SPLITS for d in sides[split].documents("labelled-zh", "labelled-en"))
    assert {document.id for document in found} == {json.loads(line)["hash"] for line in lines}
    assert not sides.train.texts.keys() & sources.HELD_OUT.keys()
    texts = [each.text.lower() for source in sides.train.texts.values() for each in source]
    for of_a_paper in [("store owner", "murder"), ("bus", "old lady", "passengers")]:
        assert not [text for text in texts if all(word in text for word in of_a_paper)]


@pytest.mark.parametrize("source", [*sources.LEARNED.values(), *sources.HELD_OUT.values()])
def test_every_source_can_be_downloaded(source):
    assert any(origin.file.startswith(source.language) for origin in origins(source.corpus))


def test_no_learned_source_forbids_commercial_use():
    corpora = {source.corpus for source in sources.LEARNED.values()} | {
        *sources.WITH_SPANS.values()
    }
    assert not [name for name in corpora if "commercial" in sources.CREDITS[name][1].lower()]
