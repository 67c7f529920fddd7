"""Text that does not read as text: bad characters, leaked markup, doubtful OCR, error pages."""

import re
from itertools import groupby
from typing import NamedTuple

import pyarrow.compute as pc

from doc2struct.audit.findings import CERTAIN, LIKELY, by_share, quoted
from doc2struct.audit.groups import Audited, Group, Row
from doc2struct.rules.searching import search

LOW_CONFIDENCE = 0.85  # the mean of a page
ERROR_PAGE_BYTES = 2000
WALL_BYTES = 30_000  # no paragraph is so long
LONE_WALL_BYTES, LONE_WALL_SHARE = 3000, 0.8  # nor this long, and most of its document
LONG_PARAGRAPH = 200
FEWEST_REPEATS, REPEATED_SHARE = 3, 0.3
EXAMINED_CHARACTERS = 20_000  # of a row


class Symptom(NamedTuple):
    signal: str
    description: str
    pattern: str  # in the syntax that RE2 and `re` share
    fewest: int  # matches that make a finding...
    spacing: int  # ...if there is also one in so many bytes of the document


_CP1252_TAIL = "[\u00a0-\u00bf\u0080-\u009f€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_CONSONANTS = "[b-df-hj-np-tv-xz]{7}|[B-DF-HJ-NP-TV-XZ]{7}"
_ODD_PAIRS = "q[b-df-hj-np-tv-z]|x[bdgjkrvwz]|[bfgjkpvwz][qx]"
_SIGNS = "[&^@#?!][A-Z()]?[%$*+&^@#>][A-Z()]"
SYMPTOMS = (
    Symptom(
        "unmapped_characters",
        "characters that map to no letter",
        "[\ufffd\x01-\x08\x0e-\x1f]",
        3,
        20_000,
    ),
    Symptom("unmapped_characters", "private-use characters", "[\ue000-\uf8ff]{2}", 5, 5000),
    Symptom(
        "unmapped_characters",
        "question marks inside words",
        r"[a-z]\?(?:\?\?)?s |[ (]\?[A-Z][a-z]{2}",
        3,
        10_000,
    ),
    Symptom(
        "wrong_encoding",
        "marks of UTF-8 read as another encoding",
        f"â€|[ÃÂØÙ×ÐÑ]{_CP1252_TAIL}|Â[ \t]|Â$",
        3,
        50_000,
    ),
    Symptom(
        "leaked_markup",
        "pieces of markup",
        r"</(?:td|tr|div|p|font|span|TD|TR|DIV|P|FONT)>|&(?:nbsp|amp|#[0-9]{2,5});"
        r"|font-(?:size|family): ?[^ ]|=3D|=20|[a-z]= [a-z]",
        5,
        5000,
    ),
    Symptom("garbled_text", "runs of letters that are no words", _CONSONANTS, 8, 1000),
    Symptom("garbled_text", "pairs of letters that words do not have", _ODD_PAIRS, 6, 500),
    Symptom("garbled_text", "runs of signs", _SIGNS, 6, 1000),
    Symptom("wrong_encoding", "accented capitals inside words", "[a-z][ÐÑÒÓÔÕ][a-z ]", 3, 5000),
    Symptom("garbled_text", "words that run together", "[A-Za-z][a-z]{29}", 5, 3000),
    Symptom("garbled_text", "words with spaces between their letters", "(?: [a-z]){10}", 5, 3000),
)
_ANY_SYMPTOM = "|".join(symptom.pattern for symptom in SYMPTOMS)


def check_characters(group: Group) -> None:
    for document, rows in group.where(
        pc.match_substring_regex(group["content"], _ANY_SYMPTOM), "content", "size"
    ):
        for symptom in SYMPTOMS:
            _weigh(symptom, document, rows)


def _weigh(symptom: Symptom, document: Audited, rows: list[Row]) -> None:
    pattern = re.compile(symptom.pattern)
    counted = [(len(pattern.findall(row["content"], 0, EXAMINED_CHARACTERS)), row) for row in rows]
    counted = sorted((pair for pair in counted if pair[0]), key=lambda pair: -pair[0])
    count = sum(count for count, _ in counted)
    size = document.size - sum(max(0, row["size"] - EXAMINED_CHARACTERS) for row in rows)
    if count >= max(symptom.fewest, size / symptom.spacing):
        touched = [row for _, row in counted]
        text = touched[0]["content"]
        start = next(pattern.finditer(text)).start()
        message = f"{count:,} {symptom.description}, as in {quoted(text[max(0, start - 20) :])}"
        share = sum(row["size"] for row in touched) / document.size
        document.flag(symptom.signal, by_share(share), message, touched)


def check_confidence(group: Group) -> None:
    for document, rows in group.where(group["confidence"].is_valid(), "confidence", "size"):
        low = []
        for _, on_page in groupby(rows, lambda row: row["page"]):
            page = list(on_page)
            size = sum(row["size"] for row in page)
            weighted = sum(row["size"] * row["confidence"] for row in page)
            if weighted < LOW_CONFIDENCE * size:
                low.append((weighted / size, min(page, key=lambda row: row["confidence"])))
        if low:
            low.sort(key=lambda pair: pair[0])
            message = f"OCR is unsure of {len(low):,} of its pages, down to {low[0][0]:.2f}"
            severity = by_share(2 * (1 - low[0][0]))
            document.flag("low_confidence", severity, message, [row for _, row in low])


def check_error_pages(group: Group) -> None:
    for document in group.documents:
        pattern = document.rules.audit.error_page_regex
        if pattern and document.size <= ERROR_PAGE_BYTES:
            text = " ".join(group.of(document, "content").to_pylist())
            if found := search(pattern, text):
                message = f"it reads like a server's error page: {quoted(text[found.start() :])}"
                document.flag("error_page", CERTAIN, message, [])


def check_walls(group: Group) -> None:
    is_long = pc.greater(group["size"], LONE_WALL_BYTES)
    for document, rows in group.where(pc.and_(group.is_type("text", "textsmall"), is_long), "size"):
        longest = max(rows, key=lambda row: row["size"])
        share = longest["size"] / document.size
        if longest["size"] > WALL_BYTES or share > LONE_WALL_SHARE:
            message = f"one paragraph holds {longest['size']:,} bytes, as if its breaks were lost"
            document.flag("no_structure", by_share(share), message, [longest])


def check_repeats(group: Group) -> None:
    """A resumed download can hold its start twice."""
    is_long = pc.and_(
        group.is_type("text", "textsmall", "table"), pc.greater(group["size"], LONG_PARAGRAPH)
    )
    for document in group.documents:
        paragraphs = group.of(document, "content").filter(is_long[document.start : document.end])
        repeats = len(paragraphs) - len(paragraphs.unique())
        if repeats >= max(FEWEST_REPEATS, REPEATED_SHARE * len(paragraphs)):
            message = f"{repeats:,} of its {len(paragraphs):,} long paragraphs repeat earlier ones"
            document.flag("repeated_text", LIKELY, message, [])
