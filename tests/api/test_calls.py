"""The Python calls: what they take, what they return, and how they fail."""

import copy
import gzip
import io
import json
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars
import pyarrow as pa
import pytest

import doc2struct
from doc2struct import InputError, PartialResultWarning, parse, parse_arrow, parse_html

EXAMPLES = Path(__file__).parents[2] / "examples"
DOCUMENTS = {
    "html": EXAMPLES / "annual-report.htm",
    "pdf": EXAMPLES / "harbor-survey.pdf",
    "text": EXAMPLES.parent / "LICENSE",
    "partialsgml": EXAMPLES / "quarterly-report-1996.txt",
}
SUBMISSION = EXAMPLES / "submission.nc"
PAGE = b"<h1>Pumps</h1><p>They are red."
CUT_PAGE = PAGE + b"<!-- cut"


def test_every_public_name_exists():
    assert all(getattr(doc2struct, name) for name in doc2struct.__all__)


@pytest.mark.parametrize("kind", [bytearray, memoryview, pa.py_buffer, bytes.decode])
def test_content_of_any_kind(kind):
    assert parse_html(kind(PAGE)) == parse_html(PAGE)


@pytest.mark.parametrize("format", DOCUMENTS)
@pytest.mark.parametrize("rules", [None, "SEC"])
def test_every_route_gives_the_same_rows(format, rules):
    path = DOCUMENTS[format]
    rows = getattr(doc2struct, f"parse_{format}")(path, rules)
    instructions = getattr(doc2struct, f"convert_{format}_to_instructions")(path, rules)
    assert (rows.status, rows.problems) == ("ok", [])
    assert [row["id"] for row in rows] == list(range(len(rows)))
    for given in (instructions, instructions.to_arrow()):
        assert doc2struct.convert_instructions_to_standardized_text(given, rules) == rows
    for source in (path, str(path), path.read_bytes(), io.BytesIO(path.read_bytes())):
        assert parse(source, rules) == rows
    assert parse_arrow(path, rules).to_pylist() == rows


def test_a_row_stands_under_the_nearest_earlier_title_of_a_lower_level():
    rows = parse(DOCUMENTS["html"], "SEC")
    for row in rows:
        above = [r for r in rows[: row["id"]] if r["type"] == "title" and r["level"] < row["level"]]
        assert row["parent"] == (above[-1]["id"] if above else None)


def test_rules_of_any_kind(tmp_path):
    rules = {"headers": [{"name": "note", "regex": "^they", "level": 0, "requires": []}]}
    path = tmp_path / "rules.json"
    path.write_text(json.dumps(rules))
    loaded = doc2struct.load_rules(rules)
    for given in (rules, path, str(path), loaded):
        assert parse_html(b"<p>They", given)[0]["rule"] == "note"
    assert parse_html(PAGE, "default") == parse_html(PAGE)


def test_a_container_gives_all_its_documents_with_their_columns():
    rows = parse(SUBMISSION, "SEC")
    assert len({row["source"] for row in rows}) > 1
    assert all(row["accession"] and row["doc_type"] for row in rows)
    assert parse_arrow(SUBMISSION, "SEC").to_pylist() == rows


@pytest.mark.parametrize("declared", ["10-Q", ""])
def test_a_lone_wrapper_is_taken_off(declared):
    wrapped = f"<DOCUMENT>\n<TYPE>{declared}\n<TEXT>\n{PAGE.decode()}\n</TEXT>\n</DOCUMENT>\n"
    assert [row["text"] for row in parse_html(wrapped)] == ["Pumps", "They are red."]
    assert doc2struct.convert_html_to_instructions(wrapped).doc_type == (declared or None)


@pytest.mark.parametrize("path", [*DOCUMENTS.values(), SUBMISSION], ids=lambda path: path.name)
def test_polars_writes_any_result(path, tmp_path):
    rows = parse(path, "SEC")
    polars.from_dicts(rows, infer_schema_length=None).write_parquet(tmp_path / "rows.parquet")
    assert polars.read_parquet(tmp_path / "rows.parquet").to_dicts() == rows


