"""Instructions from a user's own adapter."""

import polars
import pyarrow as pa
import pytest
from outlines import PROSE
from sketches import sketch

from doc2struct import Flag, InputError, PartialResultWarning, convert_html_to_instructions
from doc2struct import convert_instructions_to_standardized_text as structure

RECORDS = [
    {"block": 0, "text": "Units", "flags": int(Flag.BOLD)},
    {"block": 1, "line": 1, "text": "Sales rose in"},
    {"block": 1, "line": 2, "text": "both plants."},
    {"block": 2, "row": 0, "col": 0, "text": "pumps"},
    {"block": 2, "row": 1, "col": 0, "text": "valves"},
    {"block": 2, "row": 0, "col": 1, "text": "1"},
    {"block": 2, "row": 1, "col": 1, "text": "2"},
    {"block": 3, "src": "pump.png", "text": "A pump"},
]
EXPECTED = """\
# Units
  Sales rose in both plants.
  table: Units
    | pumps | 1 |
    | valves | 2 |
  image pump.png: A pump"""


@pytest.mark.parametrize(
    "kind", [list, iter, polars.from_dicts, lambda records: polars.from_dicts(records).to_arrow()]
)
def test_dicts_or_a_table_with_only_some_columns(kind):
    assert sketch(structure(kind(RECORDS))) == EXPECTED


def test_a_table_in_pieces_with_ids_and_types_of_its_own():
    table = polars.from_dicts([{"text": "left out"}, *RECORDS]).to_arrow()
    names = pa.array([f"b{block}" for block in table["block"].to_pylist()])
    table = table.drop_columns(["block", "row", "text"]).append_column("block", names)
    rows = [None, *(record.get("row") for record in RECORDS)]
    texts = ["left out", *(record["text"] for record in RECORDS)]
    table = table.append_column("row", pa.array(rows, pa.float64()))
    table = table.append_column("text", pa.array(texts).dictionary_encode())
    assert sketch(structure(table[1:])) == EXPECTED
    assert sketch(structure(pa.concat_tables([table[1:4], table[4:]]))) == EXPECTED
    assert structure(table[:0]) == []


@pytest.mark.parametrize("kind", [list, lambda words: pa.Table.from_pylist(words * 2)[2:]])
def test_pages_boxes_and_confidence_reach_the_rows(kind):
    words = [
        {"block": 0, "text": "one ", "page": 3, "bbox": [10, 20, 30, 30], "confidence": 0.5},
        {"block": 0, "text": "two.", "page": 3, "bbox": [35, 20, 60, 32], "confidence": 1.0},
    ]
    [row] = structure(kind(words))
    assert (row["page"], row["bbox"], row["confidence"]) == (3, [10, 20, 60, 32], 0.75)


def test_the_declared_type_and_problems_travel_as_metadata():
    page = f"<DOCUMENT>\n<TYPE>8-K\n<TEXT>\n<p>Item 8.01 Other Events<p>{PROSE}<!--\n</TEXT>"
    table = pa.table(convert_html_to_instructions(page))
    with pytest.warns(PartialResultWarning, match="unclosed_markup"):
        rows = structure(table, "SEC:10-K")
    assert rows[0]["standardized_title"] == "item8.01"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([{"text": "a"}, {"text": 5}], "instruction 1: `text` must be a string"),
        ([{"txt": "a"}], "instruction 0: it has neither `text` nor `src`"),
        ([{"text": "a", "row": -1}], "instruction 0: `row` must be an integer"),
        ([{"text": "a"}, {"text": "b", "flags": "bold"}, {"text": "c"}], "instruction 1: `flags`"),
        ([{"text": "a", "row": 0, "span": "wide"}], "`span` must look like"),
        ([{"text": "a", "bbox": [1, 2]}], "`bbox` must hold four numbers"),
        ([{"text": "a", "confidence": 95}], "`confidence` must be from 0 to 1"),
        (["a"], "expected a dict, not str"),
        (pa.table({"txt": ["a"]}), "the table has neither `text` nor `src`"),
        (pa.table({"text": ["a", "b"], "row": [0, -1]}), "instruction 1: `row` must be an integer"),
        (pa.table({"text": ["a"], "flags": ["bold"]}), "`flags`"),
        (pa.table({"text": [b"\xff"]}), "`text`"),
        (pa.table({"text": ["a"], "indent": [float("nan")]}), "`indent` must be a number"),
        (pa.table({"text": ["a"], "bbox": [[1, 2]]}), "`bbox` must hold four numbers"),
        (pa.table({"text": ["a"], "bbox": [[1, 2, None, 4]]}), "`bbox` must hold four numbers"),
        (None, "expected a list of dicts or an Arrow table"),
    ],
)
def test_bad_instructions_are_named(given, message):
    with pytest.raises(InputError, match=f"<instructions>: .*{message}"):
        structure(given)
