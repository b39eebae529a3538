"""A transformer's graph, rewritten to multiply its 8-bit weights as they are stored.

Rounding to 8 bits turns a difference of 1e-7 into one of 1e-2. So each token's states must be the
same to the last bit, whatever else is in the batch: a token has a scale of its own, and attention
adds its terms in an order that padding can't change.
"""

from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from emocause.pipeline.branches import PREFIX
from emocause.pipeline.weights import SCALE, is_stored_in_8_bits

_RUNTIMES_OWN = "com.microsoft"


class _Levels(NamedTuple):
    """How a row is rounded to 0..255: where zero goes, and the least that 255 may stand for."""

    zero: int
    least_top: float


_EITHER_SIGN = _Levels(128, 1e-6)
# GELU is never below -0.17, which 32 levels of at least 1.2 / 223 reach.
_AFTER_GELU = _Levels(32, 1.2)


def in_eight_bits(graph: bytes) -> bytes:
    """With the same inputs and outputs."""
    model = onnx.load_from_string(graph)
    weights = [*model.graph.initializer]
    scaled = {w.name for w in weights if is_stored_in_8_bits(PREFIX + w.name, len(w.dims))}
    makers = {output: node for node in model.graph.node for output in node.output}
    rewritten = _Nodes()
    for node in model.graph.node:
        maker = makers.get(node.input[0]) if node.input else None
        after = maker.op_type if maker else None
        if node.op_type == "Gemm" and node.input[1] in scaled:
            result = _linear(rewritten, *node.input, after_gelu=after == "Gelu")
        elif node.op_type == "Gather" and node.input[0] in scaled:
            result = _embedding(rewritten, *node.input)
        elif node.op_type == "MatMul" and maker and after == "Softmax":
            rewritten.nodes.remove(maker)
            result = _attention(rewritten, maker.input[0], node.input[1])
        else:
            rewritten.nodes.append(node)
            continue
        rewritten.nodes.append(helper.make_node("Identity", [result], node.output))
    for weight in weights:
        if weight.name in scaled:
            scale = model.graph.initializer.add()
            scale.CopyFrom(weight)
            scale.name, scale.dims[1] = weight.name + SCALE, 1
            weight.data_type = TensorProto.INT8
    del model.graph.node[:]
    model.graph.node.extend(rewritten.nodes)
    model.opset_import.append(helper.make_opsetid(_RUNTIMES_OWN, 1))
    content: bytes = model.SerializeToString()
    return content


def lone_product() -> bytes:
    kinds = {"rows": TensorProto.UINT8, "weights": TensorProto.INT8, "product": TensorProto.INT32}
    *inputs, output = (helper.make_tensor_value_info(*each, [None, None]) for each in kinds.items())
    node = helper.make_node("MatMulInteger", ["rows", "weights"], ["product"])
    graph = helper.make_graph([node], "product", inputs, [output])
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 20)])
    content: bytes = model.SerializeToString()
    return content


class _Nodes:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self._made = 0

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node, and name its output. An input is a name, or else a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self._made += 1
        output = f"eight{self._made}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, value: Any) -> str:
        return self("Constant", value=numpy_helper.from_array(np.asarray(value)))


def _linear(op: _Nodes, rows: str, weight: str, bias: str, *, after_gelu: bool) -> str:
    levels = _AFTER_GELU if after_gelu else _EITHER_SIGN
    zero, last = np.uint8(levels.zero), np.array([-1])
    top = op("ReduceMax", rows if after_gelu else op("Abs", rows), last, keepdims=0)
    steps = op("Div", op("Max", top, np.float32(levels.least_top)), np.float32(255 - levels.zero))
    rounded = op("QuantizeLinear", rows, steps, op("Expand", zero, op("Shape", steps)), axis=0)
    factors = rounded, op("Transpose", weight)
    scales = np.float32(1), op("Reshape", weight + SCALE, last)
    zeros = zero, np.int8(0)  # without the second, old runtimes crash on making weights unsigned
    product = op("MatMulIntegerToFloat", *factors, *scales, *zeros, domain=_RUNTIMES_OWN)
    # As a row, the bias isn't fused with GELU, which is quicker alone.
    bias = op("Unsqueeze", bias, np.array([0]))
    return op("Add", op("Mul", product, op("Unsqueeze", steps, last)), bias)


def _embedding(op: _Nodes, table: str, ids: str) -> str:
    rows = op("Cast", op("Gather", table, ids), to=TensorProto.FLOAT)
    return op("Mul", rows, op("Gather", table + SCALE, ids))


def _attention(op: _Nodes, scores: str, values: str) -> str:
    """softmax(scores) @ values.

    Softmax sums in vector lanes, so a masked key changes how the others are rounded. A product
    with two or more columns adds one key after another, and a masked one adds exactly nothing.
    """
    last = np.array([-1])
    weights = op("Exp", op("Sub", scores, op("ReduceMax", scores, last)))
    keys_by_two = op("Concat", op("Shape", scores, start=-1), np.array([2]), axis=0)
    totals = op("MatMul", weights, op("Expand", np.float32(1), keys_by_two))
    return op("Div", op("MatMul", weights, values), op("Gather", totals, np.array([0]), axis=-1))
