"""Reads one file of any kind, layer by layer, each known by its first bytes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from doc2struct.adapters.decoding import as_utf8
from doc2struct.adapters.sniffing import is_utf16, sniff
from doc2struct.documents import MAX_DOCUMENT_SIZE, Content, Document
from doc2struct.errors import InputError
from doc2struct.sources import noise
from doc2struct.sources.compression import CODECS, decompressed
from doc2struct.sources.items import DAMAGE, Columns, Item, Wanted, everything, outcome_of
from doc2struct.sources.marks import FIRST_OF_SUBMISSION, INNER_WRAPPER, LEAD, OPENING
from doc2struct.sources.members import Member, read_members
from doc2struct.sources.screening import check_head, declared_refusal, screened
from doc2struct.sources.selection import Selection
from doc2struct.sources.streams import CHUNK_BYTES, Readable, Stream
from doc2struct.sources.submissions import Splitter
from doc2struct.sources.wrappers import decoded, unwrap

MAX_LAYERS = 8  # an archive can be made to hold itself
HEAD_BYTES = 512  # a tar header; more would be decoded ahead of need

_ALL = Selection()
_KIND = re.compile(
    rb"(?P<tar>.{257}ustar(?:\0|  \0)|[^\0].{98}\0[ 0-7]{6}[ 0-7\0]{2}.{40}[ 0-7]{6}\0 )"
    rb"|(?P<gzip>\x1f\x8b\x08)"
    rb"|(?P<zstd>\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)"
    rb"|(?P<bzip2>BZh[1-9](?:1AY&SY|\x17rE8P\x90))"
    rb"|(?P<xz>\xfd7zXZ\0)"
    rb"|(?P<zip>PK\x03\x04|PK\x05\x06)"
    rb"|(?P<utf16>\xff\xfe|\xfe\xff)"
    rb"|%b(?:(?P<submission>%b)|(?P<wrapper>(?i:%b))|(?P<inner_wrapper>%b))"
    % (LEAD, FIRST_OF_SUBMISSION, OPENING, INNER_WRAPPER),
    re.S,
)


def _kind(head: Content) -> str | None:
    known = _KIND.match(head)
    return known.lastgroup if known else None


def refuse_container(data: Content) -> None:
    """For a caller that takes one document, which `unwrap` has already freed of its wrapper."""
    if (kind := _kind(data)) and kind not in ("utf16", "inner_wrapper"):
        what = "an EDGAR submission" if kind in ("submission", "wrapper") else f"{kind} data"
        raise InputError("wrong_format", f"this is {what}, not one document; give it to parse")


def lone_document(data: Content, name: str) -> Document | None:
    """The document that the data is, bare or in its wrapper. None if it needs `read_input`."""
    columns: Columns = {}
    try:
        if kind := _kind(data):
            if kind not in ("wrapper", "inner_wrapper"):
                return None
            body, columns, start = unwrap(data)
            if not start:
                return None
            data = body
        if len(data) > MAX_DOCUMENT_SIZE:
            return None
        format = sniff(data)
        noise.check_download(data)
    except InputError as error:
        error.source = name
        raise
    return Document(data, name, format, columns)


def read_input(
    content: Content | Readable,
    name: str,
    selection: Selection = _ALL,
    wanted: Wanted | None = None,
    *,
    named: bool = False,
) -> Iterator[Item]:
    """A Document or an Outcome for everything in one file.

    A lone document's source is `name`. So is that of damage that ends the file, which comes last
    whatever `wanted` says. Errors of I/O are raised. A file that the user `named` is read even if
    its name or type marks it as noise.
    """
    return iter(_Layer(selection, wanted or everything, named).read(Stream.of(content), name, {}))


@dataclass(slots=True)
class _Layer:
    selection: Selection
    wanted: Wanted
    named: bool = False
    depth: int = 0

    def read(self, stream: Stream, source: str, columns: Columns) -> Iterable[Item]:
        if refusal := declared_refusal(columns, self.selection):
            return [outcome_of(refusal, source, columns)]
        try:
            stream, kind = self._unpacked(stream)
            if not self.named:
                noise.check_name(source, stream.held)
            if kind == "utf16":
                stream, kind = self._transcoded(stream)
            if kind in ("tar", "zip"):
                return self._archive(stream, kind, source)
        except InputError as error:
            told = error.code in DAMAGE or self.wanted(0)
            return [outcome_of(error, source, columns)] if told else []
        if kind == "wrapper" and (item := self._held_wrapper(stream, source, columns)):
            return [item] if self.wanted(0) else []
        if kind in ("submission", "wrapper"):
            return Splitter(stream, source, columns, self.selection, self.wanted, self.named)
        return [self._document(stream, kind, source, columns)] if self.wanted(0) else []

    def _unpacked(self, stream: Stream) -> tuple[Stream, str | None]:
        """The stream beneath all compression, and its kind."""
        for _ in range(self.depth, MAX_LAYERS):
            kind = _kind(stream.peek_start(HEAD_BYTES))
            if kind not in CODECS:
                return stream, kind
            stream = decompressed(stream, kind)
        raise InputError("too_deep", f"archives are nested more than {MAX_LAYERS} deep")

    def _transcoded(self, stream: Stream) -> tuple[Stream, str | None]:
        """An envelope in UTF-16 as UTF-8. A bare document is left to its adapter."""
        kind = _kind(as_utf8(stream.held[:HEAD_BYTES])) if is_utf16(stream.held) else None
        if kind not in ("submission", "wrapper", "inner_wrapper"):
            return stream, None
        return Stream.of(as_utf8(stream.rest(self.selection.max_document_size))), kind

    def _document(self, stream: Stream, kind: str | None, source: str, columns: Columns) -> Item:
        limit = self.selection.max_document_size
        try:
            data: Content = stream.peek(CHUNK_BYTES)
            if not stream.exhausted or stream.damage or len(data) > limit:
                check_head(data)
                data = stream.rest(limit)
            if kind == "inner_wrapper":
                data = decoded(data, limit)[0]
        except InputError as error:
            return outcome_of(error, source, columns)
        return screened(data, source, columns, self.selection)

    def _held_wrapper(self, stream: Stream, source: str, columns: Columns) -> Item | None:
        """A whole lone wrapper that is to be read. The slower splitter takes all others."""
        if not stream.exhausted or stream.damage:
            return None
        try:
            body, own, start = unwrap(stream.held)
        except InputError:
            return None
        columns = columns | own
        too_long = len(body) > self.selection.max_document_size
        if not start or too_long or declared_refusal(columns, self.selection):
            return None
        return screened(body, source, columns, self.selection)

    def _archive(self, stream: Stream, kind: str, source: str) -> Iterator[Item]:
        members: Iterator[Member]
        if kind == "tar":
            from doc2struct.sources.tars import tar_members

            members = tar_members(stream)
        else:
            from doc2struct.sources.zips import zip_members

            members = zip_members(stream, self.selection.max_document_size)
        inner = replace(self, wanted=everything, named=False, depth=self.depth + 1)
        return read_members(
            members, stream, source, self.wanted, inner.read, lambda one: inner._unpacked(one)[0]
        )
