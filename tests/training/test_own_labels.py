"""Checking, scoring and training on a user's labels, and the loop through Label Studio."""

import json
import re
import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import emocause
from emocause import Document
from emocause.corpora.alignment import align
from emocause.corpora.gold import read_gold

ROOT = Path(__file__).parents[2]
TEXT = "😀 The lift broke,\nthe stairs were wet, so I was angry about it."


def span(words, text=TEXT):
    return {"start": text.index(words), "end": text.index(words) + len(words)}


def record(label="anger", text=TEXT, emotion="I was angry", causes=("lift broke",)):
    caused = [{"clause": span(words, text)} for words in causes]
    return {
        "text": text,
        "emotions": [{"label": label, "clause": span(emotion, text), "causes": caused}],
    }


def saved(path, lines, encoding="utf-8"):
    texts = (
        line if isinstance(line, str) else json.dumps(line, ensure_ascii=False) for line in lines
    )
    path.write_text("\n".join(texts), encoding)
    return path


def test_labels_off_the_boundaries_are_mapped():
    def mapped(*causes):
        document = align(Document.from_dict(record(causes=causes) | {"language": "en"}))
        assert document.emotions[0].clause.text == "so I was angry about it"
        return [
            (cause.clause.text, cause.phrase and cause.phrase.text) for _, cause in document.pairs
        ]

    assert mapped("the stairs were wet") == [("the stairs were wet", None)]
    assert mapped("were wet, so") == [("the stairs were wet", "were wet, so")]
    assert len(mapped("The lift broke,\nthe stairs were wet")) == 2


def test_data_check_lists_every_problem_by_line(command, tmp_path):
    outside = {"text": "Sad", "emotions": [{"label": "sadness", "clause": {"start": 0, "end": 9}}]}
    neutral = {"text": "We open at nine.", "emotions": []}
    lines = [record(), outside, "", record("rage"), "{oops", {"text": "Hi"}, neutral]
    test = saved(tmp_path / "test.jsonl", [neutral | {"text": "we open at nine"}])
    code, out, _ = command(
        "data", "check", saved(tmp_path / "a.jsonl", lines, "utf-16"), "--against", test
    )
    assert code == 1
    for problem in [
        "line 2: .*0-9 lies outside",
        "line 4: unknown label 'rage'",
        "warning: .*line 4: the text repeats line 1",
        "line 5: not JSON",
        'line 6: .*"emotions"',
        "line 7: the text is also in .*test.jsonl, line 1",
    ]:
        assert re.search(problem, out)
    assert (
        command("data", "check", saved(tmp_path / "b.jsonl", [record("rage")]), "--labels", "rage")[
            0
        ]
        == 0
    )


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"cause": [{"clause": span("lift")}]}, "an emotion has the unknown key 'cause'"),
        ({"causes": [{"clause": span("lift"), "phrases": []}]}, "a cause has the unknown key"),
        ({"causes": [span("lift")]}, 'a cause must be an object with a "clause"'),
        ({"causes": {"clause": span("lift")}}, '"causes" must be a list'),
        ({"cue": "angry"}, '"cue" must be offsets'),
    ],
)
def test_a_slip_in_a_typed_record_is_a_fault(command, tmp_path, slip, message):
    typed = record()
    typed["emotions"][0] |= slip
    code, out, _ = command("data", "check", saved(tmp_path / "a.jsonl", [typed]))
    assert (code, f"line 1: {message}" in out) == (1, True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "text,label"),
        ("a.json", json.dumps([record()])),
        ("a.json", json.dumps(record(), indent=2)),
    ],
)
def test_labels_in_another_layout_get_one_message(command, tmp_path, name, content):
    _, out, error = command("data", "check", saved(tmp_path / name, [content]))
    assert (out, "labels are read from JSON Lines" in error) == ("", True)


def test_data_check_warns_of_two_languages(command, tmp_path):
    lines = [record(), {"text": "今天周一", "emotions": []}]
    code, out, _ = command("data", "check", saved(tmp_path / "a.jsonl", lines))
    assert (code, "line 2: the file mixes" in out) == (0, True)


@pytest.mark.parametrize(
    ("rows", "language", "pair"),
    [
        ("1,null,null,钥匙 丢 了\n2,sadness,难过,他 很 难过", "zh", ("他很难过", "钥匙丢了")),
        (
            "1,null,null,the key was lost\n2,Sadness,sad,well, he was sad",
            "en",
            ("he was sad", "the key was lost"),
        ),
    ],
)
def test_the_benchmarks_format_loads_in_either_language(tmp_path, rows, language, pair):
    (document,) = read_gold(
        saved(tmp_path / "a.txt", ["1 2", "(2,1)", rows]), None
    ).documents.values()
    assert document.language == language
    assert [(e.label, e.clause.text, c.clause.text) for e, c in document.pairs] == [
        ("sadness", *pair)
    ]


def test_evaluate_lists_mistakes(command, tmp_path):
    text = "钥匙找到了，我很高兴。"
    lines = [
        record("happiness", text, "我很高兴", ["钥匙找到了"]),
        record("fear", f"{text}好", "我很高兴", ["好"]),
    ]
    lines[1]["emotions"][0]["causes"] = [{"clause": span("我很高兴", text)}]
    _, out, _ = command("evaluate", saved(tmp_path / "a.jsonl", lines), "--format", "jsonl")
    result = json.loads(out)
    assert result["label_accuracy"] == 0.5
    assert {"place": "line 2", "mistake": 'happiness, not fear, in "我很高兴"'} in result[
        "mistakes"
    ]
    assert {mistake["place"] for mistake in result["mistakes"]} == {"line 2"}


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([record()], "needs 20 different texts"),
        ([record("rage")], "line 1: unknown label"),
        ([record(), {"text": "今天周一", "emotions": []}], r"Chinese \(line 2\)"),
    ],
)
def test_train_refuses_what_it_cannot_learn_from(command, tmp_path, fixtures, lines, message):
    labels, english = saved(tmp_path / "a.jsonl", lines), fixtures / "model-format-2"
    options = "--from", english, "--labels", "anger"
    _, _, error = command("train", labels, "-o", tmp_path / "model", *options)
    assert re.search(message, error)


