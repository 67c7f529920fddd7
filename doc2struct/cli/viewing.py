"""Parses documents for `doc2struct visualize`, and sets each beside its original."""

from collections.abc import Iterable, Iterator

from doc2struct import conversion
from doc2struct._fast.core.instructions import Instructions
from doc2struct.adapters.decoding import as_utf8
from doc2struct.adapters.html import declared_charset
from doc2struct.cli.printing import converted
from doc2struct.documents import Document, Outcome
from doc2struct.errors import InputError
from doc2struct.render import originals
from doc2struct.render.views import View, instructions_view, rows_view
from doc2struct.rules import Rules


def views_of(
    documents: Iterable[Document], rules: Rules, of_instructions: bool, max_pages: int
) -> Iterator[View | Outcome]:
    """Each document with its original, or why it failed. They share the `max_pages` of PDF."""
    for document in documents:
        view = (_instructions_of if of_instructions else _rows_of)(document, rules)
        if isinstance(view, View):
            view.original = _original(document, view.offsets(), rules, max_pages)
            max_pages -= len(view.original.get("pages", ()))
        yield view


def _rows_of(document: Document, rules: Rules) -> View | Outcome:
    rows, outcome = converted(document, rules)
    if outcome.status == "failed":
        return outcome
    return View("rows", rows_view(rows).items, outcome.columns, outcome.problems)


def _instructions_of(document: Document, rules: Rules) -> View | Outcome:
    instructions = Instructions()
    try:
        conversion.read(document, rules, instructions)
    except InputError as error:
        return Outcome(document.source, "failed", [error.problem])
    columns = document.columns | {"source": document.source, "format": document.format}
    items = instructions_view(instructions).items
    return View("instructions", items, instructions.facts | columns, instructions.problems)


def _original(
    document: Document, offsets: list[int], rules: Rules, max_pages: int
) -> originals.Original:
    if document.format == "pdf":
        from doc2struct.adapters.pdf.previews import previews

        return originals.pages_original(previews(document.data, max_pages) if max_pages else ())
    if document.format == "html":
        return originals.html_original(bytes(as_utf8(document.data, declared_charset)), offsets)
    body = bytes(as_utf8(document.data))
    return originals.text_original(body, offsets, rules.adapters.text.tab_size)
