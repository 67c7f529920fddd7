"""A quick start for the processes that are ours alone: the command, and workers."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

_UNUSED = {"dateutil", "numpy", "pandas", "pyarrow._azurefs", "pyarrow._gcsfs", "pyarrow._s3fs"}
_LARGEST_KEPT_BLOCK = 31 << 20  # glibc's limit is 32 MiB


class _HideUnused:
    """An import hook."""

    @staticmethod
    def find_spec(name: str, *_: object, **__: object) -> None:
        if name in _UNUSED:
            raise ModuleNotFoundError(name=name)


@contextmanager
def unused_hidden() -> Iterator[None]:
    """If it can, each part of pyarrow loads libraries that take longer than it does."""
    sys.meta_path.insert(0, _HideUnused)
    try:
        yield
    finally:
        sys.meta_path.remove(_HideUnused)


def import_pyarrow_alone(*, computes: bool = False) -> None:
    with unused_hidden():
        import pyarrow.parquet

        if computes:
            import pyarrow.compute
        pyarrow.array([])  # this is when it looks for pandas


@cache  # a second such block would be kept, and so be filled with zeros
def keep_freed_memory() -> None:
    """Have freed memory used again, as fresh pages cost a fault each. Call it before pyarrow loads.

    Once glibc has unmapped a block, it keeps all smaller ones: see M_MMAP_THRESHOLD in mallopt(3).
    """
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    os.environ.setdefault("JE_ARROW_MALLOC_CONF", "background_thread:false")  # we may fork
    bytes(_LARGEST_KEPT_BLOCK)
