"""Decides whether one document's bytes are read, skipped or refused."""

from doc2struct.adapters.sniffing import HEAD_BYTES, sniff
from doc2struct.documents import MAX_DOCUMENT_SIZE, Content, Document
from doc2struct.errors import InputError
from doc2struct.sources import noise
from doc2struct.sources.items import Columns, Item, outcome_of
from doc2struct.sources.selection import Selection, inline_xbrl_type
from doc2struct.sources.wrappers import decoded

SAMPLE_BYTES = 4 * HEAD_BYTES


def declared_refusal(columns: Columns, selection: Selection) -> InputError | None:
    """Why the envelope alone rules a document out. Most of a feed is, so this does not raise."""
    if "doc_type" not in columns:
        return None
    return noise.of_type(columns["doc_type"]) or selection.refusal(columns)


def check_head(head: Content) -> None:
    """Raise if the start of long content shows that the rest is not worth holding."""
    sniff(decoded(head[:SAMPLE_BYTES], MAX_DOCUMENT_SIZE)[0])


def screened(data: Content, source: str, columns: Columns, selection: Selection) -> Item:
    try:
        format = sniff(data)
        if format == "html":
            noise.check_download(data)
            if selection.filters and "doc_type" not in columns:
                columns = columns | inline_xbrl_type(data)
    except InputError as error:
        return outcome_of(error, source, columns)
    if refusal := selection.refusal(columns):
        return outcome_of(refusal, source, columns)
    return Document(data, source, format, columns)
