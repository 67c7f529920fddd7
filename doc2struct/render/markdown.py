"""Writes rows as GitHub-flavoured Markdown in which a document's text stays text."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from doc2struct.render.flowchart import read_flowchart
from doc2struct.render.rows import Row, as_dicts, by_document

DEEPEST_HEADING = 6
DOCUMENT_BREAK = "\n---\n\n"
_COLUMNS = "source level type text matrix header_rows preamble postamble footnotes src".split()

# A search for one character is far quicker than a pattern for all, and most text has none.
_INLINE_MARKS = (
    *((mark, "\\" + mark) for mark in "\\`*_[<~"),
    ("\n", " "),
    ("\r", " "),
)
_ENTITY = re.compile(r"&(?=#?\w+;)")
_BLOCK_STARTS = frozenset("#>+-=:|0123456789")
_BLOCK_MARK = re.compile(r"\d{1,9}(?=[.)](?:\s|$))|(?=[#>=:|]|[-+](?:[-\s|:]|$))")
_ITEM_NUMBER = re.compile(r"([1-9][0-9]{0,7})([.)]) +(?=\S)")
_NO_ADDRESS = re.compile(r"^(?!https?:)[a-z][a-z\d+.-]+:|\n", re.IGNORECASE)
_URL_SAFE = "/:?#@=%+,;$!"
# Stand-ins for a table's borders while its text is escaped in one piece.
_CELL_END, _ROW_END = "\x1f", "\x1e"


def convert_standardized_text_to_markdown(
    rows: Iterable[Row], *, include_redundant: bool = False
) -> str:
    """Rows as Markdown. A container's documents are separated by `---`."""
    documents = by_document(as_dicts(rows, _COLUMNS))
    return DOCUMENT_BREAK.join(filter(None, (_document(it, include_redundant) for it in documents)))


def _document(rows: Sequence[Row], include_redundant: bool) -> str:
    blocks: list[str] = []
    list_end = -1
    for row in rows:
        kind = row["type"]
        if kind == "title":
            block = _heading(row)
        elif kind == "table":
            block = _table(row)
        elif kind == "list":
            block = _list(row.get("matrix") or (), follows_list=list_end == len(blocks))
            list_end = len(blocks) + 1 if block else list_end
        elif kind == "image":
            block = _image(row)
        elif kind != "redundant" or include_redundant:
            block = _paragraph(row.get("text") or "")
        else:
            continue
        if block:
            blocks.append(block)
    return "\n\n".join(blocks) + "\n" if blocks else ""


def _inline(text: str) -> str:
    for mark, escaped in _INLINE_MARKS:
        if mark in text:
            text = text.replace(mark, escaped)
    if "&" in text and ";" in text:
        text = _ENTITY.sub(r"\\&", text)
    return text


def _paragraph(text: str) -> str:
    text = _inline(text).strip()
    if text[:1] in _BLOCK_STARTS and (mark := _BLOCK_MARK.match(text)):
        return f"{mark[0]}\\{text[mark.end() :]}"
    return text


def _heading(row: Row) -> str:
    text = _inline(row.get("text") or "").strip()
    if text.endswith("#"):  # would be read as a closing mark
        text = text[:-1] + "\\#"
    return f"{'#' * min((row.get('level') or 0) + 1, DEEPEST_HEADING)} {text}"


def _table(row: Row) -> str:
    """The table's `text` is left out: it copies a title that stands where it stood."""
    blocks = [_paragraph(line) for line in (row.get("preamble") or "").split("\n")]
    blocks.append(_grid(row.get("matrix") or (), has_header=row.get("header_rows") != 0))
    blocks += [_paragraph(f"{mark} {note}") for mark, note in row.get("footnotes") or ()]
    blocks += [_paragraph(line) for line in (row.get("postamble") or "").split("\n")]
    return "\n\n".join(filter(None, blocks))


def _grid(matrix: Sequence[Sequence[str]], has_header: bool) -> str:
    width = max(map(len, matrix), default=0)
    if not width:
        return ""
    # A Markdown table has exactly one header row, and drops cells beyond its width.
    header, body = (matrix[0], matrix[1:]) if has_header else ((), matrix)
    lines = [[*header, *[""] * (width - len(header))], ["---"] * width, *body]
    text = _inline(_ROW_END.join(map(_CELL_END.join, lines))).replace("|", "\\|")
    return f"| {text} |".replace(_CELL_END, " | ").replace(_ROW_END, " |\n| ")


def _list(items: Iterable[Sequence[str]], follows_list: bool) -> str:
    """Markdown renumbers an ordered list, so only numbers that count up by one become markers."""
    lines: list[str] = []
    open_markers = ["0. "] if follows_list else []  # of the latest item at each depth
    for stated_depth, text in items:
        depth = min(int(stated_depth), len(open_markers) if lines else 0)
        previous = open_markers[depth] if depth < len(open_markers) else "- "
        marker = "- "
        if number := _ITEM_NUMBER.match(text):
            count, stop = int(number[1]), number[2]
            continues = previous == f"{count - 1}{stop} " and bool(lines)
            if continues or (previous == "- " and (count == 1 or not lines)):
                marker, text = f"{number[1]}{stop} ", text[number.end() :]
        del open_markers[depth:]
        lines.append(f"{' ' * sum(map(len, open_markers))}{marker}{_paragraph(text) or '&nbsp;'}")
        open_markers.append(marker)
    return "\n".join(lines)


def _image(row: Row) -> str:
    src = row.get("src") or ""
    if read_flowchart(src):
        return f"```mermaid\n{src.rstrip()}\n```"
    address = "" if _NO_ADDRESS.search(src) else quote(src, _URL_SAFE)
    text = _inline(row.get("text") or "").replace("]", "\\]")
    return f"![{text}]({address})" if text or address else ""
