"""A worker's own memory: capping it, and measuring it."""

import sys

MB = 1024 * 1024

if sys.platform == "linux":
    import resource
    from pathlib import Path

    def cap_memory(size: int) -> None:
        """Make this process fail to allocate past a size. A host's lower limit stands."""
        limits = resource.getrlimit(resource.RLIMIT_DATA)
        size = min([size, *(it for it in limits if it != resource.RLIM_INFINITY)])
        resource.setrlimit(resource.RLIMIT_DATA, (size, size))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # native code aborts at the cap

    def memory_in_use() -> int:
        data_pages = int(Path("/proc/self/statm").read_bytes().split()[5])
        return data_pages * resource.getpagesize()

else:
    _BLOCK = 150  # bytes for each of Python's objects, about

    def cap_memory(size: int) -> None:
        """Do nothing, since Windows has no such limit and macOS does not enforce it."""

    def memory_in_use() -> int:
        return sys.getallocatedblocks() * _BLOCK
