from collections.abc import Callable

from typing_extensions import disjoint_base

from doc2struct.documents import Content
from doc2struct.errors import InputError

@disjoint_base
class LookAhead:
    held: memoryview
    size: int | None
    position: int
    damage: InputError | None
    def __init__(
        self,
        pull: Callable[[int], Content] | None,
        size: int | None = None,
        held: Content | None = None,
    ) -> None: ...
    @property
    def exhausted(self) -> bool: ...
    def check(self) -> None: ...
    def peek(self, size: int) -> memoryview: ...
    def read(self, size: int) -> memoryview: ...
    def read_some(self, size: int) -> memoryview: ...
    def fetch(self, size: int) -> Content: ...
