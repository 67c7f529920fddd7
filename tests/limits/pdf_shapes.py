"""Awkward PDFs. A page's content is given in parts, as the shapes of other formats are."""

from pdf_reader.handmade import FIRST_OBJECT, RICH, form, line, many_pages

HEIGHT = 900_000  # points, so that the lines of a long shape all lie on its page
TALL = f"/MediaBox[0 0 612 {HEIGHT}]"
TOP = 800_000  # within the margins
START = f"q 1 0 0 1 0 {TOP} cm 0.1 w "
PROSE = "pumps and valves for the farms of three states"


def down(*parts):
    """One line of a page, two points high."""
    return f"1 0 0 1 0 -2.4 cm {' '.join(parts)}\n"


def at(x, text, font="F"):
    return f"BT /{font} 2 Tf {x} 0 Td {text if text[0] == '<' else f'({text})'} Tj ET"


ROW = " ".join([at(9, "Sales"), at(90, "1,204"), at(120, "312")])
WORDS = " ".join([at(9, "Pumps"), at(90, "Valves")])
FRAMES = "8 -0.6 80 2.4 re 88 -0.6 30 2.4 re 118 -0.6 30 2.4 re S"
GAP = down() * 3

PAGES = {
    "paths": ("", down("9 0 m 90 0 l S 9 0 3 3 re f")),
    "one path": ("9 0 m ", "9 -@ l 90 -@ l ", "S"),
    "curves": ("", down("9 0 m 20 9 30 9 40 0 c S")),
    "clips": ("", "0 0 612 -9000 re W n "),
    "images": ("", down("q 9 0 0 9 9 0 cm /I Do Q", at(30, "a"))),
    "inline images": ("", "BI /W 1/H 1/BPC 8/CS/G ID a EI "),
    "a form that calls itself": ("", down("/X Do")),
    "one line": (
        "BT /F 0.0005 Tf 9 0 Td ",
        "(pumps and )Tj 0 Tc 0 Tw 100 Tz 0 Ts 0 Tr 0 TL ",
        "ET",
    ),
    "words on one spot": ("", at(9, "a@") + "\n"),
    "copies of one word": ("", at(9, "pumps") + "\n"),
    "covered words": ("", down(at(9, "pumps"), "1 g 8 -9 20 12 re f 0 g")),
    "white words": ("", down("0 g 200 0 9 9 re f 1 g", at(9, "pumps")), "0 g"),
    "slanted words": ("", down("BT /F 2 Tf 1 1 -1 1 9 0 Tm (pumps) Tj ET")),
    "actual text": ("", down("/Span <</ActualText(a @)>> BDC", at(9, "abc"), "EMC")),
    "right-to-left lines": ("", down(at(9, "<00040005000300080009000300010003000700040006>", "U"))),
    "one right-to-left line": ("BT /U 0.001 Tf 9 0 Td ", "<000400050003000900030001> Tj ", "ET"),
    "one paragraph": ("", down(at(9, PROSE))),
    "hyphenated lines": ("", down(at(9, f"{PROSE} and val-"))),
    "headings": ("", down(at(9, "Pumps @", "B")) + down(at(9, f"The {PROSE}.")) + GAP),
    "list items": ("", down(at(9, "\x95"), at(12, "Pumps"))),
    "two columns": ("", down(at(9, PROSE)), f"Q {START}", down(at(300, PROSE))),
    "columns drawn across": ("", down(at(9, PROSE), at(300, PROSE))),
    "columns between titles": ("", down(at(9, PROSE), at(52, PROSE)) * 9 + down(at(30, PROSE))),
    "gaps that never line up": (
        "",
        "".join(down(at(9, "a"), at(x, "b")) for x in range(20, 90, 7)),
    ),
    "rows": ("", down(ROW)),
    "rows of words": ("", down(WORDS)),
    "ruled rows": ("", down(ROW, FRAMES)),
    "banded rows": ("", down("0.9 g 8 -1 140 4 re f 0 g", ROW) + down(ROW)),
    "tables": ("", down(ROW) * 3 + GAP),
    "grids": ("", down(ROW, FRAMES) * 3 + GAP),
    "labels under one row": (down(ROW) * 2, down(at(9, "sales of"))),
    "contents": ("", down(at(9, "Pumps . . . . . ."), at(90, "7"))),
}


def _links(count):
    links = "".join(
        f"<</Subtype/Link/Rect[0 {TOP - 3 * n} 612 {TOP - 3 * n - 3}]/A<</URI(u{n})>>>>"
        for n in range(count)
    )
    return [START + down(at(9, PROSE)) * count], {"page": f"{TALL}/Annots[{links}]"}


def _fonts(count):
    font = "<</Subtype/Type1/BaseFont/Face{}/Encoding/WinAnsiEncoding/FirstChar 97/Widths[500]>>"
    fonts = "".join(f"/U{n}{font.format(n)}" for n in range(count))
    return [line("a", font=f"U{n}") for n in range(count)], {"fonts": fonts}


def _bookmarks(count):
    first_page = FIRST_OBJECT + count
    objects = [
        f"<</Title(Pumps {n})/Dest[{first_page + 2 * n} 0 R/Fit]/Next {FIRST_OBJECT + n + 1} 0 R>>"
        for n in range(count)
    ]
    parts = {"objects": objects, "catalog": f"/Outlines<</First {FIRST_OBJECT} 0 R>>"}
    return [line(f"Pumps {n}") + line(f"The {PROSE}.", y=570) for n in range(count)], parts


def _forms(count):
    names = "".join(f"/X{n} {FIRST_OBJECT + n} 0 R" for n in range(count))
    objects = [form(line(f"{PROSE} {n}")) for n in range(count)]
    return [f"/X{n} Do" for n in range(count)], {
        "objects": objects,
        "resources": f"/XObject<<{names}>>",
    }


# About how many bytes one of its repeats takes, and what gives the pages and other parts of n.
FILES = {
    "pages": (300, lambda count: ([line(PROSE) + line(f"{n}", y=30) for n in range(count)], {})),
    "empty pages": (170, lambda count: ([""] * count, {})),
    "links": (300, _links),
    "fonts": (300, _fonts),
    "bookmarks": (400, _bookmarks),
    "forms": (350, _forms),
}


def tall_page(content, ending):
    """It opens with some words, so that it is not taken for a scan."""
    opening = START + down(at(99, PROSE)) * 3 + GAP
    return many_pages([opening + content, line(ending)], page=TALL, **RICH)


def whole_file(name, size, ending):
    each, make = FILES[name]
    contents, parts = make(size // each)
    return many_pages([*contents, line(ending)], **parts)
