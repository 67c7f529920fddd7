"""`doc2struct rules`: the presets, and help with writing rules."""

from fnmatch import fnmatchcase
from typing import Annotated

import typer

from doc2struct.cli.options import JsonOption
from doc2struct.cli.terminal import Exit, emit, emit_json, say

app = typer.Typer(help="List, show and check rules.", no_args_is_help=True, rich_markup_mode=None)

RulesArgument = Annotated[
    str, typer.Argument(metavar="NAME|FILE", help="A preset, such as SEC:10-K, or a JSON file.")
]


@app.command("list")
def list_presets(
    wanted: Annotated[
        str,
        typer.Argument(
            metavar="[FILTER]", help="Part of a type's or rule set's name, or a glob such as 'S-*'."
        ),
    ] = "",
    as_json: JsonOption = False,
) -> None:
    """List the presets, with each EDGAR document type's rule set."""
    from doc2struct.cli.rules_text import columns
    from doc2struct.rules import presets

    rule_sets = {"default": "default", "SEC": presets.GENERAL}
    rule_sets |= {f"SEC:{name}": found for name, found in sorted(presets.sec_types().items())}
    wanted = wanted.upper().removeprefix("SEC:")
    glob = wanted if set(wanted) & set("*?[") else f"*{wanted}*"
    chosen = {
        preset: rule_set
        for preset, rule_set in rule_sets.items()
        if any(fnmatchcase(name.upper(), glob) for name in (preset.removeprefix("SEC:"), rule_set))
    }
    # An amendment or a numbered exhibit is not listed, but has rules. A typing slip raises.
    chosen = chosen or {f"SEC:{wanted}": presets.named_rule_set(wanted)}
    entries = [
        {"preset": preset, "rule_set": rule_set, "description": _description(rule_set)}
        for preset, rule_set in chosen.items()
    ]
    if as_json:
        emit_json(entries)
    else:
        emit(columns([("PRESET", "RULE SET", "FOR"), *(tuple(it.values()) for it in entries)]))


def _description(rule_set: str) -> str:
    from doc2struct.rules import presets

    layer = presets.default_layer() if rule_set == "default" else presets.sec_layers(rule_set)[-1]
    return str(layer.get("description", ""))


@app.command()
def show(
    rules: RulesArgument,
    doc_type: Annotated[
        str | None, typer.Option("--type", help="Show what a document of this EDGAR type gets.")
    ] = None,
) -> None:
    """Print rules as JSON, with all that they inherit."""
    import msgspec

    from doc2struct.rules import load_rules

    resolved = msgspec.to_builtins(load_rules(rules).rule_set(doc_type))
    del resolved["extends"]
    emit_json(resolved)


@app.command()
def schema() -> None:
    """Print the JSON Schema of a rule file."""
    from doc2struct.rules.schema import json_schema

    emit_json(json_schema())


@app.command()
def check(
    rules: RulesArgument,
    documents: Annotated[
        list[str] | None, typer.Argument(help="Files, folders or archives to try the rules on.")
    ] = None,
    top: Annotated[int, typer.Option(min=0, help="How many unnamed headings to report.")] = 20,
    as_json: JsonOption = False,
) -> None:
    """Check that rules are valid, and report what they do to documents."""
    from doc2struct import sources
    from doc2struct.cli.printing import converted, items_in
    from doc2struct.cli.rules_text import describe
    from doc2struct.errors import RulesError
    from doc2struct.rules import load_rules
    from doc2struct.rules.report import RuleReport

    try:
        loaded = load_rules(rules)
    except RulesError as error:
        if as_json:
            emit_json({"valid": False, "error": str(error)})
        raise
    report = RuleReport(loaded)
    for item in items_in(documents or [], sources.Selection()):
        rows, outcome = converted(item, loaded)
        if outcome.status != "skipped":
            report.add(rows, outcome)

    findings = report.as_dict(top)
    if as_json:
        emit_json({"valid": True, **findings})
    else:
        emit(describe(rules, findings))
    failed = [it for it in findings["documents"] if it["status"] == "failed"]
    for document in failed:
        say(f"{document['source']}: {'; '.join(document['problems'])}")
    if documents and not findings["documents"]:
        say("The paths hold no document.")
    if failed or (documents and not findings["documents"]):
        raise typer.Exit(Exit.FAILED)
