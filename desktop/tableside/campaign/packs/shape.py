"""What a game's pack holds, read from its model, so that one editor serves every game."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from tableside.rules.engine.model import Model

Place = tuple[str | int, ...]
Kind = Literal["record", "list", "table", "text", "number", "switch", "choice"]

_KINDS: dict[str, Kind] = {"array": "list", "integer": "number", "boolean": "switch"}


@dataclass(frozen=True)
class Shape:
    kind: Kind
    label: str = ""
    note: str = ""
    least: int | None = None
    most: int | None = None
    """Of a number, of a text's characters or of a list's entries."""
    choices: tuple[Any, ...] = ()
    optional: bool = False
    """It may be None."""
    refers: tuple[str, ...] = ()
    """The lists whose ids it takes: as its value, or for a table as its keys."""
    more: dict[str, str] = field(default_factory=dict)
    required: bool = True
    default: Any = None
    fields: dict[str, "Shape"] = field(default_factory=dict)
    items: tuple["Shape", ...] = ()
    """The shape of a list's or a table's entries; or of each one, where they differ."""
    art: Literal["", "emblem", "backdrop", "font"] = ""
    """The kind of built-in art that it names."""

    @property
    def nests(self) -> bool:
        """Whether it holds more than one value, or than one plain list of them."""
        if self.kind == "list":
            return any(item.kind in ("record", "list", "table") for item in self.items)
        return self.kind in ("record", "table")

    @property
    def ticks(self) -> bool:
        """Whether it is a selection from other lists."""
        return self.kind == "list" and bool(self.items[0].refers)

    def at(self, place: Place) -> "Shape":
        if not place or not (self.items or place[0] in self.fields):
            return self
        key = place[0]
        if self.items:
            return self.items[key % len(self.items) if isinstance(key, int) else 0].at(place[1:])
        return self.fields[str(key)].at(place[1:])


@cache
def shape_of(model: type[Model]) -> Shape:
    schema = model.model_json_schema()
    return _shape(schema, schema.get("$defs", {}), "")


def naming_field(record: dict[str, Any]) -> str:
    return next((key for key in ("title", "name", "label") if key in record), "")


def name_of(entry: Any) -> str:
    """What to call an entry of a list."""
    if isinstance(entry, dict):
        texts = (entry.get(naming_field(entry)), *entry.values())
        return next((text for text in texts if text and isinstance(text, str)), "")
    return ", ".join(map(name_of, entry)) if isinstance(entry, list) else str(entry)


def _shape(schema: dict[str, Any], known: dict[str, Any], key: str) -> Shape:
    kinds = schema.get("anyOf", [schema])
    own = next(kind for kind in kinds if kind.get("type") != "null")
    whole = {**known.get(own.get("$ref", "").rpartition("/")[2], {}), **own, **schema}
    fields = {k: _shape(v, known, k) for k, v in whole.get("properties", {}).items()}
    entry = whole.get("items") or whole.get("additionalProperties")
    entries = whole.get("prefixItems") or [*whole.get("patternProperties", {}).values()]
    items = tuple(_shape(item, known, "") for item in entries or [entry] if isinstance(item, dict))
    choices = tuple(whole.get("enum", [whole["const"]] if "const" in whole else ()))
    kind = _KINDS.get(whole.get("type", ""), "table" if items else "record" if fields else "text")
    plain = key.replace("_", " ")
    titled = schema.get("title", plain.title()) != plain.title()

    def bound(*names: str) -> int | None:
        return next((whole[name] for name in names if name in whole), None)

    return Shape(
        "choice" if choices else kind,
        schema["title"] if titled else plain.capitalize(),
        re.sub(r"\s+", " ", schema.get("description", "")),
        bound("minimum", "minLength", "minItems"),
        bound("maximum", "maxLength", "maxItems"),
        choices,
        any(kind.get("type") == "null" for kind in kinds),
        tuple(whole.get("refers", ())),
        whole.get("more", {}),
        "default" not in schema,
        schema.get("default"),
        fields,
        items,
        whole.get("art", ""),
    )
