"""A pack being edited. Unlike a pack, it may be at fault for a while."""

import secrets
from collections.abc import Iterator
from copy import deepcopy
from itertools import count
from typing import Any

from pydantic import ValidationError

from tableside.campaign.packs.faults import Fault, faults_of
from tableside.campaign.packs.shape import Place, Shape, name_of, naming_field, shape_of
from tableside.rules.engine.pack import Pack


class PackDraft:
    def __init__(self, pack: Pack) -> None:
        self._type = type(pack)
        self.shape = shape_of(self._type)
        self.fields = pack.model_dump(mode="json")
        for key in ("style", "honours"):  # after the game's own tables, which are edited more
            self.fields[key] = self.fields.pop(key)
        self.settle()

    def settle(self) -> None:
        """What it holds now is in play."""
        self._settled = deepcopy(self.fields)

    def unsettled(self) -> dict[str, Any]:
        """The parts that have changed since."""
        return {key: part for key, part in self.fields.items() if part != self._settled[key]}

    def at(self, place: Place) -> Any:
        value: Any = self.fields
        for key in place:
            value = value.get(key, 0) if isinstance(value, dict) else value[key]  # 0 if not listed
        return value

    def set(self, place: Place, value: Any) -> None:
        self.at(place[:-1])[place[-1]] = value

    def checked(self) -> Pack | Fault:
        try:
            return self._type.model_validate(self.fields)
        except ValidationError as error:
            return faults_of(error, self.fields, self._type)[0]

    def label(self, place: Place) -> str:
        if place and isinstance(place[-1], int):
            return name_of(self.at(place)) or f"Entry {place[-1] + 1}"
        if not place:
            return "The pack"
        key = str(place[-1])
        return self.shape.at(place).label or self.referred(self.shape.at(place[:-1])).get(key, key)

    def told(self, place: Place) -> str:
        """A change to this value, in words."""
        value, label = self.at(place), self.label(place)
        owner = f"“{self.label(place[:-1])}”: " if len(place) > 1 else ""
        if isinstance(value, bool):
            return f"{owner}{label} → {'yes' if value else 'no'}"
        return f"{owner}{label} " + (
            f"→ {value}".replace("-", "−") if isinstance(value, int) else "changed"
        )

    def inside(self, place: Place) -> Iterator[Place]:
        """What an editor may show of a record, a table or a list."""
        value = self.at(place)
        keys = value if isinstance(value, dict) else range(len(value or ()))
        keys = self.referred(self.shape.at(place)) or keys
        return ((*place, key) for key in keys if key != "id" and (*place, key) != ("game",))

    def referred(self, shape: Shape) -> dict[str, str]:
        """The names of the entries that a value of this shape may refer to, by id."""
        rows = (row for name in shape.refers for row in self.fields[name])
        return shape.more | {row["id"]: name_of(row) for row in rows}

    def add(self, place: Place, after: int) -> Place:
        rows = self.at(place)
        like = rows[after] if rows else None
        rows.insert(after + 1, _blank(self.shape.at((*place, 0)), like, rows))
        return (*place, min(after + 1, len(rows) - 1))

    def remove(self, place: Place) -> None:
        del self.at(place[:-1])[place[-1]]

    def swap(self, place: Place, other: Place) -> None:
        one, another = self.at(place), self.at(other)
        self.set(place, another)
        self.set(other, one)


def _blank(shape: Shape, like: Any, siblings: list[Any]) -> Any:
    """The least that a new entry needs. What has no obvious value is taken from one `like` it."""
    match shape.kind:
        case "record":
            fields = {
                key: _blank(field, like and like[key], []) if field.required else field.default
                for key, field in shape.fields.items()
            }
            if name := naming_field(fields):
                fields[name] = _unused("New entry", [row[name] for row in siblings])
            if "id" in fields:
                # Never one used before, which a sheet may still refer to.
                fields["id"] = f"own-{secrets.token_hex(3)}"
            return deepcopy(fields)  # the defaults are the shape's, which every draft shares
        case "list":
            rows: list[Any] = []
            for at in range(shape.least or 0):
                rows.append(_blank(shape.at((at,)), like and like[at], rows))
            return rows
        case "table":
            return dict(like or {})
        case "text":
            return like if shape.refers else _unused("To be written", siblings)
        case "choice":
            return like or shape.choices[0]
    return like or (False if shape.kind == "switch" else max(0, shape.least or 0))


def _unused(stem: str, taken: list[Any]) -> str:
    names = (f"{stem} {n}" if n > 1 else stem for n in count(1))
    return next(name for name in names if name not in taken)
