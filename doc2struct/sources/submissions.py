"""Splits EDGAR submissions, one or many to a stream, into their documents."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from doc2struct._fast.envelope.transport import with_cut_lines_joined, without_dash_escapes
from doc2struct.documents import MAX_DOCUMENT_SIZE, Content
from doc2struct.errors import InputError
from doc2struct.sources import wrappers
from doc2struct.sources.headers import DOCUMENT_COUNT, submission_columns
from doc2struct.sources.items import (
    CORRUPT,
    TRUNCATED,
    Columns,
    Item,
    Wanted,
    outcome_of,
    too_large,
)
from doc2struct.sources.marks import Scanner
from doc2struct.sources.screening import SAMPLE_BYTES, check_head, declared_refusal, screened
from doc2struct.sources.selection import Selection
from doc2struct.sources.streams import Gathering, Stream

WRAPPER_BYTES = 64  # the tags around a body, which do not count against its size
LAST_CUT_LINES = date(2011, 12, 31)  # lines were still cut for a while after PEM wrappers ended


@dataclass(slots=True)
class _Submission:
    ordinal: int
    wanted: bool
    signed: bool  # inside a PEM wrapper
    must_end: bool  # it had a start tag
    headerless: bool
    columns: Columns
    announced: int  # documents; 0 if unknown
    documents: int = 0

    @property
    def whole(self) -> bool:
        """Whether nothing can be missing, though no end tag came."""
        return not self.must_end or 0 < self.announced <= self.documents

    @property
    def label(self) -> str:
        accession = self.columns.get("accession")
        return f"submission {accession}" if accession else "the file"


class Splitter:
    """Reads from mark to mark. Only the documents that will be parsed are held whole.

    A stream of one document with no header is a lone wrapper, and keeps the stream's own source.
    """

    def __init__(
        self,
        stream: Stream,
        source: str,
        columns: Columns,
        selection: Selection,
        wanted: Wanted,
        named: bool,
    ) -> None:
        self._stream = stream
        self._scanner = Scanner(stream)
        self._source = source
        self._columns = columns
        self._selection = selection
        self._wanted = wanted
        self._named = named
        self._submissions = 0
        self._number = 0  # of the latest item, counted through the stream
        self._broke_off = False  # damage at the stream's end has been reported

    def __iter__(self) -> Iterator[Item]:
        scanner = self._scanner
        scanner.pass_gap()
        while scanner.mark:
            if scanner.mark == "end":
                scanner.pass_gap()
                continue
            submission = self._begin()
            for item in self._items(submission):
                if item and (submission.wanted or self._broke_off):
                    item.ordinal = submission.ordinal
                    yield item
        if not self._broke_off and (self._stream.damage or scanner.signed or not self._submissions):
            item = self._cut("the data ends outside any submission", {})
            item.ordinal = self._submissions
            yield item

    def _begin(self) -> _Submission:
        scanner, ordinal = self._scanner, self._submissions
        self._submissions += 1
        signed, started = scanner.take_signature(), scanner.mark == "start"
        if started:
            scanner.pass_gap()
        own = submission_columns(scanner.gap) if scanner.gap else {}
        announced = own.pop(DOCUMENT_COUNT, 0)
        headerless = not (ordinal or signed or started or own)
        wanted = self._wanted(ordinal)
        return _Submission(
            ordinal, wanted, signed, started, headerless, self._columns | own, announced
        )

    def _items(self, submission: _Submission) -> Iterator[Item | None]:
        while self._scanner.mark in ("open", "close"):
            if submission.documents and self._scanner.after_header:
                break
            submission.documents += 1
            if self._scanner.mark == "open":
                yield self._document(submission)
                continue
            cause = f"a document of {submission.label} has lost its start, {self._place()}"
            self._scanner.pass_gap()
            yield outcome_of(InputError(CORRUPT, cause), self._next_source(), submission.columns)
        if self._scanner.mark != "end" and not submission.whole:
            place = f"after document {submission.documents}" if submission.documents else "early"
            yield self._cut(f"{submission.label} breaks off {place}", submission.columns)
        elif not submission.documents:
            error = InputError("no_documents", f"{submission.label} holds no document")
            yield outcome_of(error, self._next_source(), submission.columns)

    def _document(self, submission: _Submission) -> Item | None:
        """Read the document at this mark, and go on to the mark after it."""
        scanner = self._scanner
        may_be_lone = submission.headerless and submission.documents == 1
        own, start = wrappers.read_tags(scanner.ahead(wrappers.MAX_TAG_BYTES), 0)
        self._stream.read(start)
        columns = submission.columns | own
        refusal = self._refusal(columns)
        spared = may_be_lone and self._named
        needed = submission.wanted and (spared or not refusal)
        limit = self._selection.max_document_size
        text = Gathering(limit + WRAPPER_BYTES if needed else 0)
        # Nothing is likely to follow a giant with no header, so its end is not worth finding.
        giant = max(limit, MAX_DOCUMENT_SIZE) + wrappers.MAX_TAG_BYTES if may_be_lone else math.inf
        scanner.pass_document(text, giant)
        if not (scanner.mark or self._stream.exhausted):
            self._broke_off = True
            return outcome_of(refusal or too_large(limit), self._source, columns)
        if scanner.mark == "close":
            scanner.pass_gap()
        elif scanner.mark or not scanner.ended_text():
            submission.must_end = False  # one report is enough
            cause = f"document {submission.documents} of {submission.label} never closes"
            return self._cut(cause, columns)
        lone = may_be_lone and not scanner.mark
        if lone and self._stream.damage:
            return self._cut("the file cannot be read to its end", columns)
        source = self._source if lone else self._next_source()
        if not submission.wanted:
            return None
        if refusal and not (lone and spared):
            return outcome_of(refusal, source, columns)
        try:
            body = self._body(text, submission)
        except InputError as error:
            return outcome_of(error, source, columns)
        return screened(body, source, columns, self._selection)

    def _refusal(self, columns: Columns) -> InputError | None:
        """Any reason not to hold the document whose text starts here."""
        if declared := declared_refusal(columns, self._selection):
            return declared
        try:
            if not self._stream.exhausted and self._scanner.runs_past(SAMPLE_BYTES):
                check_head(self._stream.held)
        except InputError as refusal:
            # Its traceback would tie this frame and the stream's bytes into a cycle.
            return refusal.with_traceback(None)
        return None

    def _body(self, gathered: Gathering, submission: _Submission) -> Content:
        limit = self._selection.max_document_size
        if gathered.overflowed:
            raise too_large(limit)
        text: Content = wrappers.text_of(memoryview(gathered.content))
        if submission.signed:
            text = without_dash_escapes(text)
        if submission.signed or submission.columns.get("filing_date", date.max) <= LAST_CUT_LINES:
            text = with_cut_lines_joined(text)
        body = wrappers.decoded(text, limit)[0]
        if len(body) > limit:
            raise too_large(limit)
        return body

    def _cut(self, cause: str, columns: Columns) -> Item:
        """At the stream's end the damage is the input's own; before that, reading goes on."""
        error = InputError(TRUNCATED, f"{cause}, {self._place()}")
        if self._scanner.mark:
            return outcome_of(error, self._next_source(), columns)
        self._broke_off = True
        if damage := self._stream.damage:
            error = InputError(damage.code, f"{cause}: {damage.cause}")
        return outcome_of(error, self._source, columns)

    def _next_source(self) -> str:
        self._number += 1
        return f"{self._source}#{self._number}"

    def _place(self) -> str:
        return f"at byte {self._stream.position:,}"
