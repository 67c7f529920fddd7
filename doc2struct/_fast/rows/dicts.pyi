from collections.abc import Iterable
from typing import Any

def template_of(names: Iterable[str]) -> dict[str, Any]: ...
