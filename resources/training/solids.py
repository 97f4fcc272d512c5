"""Dice of every make, and the other things that lie on a games table."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from training import colours, decals
from training.colours import linear
from training.render import SOLID, Kind, Pattern, Solid, spin

Vector = np.ndarray | Sequence[float]

FACE_NORMALS = np.array([[0, 0, 1], [1, 0, 0], [0, 1, 0], [0, -1, 0], [-1, 0, 0], [0, 0, -1.0]])
"""Of faces 1 to 6, in the die's own frame."""


def solid(rng: Generator, kind: Kind, half: Vector, body: np.ndarray | None = None) -> Solid:
    thing = np.zeros((), SOLID)
    body = colours.anything(rng) if body is None else body
    thing["kind"], thing["half"], thing["axis"] = kind, half, np.eye(3)
    thing["at"][2], thing["bound"], thing["ball"] = half[2], np.linalg.norm(half), 1e3
    thing["body"], thing["ink"] = linear(body), linear(colours.ink_for(rng, body))
    vein = body + (colours.anything(rng) - body) * rng.uniform(0.1, 0.55)
    thing["vein"], thing["pattern_scale"] = linear(vein), rng.uniform(1.5, 6)
    thing["pattern"] = rng.choice(4, p=[0.68, 0.17, 0.07, 0.08])
    thing["seed"], thing["reach"] = rng.integers(1024), 1e3
    thing["gloss"], thing["shine"] = np.exp(rng.uniform(2.3, 5.5)), rng.uniform(0, 1.1) ** 2
    thing["ghost"], thing["cloudy"] = rng.uniform(0.15, 0.95), rng.random()
    thing["mirror"] = rng.uniform(0.1, 0.8) ** 2 * (rng.random() < 0.35)
    return thing


def at_times_clear(rng: Generator, thing: Solid) -> Solid:
    """So that glassiness alone does not tell a die."""
    thing["clear"] = rng.uniform(0.3, 1) * (rng.random() < 0.25)
    return thing


def die(rng: Generator) -> Solid:
    make = rng.choice(
        ["plastic", "white", "wooden", "clear", "dark"], p=[0.3, 0.25, 0.1, 0.23, 0.12]
    )
    paint = {
        "plastic": colours.anything,
        "white": colours.white,
        "wooden": colours.wood,
        "clear": (colours.red, colours.dyed, colours.grey)[rng.choice(3, p=[0.3, 0.62, 0.08])],
        "dark": colours.black if rng.random() < 0.4 else lambda rng: colours.dyed(rng) * 0.3,
    }
    body = paint[make](rng)
    thing = solid(rng, Kind.DIE, (0.5, 0.5, 0.5), body)
    if make == "wooden":
        thing["pattern"], thing["vein"] = Pattern.GRAIN, linear(body * rng.uniform(0.7, 0.95))
        thing["shine"], thing["mirror"] = thing["shine"] * 0.3, 0
    elif make == "clear":
        thing["clear"], thing["pattern"] = min(1, rng.uniform(0.3, 1.3)), Pattern.PLAIN
        if rng.random() < 0.8:
            thing["ink"] = linear(colours.white(rng))
    elif make == "white" and rng.random() < 0.8:
        thing["pattern"], thing["ink"] = Pattern.PLAIN, linear(colours.black(rng))
    if make in ("clear", "dark") and rng.random() < 0.5:  # polished
        thing["shine"] = rng.uniform(0.4, 1.4)
    thing["rounding"] = rng.uniform(0.015, 0.15 if rng.random() < 0.85 else 0.24)
    if rng.random() < 0.5:
        thing["ball"], thing["rounding"] = rng.uniform(0.66, 0.8), rng.uniform(0.015, 0.07)
    spread = rng.uniform(0.36, 0.5 if thing["ball"] < 0.72 else 0.6)
    pip = min(rng.uniform(0.11, 0.29), spread * 0.58)
    thing["spread"], thing["pip"], thing["one_pip"] = spread, pip, pip
    thing["two_spread"] = spread * (1 if rng.random() < 0.7 else rng.uniform(0.6, 1))
    thing["six_across"] = spread * (1 if rng.random() < 0.4 else rng.uniform(0.62, 1))
    thing["six_across"] = max(thing["six_across"], pip * 1.15)
    thing["six_along"] = max(spread * rng.uniform(1, 1.2), pip * 2.05)
    thing["dimple"] = rng.choice([0, rng.uniform(0.2, 1.1)], p=[0.25, 0.75])
    thing["hollow"] = rng.uniform(0.35, 0.6) * (rng.random() < 0.03)
    thing["wear"] = rng.random() * (rng.random() < 0.3)
    _regional(rng, thing, pale=colours.lightness(body) > 0.6)
    if make != "clear" and colours.lightness(body) > 0.35 and rng.random() < 0.06:  # unpainted
        thing["ink"], thing["dimple"] = (
            thing["body"] * rng.uniform(0.45, 0.9),
            rng.uniform(0.9, 1.8),
        )
    thing["metal"] = rng.uniform(0.3, 1) * (make == "plastic" and rng.random() < 0.1)
    return thing


