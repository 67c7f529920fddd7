"""The keys of a rule file. Their default values live in presets/defaults.json."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Pattern = Annotated[str, Meta(extra_json_schema={"format": "regex"})]
Name = Annotated[str, Meta(min_length=1)]
Style = Literal["bold", "italic", "underline", "centered", "all_caps", "proper_case"]
RowType = Literal["title", "text", "textsmall", "table", "list", "image", "redundant"]
Step = Literal[
    "validate_structure",
    "merge_formatting_chars",
    "remove_empty_rows",
    "remove_empty_columns",
    "remove_subset_rows_bottom_to_top",
    "remove_subset_rows_top_to_bottom",
    "remove_subset_columns_left_to_right",
    "remove_subset_columns_right_to_left",
    "merge_duplicate_header_rows_down",
]


class Section(Struct, forbid_unknown_fields=True, frozen=True, kw_only=True):
    pass


class Header(Section, frozen=True):
    """Names a kind of heading by a pattern on the lower-cased, trimmed line."""

    name: Name
    level: Annotated[int, Meta(ge=0, le=1000)] | None  # None nests by style
    regex: Pattern = ""
    requires: tuple[Style, ...] | None = None
    min_size: Annotated[float, Meta(ge=0)] | None = None
    tag: str | None = None
    numbering: Literal["ordered", "restarting", "unique"] | None = None
    keeps_to_page: bool = False
    spellings: dict[str, str] = {}
    values: dict[str, str] = {}


class Remove(Section, frozen=True):
    """What may be page furniture."""

    patterns: tuple[tuple[Pattern, bool], ...]
    repeat_threshold: Annotated[int, Meta(ge=2, le=1_000_000_000)]
    page_label_regex: Pattern | None
    continued_words: tuple[Name, ...]


class Tables(Section, frozen=True):
    """How tables are cleaned, and what attaches to them."""

    steps: tuple[Step, ...]
    single_row_to_text: bool
    title_from_section: bool
    footnote_regex: Pattern | None
    preamble_regex: Pattern | None
    postamble_regex: Pattern | None
    annotation_exclude_regex: Pattern | None
    footnote_lines: Count
    preamble_lines: Count
    postamble_lines: Count
    unwrap_layout: bool


class Lists(Section, frozen=True):
    """How many unmarked rows may continue a list item."""

    max_gap_rows: Count
    max_tail_rows: Count


class Glossary(Section, frozen=True):
    """Terms, each with the wordings of the titles that mean it."""

    terms: dict[Name, tuple[Name, ...]] = {}
    ignore: tuple[Name, ...] = ()
    name_endings: tuple[Name, ...] = ()


class Column(Section, frozen=True):
    """Fills a new column. With no pattern or glossary it only declares one for `values`."""

    name: Name
    source: Name = "text"
    types: tuple[RowType, ...] | None = None
    pattern: Pattern | None = None
    glossary: Name | None = None
    value: str = r"\g<0>"
    map: dict[str, str] | None = None
    within: dict[str, str] = {}
    under: dict[str, str] = {}
    after: dict[str, str] = {}
    outside: dict[str, tuple[str, ...]] = {}
    inherit: bool = False


class Audit(Section, frozen=True):
    """What `doc2struct audit` expects of a document. It shapes no row."""

    expected_titles: dict[Name, tuple[Name, ...]]
    exempt_types_regex: Pattern | None
    error_page_regex: Pattern | None


class HtmlOptions(Section, frozen=True):
    hide_hidden_attr: bool
    hide_visibility: bool
    max_span: Annotated[int, Meta(ge=1, le=16384)]


class TextOptions(Section, frozen=True):
    tab_size: Annotated[int, Meta(ge=1, le=64)]


class PdfOptions(Section, frozen=True):
    ocr: Literal["off", "auto", "always"]
    ocr_lang: str | None
    images: str | None
    visual: bool
    run_in_headings: bool


class Adapters(Section, frozen=True):
    """Options for reading each format."""

    html: HtmlOptions
    text: TextOptions
    pdf: PdfOptions


class RuleSet(Section, frozen=True):
    """Rules that steer doc2struct. A file gives only what differs from those that it extends."""

    name: Name
    headers: tuple[Header, ...]
    header_styles: tuple[Style, ...]
    remove: Remove
    tables: Tables
    lists: Lists
    columns: tuple[Column, ...]
    adapters: Adapters
    audit: Audit
    fragments: dict[str, str] = {}
    glossaries: dict[str, Glossary] = {}
    extends: str | None = None
    description: str | None = None

    def column_names(self) -> tuple[str, ...]:
        named = [column.name for column in self.columns]
        named += [name for header in self.headers for name in header.values]
        return tuple(dict.fromkeys(named))
