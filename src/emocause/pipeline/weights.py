"""A model's weights as they are stored: in half precision, or in 8 bits with a scale a row."""

import re
from collections.abc import Mapping

import numpy as np
from safetensors.numpy import load, save

_SCALE = ".scale"
# Only a transformer and the table of tokens are large enough for their size to matter.
_IN_8_BITS = re.compile(r"\.transformer\.(?!position\.)|^encoder\.tokens\.embedding\.")


def pack_weights(weights: Mapping[str, np.ndarray]) -> bytes:
    stored: dict[str, np.ndarray] = {}
    for name, weight in weights.items():
        if _IN_8_BITS.search(name) and weight.ndim == 2:
            scale = np.maximum(np.abs(weight).max(1, keepdims=True), 1e-12) / 127
            stored |= {name: (weight / scale).round().astype(np.int8), name + _SCALE: scale}
        else:
            stored[name] = weight.astype(np.float16)
    packed: bytes = save(stored)
    return packed


def unpack_weights(content: bytes) -> dict[str, np.ndarray]:
    """In float32, which is what both back ends compute in."""
    stored = load(content)
    return {name: unpacked(stored, name) for name in stored if not name.endswith(_SCALE)}


def unpacked(
    stored: Mapping[str, np.ndarray], name: str, rows: np.ndarray | slice = slice(None)
) -> np.ndarray:
    """One weight, or some of its rows."""
    weight, scale = stored[name][rows], stored.get(name + _SCALE)
    values: np.ndarray = weight.astype("f4") if scale is None else weight * scale[rows]
    return values
