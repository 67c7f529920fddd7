"""What stands around one document's body: <DOCUMENT>, <TEXT>, an inner wrapper, uuencoding."""

import re

from doc2struct._fast.envelope.transport import uudecode, uudecoded_size
from doc2struct.adapters.decoding import as_utf8
from doc2struct.adapters.sniffing import is_utf16
from doc2struct.documents import MAX_DOCUMENT_SIZE, Content
from doc2struct.errors import InputError
from doc2struct.sources.headers import document_columns
from doc2struct.sources.items import TRUNCATED, Columns, too_large
from doc2struct.sources.marks import (
    IN_DOCUMENT,
    INNER_WRAPPER,
    LEAD,
    OPENING,
    find_mark,
    is_text_end,
)

MAX_TAG_BYTES = 1 << 13
TAIL_BYTES = 256

_LINE_END = rb"[ \t]*(?:\r\n?|\n)?"
_WRAPPED = re.compile(LEAD + rb"(?:((?i:%b))|%b)" % (OPENING, INNER_WRAPPER))
_END_OF_TAGS = re.compile(rb"<(?:(TEXT>)%b|/DOCUMENT>)" % _LINE_END, re.I)
_INNER_WRAPPER = re.compile(LEAD + INNER_WRAPPER + _LINE_END)
_UU_BEGIN = re.compile(rb"\s{0,99}begin [0-7]{3,4} [^\r\n]*[\r\n]+(?=[ -`]+[\r\n])")


def unwrap(data: Content) -> tuple[Content, Columns, int]:
    """The body in a lone <DOCUMENT>, its columns and its offset. Other data stays as it is."""
    wrapped = _WRAPPED.match(data)
    if not wrapped:
        if is_utf16(data) and _WRAPPED.match(text := as_utf8(data)):
            return unwrap(text)
        return data, {}, 0
    view = memoryview(data)
    columns: Columns = {}
    start = 0
    if wrapped[1]:
        lower_case = wrapped[1].islower()
        end, mark = find_mark(view, wrapped.end(), IN_DOCUMENT, lower_case)
        if mark and mark.lastgroup == "close":
            followed = bool(find_mark(view, mark.end(), IN_DOCUMENT, lower_case)[1])
        else:
            followed = bool(mark)
        if followed:
            return data, {}, 0
        if not mark and not is_text_end(view):
            raise InputError(TRUNCATED, "the <DOCUMENT> never closes, so the file is cut short")
        columns, start = read_tags(view, wrapped.end())
        view = text_of(view[start:end])
    body, offset = decoded(view, MAX_DOCUMENT_SIZE)
    return body, columns, start + offset


def read_tags(data: memoryview, start: int) -> tuple[Columns, int]:
    """The columns in the tags that follow <DOCUMENT>, and where its text starts."""
    found = _END_OF_TAGS.search(data, start, start + MAX_TAG_BYTES)
    if not found:
        return {}, start
    # On one line, the tags would read as the first one's value.
    tags = bytes(data[start : found.start()])
    columns = document_columns(tags if tags[-1:].isspace() else tags.replace(b"<", b"\n<"))
    return columns, found.end() if found[1] else found.start()


def text_of(content: memoryview) -> memoryview:
    """A document's content up to its </TEXT>."""
    return _before(content, b"</TEXT>")


def decoded(text: Content, limit: int) -> tuple[Content, int]:
    """The document in a <TEXT>, and where it starts there."""
    start = 0
    if wrapper := _INNER_WRAPPER.match(text):
        start = wrapper.end()
        text = _before(memoryview(text)[start:], b"</%b>" % wrapper[1])
    if begin := _UU_BEGIN.match(text):
        lines = memoryview(text)[begin.end() :]
        if uudecoded_size(lines) > limit:
            raise too_large(limit)
        return uudecode(lines), start
    return text, start


def _before(content: memoryview, end_tag: bytes) -> memoryview:
    """The content without an end tag that only white space and other end tags follow."""
    tail = bytes(content[-TAIL_BYTES:]).upper()
    before, found, after = tail.rpartition(end_tag)
    if not found or not all(word.startswith(b"</") for word in after.split()):
        return content
    return content[: len(content) - len(tail) + len(before)]
