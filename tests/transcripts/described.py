"""Any prompt, view, sheet, event or step as lines of text. A field at its default is left out."""

import re
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from fractions import Fraction
from functools import cache

from pydantic import BaseModel

from tableside.rules.engine.prompt import Chance, ShownDie
from tableside.rules.engine.step import Step
from tableside.rules.engine.view import EditActions, Panel, Pips, Sheet

EDITS = {"less": "-", "more": "+", "change": "=", "remove": "x", "roll": "r"}
OWN_LINES = {
    *("amounts", "boards", "bonds", "cards", "conditions", "counts", "entries", "foes", "group"),
    *("handout", "moment", "odds", "options", "order", "panels", "pools", "reference", "rows"),
    *("sections", "side_actions", "spotlight", "troubles", "unseen", "working"),
}
"""What these fields hold goes on lines of its own."""
LEFT_OUT = {"for_room"}
"""The room's lines show it."""
SIGNS = {"entries": "·", "rows": "·", "options": "·", "sections": "§", "counts": "#"}


@cache
def _defaults(kind):
    if issubclass(kind, BaseModel):
        return {
            name: MISSING if field.is_required() else field.get_default(call_default_factory=True)
            for name, field in kind.model_fields.items()
        }
    return {
        f.name: f.default if f.default_factory is MISSING else f.default_factory()
        for f in fields(kind)
    }


def _has_fields(thing):
    return isinstance(thing, BaseModel) or is_dataclass(thing)


def _given(thing):
    """Each field's name, its value, and whether it is required."""
    for name, default in _defaults(type(thing)).items():
        value = getattr(thing, name)
        if value != default and not callable(value) and name not in LEFT_OUT:
            yield name, value, default is MISSING or name in ("value", "detail")


def _joined(given):
    parts = (
        name if value is True else inline(value) if required else f"{name}={inline(value)}"
        for name, value, required in given
        if value != () or not required
    )
    return " ".join(parts)


def inline(thing):
    match thing:
        case str():
            return thing if re.fullmatch(r"[\w./+−-]+", thing) else repr(thing)
        case Fraction():
            return str(thing) if thing.denominator <= 6**5 else f"{float(thing):.5f}"
        case Chance(label, chance, good):
            return f"{inline(label)}{'✓' if good else ''}:{inline(chance)}"
        case ShownDie(value, sides, mark):
            return f"{value}/d{sides}{'' if mark == 'plain' else f':{mark}'}"
        case Pips(filled, of, shape):
            return f"{filled}/{of}:{shape}"
        case EditActions():
            return "".join(sign for name, sign in EDITS.items() if getattr(thing, name))
        case Step():
            given = _joined((*one[:2], False) for one in _given(thing))
            return f"({thing.kind} {given})" if given else thing.kind
        case Mapping():
            return f"{{{' '.join(f'{key}:{inline(value)}' for key, value in thing.items())}}}"
        case tuple() | list():
            return f"[{' '.join(map(inline, thing))}]"
    return f"({_joined(_given(thing))})" if _has_fields(thing) else str(thing)


def _is_apart(name, value):
    return name in OWN_LINES and _has_fields(value[0] if type(value) is tuple and value else value)


def lines(what, thing):
    """One for itself, and more for its parts, each of which says what it is a part of."""
    given = list(_given(thing))
    yield f"{what} {_joined(one for one in given if not _is_apart(*one[:2]))}".rstrip()
    if isinstance(thing, Panel | Sheet):
        what = f"{what.split()[0]} {inline(getattr(thing, 'name', None) or thing.title)}"
    for name, value, _ in given:
        if _is_apart(name, value):
            for part in value if type(value) is tuple else (value,):
                yield from lines(f"{what.removesuffix(' §')} {SIGNS.get(name, name)}".strip(), part)


def changes(old, new, path=""):
    """Between two stored tables. An item of a list goes by its id, if it has one."""
    if old == new:
        return
    if isinstance(old, list) and isinstance(new, list) and _all_have_ids(old + new):
        old, new = ({item["id"]: item for item in items} for items in (old, new))
        if [id for id in old if id in new] != [id for id in new if id in old]:
            yield f"{path} in the order {inline(list(new))}"
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield f"{path} {_stored(old)} → {_stored(new)}"
        return
    for key in {**old, **new}:
        inner = f"{path}/{key}".lstrip("/")
        if key not in new:
            yield f"{inner} is gone"
        elif key not in old:
            yield f"{inner} is new: {_stored(new[key])}"
        else:
            yield from changes(old[key], new[key], inner)


def _all_have_ids(items):
    return all(isinstance(item, dict) and "id" in item for item in items)


def _stored(value):
    return inline(without_blanks(value))


def without_blanks(value):
    if isinstance(value, list):
        return [without_blanks(item) for item in value]
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := without_blanks(item))}
    return value
