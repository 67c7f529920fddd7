"""The rule files that ship with doc2struct, and the map from EDGAR types to rule sets."""

import difflib
from functools import cache, lru_cache
from importlib import resources
from itertools import chain
from typing import Any

import orjson
import regex

from doc2struct.errors import RulesError

Layer = dict[str, Any]

ROOT, GENERAL = "base", "general"
UNNAMED: Layer = {"name": "custom", "description": None}  # what a file over the defaults starts as
_RULE_SET_FILES = ("sec_general.json", "sec_sections.json", "sec_filings.json", "sec_exhibits.json")
_EXHIBIT_FAMILY = regex.compile(r"EX-\d+")


@cache
def _read(name: str) -> Layer:
    content: Layer = orjson.loads(resources.files("doc2struct.presets").joinpath(name).read_bytes())
    return content


def default_layer() -> Layer:
    return _read("defaults.json")


@cache
def sec_rule_sets() -> dict[str, Layer]:
    return {name: layer for file in _RULE_SET_FILES for name, layer in _read(file).items()}


def sec_layers(rule_set: str) -> list[Layer]:
    """A rule set and those that it extends, outermost first."""
    return [sec_rule_sets()[name] for name in _lineage(rule_set)]


def _lineage(rule_set: str) -> list[str]:
    """A rule set may extend several, whose common ancestors count once."""
    extends = sec_rule_sets()[rule_set].get("extends", [])
    parents = [extends] if isinstance(extends, str) else extends
    return list(dict.fromkeys([*chain.from_iterable(map(_lineage, parents)), rule_set]))


def preset_name(rule_set: str) -> str:
    return "SEC" if rule_set == GENERAL else f"SEC:{rule_set}"


@cache
def sec_types() -> dict[str, str]:
    """The rule set of each known EDGAR document type."""
    listed = _read("sec_types.json")["types"]
    return {name: rule_set for rule_set, names in listed.items() for name in names}


@lru_cache(maxsize=4096)
def rule_set_of(doc_type: str) -> str | None:
    name = " ".join(doc_type.upper().split())
    family = _EXHIBIT_FAMILY.match(name)
    spellings = [name, name.removesuffix("/A"), *([family[0]] if family else [])]
    return next((sec_types()[known] for known in spellings if known in sec_types()), None)


def named_rule_set(doc_type: str) -> str:
    """The rule set for a type, or a family's name, that the user typed; it must be known."""
    families = {name.upper(): name for name in _read("sec_types.json")["types"]}
    if rule_set := rule_set_of(doc_type) or families.get(doc_type.upper()):
        return rule_set
    bare = {regex.sub(r"\W", "", name): name for name in reversed(sec_types())}
    close = difflib.get_close_matches(regex.sub(r"\W", "", doc_type.upper()), bare, n=4, cutoff=0.5)
    nearest = [bare[name] for name in close]
    hint = f"; the nearest are {', '.join(f'SEC:{name}' for name in nearest)}" if nearest else ""
    raise RulesError(f"no EDGAR document type is named {doc_type!r}{hint}")


@cache
def _cover_pattern() -> regex.Pattern[str]:
    return regex.compile(_read("sec_types.json")["cover_regex"])


def type_on_cover(lines: list[str]) -> str | None:
    for match in _cover_pattern().finditer("\n".join(lines)):
        name = regex.sub(r"\s*\p{Pd}\s*", "-", "".join(match.groups(""))).upper()
        for printed, filed in _read("sec_types.json")["cover_names"].items():
            name = name.replace(printed, filed)
        if rule_set_of(name):
            return name
    return None
