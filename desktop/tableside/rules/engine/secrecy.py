"""Words that read one way for the GM, and another for the room.

One string holds both, so it can go into any sentence, prompt, refusal or stored card. The reducer
parts them for the log, and `as_seen` does for whatever is shown.
"""

import re
from collections.abc import Iterable
from dataclasses import is_dataclass, replace
from functools import cache
from typing import Any, TypeVar, cast

from tableside.rules.engine.event import Audience, Event, Moment

MASK = "•••"
"""Stands for a number that is not shown."""

_MARK = "\x01"  # typed and pasted text is cleared of control characters
_BOTH = re.compile("\x01([^\x02]*)\x02([^\x03]*)\x03")

Shown = TypeVar("Shown")


def two_ways(for_gm: str, for_room: str = "") -> str:
    return f"\x01{worded(for_gm, 'gm')}\x02{worded(for_room, 'table')}\x03"


def worded(text: str, audience: Audience) -> str:
    return _BOTH.sub(r"\1" if audience == "gm" else r"\2", text) if _MARK in text else text


def joined(joint: str, parts: Iterable[str]) -> str:
    """Those that are empty, for either audience, leave no joint behind."""
    parts = tuple(parts)
    for_gm = joint.join(filter(None, (worded(part, "gm") for part in parts)))
    for_room = joint.join(filter(None, (worded(part, "table") for part in parts)))
    return for_gm if for_gm == for_room else two_ways(for_gm, for_room)


@cache
def _has_parts(kind: type) -> bool:
    return is_dataclass(kind) or issubclass(kind, Event | Moment)


def as_seen(thing: Shown, audience: Audience) -> Shown:
    """A prompt, a view or any part of one. It is the same object if it holds no secret."""
    seen: tuple[Shown, ...] = _as_seen((thing,), audience)
    return seen[0] if seen else cast(Shown, "")


def _as_seen(thing: Any, audience: Audience) -> Any:
    changes: dict[Any, Any] = {}
    parts: Iterable[tuple[Any, Any]]
    if type(thing) is tuple:
        parts = enumerate(thing)
    else:
        fields = thing.__dict__
        if fields.get("for_room") and audience != "gm":
            return _as_seen(fields["for_room"], audience)
        if fields.get("masked") and audience == "gm":
            changes["masked"] = False
        parts = fields.items()
    for key, part in parts:
        if not part:
            continue
        kind: type = type(part)
        if kind is str:  # most parts are, so they cost no call
            if _MARK in part:
                changes[key] = worded(part, audience)
        elif (kind is tuple or _has_parts(kind)) and (seen := _as_seen(part, audience)) is not part:
            changes[key] = seen
    return _changed(thing, changes) if changes else thing


def _changed(thing: Any, changes: dict[Any, Any]) -> Any:
    """A tuple loses the lines that have become empty."""
    if type(thing) is tuple:
        return tuple(changes.get(n, part) for n, part in enumerate(thing) if changes.get(n) != "")
    return thing.but(**changes) if isinstance(thing, Event | Moment) else replace(thing, **changes)


def for_the_log(event: Event) -> Event:
    """Its `text` is the room's. With nothing for the room, it is a secret."""
    if event.secret or (event.text and not worded(event.text, "table")):
        return as_seen(event, "gm").but(secret=True)
    open, whole = as_seen(event, "table"), worded(event.text, "gm")
    return open if whole == open.text else open.but(gm_text=whole)
