"""What reading an input yields: documents, and outcomes for everything else."""

from collections.abc import Callable
from typing import Any

from doc2struct.documents import Document, Outcome, Status
from doc2struct.errors import InputError

Item = Document | Outcome
Columns = dict[str, Any]
# Asked with the ordinal of each archive member or submission, before it is read.
Wanted = Callable[[int], bool]

NOT_SELECTED = "not_selected"
TOO_LARGE = "too_large"
TRUNCATED = "truncated"
CORRUPT = "corrupt"
DAMAGE = (TRUNCATED, CORRUPT)
_FAILURES = {*DAMAGE, TOO_LARGE, "too_deep", "bad_download", "unreadable", "unreadable_member"}


def outcome_of(error: InputError, source: str, columns: Columns, ordinal: int = 0) -> Outcome:
    """Failed if a document may have been lost, else skipped."""
    status: Status = "failed" if error.code in _FAILURES else "skipped"
    if error.code == "no_documents":
        status = "empty"
    return Outcome(source, status, [error.problem], 0, columns, ordinal)


def unreadable(source: str, error: OSError) -> Outcome:
    return outcome_of(InputError("unreadable", error.strerror or str(error)), source, {})


def too_large(limit: int) -> InputError:
    return InputError(TOO_LARGE, f"the document is over the size limit of {limit:,} bytes")


def everything(ordinal: int) -> bool:
    return True
