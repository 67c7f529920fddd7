"""Reading order: columns, what interrupts them, and what stands outside them."""

import pytest
from pdf_layout.drawing import (
    BOLD,
    HARBOR,
    ITALIC,
    LIBRARY,
    ORCHARD,
    PROSE,
    RAILWAY,
    Page,
    matrices,
    read,
    texts,
    width_of,
    wrap,
)

LEFT, RIGHT, COLUMN = 72, 320, 220
FIGURES = [["Route", "2023", "2024"], ["North", "1,204", "1,377"], ["South", "986", "1,015"]]


def two_columns(page, y, left, right):
    return max(page.paragraphs(LEFT, y, COLUMN, left), page.paragraphs(RIGHT, y, COLUMN, right))


@pytest.mark.parametrize("count", [1, 2, 3, 4])
@pytest.mark.parametrize("drawn", ["by columns", "backwards", "across"])
def test_columns_are_read_one_after_another_however_they_were_drawn(count, drawn):
    page, pitch = Page(width=792), 690 / count
    columns = [[" ".join(PROSE[at:] + PROSE[:at]), PROSE[at]] for at in range(count)]
    for at, column in enumerate(columns):
        page.paragraphs(50 + at * pitch, 100, pitch - 20, column)
    if drawn == "backwards":
        page.commands.reverse()
    elif drawn == "across":
        page.commands.sort(key=lambda command: -float(command.split(" Td")[0].split()[-1]))
    assert texts(read(page)) == [text for column in columns for text in column]


def test_columns_run_under_full_width_titles():
    page = Page()
    page.text(306, 90, "News from the Coast and the Valley", 18, BOLD, align=0.5)
    y = two_columns(page, 120, [HARBOR, ORCHARD], [RAILWAY, LIBRARY])
    page.text(306, y + 20, "The Same News in Another Order", 18, BOLD, align=0.5)
    two_columns(page, y + 50, [LIBRARY, RAILWAY], [ORCHARD, HARBOR])
    assert texts(read(page)) == [
        "News from the Coast and the Valley",
        *PROSE,
        "The Same News in Another Order",
        *reversed(PROSE),
    ]


def test_columns_run_around_a_full_width_table_and_picture():
    page = Page()
    y = two_columns(page, 90, [HARBOR], [ORCHARD])
    page.rule(LEFT, 540, y)
    y = page.rows(y + 14, [LEFT, 400, 540], FIGURES)
    page.rule(LEFT, 540, y - 8)
    y = two_columns(page, y + 24, [RAILWAY], [LIBRARY])
    page.picture(LEFT, y, 540, y + 120)
    two_columns(page, y + 150, [ORCHARD], [HARBOR])
    assert [row["matrix"] or row["text"] for row in read(page)] == [
        *[HARBOR, ORCHARD, FIGURES],
        *[RAILWAY, LIBRARY, None],
        *[ORCHARD, HARBOR],
    ]


def test_a_table_stays_in_its_column():
    page = Page()
    y = page.paragraphs(LEFT, 90, COLUMN, [HARBOR])
    y = page.rows(y + 6, [LEFT, 230, 290], FIGURES)
    page.paragraphs(LEFT, y + 16, COLUMN, [ORCHARD])
    page.paragraphs(RIGHT, 90, COLUMN, [RAILWAY, LIBRARY, HARBOR])
    assert [row["matrix"] or row["text"] for row in read(page)] == [
        *[HARBOR, FIGURES, ORCHARD],
        *[RAILWAY, LIBRARY, HARBOR],
    ]


def test_a_sidebar_is_not_mixed_with_the_text_beside_it():
    page = Page()
    page.paragraphs(LEFT, 100, 320, [HARBOR, ORCHARD, RAILWAY])
    page.fill(410, 88, 545, 210)
    page.paragraphs(416, 102, 122, [LIBRARY], size=9)
    assert texts(read(page)) == PROSE


def test_a_paragraph_that_wraps_around_a_sidebar_stays_whole():
    page, story = Page(), " ".join([HARBOR, ORCHARD, RAILWAY, HARBOR, ORCHARD])
    above = wrap(story, 468)[:2]
    beside = wrap(story.removeprefix(" ".join(above)), 300)[:7]
    below = wrap(story.removeprefix(" ".join(above + beside)), 468)
    page.lines(LEFT, 100, above + beside + below)
    page.fill(395, 120, 540, 198)
    page.paragraphs(400, 132, 135, [LIBRARY], size=8)
    assert texts(read(page)) == [story, LIBRARY]


def test_short_blocks_side_by_side_are_read_one_at_a_time():
    page = Page()
    y = page.paragraphs(LEFT, 90, 468, [HARBOR]) + 20
    page.lines(LEFT, y, ["(State or other jurisdiction of", "incorporation or organization)"])
    page.lines(260, y, ["(Number by which the employer", "is known)"])
    page.paragraphs(LEFT, y + 60, 468, [ORCHARD])
    assert texts(read(page))[1:3] == [
        "(State or other jurisdiction of incorporation or organization)",
        "(Number by which the employer is known)",
    ]


