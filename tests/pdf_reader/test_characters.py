import pymupdf
import pytest
from pdf_reader.handmade import (
    GRAY_IMAGE,
    form,
    glyph_page,
    line,
    one_page,
    rows_of,
    stream,
    text_of,
    to_unicode,
    two_byte_font,
)

SEEN = line("Seen", y=700)
CONTENTS = {
    "kerning is no space": (line("[(W)80(a)-30(ter)]"), "Water"),
    "a gap is a space": (line("[(low)-280(tide)]"), "low tide"),
    "a space that is taken back": (line("[(har )278(bor pilot)]"), "harbor pilot"),
    "letter spacing": (line("ANNUAL REPORT", before="4 Tc"), "ANNUAL REPORT"),
    "escapes": (line(r"a\(b\) \101\\ c\351 (d)"), "a(b) A\\ cé (d)"),
    "hex with gaps": (line("<48 6 9\n7>"), "Hip"),
    "comments": ("% (Not) Tj\n" + line("Shown"), "Shown"),
    "quote operators": ("BT /F 12 Tf 14 TL 99 600 Td (a) Tj (b) ' 0 0 (c) \" ET", "a b c"),
    "actual text": (f"/Span<</ActualText(one half)>>BDC {line('1/2 of')} EMC", "one half"),
    "actual text in UTF-16": (f"/Span<</ActualText<feff03c0>>>BDC {line('p')} EMC", "π"),
    "an accent over a letter": (line(r"[(caf)(\264)445(e)]"), "café"),
    "drawn twice": (line("Twice over") + line("Twice over", x=100.3), "Twice over"),
    "a shadow": (line("Shade", before="0.7 g") + line("Shade", x=99, y=601), "Shade"),
    "each letter twice": (line("[(U)720(U)(p)554(p)]"), "Up"),
    "double letters": (line("illness 11"), "illness 11"),
    "invisible": (SEEN + line("Hidden", before="3 Tr"), "Seen"),
    "white on white": (SEEN + line("Hidden", before="1 g"), "Seen"),
    "white on colour": ("0 0 1 rg 90 590 200 30 re f " + line("Seen", before="1 g"), "Seen"),
    "white on strips": (
        "".join(f"0 0 {y / 700} rg 90 {y} 200 1 re f " for y in range(590, 620))
        + line("Seen", before="1 g"),
        "Seen",
    ),
    "covered": (SEEN + line("Hidden") + "1 g 90 590 200 30 re f", "Seen"),
    "clipped": (SEEN + "0 0 50 50 re W n " + line("Hidden"), "Seen"),
    "off the page": (SEEN + line("Hidden", x=700), "Seen"),
    "upwards": (SEEN + "BT /F 9 Tf 0 1 -1 0 300 300 Tm (Up it) Tj ET", "Seen Up it"),
    "an inline image": (
        "q BI /W 9 /H 1 /BPC 8 /CS /G ID (EI \x01\x02\xff(( EI Q " + SEEN,
        "Seen",
    ),
    "too many restores": ("Q Q EMC ET " + SEEN, "Seen"),
}


@pytest.mark.parametrize(("content", "text"), CONTENTS.values(), ids=CONTENTS)
def test_content(content, text):
    rows = rows_of(one_page(content))
    assert (" ".join(row["text"] for row in rows if row["text"]), rows.status) == (text, "ok")


def test_ligatures_come_apart():
    assert text_of(glyph_page(["o", "\ufb03", "c", "e", " ", "fl", "y"])) == "office fly"


def test_a_ligature_that_is_mapped_to_one_letter_is_read_by_its_name():
    font = "/D<</Subtype/Type1/BaseFont/Helvetica/ToUnicode 4 0 R/FirstChar 1/Widths[900 500]"
    font += "/Encoding<</Differences[1/T_h/e]>>>>"
    assert (
        text_of(one_page(line("<0102>", font="D"), objects=[to_unicode("he")], fonts=font)) == "The"
    )


def test_a_mathematical_letter_that_is_mapped_twice_comes_once():
    assert text_of(glyph_page(["2", " ", "𝜇𝜇", "L"])) == "2 𝜇L"


def test_a_soft_hyphen_under_a_letter_is_no_text():
    shown = line("[<0001> 500 <00020003>]", font="U")
    data = one_page(shown, objects=[to_unicode("\xadgo")], fonts="/U" + two_byte_font())
    assert text_of(data) == "go"


