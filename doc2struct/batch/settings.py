"""The defaults of a batch's options, and their checks. Light enough for `--help` to import."""

import re

from doc2struct import documents
from doc2struct.errors import UsageError

SHARD_SIZE = "256MB"
MAX_SHARD_SIZE = 4 * 10**9  # S3 takes at most 5 GB in one request
MAX_DOCUMENT_SIZE = f"{documents.MAX_DOCUMENT_SIZE >> 20}MiB"
TIMEOUT = 120.0
LISTED_SUSPECTS = 50  # by an audit

_SIZE = r"(?i)\s*(\d+(?:\.\d+)?)\s*(?:([kmgt])(i?))?b?\s*"


def require(condition: bool, message: str) -> None:
    if not condition:
        raise UsageError(message)


def parse_size(size: int | str) -> int:
    """Bytes, from a number or a text such as 256MB (powers of 1000) or 2GiB (of 1024)."""
    if found := re.fullmatch(_SIZE, str(size)):
        power = " kmgt".index((found[2] or " ").lower())
        if count := int(float(found[1]) * (1024 if found[3] else 1000) ** power):
            return count
    raise UsageError(f"{size!r} is not a size, such as 256MB or 2GiB")


def parse_part(part: str) -> tuple[int, int]:
    if found := re.fullmatch(r"(\d+)/(\d+)", part):
        return int(found[1]), int(found[2])
    raise UsageError(f"--part {part}: expected I/N, such as 0/8")