def test_a_paragraph_goes_on_in_the_next_column_past_a_footnote():
    page, lines = Page(), wrap(f"{HARBOR} {ORCHARD}", COLUMN)
    y = page.paragraphs(LEFT, 560, COLUMN, [RAILWAY])
    page.lines(LEFT, y, lines[:5])
    page.rule(LEFT, 130, 690)
    page.text(LEFT, 702, "1 Soundings were taken at low water.", 8)
    y = page.lines(RIGHT, 560, lines[5:])
    page.paragraphs(RIGHT, y + 10, COLUMN, [LIBRARY])
    assert texts(read(page)) == [
        RAILWAY,
        f"{HARBOR} {ORCHARD}",
        LIBRARY,
        "1 Soundings were taken at low water.",
    ]


def test_running_lines_are_redundant_and_a_paragraph_goes_on_past_them():
    pages, lines = [Page() for _ in range(4)], wrap(f"{HARBOR} {ORCHARD}", 468)
    for number, page in enumerate(pages, 1):
        page.text(LEFT, 40, "Coastal Survey Quarterly", 8)
        y = page.lines(LEFT, 90, lines[1:]) + 10 if number == 2 else 90
        y = page.paragraphs(LEFT, y, 468, [PROSE[number - 1]])
        if number == 1:
            page.lines(LEFT, y, lines[:1])
        page.text(306, 760, str(number), 8, align=0.5)
    rows = read(*pages)
    assert texts(rows) == [HARBOR, f"{HARBOR} {ORCHARD}", ORCHARD, RAILWAY, LIBRARY]
    assert sorted(texts(rows, "redundant")) == [*"1234", *["Coastal Survey Quarterly"] * 4]
    joined = next(row for row in rows if row["text"] == f"{HARBOR} {ORCHARD}")
    assert (joined["page"], joined["page_end"]) == (1, 2)


def test_two_pages_are_enough_to_show_a_running_line():
    pages = [Page(), Page()]
    for page, text, foot in zip(pages, PROSE, ("Spring tides", "Autumn tides"), strict=False):
        page.text(LEFT, 40, "Coastal Survey Quarterly", 8)
        page.paragraphs(LEFT, 90, 468, [text])
        page.text(LEFT, 760, foot, 8)
    assert texts(read(*pages), "redundant") == ["Coastal Survey Quarterly"] * 2


def test_a_picture_named_above_does_not_take_the_note_below():
    page = Page()
    page.text(LEFT, 100, "Figure 1. The inner quay", 10, BOLD)
    page.picture(LEFT, 110, 372, 250)
    page.text(LEFT, 262, "LW = low water.", 8)
    page.paragraphs(LEFT, 300, 468, [HARBOR])
    assert texts(read(page), "image") == ["Figure 1. The inner quay"]


def test_a_picture_takes_its_caption_and_does_not_cut_a_paragraph():
    page, lines = Page(), wrap(HARBOR, 300)
    page.lines(LEFT, 90, lines[:2])
    page.picture(LEFT, 115, 372, 250)
    page.text(LEFT, 264, "Figure 1. The inner quay", 9)
    page.lines(LEFT, 295, lines[2:])
    rows = read(page)
    assert texts(rows) == [HARBOR, "Figure 1. The inner quay"]
    assert texts(rows, "image") == ["Figure 1. The inner quay"]


def test_a_caption_beside_a_picture_comes_before_the_next_heading():
    page, caption = Page(), "Figure 2. The quay as it was before the dredging began"
    page.picture(LEFT, 80, 400, 260)
    page.text(LEFT, 310, "Orchards", 14, BOLD)
    page.paragraphs(LEFT, 332, 468, [ORCHARD, RAILWAY])
    page.paragraphs(420, 90, 80, [caption], 9, ITALIC)
    assert texts(read(page)) == [caption, "Orchards", ORCHARD, RAILWAY]


def test_a_high_note_mark_drawn_last_stays_with_its_word():
    page, lines = Page(), wrap(HARBOR, 300)
    for at, line in enumerate(lines):
        page.text(LEFT, 100 + 15 * at, line)
    page.text(LEFT + width_of(lines[1]), 108, "4", 7)
    assert texts(read(page)) == [HARBOR.replace(lines[1], f"{lines[1]}4")]


def test_two_lists_side_by_side_are_not_a_table():
    page = Page()
    for x, names in [(LEFT, "Oak Ash Elm Yew Fir Box"), (RIGHT, "Cod Eel Ray Dab Gar Ide")]:
        page.lines(x, 100, [f"• {name}" for name in names.split()])
    items = [item for matrix in matrices(read(page), "list") for _, item in matrix]
    assert " ".join(items) == "Oak Ash Elm Yew Fir Box Cod Eel Ray Dab Gar Ide"


def test_the_cards_of_a_slide_are_read_one_at_a_time():
    page, cards = Page(960, 540), {"Our aim": "Safe crossings", "Our means": "Deeper water"}
    for x, text in zip([70, 400], cards.values(), strict=True):
        page.text(x, 280, text, 18)
    for x, name in zip([70, 400], cards, strict=True):
        page.text(x, 245, name, 13)
    assert texts(read(page)) == [part for card in cards.items() for part in card]