def test_a_hyphen_at_a_line_end_goes():
    first = line("The survey of the harbor was made at the sugges-")
    assert "suggestion of" in text_of(one_page(first + line("tion of the board.", y=586)))


def test_glyph_names_give_the_text():
    font = "/D<</Subtype/Type1/BaseFont/Helvetica"
    font += "/Encoding<</Differences[1/f_i/uni20AC/a.sc/summationtext]>>"
    font += "/FirstChar 1/Widths[500 500 500 500]>>"
    assert text_of(one_page(line("<01020304>", font="D"), fonts=font)) == "fi€a∑"


@pytest.mark.parametrize(
    ("font", "bullet"), [("Symbol", r"\267"), ("ZapfDingbats", "l"), ("Wingdings", r"\247")]
)
def test_bullets_of_symbol_fonts_make_a_list(font, bullet):
    content = "".join(
        line(bullet, y=y, font="S") + line(item, x=120, y=y)
        for y, item in ((600, "Rope"), (584, "Chain"))
    )
    (row,) = rows_of(one_page(content, fonts=f"/S<</Subtype/Type1/BaseFont/{font}>>"))
    assert row["matrix"] == [["0", "Rope"], ["0", "Chain"]]


def test_ranges_in_a_unicode_map():
    cmap = stream(
        "2 beginbfrange <0001> <0003> <0061> <0004> <0005> [<0058> <d835dc00>] endbfrange"
    )
    content = line("<00010002000300040005>", font="U")
    assert text_of(one_page(content, objects=[cmap], fonts="/U" + two_byte_font())) == "abcX𝐀"


@pytest.mark.parametrize(
    ("encoding", "codec"), [("90ms-RKSJ-H", "shift_jis"), ("UniJIS-UCS2-V", "utf-16-be")]
)
def test_other_cmaps_and_vertical_text(encoding, codec):
    font = "/J" + two_byte_font("", encoding=encoding, ordering="Japan1").replace("500", "1000")
    content = line(f"<{'港の調査'.encode(codec).hex()}>", font="J")
    assert text_of(one_page(content, fonts=font)) == "港の調査"


def test_type_3_font():
    font = (
        "/T<</Subtype/Type3/FontMatrix[.01 0 0 .01 0 0]/FontBBox[0 0 50 70]/FirstChar 97"
        "/Widths[50 50]/Encoding<</Differences[97/a/b]>>/CharProcs<</a 4 0 R/b 4 0 R>>>>"
    )
    glyph = stream("50 0 d0 0 0 40 70 re f")
    assert text_of(one_page(line("abba", font="T"), objects=[glyph], fonts=font)) == "abba"


def test_bitmap_fonts_of_tex():
    font = (
        "/T<</Subtype/Type3/FontMatrix[.01 0 0 .01 0 0]/FirstChar 12/Widths[50"
        + " 0" * 88
        + " 50" * 20
        + "]/Encoding<</Differences[12/a12 101/a101 110/a110]>>/CharProcs<<>>>>"
    )
    assert text_of(one_page(line(r"\014ne", font="T"), fonts=font)) == "fine"


def test_a_private_code_as_actual_text_is_read_in_its_font():
    content = line("Yes") + f"/Span<</ActualText<fefff078>>>BDC {line('x', x=125, font='W')} EMC"
    assert text_of(one_page(content, fonts="/W<</Subtype/TrueType/BaseFont/Wingdings>>")) == "Yes ☒"


def test_an_embedded_font_with_no_unicode_map_is_read_by_its_own():
    document = pymupdf.open()
    page = document.new_page()
    font = page.insert_font("E", fontbuffer=pymupdf.Font("tiro").buffer)
    page.insert_text((100, 200), "Tide tables", fontname="E")
    document.xref_set_key(font, "ToUnicode", "null")
    assert text_of(document.tobytes()) == "Tide tables"


def test_text_in_forms_is_placed_by_their_matrices():
    parts = {"objects": [form(line("Inner"), "/Matrix[1 0 0 1 50 0]")]}
    (row,) = rows_of(one_page("1 0 0 1 0 -100 cm /X Do", resources="/XObject<</X 4 0 R>>", **parts))
    assert row["text"] == "Inner"
    assert row["bbox"][0] == pytest.approx(150)
    assert row["bbox"][1] < 292 < row["bbox"][3]


