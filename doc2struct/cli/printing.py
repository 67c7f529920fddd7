"""`doc2struct parse` without `--out`: documents to stdout, one after another, in this process."""

import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

from doc2struct import sources
from doc2struct.batch.listing import items_of_file, list_inputs
from doc2struct.cli.terminal import Exit, emit, plural, say
from doc2struct.documents import Document, Outcome
from doc2struct.errors import problem_of
from doc2struct.render.markdown import DOCUMENT_BREAK, convert_standardized_text_to_markdown
from doc2struct.render.rows import as_json_lines
from doc2struct.results import convert_to_dicts, document_values
from doc2struct.rules import Rules

STDIN = "-"


def print_documents(
    paths: list[str],
    rules: Rules,
    selection: sources.Selection,
    as_markdown: bool,
    include_redundant: bool,
    quiet: bool,
) -> Exit:
    statuses: Counter[str] = Counter()
    skipped: Counter[str] = Counter()
    separator = ""
    for item in items_in(paths, selection):
        rows, outcome = converted(item, rules)
        statuses[outcome.status] += 1
        if outcome.status == "skipped":
            skipped[outcome.problems[0].partition(":")[0]] += 1
        is_named = outcome.source in paths
        if outcome.status == "failed" or (not quiet and (outcome.status != "skipped" or is_named)):
            for problem in outcome.problems:
                say(f"{outcome.status}: {outcome.source}: {problem}")
        if not as_markdown:
            emit(_json_lines(rows, outcome))
        elif text := convert_standardized_text_to_markdown(
            rows, include_redundant=include_redundant
        ):
            emit(separator + text)
            separator = DOCUMENT_BREAK
    if skipped and not quiet:
        reasons = ", ".join(f"{count:,} {code}" for code, count in skipped.most_common())
        say(f"{plural(skipped.total(), 'document')} skipped: {reasons}")
    if statuses.total() == skipped.total() and not skipped[sources.NOT_SELECTED]:
        say("The paths hold no document")
        return Exit.FAILED
    return Exit.FAILED if statuses["failed"] else Exit.DONE


def _json_lines(rows: list[dict[str, Any]], outcome: Outcome) -> bytes:
    """Every line ends with the document's columns, which are encoded only once."""
    if not rows:
        return b""
    columns = as_json_lines([document_values(outcome)])
    return (b"," + columns[1:]).join([line[:-1] for line in as_json_lines(rows).split(b"\n")])


def converted(item: sources.Item, rules: Rules) -> tuple[list[dict[str, Any]], Outcome]:
    if not isinstance(item, Document):
        return [], item
    try:
        return convert_to_dicts(item, rules, labelled=False)
    except Exception as error:
        return [], Outcome(item.source, "failed", [problem_of(error)])


def items_in(paths: list[str], selection: sources.Selection) -> Iterator[sources.Item]:
    if STDIN in paths:
        yield from sources.read_input(sys.stdin.buffer, STDIN, selection, named=True)
    for file in list_inputs(path for path in paths if path != STDIN):
        yield from items_of_file(file, selection)
