"""Loads rules from a preset name, a file or a dict, following `extends`."""

import difflib
import hashlib
import os
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
import orjson
import webencodings

from doc2struct.errors import RulesError
from doc2struct.rules import presets
from doc2struct.rules.model import RuleSet
from doc2struct.rules.presets import GENERAL, ROOT, Layer
from doc2struct.rules.validation import validate

PREPENDED_LISTS = ("headers", "columns")
MAX_EXTENDS = 32


class Rules:
    """Loaded, validated rules: a preset with any rule files laid over it."""

    def __init__(
        self, preset: str, layers: list[Layer], origin: str, options: Layer | None = None
    ) -> None:
        self._layers, self._options = layers, options or {}
        self._rule_sets: dict[str | None, RuleSet] = {}
        self.preset = preset  # "default", "SEC" or "SEC:<type>"
        self.origin = origin  # the name or path that they were loaded by
        self.is_sec = preset != "default"
        self.reads_cover = preset == "SEC"
        self._fallback = (
            presets.named_rule_set(preset.partition(":")[2]) if ":" in preset else GENERAL
        )
        self.base = self.rule_set(None)
        self.adapters = self.base.adapters
        # Every SEC preset fills the columns of the one that all extend, in its order. A file that
        # is valid over that one is valid over all, unless it changes what their patterns hold.
        self.columns = (self._resolve(ROOT) if self.is_sec else self.base).column_names()
        if self.is_sec and any("fragments" in layer for layer in layers):
            for rule_set in dict.fromkeys(presets.sec_types().values()):
                self._resolve(rule_set)

    def rule_set(self, doc_type: str | None) -> RuleSet:
        """The rules for a document of this type, or for one that declares none."""
        if not self.is_sec:
            return self._resolve(None)
        return self._resolve(
            (presets.rule_set_of(doc_type) or GENERAL) if doc_type else self._fallback
        )

    def with_adapter_options(self, adapters: Layer) -> "Rules":
        """The same rules and fingerprint, with command-line options over `adapters`."""
        options = _merge(self._options, {"adapters": adapters})
        return Rules(self.preset, self._layers, self.origin, options)

    @property
    def fingerprint(self) -> str:
        """Names what the user chose: a preset's name and rule files' content, but OCR and audit."""
        chosen: Layer = reduce(_merge, [*self._layers, self._options], {"adapters": {"pdf": {}}})
        chosen = _merge(chosen, {"adapters": {"pdf": {"ocr": None, "ocr_lang": None}}})
        chosen = {key: value for key, value in chosen.items() if key != "audit"} | {"extends": None}
        content = orjson.dumps([self.preset, chosen], option=orjson.OPT_SORT_KEYS)
        return hashlib.sha256(content).hexdigest()[:16]

    def _resolve(self, sec_rule_set: str | None) -> RuleSet:
        if sec_rule_set not in self._rule_sets:
            built_in = [presets.default_layer()]
            last: Layer = {"extends": None}
            if sec_rule_set:
                built_in += presets.sec_layers(sec_rule_set)
                last["name"] = presets.preset_name(sec_rule_set)
            elif self._layers:
                built_in.append(presets.UNNAMED)
            merged = reduce(_merge, [*built_in, *self._layers, self._options, last])
            is_built_in = not (self._layers or self._options)
            self._rule_sets[sec_rule_set] = validate(merged, self.origin, is_built_in)
        return self._rule_sets[sec_rule_set]

    def __reduce__(self) -> tuple[type["Rules"], tuple[Any, ...]]:
        return Rules, (self.preset, self._layers, self.origin, self._options)

    def __repr__(self) -> str:
        return f"<Rules: {self.origin}>"


RulesLike: TypeAlias = "Rules | str | os.PathLike[str] | dict[str, Any] | None"


def load_rules(rules: RulesLike = None) -> Rules:
    """Load and validate rules given as a preset name, a path to a JSON file or a dict."""
    if isinstance(rules, Rules):
        return rules
    if rules is None or (isinstance(rules, str) and is_preset(rules)):
        return _load_preset(rules or "default")
    if isinstance(rules, dict):
        preset, layers = _follow(rules, Path(), "rules")
        origin = "rules"
    elif isinstance(rules, str | os.PathLike):
        origin = os.fspath(rules)
        preset, layers = _follow(_read_file(Path(rules)), Path(rules).parent, origin)
    else:
        raise RulesError(f"rules must be a name, a path or a dict, not {type(rules).__name__}")
    try:
        return _load_layers(preset, msgspec.json.encode(layers), origin)
    except TypeError as error:
        raise RulesError(f"{origin}: {error}") from None


def is_preset(name: str) -> bool:
    return name.upper() in ("DEFAULT", "SEC") or name[:4].upper() == "SEC:"


def _canonical(preset: str) -> str:
    return "default" if preset.lower() == "default" else preset.upper()


@lru_cache(maxsize=256)
def _load_preset(name: str) -> Rules:
    return Rules(_canonical(name), [], name)


@lru_cache(maxsize=64)
def _load_layers(preset: str, layers: bytes, origin: str) -> Rules:
    return Rules(preset, orjson.loads(layers), origin)


def _follow(layer: Layer, folder: Path, origin: str) -> tuple[str, list[Layer]]:
    """The preset at the end of a chain of `extends`, and the layers over it, outermost first."""
    layers = [layer]
    for _ in range(MAX_EXTENDS):
        parent = layers[0].get("extends") or "default"
        if not isinstance(parent, str):
            raise RulesError(f"{origin}: expected a preset name or a path - at `$.extends`")
        if is_preset(parent):
            return _canonical(parent), layers
        layers.insert(0, _read_file(folder / parent))
        folder = (folder / parent).parent
    raise RulesError(f"{origin}: the files extend one another in a circle - at `$.extends`")


def _read_file(path: Path) -> Layer:
    try:
        layer = orjson.loads(webencodings.decode(path.read_bytes(), "utf-8", "strict")[0])
    except FileNotFoundError:
        names = ["default", "SEC", *(f"SEC:{name}" for name in presets.sec_types())]
        typed = [path.name, f"SEC:{path.name.upper()}"]
        nearest = [n for name in typed for n in difflib.get_close_matches(name, names, 2, 0.75)]
        hint = f"; the nearest presets are {', '.join(dict.fromkeys(nearest))}" if nearest else ""
        raise RulesError(f"{path}: there is no such preset or rule file{hint}") from None
    except (OSError, ValueError) as error:
        raise RulesError(f"{path}: {error}") from None
    if not isinstance(layer, dict):
        raise RulesError(f"{path}: expected a JSON object - at `$`")
    return layer


def _merge(parent: Layer, child: Layer) -> Layer:
    merged = dict(parent)
    for key, value in child.items():
        inherited = parent.get(key)
        if isinstance(value, dict) and isinstance(inherited, dict):
            value = _merge(inherited, value)
        elif key in PREPENDED_LISTS and isinstance(value, list) and isinstance(inherited, list):
            value = value + inherited
        merged[key] = value
    return merged
