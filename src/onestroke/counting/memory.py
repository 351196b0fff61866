"""How much memory a count may take."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from mmap import ACCESS_COPY, mmap
from pathlib import Path

from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message

_SMALL = 1 << 20  # so little that the system need not be asked
_LARGEST = 1 << 36  # two tables whose words can be numbered in 32 bits
_CGROUPS = {"": ("memory.max", "anon"), "memory": ("memory.limit_in_bytes", "total_rss")}  # v2, v1


class OutOfRoom(GaveUp):
    """The sweep cannot hold its states."""


class Memory:
    """The bytes allowed to one count: at most `limit`, and never more than the system can spare.

    With no `limit`, a count leaves half of that to others, such as the other workers of a pack.
    """

    def __init__(self, limit: float | None = None) -> None:
        if limit is not None and not limit > 0:
            raise BoardError(
                Message("The memory limit must be more than 0 bytes, not {limit}.", limit=limit)
            )
        self.limit = limit

    def fit(self, needed: int, wanted: int, each: int, besides: int = 0) -> int:
        """How many items of `each` bytes fit `besides` some others: from `needed` to `wanted`."""
        allowed = min(self.limit or _LARGEST, _LARGEST)
        if wanted * each + besides > _SMALL:
            allowed = min(allowed, spare_bytes() * (0.9 if self.limit else 0.5))
        if needed * each + besides > allowed:
            raise OutOfRoom(
                Message(
                    "Counting this board needs more than the {size:,g} MB of memory allowed.",
                    size=float(f"{allowed / (1 << 20):.4g}"),
                )
            )
        return min(wanted, int(allowed - besides) // each)

    def require(self, size: int) -> None:
        self.fit(1, 1, size)

    def block(self, size: int) -> memoryview:
        """`size` bytes. A large block is mapped, and so goes back to the system when dropped."""
        try:
            return memoryview(mmap(-1, size, access=ACCESS_COPY) if size >> 16 else bytearray(size))
        except (OSError, MemoryError):
            raise OutOfRoom(Message("The system has no more memory for this count.")) from None


def spare_bytes() -> int:
    import psutil

    return max(0, min([psutil.virtual_memory().available, *_left_in_cgroups()]))


def _left_in_cgroups() -> Iterator[int]:
    """psutil sees only the host, and a container that passes its own limit is killed."""
    groups = Path("/proc/self/cgroup")
    for line in groups.read_text().splitlines() if groups.exists() else ():
        _, controller, name = line.split(":", 2)
        group = Path(name.lstrip("/"))
        for folder in (Path("/sys/fs/cgroup", controller, g) for g in (group, *group.parents)):
            with suppress(KeyError, OSError, ValueError):  # no memory controller here, or "max"
                limit, used = _CGROUPS[controller]
                stat = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
                yield int((folder / limit).read_text()) - int(stat[used])
