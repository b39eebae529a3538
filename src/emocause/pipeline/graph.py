"""A graph in ONNX Runtime, on the CPU or a GPU. It never falls back from one to the other."""

import os
import platform
import re
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from functools import cache
from typing import Any

# The runtime reads this once, as it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime

from emocause.errors import EmocauseError
from emocause.pipeline.folder import SHIPPED

CPU = "cpu"
PRODUCT_GRAPH = SHIPPED / "product.onnx"
"""One product of 8-bit matrices, to try the CPU with."""

_CUDA_PROVIDER = "CUDAExecutionProvider"
_NAME = re.compile(r"cpu|cuda(:[0-9]{1,3})?")


class Graph:
    """A graph holds no weights: it is filled with those whose names start with `prefix`."""

    def __init__(
        self,
        graph: bytes,
        weights: Mapping[str, np.ndarray],
        prefix: str,
        threads: int | None,
        device: str = CPU,
    ) -> None:
        self._device = device
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or 0
        # A spinning pool would take the cores from the other graph and from Python.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        names = [name for name in weights if name.startswith(prefix)]
        if any(weights[name].dtype == np.int8 for name in names) and _signed_products_overflow():
            # This makes the weights unsigned, which is exact everywhere but halves VNNI's speed.
            options.add_session_config_entry("session.x64quantprecision", "1")
        # The session borrows this memory, so it lives as long as the session does.
        self._weights = [onnxruntime.OrtValue.ortvalue_from_numpy(weights[name]) for name in names]
        options.add_external_initializers([n.removeprefix(prefix) for n in names], self._weights)
        self._session = _open_session(graph, options, device)

    def __call__(self, arrays: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
        """It takes the arrays that it names."""
        inputs = {each.name: arrays[each.name] for each in self._session.get_inputs()}
        names = [each.name for each in self._session.get_outputs()]
        try:
            outputs = self._session.run(None, inputs)
        except Exception as fault:
            if self._device == CPU:
                raise
            raise _failed_on(self._device, fault) from fault
        return dict(zip(names, outputs, strict=True))


def runs_eight_bits(device: str) -> bool:
    """CUDA lacks the operators. Only x86's kernels are known to give each batch the same bits."""
    return device == CPU and platform.machine().lower() in ("x86_64", "amd64")


@cache
def _signed_products_overflow() -> bool:
    """A CPU without VNNI adds each two products in 16 bits."""
    rows, weights = np.full((16, 16), 255, np.uint8), np.full((16, 16), 127, np.int8)
    found = Graph(PRODUCT_GRAPH.read_bytes(), {}, "", 1)({"rows": rows, "weights": weights})
    return bool((found["product"] != 16 * 255 * 127).any())


def check_device(device: object) -> str:
    """Its name in lower case. A provider that is listed may still fail when a graph opens."""
    name = str(device).strip().lower()
    if not _NAME.fullmatch(name):
        raise EmocauseError(
            "bad_option", f"device is cpu, cuda or a GPU's number such as cuda:1, not {device!r}"
        )
    if name != CPU and _CUDA_PROVIDER not in onnxruntime.get_available_providers():
        raise EmocauseError(
            "bad_option",
            "this ONNX Runtime has no CUDA provider: set device to cpu, or replace it with "
            "pip uninstall onnxruntime onnxruntime-gpu, then "
            "pip install 'onnxruntime-gpu[cuda,cudnn]'",
        )
    return name


def _open_session(graph: bytes, options: Any, device: str) -> Any:
    if device == CPU:
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    # TF32, the default, keeps 10 bits of each factor, and scores would differ from the CPU's.
    cuda = {"device_id": int(device.partition(":")[2] or 0), "use_tf32": 0}
    try:
        with redirect_stdout(sys.stderr):  # the runtime prints its troubles among the results
            _load_cuda_libraries()
            session = onnxruntime.InferenceSession(
                graph, options, providers=[(_CUDA_PROVIDER, cuda)], enable_fallback=False
            )
    except Exception as fault:  # the runtime's errors share no narrower class
        raise _not_started(device, _first_line(fault)) from fault
    # Where a library is missing, it only logs a warning and opens the graph on the CPU.
    if _CUDA_PROVIDER not in session.get_providers():
        raise _not_started(device, "its CUDA provider did not load")
    session.disable_fallback()  # older releases ignore the keyword
    return session


def _failed_on(device: str, fault: Exception) -> EmocauseError:
    return EmocauseError(
        "bad_option",
        f"the network failed on {device} ({_first_line(fault)}): free some of the GPU's memory, "
        "or set device to cpu",
    )


@cache
def _load_cuda_libraries() -> None:
    """Those that pip installs are not on the system's path. Releases before 1.21 can't do this."""
    if hasattr(onnxruntime, "preload_dlls"):
        onnxruntime.preload_dlls()


def _not_started(device: str, cause: str) -> EmocauseError:
    return EmocauseError(
        "bad_option",
        f"ONNX Runtime can't start on {device} ({cause}): check that nvidia-smi lists that GPU and "
        "pip install 'onnxruntime-gpu[cuda,cudnn]' for its libraries, or set device to cpu",
    )


def _first_line(fault: Exception) -> str:
    return str(fault).strip().partition("\n")[0] or type(fault).__name__
