"""Awkward documents. Each is parts in a row, of which the second, fourth and so on come n times.

In a part that repeats, @ stands for the number of the repeat.
"""

from functools import partial

from limits import pdf_shapes

PROSE = "The company makes pumps, and it has sold them to the farms of three states for many years"
BREAK = "<hr style='page-break-after:always'>"
ROW = "<tr><td>Sales<td>$<td>1,204<td>(312<td>)"
TABLE = f"<table><tr><th><th colspan=2>2031<th colspan=2>2030{ROW}{ROW}</table>"
FIGURES = "Sales             1,204       (312)\n"

HTML = {
    "nested blocks": ("", "<div>", "a", "</div>"),
    "nested inline tags": ("", "<b><i>a", "", "</b></i>"),
    "nested unknown tags": ("", "<x@>", "a", "</y@>"),
    "nested tables": ("", "<table><tr><td>a"),
    "nested lists": ("", "<ul><li>a"),
    "nested hidden tags": ("", "<div hidden>", "a", "</div>"),
    "unclosed tags": ("", "<font size=2><p>a"),
    "stray end tags": ("", "<span>", "a", "</p></td></b></li>"),
    "implied ends under open tags": ("<p><table><td>", "<span>", "", "<li>a<dd>a<tr>"),
    "blocks under open inline tags": ("", "<b>", "", "<p>a</b>"),
    "attributes": ("<p ", "a@=b ", ">"),
    "declarations": ("<p style='", "font-size:9pt;", "'>"),
    "distinct styles": ("", "<p style='margin-left:@px;font-size:1.@em'>a"),
    "lone brackets and ampersands": ("<p>", "< &a &#"),
    "comment openings": ("", "<!-- -", "-->"),
    "almost the end of a script": ("<script>", "</scrip ", "</script>"),
    "line breaks": ("<p>", "a<br>"),
    "headings parted by line breaks": ("<p>", "<b>Item 1. Pumps</b> and valves<br>"),
    "runs of one paragraph": ("<p>", "<b>a</b> <i>b</i><sup>1</sup>"),
    "anchors on one line": ("", "<a name=n@></a>", "<p>Item 1."),
    "links to one line": ("", "<p><a href=#n@>Item @.</a>", "", "<a id=n@></a>", "<h1>Item 1."),
    "links of one paragraph": ("<p>", "<a href=u@>a</a> "),
    "a long link on many lines": ("<a href='", "u", "'>", "<p>a", "</a>"),
    "a long link on many runs": ("<p><a href='#", "u", "'>", "<b>a</b> b", "</a><h1>Item 1.</h1>"),
    "images": ("", "<img src=a@>"),
    "XBRL facts": ("", "<ix:nonNumeric name='dei:DocumentType'>10-K"),
    "preformatted blocks": ("", "<pre>a  b\n\nc</pre>"),
    "tags within pre": ("<pre>", "<b>Sales</b>      1,204     (312)\n", "</pre>"),
    "headings": ("", f"<p><b>Pumps @</b><p>{PROSE}."),
    "headings in a row": ("", "<p align=center><b>PUMPS @ AND</b>"),
    "headings of one name": ("", f"<p><b>Pumps</b><p>{PROSE}."),
    "headings of distinct sizes": ("", f"<p style='font-size:2@px'><b>Pumps</b><p>{PROSE}."),
    "numbered headings": ("", f"<p><b>@.1 Pumps</b><p>{PROSE}."),
    "run-in headings": ("", f"<p><b>Pumps.</b> {PROSE}."),
    "Items": ("", f"<p><b>PART I</b><p><b>Item 1. Business</b><p>{PROSE}."),
    "notes to the statements": ("", "<p><b>Note @. Debt</b>"),
    "a heading that never ends": ("<p><b>Item 1. Pumps and", "<br>Valves and", "</b>"),
    "list items": ("", "<p>(a) Pumps<p>(i) Valves<p>• Taps"),
    "markers of no series": ("", "<p>(c) pumps<p>- "),
    "lone bullets": ("", "<p>•"),
    "page numbers": ("", f"<p>@{BREAK}"),
    "empty pages": ("", BREAK),
    "page furniture": ("", f"<p>Tidewrack | @<p>{PROSE} @.<p>F-@{BREAK}"),
    "a sentence over many pages": ("", f"<p>and {PROSE} @ and<p>@{BREAK}"),
    "an item over many pages": ("<p>• ", f"<p>and {PROSE} @ and{BREAK}"),
    "a note over many pages": (f"{TABLE}<p>* ", f"and {PROSE} @ and{BREAK}<p>"),
    "a table over many pages": ("<p>(In millions)", f"{TABLE}{BREAK}<p>(In millions)"),
    "a table after much furniture": ("", f"<p>@{BREAK}", "", TABLE + BREAK),
    "notes to a table over many pages": ("", TABLE + BREAK, TABLE, "<p><small>(1) Net.</small>"),
    "tables": ("", f"<p>(In millions){TABLE}<p>(1) Net.<p>Source: us."),
    "tables of one row": ("", "<table><td>•<td>Pumps</table>"),
    "tables of prose": ("<table>", f"<tr><td><b>Item 1.</b><td>{PROSE}."),
    "rows": ("<table>", ROW),
    "header rows": ("<table>", "<tr><th>a<th>b", ROW),
    "empty rows": (f"<table>{ROW}", "<tr><td>", ROW),
    "a tall cell": ("<table><td rowspan=0>a", "<tr><td>1<td>2"),
    "paragraphs of one cell": ("<table><td>a<td>", "<p>b", ROW),
    "notes": (TABLE, "<p>(1) Net."),
}
TEXT = {
    "one line": ("", "pumps and valves "),
    "one word": ("", "pumps"),
    "one line of columns": ("", "1,204    "),
    "blanks": ("a", " \t", "b", "\n"),
    "form feeds": ("", "a\f"),
    "dots and rules": ("a", ". ", "1\n", "- ", "\n", "="),
    "one paragraph": ("", f"{PROSE}\n"),
    "short lines": ("", "Pumps\n"),
    "hyphenated lines": ("", f"{PROSE} and val-\n"),
    "centred lines": ("", " " * 30 + "PUMPS @\n"),
    "underlined lines": ("", "Pumps\n-----\n"),
    "rules": ("", "------   ------\n"),
    "list items": ("", "  (a)  Pumps\n       and valves\n"),
    "rows": ("", FIGURES),
    "rows apart": ("", FIGURES + "\n"),
    "rows that never line up": ("", "a   1\n          bbb      2\n\n   ccccccccccccccccc  d\n"),
    "lines with two spaces": ("", f"Pumps.  {PROSE}.  Valves\n"),
    "labels above one row": ("", "Sales:\n", FIGURES * 3),
    "labels under one row": (FIGURES * 3, "  Sales of\n"),
    "headers above one row": ("", "                  Total       Other\n", FIGURES * 3),
    "tables": ("", f"{FIGURES * 3}\n{PROSE}.\n\n"),
    "tables between pages": ("", f"{FIGURES * 3}\n          @\n<PAGE>\n"),
    "boxes": ("", "| a | 1 |\n+---+---+\n"),
    "unclosed table tags": ("", f"<TABLE>\n<S>  <C>\n{FIGURES}"),
    "column tags": ("<TABLE>\n<S>", "  <C>", "\n", FIGURES),
    "captions": ("<TABLE>\n", "<CAPTION>\n     2031\n", FIGURES),
    "footnote tags": (f"<TABLE>\n{FIGURES}<FN>\n", "<F1> Net.\n"),
    "tags that never end": ("", "<TABLE <"),
    "code fences": ("", "```\n# Pumps\n\n"),
}
DOCUMENT = "<DOCUMENT>\n<TYPE>EX-99\n<TEXT>\n"
CLOSE = "\n</TEXT>\n</DOCUMENT>\n"
SUBMISSIONS = {
    "filers": ("", "<FILER>\n<CIK>@\n<ITEMS>@\n</FILER>\n", DOCUMENT),
    "tags that are not the envelope's": (DOCUMENT, "</TEXT>\na\n<DOCUMENT>\n"),
    "dash escapes": (DOCUMENT, "- - a\r"),
    "cut lines": (DOCUMENT, "a" * 1023 + "\n"),
}
END = "Finis"
RULES = {"extends": "SEC:10-K", "adapters": {"pdf": {"ocr": "off"}}}


