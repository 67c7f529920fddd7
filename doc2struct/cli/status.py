"""`doc2struct status`: totals, and every document that is not ok."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Annotated, Any

import typer

from doc2struct.batch.startup import import_pyarrow_alone
from doc2struct.cli.options import JsonOption
from doc2struct.cli.terminal import emit, harmless, plural
from doc2struct.documents import STATUSES

if TYPE_CHECKING:
    from doc2struct.batch.status import Found, Survey

LINES_AT_A_TIME = 1000

Report = dict[str, Any]


def status(
    out: Annotated[str, typer.Argument(metavar="FOLDER", help="A folder or prefix of shards.")],
    json: JsonOption = False,
) -> None:
    """Show an output's totals, and every document that is not ok with its reason."""
    import_pyarrow_alone()
    from doc2struct.batch.status import Survey

    survey = Survey(out)
    totals, troubled = _totals(survey)
    # Most of a feed is skipped, too many to hold, so those are read again as they are written.
    again = survey.documents() if totals["statuses"]["skipped"] else ()
    not_ok = chain(troubled, (found for found in again if found[1].status == "skipped"))
    pieces = _as_json(totals, not_ok) if json else _as_text(totals, not_ok)
    while text := "".join(islice(pieces, LINES_AT_A_TIME)):
        emit(text)


def _totals(survey: "Survey") -> tuple[Report, list["Found"]]:
    """With the documents that are neither ok nor skipped, the failed ones first."""
    statuses, rows, troubled = dict.fromkeys(STATUSES, 0), 0, []
    presets: Counter[str | None] = Counter()
    reasons: Counter[str | None] = Counter()
    for source, record, shard in survey.documents():
        statuses[record.status] += 1
        presets[record.preset] += 1
        rows += record.rows
        if record.status != "ok":
            reasons[record.code] += 1
            if record.status != "skipped":
                troubled.append((source, record, shard))
    del presets[None], reasons[None]
    headers = list(survey.headers.values())
    totals = {
        "shards": len(headers),
        "inputs": survey.inputs,
        "documents": sum(statuses.values()),
        "rows": rows,
        "rules": headers[0].rules,
        "format_version": max(header.format_version for header in headers),
        "tool_versions": list(dict.fromkeys(header.tool_version for header in headers)),
        "statuses": statuses,
        "presets": dict(presets.most_common()),
        "reasons": dict(reasons.most_common()),
        "unfinished": survey.unfinished,
    }
    troubled.sort(key=lambda found: (found[1].status != "failed", found[1].status))
    return totals, troubled


def _as_json(totals: Report, not_ok: Iterable["Found"]) -> Iterator[str]:
    import orjson

    from doc2struct.batch.status import describe

    report = orjson.dumps(totals | {"not_ok": []}, option=orjson.OPT_INDENT_2).decode()
    head, bracket, tail = report.rpartition("]")
    yield head
    for count, found in enumerate(not_ok):
        yield f"{',' if count else ''}\n    {orjson.dumps(describe(*found)).decode()}"
    yield f"{bracket}{tail}\n"


def _as_text(totals: Report, not_ok: Iterable["Found"]) -> Iterator[str]:
    lines = [
        f"{plural(totals['rows'], 'row')} in {plural(totals['shards'], 'shard')}, from "
        f"{plural(totals['inputs'], 'input')}, with --rules {totals['rules']}",
        f"{plural(totals['documents'], 'document')}: {_counts(totals['statuses'])}",
        *(f"{key}: {_counts(totals[key])}" for key in ("presets", "reasons") if totals[key]),
        f"written by doc2struct {', '.join(totals['tool_versions'])}",
    ]
    if totals["unfinished"] or totals["statuses"]["ok"] < totals["documents"]:
        lines.append("")
    lines += [f"unfinished  {name}  run the command again" for name in totals["unfinished"]]
    listed = (
        f"{record.status:10}  {source}  {'; '.join(record.problems) or 'no text'}"
        for source, record, _ in not_ok
    )
    return (harmless(line) + "\n" for line in chain(lines, listed))


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())
