"""What a failed download or disk leaves in an HTML or text file, which its rows may not show."""

import re
from collections.abc import Iterator

from doc2struct.audit.findings import LIKELY, POSSIBLE, Finding

EDGE_BYTES = 4096
OPENING_BYTES = 400  # more than any letterhead that stands on every page
FEWEST_LINES = 20  # of text that a program wrote line by line
_HOLE = bytes(64)
_PAGE_START = re.compile(rb"<html[\s>]", re.I)
_PAGE_END = re.compile(rb"</(?:html|body)", re.I)


def file_faults(text: bytes, format: str) -> Iterator[Finding]:
    if b"\0" in text and (at := text.rstrip(b"\0").find(_HOLE)) >= 0:  # some systems pad files
        yield Finding("damaged_file", LIKELY, f"a stretch of it is zeroed, from byte {at:,}")
    opening = text[:OPENING_BYTES]
    if text.count(opening) == 2 and len(opening.split()) > 2:
        message = f"it starts over at byte {text.rindex(opening):,}"
        yield Finding("repeated_text", LIKELY, message)
    if format == "html":
        tail = max(0, len(text) - EDGE_BYTES)
        has_end = _PAGE_END.search(text, tail) or _PAGE_END.search(text)
        if _PAGE_START.search(text, 0, EDGE_BYTES) and not has_end:
            yield Finding("cut_short", LIKELY, "it starts with <html> and has no end tag")
    elif text[-1:] not in b"\r\n\f\0\x1a.>" and text.count(b"\n") >= FEWEST_LINES:
        yield Finding("cut_short", POSSIBLE, "its last line breaks off")