def _regional(rng: Generator, thing: Solid, *, pale: bool) -> None:
    """East Asian dice have a big 1, often red, as the 4 is, and a 2 in line with the edges."""
    if rng.random() < (0.45 if pale else 0.3):
        thing["one_pip"] = rng.uniform(thing["pip"], 0.5)
        if pale and rng.random() < 0.5:
            if rng.random() < 0.4:
                thing["ink"] = linear(colours.hsv(0.63, 0.85, rng.uniform(0.25, 0.7)))
            thing["ink"][[0, 3] if rng.random() < 0.6 else [0]] = linear(colours.red(rng))
        if rng.random() < 0.4:
            thing["two_straight"] = 1
            thing["two_spread"] = rng.uniform(thing["pip"] * 1.2, 0.48)
    elif pale and rng.random() < 0.08:
        thing["ink"] = [linear(colours.dyed(rng) * 0.75) for _ in range(6)]


def scaled(thing: Solid, factor: float) -> Solid:
    thing = thing.copy()
    for field in ("at", "half", "bound", "rounding", "ball"):
        thing[field] *= factor
    return thing


def facing_up(normal: np.ndarray) -> np.ndarray:
    x, y, z = normal
    side = np.array([z, 0, -x] if abs(y) < 0.9 else [0, -z, y])
    side = side / np.linalg.norm(side)
    return np.column_stack([side, cross(normal, side), normal])


