"""The shared models as JSON, for the pages. `wire.d.ts` beside them gives the same shapes."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from hashlib import blake2b
from typing import Any

from pydantic import BaseModel

from tableside.campaign.story.emblems import guessed
from tableside.play.faces import emblem_of
from tableside.rules.engine.prompt import Option, Prompt, Row
from tableside.rules.engine.step import Step
from tableside.rules.engine.view import Face, Trouble
from tableside.rules.engine.words import percent

Json = Any
Offer = Callable[[Step[Any]], str | None]
"""Gives the handle by which a page may ask for a step, or None if it may not."""

FOR_KEYBOARDS = ("tip", "reached", "unseen", "for_gm")
"""Fields of prompts and panels that are of no use to a phone."""


def digest(content: str | bytes) -> str:
    encoded = content.encode() if isinstance(content, str) else content
    return blake2b(encoded, digest_size=8).hexdigest()


def handle_of(step: Step[Any]) -> str:
    """A step never leaves the computer, and none comes from a phone: only this does."""
    return digest(f"{step.kind} {step.model_dump_json()}")


def plain(value: object, offer: Offer = lambda _: None) -> Json:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [plain(item, offer) for item in value]
    if isinstance(value, Step):
        return offer(value)
    if isinstance(value, Face):
        return guessed(value).look.model_dump()
    if is_dataclass(value):
        return _record(value, offer)
    if isinstance(value, Mapping):
        return {key: plain(item, offer) for key, item in value.items()}
    if isinstance(value, BaseModel):
        return plain(dict(value), offer)
    if isinstance(value, Fraction):
        return {"share": float(value), "percent": percent(value)}
    if callable(value):
        return True
    raise TypeError(f"A {type(value).__name__} cannot be sent to a phone")


def _record(value: Any, offer: Offer) -> Json:
    record = {name: plain(getattr(value, name), offer) for name in _names(value.__class__)}
    if isinstance(value, Row | Option):
        record["emblem"] = emblem_of(value)
    elif isinstance(value, Trouble):
        record["name"] = value.face.name
    elif isinstance(value, Prompt):
        record["kind"] = type(value).__name__
    return record


@cache
def _names(kind: Any) -> tuple[str, ...]:
    """A prompt's working goes apart from it, as `Sight.look_at` gives it."""
    left_out = (*FOR_KEYBOARDS, "working") if issubclass(kind, Prompt) else FOR_KEYBOARDS
    return tuple(field.name for field in fields(kind) if field.name not in left_out)
