"""Tables from rules, from colour and from alignment, and what only looks like a table."""

import pytest
from pdf_layout.drawing import (
    BOLD,
    DARK,
    HARBOR,
    ORCHARD,
    PROSE,
    WHITE,
    Page,
    matrices,
    read,
    texts,
    width_of,
    wrap,
)

XS = [72, 380, 460, 540]
YEARS = ["", "2024", "2023", "2022"]
AMOUNTS = [
    ["Ferries", "$1,204", "$1,377", "$998"],
    ["Freight", "986", "(1,015)", "—"],
    ["Moorings", "77", "64", "59"],
    ["Total", "$2,267", "$426", "$1,057"],
]
WALLS = [72, 170, 350, 540]
NOTES = [
    ["Place", "Work done", "Work to come"],
    [
        "Harbor",
        "Dredged in the spring so that the larger ferries reach the inner quay",
        "New fenders are wanted along the whole of the eastern wall",
    ],
    [
        "Bridge",
        "Both piers were cased in stone, and the old staging has been taken away",
        "The deck is to be laid as soon as the timber has dried",
    ],
    [
        "Library",
        "The roof was mended and the reading room has been given new lamps",
        "More shelves are needed for the books that are still in crates",
    ],
    [
        "Market",
        "Stalls were moved under cover before the first of the autumn gales",
        "A drain must be dug from the fish hall down to the river",
    ],
]


def write_notes(page, tops, **style):
    for top, cells in zip(tops, NOTES, strict=False):
        font = {"font": BOLD} if cells is NOTES[0] else {}
        for x, cell in zip(WALLS, cells, strict=False):
            page.lines(x + 5, top + 13, wrap(cell, 150), **font, **style)


@pytest.mark.parametrize("look", ["grid", "level rules", "bands", "white on colour", "bare"])
def test_a_table_of_wrapped_text(look):
    page, tops = Page(), [100, 120, 165, 210, 255, 300]
    if look == "grid":
        page.grid(WALLS, tops)
    elif look == "level rules":
        for top in tops:
            page.rule(72, 540, top)
    elif look == "bands":
        for top, bottom in zip(tops[1::2], tops[2::2], strict=False):
            page.fill(72, top, 540, bottom)
    elif look == "white on colour":
        page.fill(72, 100, 540, 300, DARK)
        page.grid(WALLS, tops, WHITE)
    write_notes(page, tops, **({"color": WHITE} if look == "white on colour" else {}))
    assert matrices(read(page)) == [NOTES]


@pytest.mark.parametrize("drawn", ["by rows", "by columns"])
def test_a_table_of_amounts_needs_only_alignment(drawn):
    page = Page()
    y = page.paragraphs(72, 90, 468, [HARBOR])
    start = len(page.commands)
    y = page.rows(y + 10, XS, [YEARS, *AMOUNTS])
    if drawn == "by columns":
        page.commands[start:] = sorted(
            page.commands[start:],
            key=lambda command: float(command.split("Tf")[1].split()[0]) // 80,
        )
    page.paragraphs(72, y + 20, 468, [ORCHARD])
    rows = read(page)
    assert [row["matrix"] or row["text"] for row in rows] == [HARBOR, [YEARS, *AMOUNTS], ORCHARD]
    assert rows[1]["header_rows"] == 1


def test_currency_signs_set_apart_join_their_amounts():
    page = Page()
    page.rows(100, XS, [YEARS, *([cell.lstrip("$") for cell in row] for row in AMOUNTS)])
    for y in (114, 156):
        for x in XS[1:]:
            page.text(x - 62, y, "$")
    assert matrices(read(page)) == [[YEARS, *AMOUNTS]]


@pytest.mark.parametrize("underlined", [True, False])
def test_spanning_headers_are_stacked_on_those_below(underlined):
    page, xs = Page(), [72, 300, 380, 460, 540]
    for name, x in [("Three months", 328), ("Nine months", 488)]:
        page.text(x, 100, name, font=BOLD, align=0.5)
        if underlined:
            page.rule(x - 62, x + 55, 104)
    page.row(116, xs, ["", "2024", "2023", "2024", "2023"], font=BOLD)
    body = [[*row, "12"] for row in AMOUNTS]
    page.rows(132, xs, body)
    header = [f"{span} months {year}" for span in ("Three", "Nine") for year in (2024, 2023)]
    assert matrices(read(page)) == [[["", *header], *body]]


def test_a_drawn_cell_spans_rows():
    page = Page()
    page.grid([72, 200, 330, 460], [100, 120, 160, 180])
    page.rule(200, 460, 140)
    page.rows(114, [76, 320, 450], [["Coast", "Port", "Calls"], ["", "Marlow", "310"]], 20)
    page.text(76, 144, "North")
    page.rows(154, [76, 320, 450], [["", "Seaton", "42"], ["South", "Dunwich", "97"]], 20)
    assert matrices(read(page))[0][1:] == [
        ["North", "Marlow", "310"],
        ["North", "Seaton", "42"],
        ["South", "Dunwich", "97"],
    ]


