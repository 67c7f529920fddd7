"""Paragraphs, headings and lists."""

import pytest
from pdf_layout.drawing import (
    BOLD,
    DARK,
    HARBOR,
    LIBRARY,
    ORCHARD,
    PROSE,
    RAILWAY,
    Page,
    matrices,
    pdf_of,
    read,
    texts,
    width_of,
    wrap,
)

from doc2struct import convert_pdf_to_instructions, parse_pdf


def outline(rows):
    return [(row["level"], row["text"]) for row in rows if row["type"] == "title"]


def sections(headings):
    page, y = Page(), 100
    for (heading, style), text in zip(headings, PROSE, strict=False):
        page.text(72, y, heading, **style)
        y = page.paragraphs(72, y + 18, 468, [text]) + 12
    return page


def test_an_indent_alone_starts_a_paragraph():
    page, y = Page(), 100
    for text in PROSE:
        first = wrap(text, 280)[0]
        page.text(92, y, first)
        y = page.lines(72, y + 12, wrap(text.removeprefix(first), 300))
    assert texts(read(page)) == PROSE


def test_double_spaced_lines_are_one_paragraph():
    page = Page()
    for at, line in enumerate(wrap(f"{HARBOR} {ORCHARD}", 300)):
        page.text(72, 100 + 23 * at, line)
    assert texts(read(page)) == [f"{HARBOR} {ORCHARD}"]


def test_the_wide_spaces_of_justified_lines_make_no_columns():
    page, lines = Page(), wrap(f"{HARBOR} {ORCHARD}", 130)
    for at, line in enumerate(lines):
        x, words = 72, line.split()
        space = (150 - sum(map(width_of, words))) / max(len(words) - 1, 1)
        for word in words:
            page.text(x, 100 + 12 * at, word)
            x += width_of(word) + (space if line != lines[-1] else 3)
    assert texts(read(page)) == [f"{HARBOR} {ORCHARD}"]


def test_a_number_that_a_sentence_wraps_to_starts_no_item():
    lines = [
        "The commitments in the table are, for each year, the sum of",
        "(1) cash and (2) notes.",
    ]
    page = Page()
    page.lines(72, 100, lines)
    assert texts(read(page)) == [" ".join(lines)]


def test_a_loosely_set_line_that_ends_open_goes_on():
    page = Page()
    page.text(72, 100, "The tide tables were worked out afresh from the records that are kept by")
    page.text(72, 116, "Marlow Harbor.")
    assert len(read(page)) == 1