def cross(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Ten times faster than NumPy's on one pair."""
    return np.array(
        [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
    )


def placed(thing: Solid, where: Vector, turn: float) -> Solid:
    thing = thing.copy()
    thing["at"][:2] = where
    thing["axis"] = thing["axis"] @ spin(turn)
    return thing


def showing(thing: Solid, face: int) -> Solid:
    thing = thing.copy()
    thing["axis"] = facing_up(FACE_NORMALS[face - 1])
    return thing


def tipped(thing: Solid, angle: float, towards: float) -> Solid:
    """Leaning, with its lowest edge still on the table."""
    thing = thing.copy()
    pivot = np.array([-np.sin(towards), np.cos(towards), 0]) * angle
    thing["axis"] = thing["axis"] @ cv2.Rodrigues(pivot)[0].T
    lowest = np.abs(thing["axis"][:, 2]) @ thing["half"]
    if thing["kind"] == Kind.POLYHEDRON:
        lowest = -(corners(thing) @ thing["axis"][:, 2]).min()
    thing["at"][2] = min(lowest, thing["ball"])
    return thing


def corners(thing: Solid) -> np.ndarray:
    """Of a polyhedron in its own frame, as if they were sharp."""
    return thing["corner"][: int(thing["corners"])] * thing["half"][2]


def marked(thing: Solid, decal: int, size: float, at: Vector = (0, 0)) -> Solid:
    """With a decal on its top, `size` from the middle to the edge."""
    right, up, _ = np.eye(3) * size / thing["half"][2]
    thing["planes"], thing["normal"][2, 0], thing["reach"][0] = 1, 1, 1
    thing["stamp"][0, 0] = decals.stamp(decal, np.array([*at, 0]) / thing["half"][2], right, up)
    return thing


def overprinted(die: Solid, decal: int, size: float, face: int) -> Solid:
    """A pipped die that shows a decal in place of its 1. `face` is the label that this gets."""
    die = marked(showing(die, 1), decal, size)
    die["mark"][0] = face
    return die


def token(rng: Generator) -> Solid:
    """A coin, a chip or a bottle cap."""
    radius, half = rng.uniform(0.35, 1.3), rng.choice([0.05, 0.1, 0.3])
    thing = solid(rng, Kind.DISC, (radius, radius, half))
    thing["rounding"], thing["bound"] = half * 0.5, radius + half
    return marked(thing, decals.design(rng), radius) if rng.random() < 0.8 else thing


def block(rng: Generator) -> Solid:
    """An eraser, a key, a card or a phone."""
    half = (rng.uniform(0.4, 2), rng.uniform(0.3, 1), rng.uniform(0.03, 0.4))
    thing = solid(rng, Kind.BOX, half)
    thing["rounding"] = half[2] * rng.uniform(0.1, 0.9)
    return marked(thing, decals.design(rng), min(half[:2]))


def mug(rng: Generator) -> Solid:
    radius = rng.uniform(0.6, 2.4)
    thing = solid(rng, Kind.CUP, (radius, radius, radius * rng.uniform(0.4, 0.9)))
    thing["rounding"] = radius * 0.06
    return thing


def bead(rng: Generator) -> Solid:
    radius = rng.uniform(0.25, 0.8)
    thing = solid(rng, Kind.BEAD, (radius * rng.uniform(1, 1.5), radius, radius * 0.7))
    thing["bound"], thing["shine"] = thing["half"][0], rng.uniform(0.3, 2)
    return at_times_clear(rng, thing)


def pencil(rng: Generator) -> Solid:
    radius = rng.uniform(0.12, 0.35)
    return solid(rng, Kind.ROD, (rng.uniform(0.8, 3.5), radius, radius))


def hand(rng: Generator, where: Vector, turn: float, height: float) -> list[Solid]:
    """A palm at `where`, and fingers with nails that point along `turn`."""
    tone = colours.skin(rng)

    def part(kind: Kind, half: Vector, offset: Vector, angle: float) -> Solid:
        thing = solid(rng, kind, half, tone)
        thing["pattern"], thing["vein"] = Pattern.MARBLE, linear(tone * 0.9)
        thing["shine"], thing["bound"] = 0.08, half[0]
        thing["at"][2] += height
        return placed(thing, where + np.array(offset) @ spin(turn)[:2, :2], turn + angle)

    parts = [part(Kind.BEAD, (2.7, 2.4, 0.9), (0, 0), 0)]
    for side in (-1.6, -0.55, 0.55, 1.6):
        length, angle = rng.uniform(1.2, 2.4), side * rng.uniform(0, 0.15)
        knuckle, along = np.array([1.4, side]), np.array([np.cos(angle), np.sin(angle)])
        parts.append(part(Kind.ROD, (length, 0.52, 0.52), knuckle + along * length, angle))
        nail = part(Kind.BEAD, (0.4, 0.32, 0.15), knuckle + along * (2 * length - 0.6), angle)
        nail["at"][2] += 0.8
        nail["body"] = nail["vein"] = linear(tone * 0.6 + 0.38)
        parts.append(nail)
    return parts
