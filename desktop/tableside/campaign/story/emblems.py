"""The emblem or backdrop of a face that has none chosen, the same on screen and on paper."""

from collections.abc import Collection
from dataclasses import replace

from tableside.art import backdrops, emblems
from tableside.rules.engine.look import Look
from tableside.rules.engine.view import Face


def guessed(face: Face, taken: Collection[str] = (), usual_backdrop: str = "") -> Face:
    """A file may name one that does not ship, such as "mountain": that is guessed from first."""
    asked, is_scene = face.look.emblem, face.kind == "scene"
    if asked and (asked in backdrops.TITLES if is_scene else emblems.exists(asked)):
        return face
    name, *hints = (asked, face.name, *face.hints) if asked else (face.name, *face.hints)
    if face.kind == "scene":
        emblem = backdrops.guess(name, hints, usual_backdrop or backdrops.USUAL)
    else:
        emblem = emblems.guess(name, hints, face.kind, taken)
    return replace(face, look=Look(emblem=emblem, picture=face.look.picture))
