"""Give memory back when the server falls idle. Left alone, it would keep that of old uploads."""

import gc
import sys
from ctypes import CDLL

_M_MMAP_THRESHOLD = -3
_libc = CDLL(None) if sys.platform == "linux" else None


def give_back() -> None:
    """Return what is unused now. From now on, glibc returns each large buffer as it is freed."""
    gc.collect()
    if _libc and hasattr(_libc, "malloc_trim"):
        _libc.mallopt(_M_MMAP_THRESHOLD, 128 << 10)
        _libc.malloc_trim(0)
