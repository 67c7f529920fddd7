"""However a run ends, its output is readable and the next run completes it."""

import itertools
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from batch.harness import (
    assert_every_reader_reads,
    documents,
    finish,
    names,
    page,
    pages,
    parse,
    shards,
    start,
    statuses,
    tar,
    titles,
    wait_for,
    write,
)

from doc2struct import run_batch

MEMBERS = pages(120)
SMALL_SHARDS = "--shard-size", "20KB"


def start_slowly(corpus, out, *arguments, pause=0.02):
    return start("parse", corpus, "--out", out, *SMALL_SHARDS, *arguments, faults={"pause": pause})


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGKILL, -9), (signal.SIGTERM, 75), (signal.SIGINT, 75)]
)
def test_a_run_stopped_inside_an_archive_resumes_there(corpus, out, tmp_path, number, status):
    write(corpus, {"box.tar.gz": tar(MEMBERS, "w:gz")})
    process = start_slowly(corpus, out, "--workers", 1)
    wait_for(lambda: shards(out))
    os.killpg(process.pid, number)
    finish(process, status)
    assert_every_reader_reads(out, tmp_path)
    done = len(documents(out))
    assert done < len(MEMBERS)
    # A spot machine comes back with a fresh copy of the corpus.
    copy = shutil.copytree(corpus, tmp_path / "copy", copy_function=shutil.copy)
    shutil.rmtree(corpus)
    assert run_batch(copy, out, workers=1).statuses == {"ok": len(MEMBERS) - done}
    assert titles(out) == names(MEMBERS)


def test_a_signal_during_start_up_is_an_early_stop(corpus, out, tmp_path):
    os.mkfifo(rules := tmp_path / "rules.json")
    process = start("parse", write(corpus, pages(1)), "--out", out, "--rules", rules)
    with open(rules, "w") as pipe:  # this waits until the command reads its rules
        process.terminate()
        pipe.write("{}")
    assert "told to stop" in finish(process, 75).stderr
    assert not shards(out)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_hanging_worker_does_not_outlast_its_supervisor(corpus, out, tmp_path, number):
    if number == signal.SIGKILL and sys.platform != "linux":
        pytest.skip("only Linux ends a process for SIGIO")
    write(corpus, {"a.htm": page("a", "hang")})
    log = tmp_path / "log"
    process = start("parse", corpus, "--out", out, "--workers", 3, faults={"log": str(log)})
    wait_for(log.exists)
    workers = psutil.Process(process.pid).children()  # on Linux, two more wait for work
    stopped = time.monotonic()
    process.send_signal(number)
    finish(process, 75 if number == signal.SIGTERM else -9)
    assert time.monotonic() - stopped < 10
    wait_for(lambda: all(map(has_ended, workers)))


def test_a_full_disk_stops_the_run_and_loses_nothing(corpus, out, tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (80_000, 80_000))

    run_batch(write(corpus, pages(2, "first")), out, workers=1)
    write(corpus, MEMBERS)
    stderr = parse(corpus, out, status=75, preexec_fn=limit_files).stderr
    assert "File too large" in stderr and len(stderr.splitlines()) == 1
    assert_every_reader_reads(out, tmp_path)
    run_batch(corpus, out, workers=1)
    assert titles(out) == names(MEMBERS, pages(2, "first"))


def test_overlapping_runs_never_double_a_row(corpus, out):
    write(corpus, pages(30, "loose") | {"box.tar": tar(MEMBERS)})
    runs = [start_slowly(corpus, out, "--workers", 1, pause=pause) for pause in (0.002, 0.005)]
    for process in runs:
        finish(process)
    assert titles(out) == names(MEMBERS, pages(30, "loose"))
    assert statuses(out) == {"ok": 150}


def test_a_run_yields_to_one_that_saw_newer_content(corpus, out, tmp_path):
    write(corpus, {"a.htm": page("old"), "b.htm": page("b")})
    log = tmp_path / "log"
    slow = start(
        "parse", corpus, "--out", out, "--workers", 1, faults={"pause": 0.3, "log": str(log)}
    )
    wait_for(log.exists)
    os.killpg(slow.pid, signal.SIGSTOP)
    write(corpus, {"a.htm": page("newer")})
    run_batch(corpus / "a.htm", out, workers=1)
    os.killpg(slow.pid, signal.SIGCONT)
    finish(slow)
    assert titles(out) == ["b", "newer"]


@pytest.mark.parametrize("system", [{}, {"no_links": True}])
def test_file_systems_without_unnamed_files_or_links(corpus, out, system):
    faults = {"no_unnamed_files": True} | system
    parse(write(corpus, pages(2)), out, faults=faults)
    parse(write(corpus, {"page001.htm": page("changed")}), out, faults=faults)
    assert titles(out) == ["changed", "page000.htm"]
    assert sorted(out.iterdir()) == shards(out)


@pytest.mark.stress
@pytest.mark.parametrize("action", ["kill", "kill one", "no space"])
def test_a_fault_at_each_step_of_a_commit(corpus, out, tmp_path, action):
    """The run replaces a changed input and a partial one, so it rewrites a shard and adds one."""
    write(corpus, pages(2) | {"scan.htm": page("scan", "partial")})
    parse(corpus, tmp_path / "start", faults={})
    write(corpus, {"page001.htm": page("changed")})
    counter = tmp_path / "counter"
    for step in itertools.count(1):
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(tmp_path / "start", out)
        counter.write_bytes(b"")
        faults = {"sound": True, "step": step, "action": action, "counter": str(counter)}
        status = parse(corpus, out, "--retry", faults=faults, status=None).returncode
        if counter.stat().st_size < step:
            break
        assert status in {"kill": [-9], "kill one": [-9, 0], "no space": [75]}[action]
        assert_every_reader_reads(out, tmp_path / "cache")
        run_batch(corpus, out, workers=1)
        assert titles(out) == ["changed", "page000.htm", "scan"]
        assert statuses(out).total() == 3
        assert not list(tmp_path.glob(".*"))
    assert step > 7


@pytest.mark.stress
def test_seeded_kills():
    script = Path(__file__).parents[2] / "scripts" / "kill_batches.py"
    subprocess.run([sys.executable, script, "--kills", "10"], check=True)