@pytest.mark.parametrize("label", ["Revenue:", "REVENUE"])
@pytest.mark.parametrize("banded", [False, True])
def test_section_labels_are_rows_of_their_own(label, banded):
    page = Page()
    body = [[label, "", "", ""], *AMOUNTS[:2], ["Other income:", "", "", ""], *AMOUNTS[2:]]
    for top in (118, 146, 174) if banded else ():
        page.fill(72, top, 540, top + 14)
    page.row(100, XS, YEARS, font=BOLD)
    for x in XS[1:]:
        page.rule(x - 60, x, 103)
    page.rows(114, XS, body)
    assert matrices(read(page)) == [[YEARS, *body]]


@pytest.mark.parametrize("values_on", [0, 1])
def test_a_wrapped_label_is_one_cell(values_on):
    page, label = Page(), ["Dues on goods that were landed, net of", "rebates to the fishing fleet"]
    y = page.rows(100, XS, [YEARS, AMOUNTS[0]])
    page.lines(72, y, label)
    page.row(y + 12 * values_on, XS, ["", "5", "6", "7"])
    page.rows(y + 26, XS, AMOUNTS[2:])
    assert matrices(read(page))[0][2:4] == [[" ".join(label), "5", "6", "7"], AMOUNTS[2]]


def test_a_long_label_is_not_cut_where_it_overhangs_a_column():
    page, label = Page(), "Commitments and contingencies that the notes to these accounts describe"
    page.rows(100, XS, [YEARS, *AMOUNTS[:2], [label], *AMOUNTS[2:]])
    assert matrices(read(page))[0][3] == [label, "", "", ""]


def test_one_upright_rule_does_not_merge_the_other_columns():
    page, xs = Page(), [72, 220, 300, 380, 460, 540]
    rows = [
        ["", "Shares", "Stock", "Capital", "Reserve", "Total"],
        ["Opening", "2,362", "4,009", "819", "66,556", "71,384"],
        *([name, "", "", "", "15", "15"] for name in ["Earnings", "Grants", "Gifts", "Sales"]),
        *([name, "", "", "8", "", "8"] for name in ["Options", "Awards", "Other"]),
        ["Closing", "2,362", "4,009", "843", "66,616", "71,468"],
    ]
    for at in range(1, len(rows), 2):
        page.fill(72, 90 + 14 * at, 540, 104 + 14 * at)
    page.stroke((228, 104), (228, 230))
    page.rows(100, xs, rows)
    assert matrices(read(page)) == [rows]


def test_amounts_only_a_space_apart_are_two_cells():
    page = Page()
    rows = [
        ["", "Cost", "Gain"],
        *([name, "(12,220)", "(129,736)"] for name in ["Oak", "Ash", "Elm"]),
    ]
    page.rows(100, [72, 300, 303 + width_of("(129,736)")], rows)
    assert matrices(read(page)) == [rows]


def test_the_end_of_a_sentence_above_a_table_is_not_its_header():
    page, first = (
        Page(),
        "The following table gives the revenue of the harbor board for each of its",
    )
    page.text(72, 88, f"{first} three lines of business in the last")
    page.text(72, 100, "three years, as shown in the Condensed")
    page.text(262, 100, "Statements of Operations:")
    page.rows(120, XS, [YEARS, *AMOUNTS])
    assert matrices(read(page)) == [[YEARS, *AMOUNTS]]


@pytest.mark.parametrize(("repeated", "cut"), [(True, 2), (False, 2), (True, 3), (False, 3)])
def test_a_table_goes_on_over_a_page(repeated, cut):
    first, second = Page(), Page()
    first.paragraphs(72, 600, 468, [HARBOR])
    first.row(660, XS, YEARS, font=BOLD)
    first.rows(674, XS, AMOUNTS[:cut])
    if repeated:
        second.row(76, XS, YEARS, font=BOLD)
    y = second.rows(90, XS, AMOUNTS[cut:])
    second.paragraphs(72, y + 20, 468, [ORCHARD])
    [table] = [row for row in read(first, second) if row["type"] == "table"]
    assert table["matrix"] == [YEARS, *AMOUNTS]
    assert (table["page"], table["page_end"]) == (1, 2)


