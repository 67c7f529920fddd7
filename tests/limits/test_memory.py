"""Refusals and failed allocations under a cap on memory, and memory over many documents."""

import subprocess
import sys
import zlib
from pathlib import Path

import psutil
import pytest
from limits.shapes import document
from pdf_reader.handmade import line, many_pages, one_page, stream
from properties.authors import AUTHORS

import doc2struct

pytestmark = [
    pytest.mark.memory,
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap"),
]

DIAGONAL = "".join(f"<tr>{'<td rowspan=1000>1' * 16}" for _ in range(1000))
PAST_A_LIMIT = {
    "columns": lambda: f"<table>{'<td>1' * 20_000}<tr><td>2".encode(),
    "a sparse table": lambda: f"<table>{'<td>1' * 16_000}{'<tr><td>2' * 100_000}".encode(),
    "spanning cells": lambda: f"<table>{DIAGONAL}{'<tr><td>2' * 5000}".encode(),
    "a long link": lambda: document("html: a long link on many lines", 600_000),
}


def endings(data, *caps):
    script = Path(__file__).with_name("capped.py")
    done = subprocess.run(
        [sys.executable, script, *map(str, caps)], input=data, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode().split()


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused_in_little_memory(name):
    assert endings(PAST_A_LIMIT[name](), 512) == ["limit"]


def long_document(format):
    if format == "pdf":
        return many_pages(["".join(line(f"Tide {y} " * 9, y=y) for y in range(9, 780, 9))] * 150)
    return "".join(AUTHORS[format](seed).document() for seed in range(600)).encode()


@pytest.mark.parametrize("format", ["html", "partialsgml", "pdf"])
def test_a_failed_allocation_is_an_error_that_spoils_nothing(format):
    """Each cap lets the work get further, so that allocations fail at many places."""
    data = long_document(format)
    *capped, last = endings(data, *(step / 8 for step in range(1, 25)), "none")
    assert [last] == endings(data, "none")
    assert "MemoryError" in capped
    assert set(capped) <= {"MemoryError", last}


def test_a_failed_allocation_within_mupdf_is_not_taken_for_damage():
    """With its table of offsets lost, the file's object streams are unpacked as it is opened."""
    packed = zlib.compress(b"9 0 [" + b"1 " * 1_500_000)
    holder = stream(packed, "/Type/ObjStm/N 1/First 4/Filter/FlateDecode")
    data = one_page(line("Kept"), objects=[holder]).replace(b"startxref", b"")
    capped, free = endings(data, 16, "none")
    assert (capped, free[:3]) == ("MemoryError", "ok:")


def test_memory_stays_flat_over_100_000_documents():
    """Each has styles, tags and headings of its own, for whatever remembers them."""

    def memory_after(numbers):
        for number in numbers:
            page = (
                f"<html><x{number}><p style='margin:{number}px'><b>Item 1. Pump {number}</b>"
                f"<p>It sold {number}.<table><td>Sales<td>{number}<tr><td>Costs<td>2</table><p>7"
            )
            doc2struct.parse_arrow(page.encode(), "SEC:10-K")
        return psutil.Process().memory_info().rss

    settled = memory_after(range(30_000))
    assert memory_after(range(30_000, 100_000)) - settled < 16 << 20
