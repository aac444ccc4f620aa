"""Where CTranslate2 models run."""

import os
from typing import Any

import ctranslate2
import numpy as np

from docweft.errors import InputError


def core_count() -> int:
    """The cores that this process may use; DOCWEFT_THREADS overrides it."""
    if wanted := os.environ.get("DOCWEFT_THREADS"):
        if not wanted.isdecimal() or int(wanted) < 1:
            raise InputError(f"DOCWEFT_THREADS must be a positive number, not {wanted!r}")
        return int(wanted)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def placement(device: str) -> dict[str, Any]:
    """Arguments for a CTranslate2 model on `auto`, `cpu` or `cuda`."""
    if device not in ("auto", "cpu", "cuda"):
        raise InputError(f"unknown device {device!r}; choose auto, cpu or cuda")
    if device != "cpu" and ctranslate2.get_cuda_device_count():
        # T5 overflows in half precision, so everything but the weights stays in float32.
        return {"device": "cuda", "compute_type": "int8_float32"}
    if device == "cuda":
        raise InputError("--device cuda was asked for, but no CUDA GPU is visible")
    # CTranslate2 leaves AVX-512 off unless asked. On processors as new as Ice Lake or Zen 4, ask.
    if "AVX512_ICL" in np.show_config(mode="dicts")["SIMD Extensions"].get("found", ()):
        os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")
    # Replicas share the weights, and one batch to a core is faster than all cores on one batch.
    return {"device": "cpu", "compute_type": "int8", "inter_threads": core_count(), "intra_threads": 1}
