"""`doc2struct parse`: its options. `batching` and `printing` do the work."""

import threading
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from doc2struct.batch import settings
from doc2struct.batch.settings import parse_part, parse_size, require
from doc2struct.batch.startup import import_pyarrow_alone, keep_freed_memory, unused_hidden
from doc2struct.cli.options import (
    JsonOption,
    OcrLangOption,
    OcrOption,
    QuietOption,
    RulesOption,
    TypesOption,
    VisualOption,
    rules_with,
)
from doc2struct.cli.terminal import stop_on_signals


class Format(str, Enum):
    parquet = "parquet"
    markdown = "markdown"
    jsonl = "jsonl"


def _option(name: str, metavar: str | None, help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(name, metavar=metavar, help=help)
    return option


def parse(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Files, folders, archives or s3:// prefixes."),
    ],
    rules: RulesOption = "default",
    out: Annotated[
        str | None,
        _option(
            "--out", "FOLDER", "Write parquet shards here, or to s3://. Without it, to stdout."
        ),
    ] = None,
    format: Annotated[
        Format | None,
        _option(
            "--format",
            None,
            "With --out, parquet (default) or markdown; else jsonl (default) or markdown.",
        ),
    ] = None,
    include_redundant: Annotated[
        bool, _option("--include-redundant", None, "Keep page numbers and the like in Markdown.")
    ] = False,
    types: TypesOption = None,
    forms: Annotated[
        list[str] | None, _option("--form", "GLOB", "Only submissions of this form. Repeatable.")
    ] = None,
    ocr: OcrOption = None,
    ocr_lang: OcrLangOption = None,
    images: Annotated[
        str | None, _option("--images", "DIR", "Save PDF images here, and give their paths as src.")
    ] = None,
    visual: VisualOption = False,
    max_document_size: Annotated[
        str, _option("--max-document-size", "SIZE", "Refuse a larger document.")
    ] = settings.MAX_DOCUMENT_SIZE,
    shard_size: Annotated[
        str, _option("--shard-size", "SIZE", "Start a new shard at about this size.")
    ] = settings.SHARD_SIZE,
    workers: Annotated[
        int | None, _option("--workers", "N", "Worker processes. By default, the usable cores.")
    ] = None,
    timeout: Annotated[
        float, _option("--timeout", "SECONDS", "Fail a document that stalls so long; 0 never.")
    ] = settings.TIMEOUT,
    max_memory: Annotated[
        str | None,
        _option(
            "--max-memory",
            "SIZE",
            "Fail a document that takes its worker past this. By default, 85% of the machine's.",
        ),
    ] = None,
    retry: Annotated[
        bool, _option("--retry", None, "Take failed and partial documents again.")
    ] = False,
    part: Annotated[
        str | None, _option("--part", "I/N", "Take only part I of the input files, from 0 to N-1.")
    ] = None,
    ray: Annotated[
        str | None, _option("--ray", "ADDRESS", "Run the workers on this Ray cluster.")
    ] = None,
    json: JsonOption = False,
    quiet: QuietOption = False,
) -> None:
    """Convert documents to rows or Markdown.

    With --out, running the same command again finishes what is left, adds new inputs and replaces
    changed ones. Exit status: 0 done, 1 some input failed or there was no document, 2 bad usage or
    rules, 75 stopped early (run again).
    """
    stop = threading.Event() if out is None else stop_on_signals()
    loaded = rules_with(rules, ocr, ocr_lang=ocr_lang, images=images, visual=visual)
    if folder := loaded.adapters.pdf.images:
        require("://" not in folder, "--images needs a local folder")
        among_shards = out is not None and Path(folder).resolve().is_relative_to(
            Path(out).resolve()
        )
        require(not among_shards, "--images must lie outside --out, which holds only shards")
    is_markdown = format is Format.markdown
    require(is_markdown or not include_redundant, "--include-redundant needs --format markdown")
    keep_freed_memory()
    if out is None:
        with unused_hidden():
            from doc2struct.cli.printing import print_documents
        from doc2struct.sources import Selection

        require(format is not Format.parquet, "--format parquet needs --out")
        for name, given in {"--retry": retry, "--part": part, "--ray": ray, "--json": json}.items():
            require(not given, f"{name} needs --out")
        selection = Selection(types or (), forms or (), parse_size(max_document_size))
        raise typer.Exit(
            print_documents(paths, loaded, selection, is_markdown, include_redundant, quiet)
        )

    from doc2struct.batch.running import run_batch
    from doc2struct.cli.batching import run_and_report

    require(format is not Format.jsonl, "--format jsonl writes to stdout; leave out --out")
    if not ray:  # which needs what this hides
        import_pyarrow_alone()
    run = partial(
        run_batch,
        paths,
        out,
        loaded,
        layout="markdown" if is_markdown else "rows",
        include_redundant=include_redundant,
        types=types or (),
        forms=forms or (),
        max_document_size=max_document_size,
        shard_size=shard_size,
        workers=workers,
        timeout=timeout,
        max_memory=max_memory,
        retry=retry,
        part=parse_part(part or "0/1"),
        ray=ray,
        fork=True,
    )
    raise typer.Exit(run_and_report(run, stop, out, json, quiet))
