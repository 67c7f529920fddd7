"""The audit: what `doc2struct audit` does, as a call."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from doc2struct.audit.documents import verdicts_on_items
from doc2struct.audit.findings import AuditReport, Verdict
from doc2struct.audit.shards import verdicts_on_shards
from doc2struct.batch.listing import InputFile, items_of_file, list_inputs
from doc2struct.batch.output import shard_number
from doc2struct.batch.settings import LISTED_SUSPECTS, require
from doc2struct.errors import RulesError
from doc2struct.rules import Rules, RulesLike, load_rules
from doc2struct.rules.loading import is_preset
from doc2struct.rules.model import RuleSet
from doc2struct.sources import Item, Selection

StrPath = str | os.PathLike[str]


def run_audit(
    paths: StrPath | Iterable[StrPath],
    rules: RulesLike = None,
    *,
    types: Sequence[str] = (),
    limit: int | None = LISTED_SUSPECTS,
    on_progress: Callable[[AuditReport], None] | None = None,
) -> AuditReport:
    """Rank the documents at `paths`, files or shards, that are worth a second look.

    Files are converted with `rules`. Without any, a shard's documents are held to their presets.
    The report lists the `limit` worst, or all if it is None.
    """
    require(limit is None or limit >= 0, "the limit must not be negative")
    loaded = None if rules is None else load_rules(rules)
    selection = Selection([types] if isinstance(types, str) else types)
    roots = [
        os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]
    report = AuditReport(limit)
    for source, findings in _verdicts(roots, loaded, selection):
        report.add(source, findings)
        if on_progress:
            on_progress(report)
    report.rank()
    return report


def _verdicts(paths: list[str], rules: Rules | None, selection: Selection) -> Iterator[Verdict]:
    outputs: dict[str, dict[int, InputFile]] = defaultdict(dict)

    def items() -> Iterator[Item]:
        for file in list_inputs(paths):
            folder, name = os.path.split(file.location) if isinstance(file, InputFile) else ("", "")
            if isinstance(file, InputFile) and (number := shard_number(name)) is not None:
                outputs[folder or "."][number] = file
            else:
                yield from items_of_file(file, selection)

    rules_of = lru_cache(maxsize=1024)(partial(_rule_set, rules))
    yield from verdicts_on_items(items(), rules or load_rules(), rules_of)
    for folder, shards in outputs.items():
        yield from verdicts_on_shards(folder, shards, rules_of, selection)


def _rule_set(rules: Rules | None, preset: str | None, doc_type: str | None) -> RuleSet:
    if rules:
        return rules.rule_set(doc_type or (preset or "").partition(":")[2])
    with suppress(RulesError):  # a later release may have dropped the preset
        if preset and is_preset(preset):
            return load_rules(preset).base
    return load_rules().base
