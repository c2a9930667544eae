"""Keeps glibc's allocator from holding on to what a large job has freed. Other C libraries are left alone."""

import ctypes
import platform
from functools import cache

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_LARGE_BLOCK = 256 * 1024


def tune_allocator() -> None:
    """Call it before any thread starts."""
    if glibc := _glibc():
        # Each of the server's threads would keep a heap of its own, as large as its largest job.
        glibc.mallopt(_M_ARENA_MAX, 1)
        # Large blocks go straight back to the system. Unless it is set, the threshold creeps up to 32 MB.
        glibc.mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)


def give_back() -> None:
    if glibc := _glibc():
        glibc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
