"""A model's weights as they are stored: in half precision, or in 8 bits with a scale a row."""

import re
from collections.abc import Mapping

import numpy as np
from safetensors.numpy import load, save

SCALE = ".scale"
# Only a transformer and the table of tokens are large enough for their size to matter.
_IN_8_BITS = re.compile(r"\.transformer\.(?!position\.)|^encoder\.tokens\.embedding\.")


def is_stored_in_8_bits(name: str, axes: int) -> bool:
    return axes == 2 and bool(_IN_8_BITS.search(name))


def pack_weights(weights: Mapping[str, np.ndarray]) -> bytes:
    stored: dict[str, np.ndarray] = {}
    for name, weight in weights.items():
        if is_stored_in_8_bits(name, weight.ndim):
            scale = np.maximum(np.abs(weight).max(1, keepdims=True), 1e-12) / 127
            stored |= {name: (weight / scale).round().astype(np.int8), name + SCALE: scale}
        else:
            stored[name] = weight.astype(np.float16)
    packed: bytes = save(stored)
    return packed


def unpack_weights(content: bytes, eight_bits: bool = False) -> dict[str, np.ndarray]:
    return widened(load(content), eight_bits)


def widened(stored: Mapping[str, np.ndarray], eight_bits: bool = False) -> dict[str, np.ndarray]:
    """In float32. For a graph in `eight_bits`, such matrices stay so, beside their scales."""
    if eight_bits:
        return {n: w if w.dtype == np.int8 else w.astype("f4") for n, w in stored.items()}
    return {name: unpacked(stored, name) for name in stored if not name.endswith(SCALE)}


def unpacked(
    stored: Mapping[str, np.ndarray], name: str, rows: np.ndarray | slice = slice(None)
) -> np.ndarray:
    """One weight, or some of its rows."""
    weight, scale = stored[name][rows], stored.get(name + SCALE)
    values: np.ndarray = weight.astype("f4") if scale is None else weight * scale[rows]
    return values
