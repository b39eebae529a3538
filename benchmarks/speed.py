"""Raw text to JSON records, against the bare forward pass of BERT on the same documents."""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from timeit import repeat

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper
from summaries import options, store

import emocause
from emocause import Analyzer
from emocause.corpora.ecpe import read_folds
from emocause.pipeline.arrays import collate
from emocause.pipeline.folder import open_model
from emocause.pipeline.graph import CPU, Graph, runs_eight_bits
from emocause.pipeline.pretrained import CHINESE_BERT, load_encoder, load_tokenizer

_DOCUMENTS = 128
_BERT_BATCH = 8
_ROUNDS = 3
_SHORT_TEXT = "钥匙找到了，我很高兴。"
_SHORT_REPEATS = 20
_MATRIX_SIDE = 1536
_MATRIX_REPEATS = 20
_BERT, _BARE_BASE = "BERT's forward pass", "`base`, `--no-context`"

Reader = Callable[[Sequence[str]], object]


def timed_documents(data: Path) -> list[str]:
    news = [document.text for fold in read_folds(data).values() for document in fold]
    return news[:: len(news) // _DOCUMENTS][:_DOCUMENTS]


def bare_bert(texts: Sequence[str]) -> Reader:
    """Tokenised beforehand, so that only the forward pass is timed."""
    tokenizer, bert = load_tokenizer(CHINESE_BERT), load_encoder(CHINESE_BERT)
    ids = {text: torch.tensor(tokenizer(text, truncation=True).input_ids) for text in texts}

    @torch.inference_mode()
    def read(texts: Sequence[str]) -> None:
        rows = sorted((ids[text] for text in texts), key=len)
        for start in range(0, len(rows), _BERT_BATCH):
            batch = torch.nn.utils.rnn.pad_sequence(rows[start : start + _BERT_BATCH], True)
            bert(batch, attention_mask=batch != 0)

    return read


def records(analyzer: Analyzer, texts: Sequence[str]) -> list[str]:
    return [document.to_json() for document in analyzer.pipe(texts)]


def seconds(read: Reader, texts: Sequence[str]) -> float:
    started = time.perf_counter()
    read(texts)
    return time.perf_counter() - started


def matrix_rate(eight_bits: bool, threads: int) -> float:
    """Operations a second in ONNX Runtime's quickest of several large products."""
    operator, row, weight, product = (
        ("MatMulInteger", TensorProto.UINT8, np.int8, TensorProto.INT32)
        if eight_bits
        else ("MatMul", TensorProto.FLOAT, np.float32, TensorProto.FLOAT)
    )
    shape = [_MATRIX_SIDE] * 2
    graph = helper.make_graph(
        [helper.make_node(operator, ["rows", "weights"], ["product"])],
        "product",
        [helper.make_tensor_value_info("rows", row, shape)],
        [helper.make_tensor_value_info("product", product, shape)],
        [numpy_helper.from_array(np.ones(shape, weight), "weights")],
    )
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 20)])
    multiply = Graph(model.SerializeToString(), {}, "", threads)
    rows = {"rows": np.ones(shape, helper.tensor_dtype_to_np_dtype(row))}
    return (
        2 * _MATRIX_SIDE**3 / min(repeat(lambda: multiply(rows), repeat=_MATRIX_REPEATS, number=1))
    )


def operations(sizes: Iterable[int], width: int, layers: int = 12) -> int:
    """In the products of a BERT-shaped transformer over passages of these sizes, unpadded."""
    return layers * sum(24 * size * width**2 + 4 * size**2 * width for size in sizes)


def operations_of_bert(texts: Sequence[str]) -> int:
    rows = load_tokenizer(CHINESE_BERT)(list(texts), truncation=True).input_ids
    return operations(map(len, rows), 768)


def operations_of_base(texts: Sequence[str]) -> int:
    base = open_model("base")
    read, shape = base.window_readers()["zh"], base.manifest.architecture
    batch = collate([window for text in texts for window in read(text, read.split(text))])
    with_marks = (batch.passage_sizes + 2).tolist()
    return operations(with_marks, shape["state_width"], shape["transformer"]["layers"])


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    news = timed_documents(arguments.data)
    load = partial(emocause.load, threads=arguments.threads)
    readers = {
        _BERT: bare_bert([*news, _SHORT_TEXT]),
        "`base`": partial(records, load("base")),
        _BARE_BASE: partial(records, load("base", context=False)),
        "`fast`": partial(records, load("fast")),
        "`fast`, `--no-context`": partial(records, load("fast", context=False)),
        "`accurate`": partial(records, load("accurate")),
    }
    latencies = [
        median(seconds(read, [_SHORT_TEXT]) for _ in range(_SHORT_REPEATS))
        for read in readers.values()
    ]
    # Taking turns spreads a busy spell of the machine over all of them.
    rounds = [[seconds(read, news) for read in readers.values()] for _ in range(_ROUNDS)]
    totals = [median(each) for each in zip(*rounds, strict=True)]
    systems = {}
    for name, total, latency in zip(readers, totals, latencies, strict=True):
        rate, ratio = len(news) / total, totals[0] / total
        systems[name] = {"documents_a_second": rate, "ratio": ratio, "latency_seconds": latency}
    rates = {bits: matrix_rate(bits == 8, arguments.threads) for bits in (32, 8)}
    for name, count, bits in (
        (_BERT, operations_of_bert(news), 32),
        (_BARE_BASE, operations_of_base(news), 8 if runs_eight_bits(CPU) else 32),
    ):
        reached = count / len(news) * systems[name]["documents_a_second"]
        systems[name]["matrices"] = {
            "bits": bits,
            "rate": rates[bits],
            "share": reached / rates[bits],
        }
    command = f"python benchmarks/speed.py --data DATA --threads {arguments.threads}"
    store("speed", {"command": command, "systems": systems})


if __name__ == "__main__":
    main()
