"""The precision in which a frozen encoder fills its cache."""

import torch


def cheapest_precision() -> torch.autocast:
    """bfloat16 on a CPU with instructions for it. On any other it is slower than float32."""
    # Older releases of PyTorch don't say what the CPU can do.
    capabilities: dict[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
    return torch.autocast("cpu", torch.bfloat16, enabled=bool(capabilities.get("avx512_bf16")))
