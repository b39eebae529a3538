"""bfloat16 on processors that multiply it natively, and float32 on the others."""

import torch


def mixed_precision() -> torch.autocast:
    """Emulated bfloat16 is slower than float32, so it is used only where it is native."""
    capabilities = torch.cpu.get_capabilities()
    native = capabilities.get("avx512_bf16") or capabilities.get("amx_bf16")
    return torch.autocast("cpu", torch.bfloat16, enabled=bool(native))