def test_a_table_takes_its_lead_in_and_notes():
    page = Page()
    page.text(72, 100, "Segment results", 14, BOLD)
    y = page.paragraphs(72, 120, 468, [HARBOR])
    page.text(72, y, "(In millions)")
    y = page.rows(y + 24, XS, [YEARS, ["Piers", "105.4(a)", "3", "4"], *AMOUNTS])
    page.lines(72, y + 10, ["(a) Includes acquired businesses.", "Source: company filings."])
    [table] = [row for row in read(page) if row["type"] == "table"]
    assert (table["text"], table["preamble"]) == ("Segment results", "(In millions)")
    assert [note for _, note in table["footnotes"]] == ["Includes acquired businesses."]
    assert table["postamble"] == "Source: company filings."


@pytest.mark.parametrize("leader", ["", " " + "." * 60])
def test_contents_are_not_a_table(leader):
    page, names = Page(), ["Harbor", "Orchards", "Railway", "Library", "Accounts"]
    page.rows(100, [72, 540], [[name + leader, str(3 * at + 1)] for at, name in enumerate(names)])
    rows = read(page)
    assert not matrices(rows)
    assert [text.split()[0] for text in texts(rows, "text")] == names


def test_a_chart_is_not_a_table():
    page = Page()
    page.paragraphs(72, 50, 468, [ORCHARD])
    for at in range(6):
        page.rule(110, 430, 100 + 30 * at)
        page.text(104, 103 + 30 * at, str(500 - 100 * at), 8, align=1)
    page.stroke((110, 100), (110, 250))
    for at, value in enumerate([120, 340, 260, 440]):
        page.fill(130 + 75 * at, 250 - 0.3 * value, 170 + 75 * at, 250, DARK)
        page.text(150 + 75 * at, 246 - 0.3 * value, str(value), 8, align=0.5)
        page.text(150 + 75 * at, 262, str(2021 + at), 8, align=0.5)
    page.paragraphs(72, 300, 468, [HARBOR])
    assert {row["type"] for row in read(page)} <= {"text", "textsmall"}


@pytest.mark.parametrize("walls", [[66, 546], [66, 306, 546]])
def test_framed_paragraphs_are_not_a_table(walls):
    page = Page()
    page.grid(walls, [84, 330])
    for x in walls[:-1]:
        page.paragraphs(x + 6, 100, walls[1] - 80, PROSE)
    assert texts(read(page)) == PROSE * (len(walls) - 1)


def test_cells_that_do_not_share_baselines_keep_to_their_rows():
    page = Page()
    for top, cells in zip([100, 125, 180, 235, 290], NOTES, strict=True):
        for drop, x, cell in zip([9, 4, 0], WALLS, cells, strict=False):
            page.lines(x, top + drop * (cells is not NOTES[0]), wrap(cell, 150))
    assert matrices(read(page)) == [NOTES]


def test_labels_set_higher_than_their_amounts():
    page = Page()
    page.paragraphs(72, 50, 468, [HARBOR])
    for at, (label, *amounts) in enumerate(AMOUNTS):
        page.text(72, 120 + 45 * at, label)
        page.row(134 + 45 * at, XS, ["", *amounts])
    assert matrices(read(page)) == [AMOUNTS]


def test_a_date_that_wraps_stays_in_the_header():
    page = Page()
    page.rows(
        100, XS, [["", "June", "March", "June"], ["", "30, 2024", "31, 2024", "30, 2023"]], 12
    )
    page.rows(128, XS, AMOUNTS)
    assert matrices(read(page)) == [
        [["", "June 30, 2024", "March 31, 2024", "June 30, 2023"], *AMOUNTS]
    ]


def test_cells_centred_on_each_other_keep_to_their_rows_and_columns():
    page = Page()
    rows = [
        ["Place", "Persons who crossed", "Share", "Cost of the season"],
        ["Harbor", "1,204", "12%", "Met from dues"],
        ["Railway bridge and its approaches", "986", "9%", "Not yet known"],
        ["Library", "77", "3%", "Met by a gift"],
    ]
    for at, cells in enumerate(rows):
        for x, cell in zip([110, 220, 300, 380], cells, strict=True):
            lines = wrap(cell, 75 if x == 110 else 55)
            font = {"font": BOLD} if at == 0 else {}
            page.lines(x, 110 + 44 * at - 6 * len(lines), lines, align=0.5, **font)
    assert matrices(read(page)) == [rows]


def test_names_a_space_apart_go_to_the_columns_that_they_start():
    page, names = Page(), ["Tube", "Fresh water", "Sugar solution", "Yeast in suspension"]
    xs = [72 + sum(width_of(f"{name} ", font=BOLD) for name in names[:at]) for at in range(4)]
    body = [[f"{tube}", "24 ml", "0 ml", "4 ml"] for tube in (1, 2, 3)]
    page.text(72, 100, " ".join(names), font=BOLD)
    for at, cells in enumerate(body):
        for x, cell in zip(xs, cells, strict=True):
            page.text(x, 114 + 14 * at, cell)
    assert matrices(read(page)) == [[names, *body]]
