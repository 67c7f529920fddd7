"""The JSON Schema of a rule file, from the model that validates one."""

from typing import Any

import msgspec

from doc2struct.rules import presets
from doc2struct.rules.model import RuleSet

Schema = dict[str, Any]

DIALECT = "https://json-schema.org/draft/2020-12/schema"


def json_schema() -> Schema:
    _, definitions = msgspec.json.schema_components([RuleSet])
    root = definitions.pop(RuleSet.__name__)
    defaults = presets.default_layer() | presets.UNNAMED
    _make_optional(root, defaults, definitions)
    return {"$schema": DIALECT, **root, "title": "doc2struct rules", "$defs": definitions}


def _make_optional(section: Schema, defaults: dict[str, Any], definitions: Schema) -> None:
    """The model describes merged rules, but a file may leave out whatever the defaults give."""
    section["required"] = [key for key in section["required"] if key not in defaults]
    for key, value in defaults.items():
        described = section["properties"][key]
        if isinstance(value, dict) and "$ref" in described:
            _make_optional(definitions[described["$ref"].rpartition("/")[2]], value, definitions)
        else:
            described["default"] = value