@pytest.mark.parametrize(
    ("ending", "opening", "elsewhere", "joined"),
    [
        ("naviga-", "tion", "", "navigation"),
        ("break-", "water", "The breakwater is new.", "breakwater"),
        ("deep-", "water", "A deep-water berth is new.", "deep-water"),
        ("short-", "and long-term", "", "short- and long-term"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(ending, opening, elsewhere, joined):
    page = Page()
    page.text(72, 70, elsewhere)
    page.lines(
        72, 100, [f"The harbor board has spent much of the year on {ending}", f"{opening} work."]
    )
    assert texts(read(page))[-1].endswith(f"on {joined} work.")


def test_headings_nest_by_size():
    large, small = {"size": 16, "font": BOLD}, {"size": 12, "font": BOLD}
    page = sections([("Coast", large), ("Harbor", small), ("Inland", large), ("Farms", small)])
    assert outline(read(page)) == [(0, "Coast"), (1, "Harbor"), (0, "Inland"), (1, "Farms")]


def test_headings_nest_by_their_numbers():
    names = ["1 Coast", "1.1 Harbor", "1.2 Ferries", "2 Inland"]
    page = sections([(name, {"font": BOLD}) for name in names])
    assert outline(read(page)) == list(zip([0, 1, 1, 0], names, strict=True))


def test_colour_alone_makes_a_heading():
    page = sections([("Harbor works", {"color": DARK}), ("Apple harvest", {"color": DARK})])
    assert outline(read(page)) == [(0, "Harbor works"), (0, "Apple harvest")]


def test_bookmarks_name_headings_that_look_like_text():
    page = sections([("Coast", {}), ("Harbor works", {}), ("Not a heading", {})])
    rows = parse_pdf(pdf_of(page, bookmarks=[[1, "Coast", 1], [2, "Harbor works", 1]]))
    assert outline(rows) == [(0, "Coast"), (1, "Harbor works")]


def test_a_list_has_depths_and_wrapped_items():
    page, y = Page(), 100
    items = [["0", HARBOR], ["1", "Inner quay"], ["1", "Outer quay"], ["0", ORCHARD]]
    for depth, item in items:
        x = 80 + 20 * int(depth)
        page.text(x, y, "•")
        y = page.lines(x + 14, y, wrap(item, 300))
    assert matrices(read(page), "list") == [items]


def test_a_numbered_list_keeps_its_numbers_and_is_no_table():
    page, y = Page(), 100
    for number, text in enumerate(PROSE, 1):
        page.text(72, y, f"{number}.")
        y = page.paragraphs(100, y, 400, [text])
    assert matrices(read(page), "list") == [
        [["0", f"{number}. {text}"] for number, text in enumerate(PROSE, 1)]
    ]


def test_sec_rules_find_the_items_but_not_their_entries_in_the_contents():
    items = [
        ("1", "Business"),
        ("1A", "Risk Factors"),
        ("2", "Properties"),
        ("3", "Legal Proceedings"),
    ]
    contents, body, y = Page(), Page(), 100
    for at, ((number, name), text) in enumerate(zip(items, PROSE, strict=True)):
        for page, top in [(contents, 100 + 16 * at), (body, y)]:
            page.text(72, top, f"Item {number}.", font=BOLD)
            page.text(140, top, name, font=BOLD)
        contents.text(540, 100 + 16 * at, str(2 + at), align=1)
        y = body.paragraphs(72, y + 20, 468, [text]) + 10
    rows = read(contents, body, rules="SEC:10-K")
    assert [(row["page"], row["standardized_title"]) for row in rows if row["class"] == "item"] == [
        (2, f"item{number.lower()}") for number, _ in items
    ]
    assert {row["text"]: row["item"] for row in rows}[RAILWAY] == "item2"


def test_a_row_has_its_page_and_box():
    first, second = Page(), Page()
    first.paragraphs(72, 100, 468, [HARBOR])
    lines = wrap(LIBRARY, 200)
    second.lines(300, 400, lines)
    row = read(first, second)[1]
    assert row["page"] == 2
    assert row["bbox"] == pytest.approx(
        [300, 392, 300 + max(map(width_of, lines)), 390 + 12 * len(lines)], abs=1
    )


def test_a_line_under_a_short_item_is_not_part_of_it():
    page = Page()
    y = page.paragraphs(72, 100, 468, [HARBOR])
    page.lines(72, y, ["• piles", "• decking", "and so on"])
    assert [run["block"] for run in convert_pdf_to_instructions(pdf_of(page))][-3:] == [1, 2, 3]


def test_a_numbered_clause_under_a_title_is_no_table():
    page = Page()
    page.text(400, 100, "GENERAL PROVISIONS", font=BOLD, align=0.5)
    first = wrap(HARBOR, 320)[0]
    for x, part in [(110, "1.1."), (150, "Works."), (200, first)]:
        page.text(x, 118, part)
    page.lines(72, 130, wrap(HARBOR.removeprefix(first), 468))
    assert texts(read(page))[-1] == f"1.1. Works. {HARBOR}"


@pytest.mark.parametrize("marks", [("•", "•"), ("1.", "2.")])
def test_an_item_with_equal_margins_is_not_centred(marks):
    page, last = Page(), "Soundings were taken at low water along the whole of the inner quay."
    y = page.paragraphs(72, 100, 468, [HARBOR])
    for mark, text in zip(marks, ("Buoys were moved.", last), strict=True):
        page.text(306 - width_of(f"{mark} {last}") / 2, y, f"{mark} {text}")
        y += 14
    assert [len(items) for items in matrices(read(page), "list")] == [2]