@pytest.mark.parametrize("data", [b"", b" \n", b"<html><body></body></html>"])
def test_a_document_that_shows_nothing_is_empty(data):
    assert (parse(data), parse(data).status, parse_html(data).status) == ([], "empty", "empty")
    assert parse_arrow(data).schema.metadata[b"status"] == b"empty"


def test_a_partial_result_warns_at_the_callers_line_and_says_why():
    with pytest.warns(PartialResultWarning, match="<bytes>: unclosed_markup") as caught:
        rows, table = parse_html(CUT_PAGE), parse_arrow(CUT_PAGE)
    assert [warning.filename for warning in caught] == [__file__] * 2
    assert rows.status == "partial"
    assert table.schema.metadata[b"status"] == b"partial"
    assert json.loads(table.schema.metadata[b"problems"]) == rows.problems
    assert pickle.loads(pickle.dumps(rows)).problems == rows.problems


def test_a_bad_file_in_a_folder_costs_only_itself(tmp_path):
    (tmp_path / "good.htm").write_bytes(PAGE)
    (tmp_path / "bad.pdf").write_bytes(b"%PDF-1.7 and no more")
    with pytest.warns(PartialResultWarning, match="bad.pdf"):
        rows = parse(tmp_path)
    assert (len(rows), rows.status) == (2, "partial")


@pytest.mark.parametrize("call", [parse_html, doc2struct.parse_text, doc2struct.parse_partialsgml])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (DOCUMENTS["pdf"].read_bytes(), "this is a PDF"),
        (SUBMISSION.read_bytes(), "this is an EDGAR submission"),
        (gzip.compress(PAGE), "this is gzip data"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(99)), "this is a PNG image"),
        (random.Random(0).randbytes(4000), "this is binary data"),
    ],
    ids=["pdf", "submission", "gzip", "png", "noise"],
)
def test_another_format_is_refused(call, data, cause, tmp_path):
    (tmp_path / "input").write_bytes(data)
    with pytest.raises(InputError, match=f"input: {cause}"):
        call(tmp_path / "input")


@pytest.mark.parametrize(
    ("call", "argument", "code", "message"),
    [
        (parse, "missing.htm", "unreadable", "missing.htm: No such file"),
        (parse_html, Path("missing.htm"), "unreadable", "missing.htm: No such file"),
        (parse, "<p>markup</p>", "bad_argument", "a str is a path here"),
        (parse, io.StringIO("text"), "bad_argument", "binary mode"),
        (parse_html, None, "bad_argument", "not NoneType"),
        (doc2struct.parse_pdf, "report.pdf", "bad_argument", "pathlib.Path, not str"),
        (parse, b"\xff\xd8\xff\xe0", "image", "<bytes>: this is a JPEG image"),
    ],
)
def test_errors_name_the_input_and_the_cause(call, argument, code, message):
    with pytest.raises(doc2struct.Doc2StructError, match=message) as caught:
        call(argument)
    assert pickle.loads(pickle.dumps(caught.value)).code == code


def test_threads_get_the_rows_that_one_thread_gets():
    paths = [*DOCUMENTS.values(), SUBMISSION] * 8
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda path: parse(path, "SEC"), paths))
    assert found == [parse(path, "SEC") for path in paths]


def test_a_result_outlives_later_calls():
    table, instructions = parse_arrow(PAGE), doc2struct.convert_html_to_instructions(PAGE)
    parse_arrow(DOCUMENTS["html"])
    assert table["text"].to_pylist() == [run["text"] for run in instructions]
    assert instructions[0]["text"] == "Pumps"


def test_each_row_is_a_dict_of_its_own():
    page = "<table><tr><td>pumps<td>1<tr><td>valves<td>2</table><p>Then.</p>" * 2
    rows = parse_html(page)
    untouched = copy.deepcopy(rows)
    rows[0]["matrix"][0][0] = "changed"
    rows[1]["note"] = rows[1].pop("text")
    assert {type(row) for row in rows} == {dict}
    assert rows[2:] == untouched[2:]
    assert parse_html(page) == untouched
