"""Takes one document through its adapter and the structure stage."""

from doc2struct._fast.core.instructions import Instructions
from doc2struct._fast.rows.batch import RowBatch
from doc2struct._fast.structure.stage import Structurer
from doc2struct.adapters import adapter_for
from doc2struct.documents import Document, Outcome, Status
from doc2struct.errors import InputError
from doc2struct.rules import Rules, presets
from doc2struct.rules.model import RuleSet
from doc2struct.rules.planning import Plans
from doc2struct.workspace import release_after, reused

COVER_LINES, COVER_LINE_BYTES = 40, 60


def read(document: Document, rules: Rules, out: Instructions) -> None:
    try:
        adapter_for(document.format)(document.data, rules.adapters, out)
    except InputError as error:
        error.source = document.source
        raise
    out.doc_type = document.columns.get("doc_type") or out.doc_type


def structure(instructions: Instructions, rules: Rules, rows: RowBatch) -> RuleSet:
    """Append the document's rows, or on an error none, and return the rules that it got."""
    doc_type = instructions.doc_type
    if rules.reads_cover and not doc_type:
        doc_type = presets.type_on_cover(instructions.first_lines(COVER_LINES, COVER_LINE_BYTES))
    rule_set = rules.rule_set(doc_type)
    reused(Structurer).run(instructions, reused(Plans).of(rule_set, rules.columns), rows)
    return rule_set


def status_of(instructions: Instructions, row_count: int) -> Status:
    return "partial" if instructions.problems else "ok" if row_count else "empty"


def append_rows(document: Document, rules: Rules, rows: RowBatch) -> tuple[Instructions, RuleSet]:
    """An InputError leaves the batch as it was. The next call reuses the instructions."""
    instructions = reused(Instructions)
    try:
        read(document, rules, instructions)
        return instructions, structure(instructions, rules, rows)
    except InputError as error:
        error.source = document.source
        raise
    finally:
        release_after(len(document.data))


def convert(document: Document, rules: Rules, rows: RowBatch) -> Outcome:
    """As `append_rows`, with a report of the document."""
    before = len(rows)
    instructions, rule_set = append_rows(document, rules, rows)
    count = len(rows) - before
    columns = instructions.facts | document.columns
    columns.update(source=document.source, format=document.format, preset=rule_set.name)
    if instructions.doc_type:
        columns["doc_type"] = instructions.doc_type
    status = status_of(instructions, count)
    return Outcome(document.source, status, instructions.problems, count, columns, document.ordinal)
