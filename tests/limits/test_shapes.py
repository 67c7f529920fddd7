"""Awkward shapes, at sizes where quadratic work would hang. A script measures their growth."""

import pyarrow.compute as pc
import pytest
from limits.shapes import CLOSE, DOCUMENT, END, RULES, SHAPES, document

import doc2struct

SIZE = 1_500_000
REFUSED = {"html: a long link on many lines"}


def last_words(table):
    body = table.filter(pc.field("type") != "redundant")
    return str(body.slice(len(body) - 1).to_pylist())


@pytest.mark.parametrize("name", [name for name in SHAPES if name not in REFUSED])
def test_a_shape_is_read_to_its_end(name):
    size = SIZE // 3 if name.startswith("pdf:") else SIZE  # pages are slower than lines
    table = doc2struct.parse_arrow(document(name, size), RULES)
    assert END in last_words(table)
    assert table.schema.metadata[b"status"] == b"ok"


@pytest.mark.parametrize("tags", ["<div>", "<b>", "<font size=2><p>", "<table><td>", "<ul><li>"])
def test_a_million_open_tags(tags):
    rows = doc2struct.parse_html(f"<p>One</p>{tags * 1_000_000}two")
    assert rows[0]["text"] == "One"
    assert "two" in str(rows[-1])


def test_a_table_of_1_6_million_cells():
    cells = "".join(f"<td>{number}" for number in range(40))
    (matrix,) = doc2struct.parse_arrow(f"<table>{f'<tr>{cells}' * 40_000}".encode())["matrix"]
    assert len(matrix) == 40_000
    assert pc.list_value_length(matrix.values).unique().to_pylist() == [40]


@pytest.mark.parametrize("opening", [b"", b"<html><p>"])
def test_one_line_of_100_mb(opening):
    table = doc2struct.parse_arrow(opening + b"pumps and " * 10_000_000 + b"valves.")
    assert pc.binary_length(table["text"]).to_pylist() == [100_000_007]


def test_huge_spans_are_capped():
    page = f"<table><td rowspan={10**30} colspan={2**32 + 1}>a<td>1<tr><td>2</table>"
    assert [row["matrix"] for row in doc2struct.parse_html(page)] == [[["a", "1"], ["a", "2"]]]


def test_a_huge_header_is_not_repeated_in_every_row():
    filers = "".join(f"<FILER>\n<CIK>{cik}\n</FILER>\n<ITEMS>{cik}\n" for cik in range(1, 9000))
    header = f"<TYPE>8-K\n<FILER>\n<CONFORMED-NAME>{'a' * 10**6}\n</FILER>\n{filers}"
    (row,) = doc2struct.parse(f"<SUBMISSION>\n{header}{DOCUMENT}One.{CLOSE}</SUBMISSION>".encode())
    assert [len(row[name]) for name in ("company", "ciks", "event_items")] == [1000, 5000, 50]


def test_a_pattern_that_backtracks_is_stopped_and_named():
    rules = {"headers": [{"name": "slow", "regex": r"^(a|aa|\w)+$", "level": 0, "requires": []}]}
    with pytest.raises(doc2struct.InputError, match=r"\(a\|aa\|.*took over 2 s") as raised:
        doc2struct.parse_html(f"<p>{'a' * 70}!" * 1000, rules)
    assert raised.value.code == "slow_pattern"
    assert doc2struct.parse_html("<p>aaa<p>Some text.", rules)[0]["rule"] == "slow"
