"""The precision for the costliest passes of training."""

import torch


def has_bfloat16() -> bool:
    """On a CPU without instructions for it, bfloat16 is slower than float32."""
    # Older releases of PyTorch don't say what the CPU can do.
    capabilities: dict[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
    return bool(capabilities.get("avx512_bf16"))


def cheapest_precision() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16())