def _repeated(parts, size):
    count = size // len("".join(parts[1::2]).replace("@", "12345"))

    def times(part):
        if "@" not in part:
            return part * count
        return "".join(part.replace("@", str(number)) for number in range(1, count + 1))

    return "".join(times(part) if at % 2 else part for at, part in enumerate(parts))


def _framed(kind, shapes, frame, shrunk=1):
    def make(parts, size):
        return frame(_repeated(parts, size // shrunk))

    return {f"{kind}: {name}": partial(make, parts) for name, parts in shapes.items()}


# Each makes its document at about the given number of bytes.
SHAPES = {
    **_framed("html", HTML, lambda body: f"<html><body>{body}<p>{END}</html>".encode()),
    **_framed("text", TEXT, lambda body: f"<PAGE>\n{body}\n\n{END}\n".encode()),
    **_framed(
        "submission",
        SUBMISSIONS,
        lambda body: f"<SUBMISSION>\n{body}\n\n{END}{CLOSE}</SUBMISSION>\n".encode(),
    ),
    # A page of 10 MB would pass the limit on glyphs.
    **_framed("pdf page", pdf_shapes.PAGES, partial(pdf_shapes.tall_page, ending=END), shrunk=5),
    **{
        f"pdf: {name}": partial(pdf_shapes.whole_file, name, ending=END)
        for name in pdf_shapes.FILES
    },
}


def document(name, size):
    return SHAPES[name](size)
