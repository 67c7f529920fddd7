"""One document on its way in, and what became of it."""

from dataclasses import dataclass, field
from typing import Any, Literal, get_args

Content = bytes | bytearray | memoryview
Format = Literal["html", "text", "partialsgml", "pdf"]
Status = Literal["ok", "partial", "empty", "skipped", "failed"]

STATUSES: tuple[Status, ...] = get_args(Status)
MAX_DOCUMENT_SIZE = 512 << 20  # unless the caller sets another


@dataclass(slots=True)
class Document:
    """The bytes of one document, free of any container, envelope or wrapper."""

    data: Content
    source: str
    format: Format
    # What its envelope says, by the names and types of `schema.DOCUMENT_FIELDS`.
    columns: dict[str, Any] = field(default_factory=dict)
    # Which member of its archive, or which submission of its file, it came from.
    ordinal: int = 0


@dataclass(slots=True)
class Outcome:
    """How a document or input ended. Each problem reads "code: message"."""

    source: str
    status: Status
    problems: list[str] = field(default_factory=list)
    rows: int = 0
    # The values of `schema.DOCUMENT_FIELDS`; those that are unknown are absent.
    columns: dict[str, Any] = field(default_factory=dict)
    ordinal: int = 0  # as a document's
