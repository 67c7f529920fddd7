"""Keeps runs that overlap from publishing a document twice."""

from doc2struct.batch.ledger import Entry, Ledger, Record, Revision
from doc2struct.batch.output import Output


def yield_to_rivals(output: Output, ledger: Ledger) -> tuple[Revision, bool]:
    """What a finished shard may keep, and whether some input has to be planned again."""
    if not (output.has_rivals or output.homes):
        return [list(records) for records in ledger.records], False
    revision: Revision = []
    disputed = False
    for entry, records in zip(ledger.entries, ledger.records, strict=True):
        rivals = output.rivals_of(entry)
        if _is_disputed(output, entry, rivals):
            disputed = True
            revision.append(None)
        elif rivals:
            revision.append(_unpublished(output, records, rivals))
        else:
            revision.append(list(records))
    return revision, disputed


def _is_disputed(output: Output, entry: Entry, rivals: list[Entry]) -> bool:
    """Whether another run has seen other content at this path, or this input at another."""
    if output.homes.get(entry.name, entry.path) not in (entry.path, entry.moved_from):
        return True
    return any((rival.name, rival.version) != (entry.name, entry.version) for rival in rivals)


def _unpublished(
    output: Output, records: list[Record], rivals: list[Entry]
) -> list[Record | None] | None:
    ranks: dict[str, int] = {}
    for _, record in output.records(rivals):
        ranks[record.suffix] = max(record.rank, ranks.get(record.suffix, 0))
    kept = [record if record.rank > ranks.get(record.suffix, -1) else None for record in records]
    return kept if any(kept) or not records else None
