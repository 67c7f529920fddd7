"""Compares a document's rows with its source, which is read here in a plainer way than by its
adapter. Phrases from all over the source must turn up in the rows.
"""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from doc2struct.adapters.decoding import as_utf8
from doc2struct.adapters.html import declared_charset
from doc2struct.audit.damage import file_faults
from doc2struct.audit.findings import Finding, by_share, quoted
from doc2struct.audit.groups import Audited, Group, joined_cells
from doc2struct.documents import Document
from doc2struct.errors import InputError

T = TypeVar("T")

MOST_PHRASES, MOST_PAGES = 200, 12
FEWEST_MISSING, MISSING_SHARE = 3, 0.05
LEAST_STEP = 200  # bytes between phrases
PHRASE_REACH = 500  # how far into a stretch of the source a phrase is looked for

# What no reader of a page sees. One that never ends is left in, as text that the rows lack.
_UNSEEN = re.compile(rb"<(?:!--|(?i:(script|style|title|ix:header|template|noscript|svg))[\s>])")
_TEXT_NODE = re.compile(rb">([^<>]{30,})")
_PHRASE = re.compile(r"(?<!\S)(?:[^\W\d_]{1,30} ){3}[^\W\d_]{2,30}(?= )")
_ASCII_PHRASE = re.compile(_PHRASE.pattern, re.ASCII)


class Phrase(NamedTuple):
    text: str
    page: int | None = None


class Sample(NamedTuple):
    """What is kept of a source until its rows are checked."""

    phrases: list[Phrase]
    findings: list[Finding]


def sample_of(document: Document) -> Sample:
    if document.format == "pdf":
        return Sample(_spread(list(_pdf_phrases(document)), MOST_PHRASES), [])
    text = bytes(as_utf8(document.data, declared_charset if document.format == "html" else None))
    step = max(len(text) // MOST_PHRASES, LEAST_STEP)
    if document.format == "html":
        stretches = list(_text_nodes(text, step))
    else:
        stretches = [text[at : at + min(step, PHRASE_REACH)] for at in range(0, len(text), step)]
    texts = (one[:PHRASE_REACH].decode(errors="ignore") for one in _spread(stretches, MOST_PHRASES))
    found = (_PHRASE.search(html.unescape(text), 1) for text in texts)
    return Sample(
        [Phrase(match[0]) for match in found if match], [*file_faults(text, document.format)]
    )


def check_against_source(group: Group, document: Audited, sample: Sample) -> None:
    document.findings += sample.findings
    columns = [group.of(document, name) for name in ("content", "preamble", "postamble")]
    columns.append(joined_cells(group.of(document, "footnotes")))
    rows = _squeezed("".join(text for one in columns for text in one.drop_null().to_pylist()))
    missing, place = [], 0
    for phrase in sample.phrases:
        wanted = _squeezed(phrase.text)
        if (found := rows.find(wanted, place)) >= 0:
            place = found
        elif wanted not in rows:
            missing.append(phrase)
    if len(missing) >= max(FEWEST_MISSING, MISSING_SHARE * len(sample.phrases)):
        message = (
            f"{len(missing)} of {len(sample.phrases)} phrases from the source are not in its rows, "
            f"such as {quoted(missing[0].text)}"
        )
        pages = [phrase.page for phrase in missing if phrase.page]
        severity = by_share(len(missing) / len(sample.phrases))
        document.findings.append(Finding("missing_text", severity, message, pages))


def _text_nodes(page: bytes, step: int) -> Iterator[bytes]:
    for position, end in _seen_parts(page):
        while node := _TEXT_NODE.search(page, position, end):
            yield node[1]
            position = max(node.end(), node.start() + step)


def _seen_parts(page: bytes) -> Iterator[tuple[int, int]]:
    start = position = 0
    endless = set()
    while opening := _UNSEEN.search(page, position):
        ending = b"</" + opening[1] if opening[1] else b"-->"
        position = opening.end()
        if ending in endless or (end := page.find(ending, position)) < 0:
            endless.add(ending)
            continue
        yield start, opening.start()
        start = position = end
    yield start, len(page)


def _pdf_phrases(document: Document) -> Iterator[Phrase]:
    """By PyMuPDF's own extraction, which can be trusted only with the Latin script."""
    from doc2struct.adapters.pdf.document import PdfDocument

    with suppress(InputError), PdfDocument(document.data) as pdf:
        for number in _spread(range(1, len(pdf.entries) + 1), MOST_PAGES):
            text = ""
            with suppress(InputError), pdf.pymupdf_page(number) as page:
                text = page.get_text()
            yield from (Phrase(found, number) for found in _ASCII_PHRASE.findall(text))


def _spread(items: Sequence[T], most: int) -> list[T]:
    count = min(most, len(items))
    return [items[index * len(items) // count] for index in range(count)]


def _squeezed(text: str) -> bytes:
    """Without what layout may change: white space, and letter case."""
    return text.encode().translate(None, b" \t\n").lower()