def test_train_never_writes_among_other_files(command, tmp_path):
    assert (
        "other files"
        in command("train", saved(tmp_path / "a.jsonl", [record()]), "-o", tmp_path)[2]
    )


def test_own_labels_replace_the_models(command, tmp_path, fixtures):
    kinds = {"wish": "真希望能有{}", "bug": "{}又坏了"}
    things = [
        "空调",
        "电梯",
        "热水",
        "网络",
        "投影",
        "话筒",
        "打印机",
        "门锁",
        "电视",
        "冰箱",
        "台灯",
        "风扇",
        "洗衣机",
        "插座",
        "窗帘",
    ]
    texts = [(label, form.format(thing)) for label, form in kinds.items() for thing in things]
    path = saved(tmp_path / "a.jsonl", [record(label, text, text, [text]) for label, text in texts])
    options = "--labels", "wish,bug:negative", "--cache", tmp_path, "--epochs", 6
    earlier = shutil.copytree(fixtures / "model-format-2", tmp_path / "mine")
    code, _, notice = command("train", path, *options, "-o", earlier)
    assert (code, "will be replaced" in notice) == (0, True)
    analyzer = emocause.load(tmp_path / "mine")
    found = [analyzer(form.format("烤箱")).emotions[0] for form in kinds.values()]
    assert [(e.label, e.polarity) for e in found] == [("wish", None), ("bug", "negative")]
    assert analyzer.check(emotion="很难过", causes=["门坏了"]) == emocause.load().check(
        emotion="很难过", causes=["门坏了"]
    )


def test_the_tutorial_helps(command, tmp_path, monkeypatch):
    tutorial = (ROOT / "docs" / "using" / "own-labels.md").read_text("utf-8").split("## Correct")[0]
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    # `base` would take minutes.
    for module in ("train", "evaluate"):
        monkeypatch.setattr(f"emocause.cli.{module}.DEFAULT_MODEL", "fast")
    tutorial = tutorial.replace(" --threads 2", "")
    runs = [command(*shlex.split(line)) for line in re.findall(r"^emocause (.*)", tutorial, re.M)]
    assert [code for code, _, _ in runs] == [0] * 5
    before, after = (float(re.search(r"pair F1 +(\S+)", runs[step][1])[1]) for step in (1, 3))
    assert after > before + 0.01


@pytest.fixture
def corrected(command, tmp_path):
    """Export a result, let `change` correct its task as the editor would, and import that."""

    def run(change):
        result = record(causes=["lift broke", "stairs were wet"])
        result["emotions"][0]["cue"] = span("angry")
        result["emotions"].insert(0, {"label": 'a"<b', "clause": span("😀")})
        command(
            "data",
            "to-label-studio",
            saved(tmp_path / "r.jsonl", [result]),
            "-o",
            tmp_path / "t.json",
        )
        (task,) = json.loads((tmp_path / "t.json").read_bytes())
        regions = task["predictions"][0]["result"]
        change(regions)
        done = task | {
            "id": 4,
            "annotations": [{"result": regions}, {"result": [], "was_cancelled": True}],
        }
        export = saved(tmp_path / "export.json", [[done, task]])
        return result, command("data", "from-label-studio", export, "-o", tmp_path / "gold.jsonl")[
            2
        ]

    return run


def test_label_studio_gives_back_the_corrected_labels(corrected, tmp_path):
    def change(regions):
        regions[1]["value"]["labels"] = ["fear"]
        regions[-1] |= {"from_id": regions[-1]["to_id"], "to_id": regions[-1]["from_id"]}

    result, notice = corrected(change)
    result["emotions"][1]["label"] = "fear"
    imported = Document.from_dict(json.loads((tmp_path / "gold.jsonl").read_bytes()))
    assert imported == Document.from_dict(result)
    assert "1 tasks had no submitted annotation" in notice
    offered = {tag.get("value") for tag in ElementTree.parse(tmp_path / "t.xml").iter("Label")}
    assert offered >= {'a"<b', "fear", "cause", "cue"}


def test_a_relation_to_a_cue_reaches_its_emotion(corrected, tmp_path):
    result, _ = corrected(lambda regions: regions[-1].update(to_id=regions[2]["id"]))
    imported = Document.from_dict(json.loads((tmp_path / "gold.jsonl").read_bytes()))
    assert imported == Document.from_dict(result)


def test_a_failed_document_gets_no_task(command, tmp_path):
    error = {"code": "unsupported_language", "message": ""}
    failed = {"id": "7", "text": "Hola", "emotions": [], "error": error}
    results, tasks = saved(tmp_path / "r.jsonl", [failed, record()]), tmp_path / "t.json"
    _, _, notice = command("data", "to-label-studio", results, "-o", tasks)
    assert [task["data"]["text"] for task in json.loads(tasks.read_bytes())] == [TEXT]
    assert "1 failed documents are left out; the first has the id 7" in notice


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda regions: regions.pop(), "task 4: the cause 'stairs were wet' has no emotion"),
        (lambda regions: regions[1]["value"].update(start=0), "task 4: offsets 0-"),
        (lambda regions: regions[1].pop("value"), "task 4 is malformed"),
    ],
)
def test_an_unusable_annotation_is_refused_by_task(corrected, change, message):
    assert message in corrected(change)[1]
