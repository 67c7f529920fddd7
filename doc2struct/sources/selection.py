"""Which documents to read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache

from doc2struct.documents import MAX_DOCUMENT_SIZE, Content
from doc2struct.errors import InputError
from doc2struct.sources.items import NOT_SELECTED, Columns

_EXHIBIT_FAMILY = re.compile(r"EX-\d+")
_DECLARED_TYPE = re.compile(
    rb"dei:DocumentType[\"'][^<>]{0,999}>(?:\s*<[^<>]*>){0,9}([^<>]{1,80})<"
)


@dataclass(frozen=True, slots=True)
class Selection:
    """Globs for documents' types and submissions' forms, in any letter case; none means all."""

    types: Sequence[str] = ()
    forms: Sequence[str] = ()
    max_document_size: int = MAX_DOCUMENT_SIZE

    @property
    def filters(self) -> bool:
        return bool(self.types or self.forms)

    def admits(self, columns: Columns) -> bool:
        doc_type = columns.get("doc_type", "")
        # Outside a submission, a main document's type is its form.
        form = columns.get("form") or ("" if _EXHIBIT_FAMILY.match(doc_type) else doc_type)
        return _matches(doc_type, tuple(self.types)) and _matches(form, tuple(self.forms))

    def refusal(self, columns: Columns) -> InputError | None:
        if not self.filters or self.admits(columns):
            return None
        doc_type, form = (columns.get(name, "undeclared") for name in ("doc_type", "form"))
        return InputError(NOT_SELECTED, f"its type is {doc_type} and its form is {form}")


@lru_cache(maxsize=4096)
def _matches(name: str, globs: tuple[str, ...]) -> bool:
    """Whether a glob fits the name or its exhibit family: EX-10 takes EX-10.1, but not EX-101."""
    name = _normal(name)
    spellings = [name, *_EXHIBIT_FAMILY.findall(name)[:1]]
    return not globs or any(fnmatchcase(one, _normal(glob)) for one in spellings for glob in globs)


def _normal(name: str) -> str:
    return " ".join(name.upper().split())


def inline_xbrl_type(page: Content) -> Columns:
    """The type that a page declares in itself, found without parsing it."""
    import html

    fact = _DECLARED_TYPE.search(page)
    name = _normal(html.unescape(fact[1].decode(errors="replace"))) if fact else ""
    return {"doc_type": re.sub("[\u2010-\u2015]", "-", name)} if name else {}
