"""`device=`, against a mock of the CUDA provider: no GPU is used."""

import json
import pickle
import shutil

import onnxruntime
import pytest

import emocause
from emocause import EmocauseError
from emocause.pipeline import analyzer, branches, graph
from emocause.pipeline.folder import MANIFEST

CUDA, CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
TEXT = "等了两个小时，我很生气。"
PAIR = ("--emotion", "我很生气", "--cause", "等了两个小时")


@pytest.fixture
def cuda(monkeypatch):
    """Sessions that note the provider they were asked for, and compute on the CPU."""

    class Session(onnxruntime.InferenceSession):
        opened, loads, at_start, at_run = [], True, None, None

        def __init__(self, content, options, providers, **_):  # as old releases, with no keyword
            if self.at_start:
                raise self.at_start
            super().__init__(content, options, providers=[CPU])
            self.asked, self.content = providers, content
            self.opened.append(self)

        def get_providers(self):
            return [CUDA, CPU] if self.loads else [CPU]

        def run(self, *arguments):
            if self.at_run:
                raise self.at_run
            return super().run(*arguments)

    monkeypatch.setattr(onnxruntime, "InferenceSession", Session)
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [CUDA, CPU])
    monkeypatch.setattr(onnxruntime, "preload_dlls", lambda: print("no cuDNN"), raising=False)
    yield Session
    for cached in (graph._load_cuda_libraries, branches._opened, analyzer._load_once):
        cached.cache_clear()


def test_the_model_and_the_bundled_judge_open_on_the_gpu_without_tf32(cuda, fixtures, tmp_path):
    folder = shutil.copytree(fixtures / "model-format-1", tmp_path / "model")
    manifest = json.loads((folder / MANIFEST).read_text("utf-8")) | {"context": None}
    (folder / MANIFEST).write_text(json.dumps(manifest))
    loaded = emocause.load(folder, threads=1, device="CUDA:1")
    loaded.check(emotion="我很生气", causes=["等了两个小时"])
    assert [s.asked for s in cuda.opened] == [[(CUDA, {"device_id": 1, "use_tf32": 0})]] * 3
    assert not any(session._enable_fallback for session in cuda.opened)


def test_the_gpu_gets_no_graph_in_8_bits(cuda, fixtures):
    loaded = emocause.load(fixtures / "model-format-5", threads=1, device="cuda")
    loaded.check(emotion="我很生气", causes=["等了两个小时"])
    assert [b"MatMulInteger" in session.content for session in cuda.opened] == [False] * 3


def test_a_pickled_analyzer_keeps_its_device_in_both_languages(cuda):
    pickled = pickle.dumps(emocause.load("fast", threads=1, device="cuda"))
    cuda.opened.clear()
    documents = pickle.loads(pickled).pipe([TEXT, "I was furious because the parcel was lost."])
    assert [document.language for document in documents] == ["zh", "en"]
    assert len(pickled) < 5000
    assert len(cuda.opened) == 3
    assert all(s.asked == [(CUDA, {"device_id": 0, "use_tf32": 0})] for s in cuda.opened)


@pytest.mark.parametrize("arguments", [("extract", "--text", TEXT), ("check", *PAIR)])
def test_commands_use_the_device_and_print_only_results(cuda, command, arguments):
    code, out, err = command(*arguments, "--model", "fast", "--device", "cuda")
    assert (code, err) == (0, "no cuDNN\n")
    assert json.loads(out)
    assert {session.asked[0][0] for session in cuda.opened} == {CUDA}


@pytest.mark.parametrize("arguments", [("extract", "--text", TEXT), ("check", *PAIR), ("serve",)])
def test_a_runtime_without_cuda_is_refused(command, monkeypatch, arguments):
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [CPU])
    monkeypatch.setattr("emocause.server.listening.prepare_signals", lambda: None)
    code, out, err = command(*arguments, "--device", "cuda")
    assert (code, out) == (2, "")
    assert "no CUDA provider" in err
    assert "pip install 'onnxruntime-gpu" in err


@pytest.mark.parametrize(
    ("fault", "value", "cause"),
    [("loads", False, "did not load"), ("at_start", RuntimeError("no driver\nat 7"), "no driver")],
)
def test_a_listed_provider_that_does_not_start_is_refused_by_load(cuda, fault, value, cause):
    setattr(cuda, fault, value)
    with pytest.raises(EmocauseError, match=rf"{cause}\): check that nvidia-smi.*device to cpu"):
        emocause.load("fast", device="cuda")


@pytest.mark.filterwarnings("ignore:Specified provider")
@pytest.mark.skipif(CUDA in onnxruntime.get_available_providers(), reason="CUDA may start here")
def test_the_real_runtimes_fall_back_to_the_cpu_is_refused(monkeypatch):
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [CUDA, CPU])
    with pytest.raises(EmocauseError, match="can't start on cuda"):
        emocause.load("fast", device="cuda")


def test_a_gpu_that_fills_gives_a_refusal(cuda):
    cuda.at_run = RuntimeError("Failed to allocate memory")
    with pytest.raises(EmocauseError, match=r"on cuda \(Failed to allocate memory\): free some"):
        emocause.load("fast", device="cuda")(TEXT)


@pytest.mark.parametrize("device", ["gpu", "cuda:", "cuda:-1", "", 0, None])
def test_an_unknown_device_is_refused(device):
    with pytest.raises(EmocauseError, match="device is cpu, cuda"):
        emocause.load("fast", device=device)
