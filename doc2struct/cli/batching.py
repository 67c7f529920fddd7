"""`doc2struct parse --out`: the progress bar and the summary."""

import os
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from doc2struct.batch.job import Progress, Summary
from doc2struct.cli.terminal import Exit, emit_json, plural, say
from doc2struct.documents import STATUSES

FAILURES_IN_LINE = 3
COUNTS_IN_LINE = 5


def run_and_report(
    run: Callable[..., Summary], stop: threading.Event, out: str, json: bool, quiet: bool
) -> Exit:
    on_terminal = sys.stderr.isatty() and not quiet
    with _progress_bar(on_terminal) as show:
        summary = run(stop=stop, on_progress=show)
    if json:
        emit_json(summary.to_dict())
    if on_terminal:
        for source, problem in summary.failures.items():
            say(f"failed: {source}: {problem}")
    # --quiet keeps the line if nothing else would tell why the run did not finish.
    if not quiet or (summary.stopped and not stop.is_set()):
        say(_summary_line(summary, out, name_failures=not on_terminal))
    if summary.stopped:
        os._exit(Exit.STOPPED)  # a thread may be stuck on a disk or a network
    return Exit.FAILED if summary.statuses["failed"] or summary.found_nothing else Exit.DONE


@contextmanager
def _progress_bar(is_shown: bool) -> Iterator[Callable[[Progress], None] | None]:
    if not is_shown:
        yield None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.BarColumn(),
        bars.DownloadColumn(),
        bars.TextColumn("{task.fields[documents]:,} documents"),
        bars.TransferSpeedColumn(),
        bars.TimeRemainingColumn(),
    )
    console = Console(stderr=True)
    with bars.Progress(*columns, console=console, auto_refresh=False, transient=True) as bar:
        task = bar.add_task("", total=None, documents=0)

        def show(now: Progress) -> None:
            bar.update(task, total=now.total_bytes, completed=now.bytes, documents=now.documents)
            bar.refresh()

        yield show


def _summary_line(summary: Summary, out: str, name_failures: bool) -> str:
    statuses, parts = summary.statuses, []
    if summary.stopped:
        parts.append(f"Stopped early, so run it again: {summary.stopped}")
    elif summary.found_nothing and not statuses["failed"]:
        parts.append("The paths hold no document")
    if statuses:
        counts = ", ".join(f"{statuses[name]:,} {name}" for name in STATUSES if statuses[name])
        parts.append(f"{plural(statuses.total(), 'document')}: {counts}")
    elif not parts:
        parts.append("Nothing new")
    if summary.rows:
        made = f"{plural(summary.rows, 'row')} in {plural(summary.shards, 'shard')}"
        parts.append(f"{made} from {_pace(summary.bytes, summary.seconds)}")
    if summary.already_done:
        parts.append(f"{plural(summary.already_done, 'input')} already done")
    for label, counter in (("Presets", summary.presets), ("Reasons", summary.reasons)):
        if counter:
            parts.append(f"{label}: {_commonest(counter)}")
    if name_failures:
        named = list(summary.failures.items())[:FAILURES_IN_LINE]
        parts += [f"Failed: {source}: {problem}" for source, problem in named]
    if summary.reasons and summary.shards:
        parts.append(f"See: doc2struct status {out}")
    return ". ".join(parts)


def _pace(size: int, seconds: float) -> str:
    if size < 1e6:  # start-up is all that such a run measures
        return f"{size / 1e3:,.1f} KB in {seconds:,.1f} s"
    return f"{size / 1e6:,.1f} MB in {seconds:,.1f} s ({size / 1e6 / seconds:,.0f} MB/s)"


def _commonest(counter: Counter[str]) -> str:
    shown = [f"{count:,} {name}" for name, count in counter.most_common(COUNTS_IN_LINE)]
    rest = sum(count for _, count in counter.most_common()[COUNTS_IN_LINE:])
    return ", ".join([*shown, f"{rest:,} others"] if rest else shown)
