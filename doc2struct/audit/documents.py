"""Audits documents that are yet to be converted, and so can be compared with their sources."""

from collections import deque
from collections.abc import Iterator

from doc2struct.audit.checks import checked
from doc2struct.audit.completeness import Sample, check_against_source, sample_of
from doc2struct.audit.findings import Verdict, findings_of_status
from doc2struct.audit.groups import RulesOf
from doc2struct.batch.layouts import RowBuffer
from doc2struct.batch.shards import ROW_GROUP_BYTES
from doc2struct.documents import Document, Outcome
from doc2struct.errors import problem_of
from doc2struct.rules import Rules
from doc2struct.sources import Item


def verdicts_on_items(items: Iterator[Item], rules: Rules, rules_of: RulesOf) -> Iterator[Verdict]:
    buffer = RowBuffer(rules)
    samples: deque[Sample] = deque()

    def flush() -> Iterator[Verdict]:
        if samples:
            group = checked(buffer.take(), rules_of)
            for document in group.documents:
                check_against_source(group, document, samples.popleft())
                yield document.source, document.findings

    for item in items:
        outcome = _converted(item, buffer) if isinstance(item, Document) else item
        told = findings_of_status(outcome.status, outcome.problems)
        if isinstance(item, Document) and outcome.rows:
            # A partial one is flagged already, and may be past limits that PyMuPDF does not have.
            samples.append(Sample([], told) if told else sample_of(item))
        elif told:
            yield outcome.source, told
        if buffer.nbytes > ROW_GROUP_BYTES:
            yield from flush()
    yield from flush()


def _converted(document: Document, buffer: RowBuffer) -> Outcome:
    try:
        return buffer.convert(document)
    except Exception as error:
        return Outcome(document.source, "failed", [problem_of(error)])
