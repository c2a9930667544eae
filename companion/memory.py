"""Settings of the whole process that let large jobs fit a Pi Zero's memory."""

import ctypes
import gc
import os
import platform
import sys
import tempfile
from functools import cache

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGE_BLOCK = 256 * 1024
_LARGEST_FRAME = 8 * 1024 * 1024  # 1080p in colour


def tune_allocator() -> None:
    """Keeps glibc from holding on to what a job has freed. Call it before any thread starts."""
    if glibc := _glibc():
        # Each of the server's threads would keep a heap of its own, as large as its largest job.
        glibc.mallopt(_M_ARENA_MAX, 1)
        # Large blocks go straight back to the system. Unless it is set, the threshold creeps up to 32 MB.
        glibc.mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)


def reuse_frames() -> None:
    """For a camera. Asking the system afresh for each frame's memory is a quarter of its work."""
    if glibc := _glibc():
        glibc.mallopt(_M_MMAP_THRESHOLD, _LARGEST_FRAME)
        glibc.mallopt(_M_TRIM_THRESHOLD, 2 * _LARGEST_FRAME)


def keep_temporary_files_on_disk() -> None:
    """Uploads wait in them, and from Trixie on, /tmp is memory."""
    if "TMPDIR" not in os.environ and os.access("/var/tmp", os.W_OK):
        tempfile.tempdir = "/var/tmp"


def give_back() -> None:
    """Returns to the system what earlier work has left behind."""
    # chardet caches 24 MB of models, which it can load again.
    for function in vars(sys.modules["chardet.models"]).values() if "chardet.models" in sys.modules else ():
        if hasattr(function, "cache_clear"):
            function.cache_clear()
    gc.collect()
    if glibc := _glibc():
        glibc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
