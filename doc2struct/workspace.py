"""Objects that hold buffers, kept for reuse by each thread: fresh memory is slow to touch."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

LARGE_DOCUMENT = 16 << 20


class _Objects(dict[Callable[[], Any], Any]):
    def __missing__(self, make: Callable[[], Any]) -> Any:
        return self.setdefault(make, make())


class _Workspace(threading.local):
    def __init__(self) -> None:
        self.objects = _Objects()


_workspace = _Workspace()


def reused(make: Callable[[], T]) -> T:
    """This thread's one result of `make()`."""
    found: T = _workspace.objects[make]
    return found


def release_after(document_size: int) -> None:
    """Give back the memory that a large document took."""
    if document_size > LARGE_DOCUMENT:
        _workspace.objects.clear()