def test_a_layer_that_is_switched_off_is_left_out():
    data = one_page(
        f"/OC /On BDC {SEEN} EMC /OC /Off BDC {line('Hidden')} EMC",
        objects=["<</Type/OCG/Name(a)>>", "<</Type/OCG/Name(b)>>"],
        resources="/Properties<</On 4 0 R/Off 5 0 R>>",
        catalog="/OCProperties<</OCGs[4 0 R 5 0 R]/D<</OFF[5 0 R]>>>>",
    )
    assert text_of(data) == "Seen"


def test_the_invisible_text_of_a_scan_is_kept():
    content = "q 612 0 0 792 0 0 cm /I Do Q " + line("Read earlier", before="3 Tr")
    rows = rows_of(one_page(content, objects=[GRAY_IMAGE], resources="/XObject<</I 4 0 R>>"))
    assert ([row["text"] for row in rows], rows.status) == (["Read earlier"], "ok")


def test_the_crop_box_hides_text_and_moves_the_origin():
    (row,) = rows_of(one_page(SEEN + line("Kept"), page="/CropBox[50 300 400 650]"))
    assert row["text"] == "Kept"
    assert row["bbox"][0] == pytest.approx(50)
    assert row["bbox"][1] < 50 < row["bbox"][3]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270, -90])
def test_rotated_pages_read_in_order_with_boxes_as_displayed(rotation):
    data = one_page(line("First line") + line("and second", y=586), page=f"/Rotate {rotation}")
    (row,) = rows_of(data)
    page = pymupdf.open(stream=data)[0]
    word = page.search_for("First")[0] * page.rotation_matrix
    assert row["text"] == "First line and second"
    assert (word.tl + word.br) / 2 in pymupdf.Rect(row["bbox"])


def test_links():
    link = "/Annots[<</Subtype/Link/Rect[95 595 160 615]/A<</S/URI/URI(https://example.org/a)>>>>]"
    assert rows_of(one_page(line("Tides"), page=link))[0]["links"] == ["https://example.org/a"]


FIELD = "<</Type/Annot/Subtype/Widget/FT/Tx/T(name)/Rect[140 596 300 612]/DA(/F 12 Tf)%s>>"
FIELDS = {
    "with an appearance": ("/V(Ada)/AP<</N 5 0 R>>", "", "Name: Ada"),
    "with none": ("/V(Grace)", "", "Name: Grace"),
    "with an old one": ("/V(Grace)/AP<</N 5 0 R>>", "/NeedAppearances true", "Name: Grace"),
    "with one for each state": ("/AS/On/AP<</N<</On 5 0 R>>>>", "", "Name: Ada"),
    "switched off": ("/AS/Off/AP<</N<</On 5 0 R>>>>", "", "Name:"),
    "hidden": ("/V(Ada)/F 2/AP<</N 5 0 R>>", "", "Name:"),
    "empty": ("", "", "Name:"),
}


@pytest.mark.parametrize(("entries", "settings", "text"), FIELDS.values(), ids=FIELDS)
def test_form_fields(entries, settings, text):
    appearance = stream(line("Ada", x=2, y=4), "/Subtype/Form/BBox[0 0 160 16]/Resources 3 0 R")
    data = one_page(
        line("Name:"),
        objects=[FIELD % entries, appearance],
        page="/Annots[4 0 R]",
        catalog=f"/AcroForm<</Fields[4 0 R]/DR 3 0 R{settings}>>",
    )
    assert text_of(data) == text


def test_white_text_on_a_coloured_note():
    look = form("0 0 612 792 re f " + line("Approved", before="1 g"), "/Resources 3 0 R")
    stamp = "/Annots[<</Subtype/Stamp/Rect[0 0 612 792]/AP<</N 4 0 R>>>>]"
    assert text_of(one_page("", objects=[look], page=stamp)) == "Approved"


def test_a_character_with_no_known_meaning_is_marked():
    content = line("A sound line of text") + line("<0009>", y=500, font="U")
    data = one_page(content, objects=[to_unicode("a")], fonts="/U" + two_byte_font())
    assert text_of(data) == "A sound line of text \ufffd"
