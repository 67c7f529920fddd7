"""Items and Parts as filers write them, and the lines that only refer to one."""

from html import escape

import pytest
from outlines import PROSE, bold, page

import doc2struct

SPELLINGS = {
    "10-K": {
        "item1": [
            "Item - 1. Business",
            "Item l. Business",
            "ITEM I. BUSINESS",
            "ITEM ONE - BUSINESS",
            "Item 01. Business",
            "Item (1) Business",
            "ITEM #1 BUSINESS",
            "Item Number 1 Business",
            "Item 1BUSINESS",
            "Item 1. A Brief History",
            "Item 1(a). General Development",
            "Items 1 and 2. Business and Properties",
            "Item 1 & 2. Business and Properties",
        ],
        "item1a": [
            "ITEM 1A: RISK FACTORS",
            "ITEM1A) Risk Factors",
            "ITEM 1.A. RISK FACTORS",
            "Item 1 - A Risk Factors",
            "Item 1\N{NON-BREAKING HYPHEN}A Risk Factors",
            "ITEM IA. RISK FACTORS",
            "Item 1ARisk Factors",
        ],
        "item3": ["Item No. 3 Legal Proceedings"],
        "item3a": ["Item 3A. Executive Officers"],
        "item7": ["I tem 7. Discussion", "Item. 7 Discussion", "Iten 7. Discussion"],
        "item7a": ["Item 7(a). Quantitative Disclosures", "Item 7(A)"],
        "item9": ["ITEM 9CHANGES IN ACCOUNTANTS"],
        "item9a": ["Item 9A(T). Controls", "Item 9AT. Controls", "Item 9(A)(T). Controls"],
        "item10": ["Items 10, 11, 12 and 13", "*Item 10. Directors"],
        "item11": ["Item ll. Executive Compensation", "Item 1 1. Executive Compensation"],
        "item15": ["Item 15(a). Exhibits", "Item 15a. Exhibits"],
        "parti": ["PART I.", "PART l", "PART ONE", "Part 1", "PART IFINANCIAL INFORMATION"],
        "partii": ["PART II—OTHER INFORMATION", "PART. II", "PARTII", "PART 11", "PART I I"],
        "partiii": ["PART II I", "PART I II"],
        "partiv": ["PART 1V", "PART I V", "P A R T IV"],
    },
    "10-Q": {
        "item1a": ["Item 1(a). Risk Factors", "ITEM IA. RISK FACTORS"],
        "item2": ["Item 2(c). Issuer Purchases"],
        "item4": ["Item 4T. Controls", "Item 4(T). Controls", "Item 4(a). Controls"],
    },
    "8-K": {
        "item1.01": ["Item 1.01Entry into an Agreement", "Item 101 Entry into an Agreement"],
        "item2.02": ["Items 2.02 and 7.01 Results", "Section 2.02 Results of Operations"],
        "item5.02": [
            "Item - 5.02 Departure",
            "ITEM 5.02(b) Departure",
            "Item 502 Departure",
            "Item 5.2 Departure",
            "Item 5. 02 Departure",
            "Item 5.0 2 Departure",
            "Item 5,02 Departure",
        ],
        "item9.01": ["Item 9.O1 Exhibits", "Item 9.0l Exhibits", "Item 9.01(d) Exhibits"],
        "item5": ["Item 5. 2003 Results", "ITEM FIVE. OTHER EVENTS", "Item 5-Other Events"],
    },
    "20-F": {
        "item4a": ["Item 4A. Unresolved Comments", "Item 4.A. Unresolved Staff Comments"],
        "item16a": ["Item 16 A. Audit", "Item 16.A Audit", "Item 16(A) Audit", "Item 16AAudit"],
    },
}
NO_HEADINGS = [
    ("10-K", "Item 7 describes our results of operations for the year in some detail."),
    ("10-K", "Item 7, “Management’s Discussion,” is incorporated by reference herein."),
    ("10-K", "Item 1A of this report"),
    ("10-K", "Item 8 above."),
    ("10-K", "Item 405 of Regulation S-K"),
    ("10-K", "Item 5.02 Departure of Directors"),
    ("10-K", "Items in inventory"),
    ("10-K", "Itemized deductions"),
    ("10-K", "Part II of this report"),
    ("10-K", "Parties"),
    ("8-K", "Item 601 Exhibits"),
    ("8-K", "Item 401 Disclosure"),
    ("8-K", "Item 2.02 of Form 8-K"),
    ("8-K", "Section 5.02 Conditions to Closing"),
    ("20-F", "Item 4.A. History and Development"),
]


def plain(text):
    return f"<p>{escape(text)}</p>"


def numbered(form, line, style):
    rows = doc2struct.parse_html(plain(PROSE) + page(line, style=style), f"SEC:{form}")
    return [row["standardized_title"] for row in rows if row["class"] in ("item", "part")]


@pytest.mark.parametrize(
    ("form", "line", "name"),
    [
        (form, line, name)
        for form, names in SPELLINGS.items()
        for name, lines in names.items()
        for line in lines
    ],
)
def test_spelling(form, line, name):
    assert numbered(form, line, bold) == numbered(form, line, plain) == [name]


@pytest.mark.parametrize(("form", "line"), NO_HEADINGS)
def test_a_reference_is_no_heading(form, line):
    assert numbered(form, line, bold) == numbered(form, line, plain) == []


def test_a_part_over_an_entry_is_in_the_contents_though_links_lead_back_to_it():
    contents = f"<p id=toc><b>PART I</b><p>Item 1. Financial Statements 3<p>{PROSE}"
    link = '<p><a href="#toc">Table of Contents</a>'
    body = link + bold("PART I") + page("Item 1. Financial Statements")
    rows = doc2struct.parse_html(contents + body, "SEC:10-Q")
    assert [(row["id"], row["class"]) for row in rows if row["class"]] == [(4, "part"), (5, "item")]


@pytest.mark.parametrize(
    ("between", "heading"),
    [
        ('<hr style="page-break-after: always">', "Report of the Auditors"),
        ("", "Consolidated Balance Sheets"),
    ],
)
def test_what_follows_the_signatures_is_no_part_of_them(between, heading):
    html = page("Item 1. Business", "Signatures", "Power of Attorney") + between + page(heading)
    rows = doc2struct.parse_html(html, "SEC:10-K")
    levels = [(row["text"], row["level"]) for row in rows if row["type"] == "title"]
    assert levels[1:] == [("Signatures", 0), ("Power of Attorney", 1), (heading, 0)]
