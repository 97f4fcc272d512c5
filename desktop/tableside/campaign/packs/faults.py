"""What is wrong with a pack, and where, in the words of whoever edits it."""

import json
import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tableside.campaign.packs.shape import Place, name_of, shape_of
from tableside.rules.engine.model import Model
from tableside.rules.engine.pack import COLOUR_PATTERN, KEY_PATTERN

MOST = 200
"""Wording many thousands would take seconds."""
CAUSES = {
    "missing": "this is missing",
    "greater_than_equal": "{input} is too low; the least is {ge}",
    "less_than_equal": "{input} is too high; the most is {le}",
    "int_type": "{input} should be a whole number, without quotes",
    "int_parsing": "{input} should be a whole number",
    "int_from_float": "{input} should be a whole number",
    "bool_type": "{input} should be true or false",
    "bool_parsing": "{input} should be true or false",
    "string_type": "{input} should be words between quotes",
    "string_too_short": "this cannot be empty",
    "string_too_long": "this is too long; there is room for {max_length} characters",
    "string_pattern_mismatch": "{input} should be small letters, digits and hyphens",
    "too_short": "there must be at least {min_length}, not {actual_length}",
    "too_long": "there is room for {max_length} at most",
    "tuple_type": "this should be a list",
    "model_type": "this should be a table of fields",
    "literal_error": "{input} should be {expected}",
    "value_error": "{error}",
}
PATTERNS = {
    COLOUR_PATTERN: "{input} should be a colour as #rrggbb, such as #e5503c",
    KEY_PATTERN: "{input} should be up to 40 small letters, digits and hyphens, a letter first",
}


@dataclass(frozen=True)
class Fault:
    path: Place
    place: str
    cause: str

    def __str__(self) -> str:
        said = f"{self.place}: {self.cause}" if self.place else self.cause
        return f"{said.rstrip('.')}."


def faults_of(
    error: ValidationError, fields: dict[str, Any], model: type[Model], what: str = "a pack"
) -> list[Fault]:
    errors = error.errors()
    # A list counts as too short when an entry of it is at fault, which would only mislead.
    spoilt = {e["loc"][:depth] for e in errors for depth in range(len(e["loc"]))}
    errors = [e for e in errors if e["type"] != "too_short" or e["loc"] not in spoilt]
    return [
        Fault(e["loc"], place_in_words(e["loc"], fields), _cause(e, model, what))
        for e in errors[:MOST]
    ]


def place_in_words(path: Place, fields: Any) -> str:
    words = []
    for key, value in zip(path, [*_along(path, fields), *[None] * len(path)], strict=False):
        if isinstance(key, str):
            words.append(key[:40])
        else:
            name = name_of(value)[:40] if isinstance(value, dict) else ""
            words.append(f"entry {key + 1} (“{name}”)" if name else f"entry {key + 1}")
    return ", ".join(words)


def _along(path: Place, value: Any) -> list[Any]:
    """The values on the way, for as far as the path exists."""
    values = []
    for key in path:
        try:
            value = value[key]
        except (LookupError, TypeError):
            break
        values.append(value)
    return values


def _cause(error: ErrorDetails, model: type[Model], what: str) -> str:
    if error["type"] == "extra_forbidden":
        *holder, key = error["loc"]
        known = shape_of(model).at(tuple(holder)).fields
        meant = get_close_matches(str(key)[:40].lower(), known, n=1)
        return f"{what} has no such field" + (f"; the nearest is “{meant[0]}”" if meant else "")
    given, bounds = error["input"], error.get("ctx", {})
    shown = json.dumps(given) if isinstance(given, bool | None) else str(given)
    shown = f"{shown[:40]}…" if len(shown) > 40 else shown
    shown = f"“{shown}”" if isinstance(given, str) else shown
    wording = PATTERNS.get(bounds.get("pattern", "")) or CAUSES.get(error["type"])
    return wording.format(input=shown, **bounds) if wording else error["msg"]


def line_of(path: Place, fields: dict[str, Any], text: str) -> int:
    """The line of the value, or of the nearest thing that holds it; 0 for the whole pack.
    `tomllib` keeps no positions, so this follows the headers and keys again."""
    at, header, names = -1, None, list[str]()
    path = path[: len(_along(path, fields))]
    for depth, key in enumerate(path, 1):
        if isinstance(key, int):
            if header is None or key >= len(rows := list(header.finditer(text, at))):
                break
            at = rows[key].start()
            continue
        names.append(re.escape(key))
        header = re.compile(rf"^[ \t]*\[\[? *{'[.]'.join(names)} *[].]", re.MULTILINE)
        setting = re.compile(rf"^[ \t]*{names[-1]}[ \t]*=", re.MULTILINE)
        found = header.search(text, max(0, at)) or setting.search(text, max(0, at))
        at = found.start() if found else at
        if found and found.re is setting and isinstance(row := (*path, "")[depth], int):
            at = _inline_row(text, found.end(), row)
        if not found or found.re is setting:
            break
    return text.count("\n", 0, at) + 1 if at >= 0 else 0


def _inline_row(text: str, at: int, row: int) -> int:
    """Where an entry is, in a list that starts at `at` and has each `{ table }` on a line."""
    listed = re.compile(r" *\[ *(#.*)?\n(?:[ \t]*(?:[{#].*)?\n)*").match(text, at)
    rows = (
        list(re.compile(r"^[ \t]*\{", re.MULTILINE).finditer(text, *listed.span()))
        if listed
        else []
    )
    return rows[row].start() if row < len(rows) else at
