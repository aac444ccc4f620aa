"""Settings for glibc's allocator, to which the models give back large blocks thousands of times a second."""

import ctypes
import platform

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGEST_REUSED = 32 << 20


def reuse_large_blocks() -> None:
    """As glibc does unless told otherwise. Dask tells it otherwise, which halves a model's speed."""
    if _glibc:
        _glibc.mallopt(_M_MMAP_THRESHOLD, _LARGEST_REUSED)
        _glibc.mallopt(_M_TRIM_THRESHOLD, 2 * _LARGEST_REUSED)


def share_between_threads() -> None:
    """Or each thread keeps as much as it ever used."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
