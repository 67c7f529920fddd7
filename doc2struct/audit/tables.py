"""Tables whose columns were not found, or not found whole."""

import pyarrow.compute as pc

from doc2struct.audit.findings import by_share
from doc2struct.audit.groups import Audited, Group, Row

FEWEST_TABLES, SUSPECT_SHARE = 2, 0.2
_AMOUNT = r"[0-9]{1,3}(?:(?:,[0-9]{3})+|\.[0-9]{1,2})"
_NEXT_AMOUNT = rf"[)%]? [$(]{{0,2}} ?{_AMOUNT}"
_TWO_IN_A_CELL = rf"{_AMOUNT}{_NEXT_AMOUNT}"
# A table's lines run together: amounts side by side, again and again.
_FLATTENED = rf"(?:{_TWO_IN_A_CELL}.*){{3}}"
_FLATTENED_LINE = rf"{_TWO_IN_A_CELL}[)%]?$"
LINE_BYTES = 200
FLATTENED_LINES = 8  # that weigh as much as one table


def check_tables(group: Group) -> None:
    is_table = group.is_type("table")
    has_pair = pc.match_substring_regex(group["content"], _TWO_IN_A_CELL)
    suspects = pc.if_else(has_pair, group["content"], None)
    is_merged = pc.match_substring_regex(suspects, f"(?s){_FLATTENED}|{_FLATTENED_LINE}")
    is_unresolved = pc.match_substring(pc.binary_join(group["cleaned"], " "), "unresolved:")
    is_suspect = pc.or_kleene(is_merged, is_unresolved)
    for document, rows in group.where(is_suspect, "type", "size"):
        _weigh(document, rows, pc.sum(is_table[document.start : document.end]).as_py())


def _weigh(document: Audited, rows: list[Row], table_count: int) -> None:
    tables = sum(row["type"] == "table" for row in rows)
    loose = sum(
        1 if row["size"] > LINE_BYTES else 1 / FLATTENED_LINES
        for row in rows
        if row["type"] != "table"
    )
    share = (tables + loose) / (table_count + loose)
    if share >= SUSPECT_SHARE and (tables + loose >= FEWEST_TABLES or tables == table_count == 1):
        message = (
            f"{tables:,} of its {table_count:,} tables have stray signs or amounts that share a "
            f"cell, and {len(rows) - tables:,} other rows read as a table's lines"
        )
        document.flag("suspect_tables", by_share(share / 2), message, rows)
