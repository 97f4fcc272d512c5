"""Numbered dice of every make. `solids.placed`, `tipped` and `scaled` work on them too."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from tableside.dice.camera.nets.labels import LOGO, SHAPES, SIDES_OF, Shape, marks_for
from training import colours, decals, fonts, polyhedra, solids
from training.colours import linear
from training.polyhedra import Polyhedron
from training.render import Kind, Pattern, Solid

_RADII = {4: 0.28, 6: 0.5, 8: 0.47, 10: 0.5, 12: 0.56, 20: 0.62, 30: 0.8}
"""From the middle to a face, by the number of faces."""
_HEIGHTS = {4: (0.62, 0.98), 6: (0.8, 1.4), 8: (1.0, 1.6), 10: (0.95, 1.55), 12: (0.85, 1.35)}
"""Of a numeral, in radii of the largest circle in its face."""
_BOLD = 0.3
"""A difference in lightness, from 0 for black to 1 for white."""


@dataclass(frozen=True)
class _Style:
    font: fonts.Font
    height: float
    stretch: float
    gap: float
    sign: str
    """What tells 6 from 9: "dot" beside, "under" for a dot below, "line", or nothing."""
    spacing: float


def die(
    rng: Generator,
    sides: int,
    *,
    plain: bool = False,
    ornate: bool = False,
    bare: bool = False,
    colour: solids.Vector | None = None,
    base: bool | None = None,
    typefaces: tuple[Path, ...] = (),
) -> Solid:
    """A plain die is opaque, clearly inked and has no logo. A bare one has nothing to tell its 6
    from its 9. `base` is where a d4 is read."""
    shape = next(shape for shape in SHAPES if SIDES_OF[shape] == sides)
    form = polyhedra.regular(sides) if sides not in (10, 100) else polyhedra.kites(0.9)
    if not plain and sides in (10, 100):
        form = polyhedra.kites(int(rng.integers(15, 22)) / 20)
    radius = _RADII[len(form.normals)]
    if not plain and sides == 4 and base is None and rng.random() < 0.07:
        shape, radius = Shape.BAR, 0.37
        form = polyhedra.crystal(int(rng.integers(4, 8)) / 4, int(rng.integers(2, 7)) / 4)
    thing = blank(rng, form, radius, plain=plain, colour=colour)
    thing["shape"] = shape
    style = _style(rng, form, sides, plain=plain, typefaces=typefaces)
    if bare:
        style = replace(style, sign="")
    if ornate:
        style = _adorn(rng, thing, style, form.room)
    thing["weight"] = 0 if plain else max(0.06 - style.font.stroke, rng.uniform(-0.02, 0.03))
    if shape == Shape.D4:
        _number_corners(rng, thing, form, style, base=rng.random() < 0.45 if base is None else base)
    else:
        _number_faces(rng, thing, form, style, sides, plain=plain)
    return showing(thing, None)


def is_bold(thing: Solid) -> bool:
    """Whether its ink stands out from every colour of its body, as a maker would see to."""
    shades = ["body"] if thing["pattern"] == Pattern.PLAIN else ["body", "vein"]
    ink = np.sqrt(thing["ink"][0])
    return all(abs(colours.lightness(ink - np.sqrt(thing[one]))) >= _BOLD for one in shades)


def d30(rng: Generator) -> Solid:
    """Which the camera must not take for one of the dice that it reads."""
    form = polyhedra.regular(30)
    thing, style = blank(rng, form, _RADII[30]), _style(rng, form, 30, plain=False, typefaces=())
    for face, number in enumerate(rng.permutation(30) + 1):
        _write(thing, face, str(number), form.middles[face], form.tips[face], style, form.room)
    return showing(thing, None)


def blank(
    rng: Generator,
    form: Polyhedron,
    radius: float,
    *,
    plain: bool = False,
    colour: solids.Vector | None = None,
) -> Solid:
    body = colours.anything(rng) if colour is None else np.array(colour, np.float32)
    thing, count = solids.solid(rng, Kind.POLYHEDRON, (radius,) * 3, body), len(form.normals)
    thing["planes"], thing["corners"], thing["shape"] = count, len(form.corners), -1
    thing["normal"][:, :count], thing["reach"][:count] = form.normals.T, form.reach
    thing["corner"][: len(form.corners)] = form.corners
    outer = radius * np.linalg.norm(form.corners, axis=1).max()
    thing["bound"] = thing["ball"] = outer
    if plain:
        thing["pattern"], thing["rounding"], thing["shine"] = Pattern.PLAIN, 0.04, 0.2
        thing["mirror"], thing["ink"] = 0, 0.01 if colours.lightness(body) > 0.5 else 0.85
        return thing
    thing["rounding"] = rng.uniform(0.06, 0.3 + 1 / count) ** 2 * min(1, 0.35 + 4.5 / count)
    if rng.random() < 0.5:
        thing["bound"] = thing["ball"] = outer - (outer - radius) * rng.uniform(0, 0.3)
    _finish(rng, thing, body, form.room)
    return thing


def _finish(rng: Generator, thing: Solid, body: np.ndarray, room: float) -> None:
    for _ in range(2):  # numerals are finer than pips, and their makers ink them more boldly
        if abs(colours.lightness(np.sqrt(thing["ink"][0]) - body)) < 0.38:
            thing["ink"] = linear(colours.ink_for(rng, body))
    thing["shine"] *= 0.7
    thing["pattern"] = rng.choice(6, p=[0.4, 0.27, 0.02, 0.07, 0.11, 0.13])
    if rng.random() < 0.4:  # pearl, or two colours
        other = body * rng.uniform(0.4, 1) + rng.uniform(0, 0.3)
        other = other if rng.random() < 0.6 else colours.anything(rng)
        ink = np.sqrt(thing["ink"][0])
        if abs(colours.lightness(other) - colours.lightness(ink)) > 0.15:
            thing["vein"] = linear(other)
    make = rng.choice(["opaque", "clear", "metal"], p=[0.62, 0.26, 0.12])
    if make == "clear":
        thing["clear"], thing["ghost"] = min(1, rng.uniform(0.3, 1.2)), rng.uniform(0.1, 0.8)
        if rng.random() < 0.7:
            gold = colours.hsv(0.12, rng.uniform(0.4, 0.8), rng.uniform(0.7, 0.95))
            thing["ink"] = linear(colours.white(rng) if rng.random() < 0.6 else gold)
    thing["metal"] = rng.uniform(0.3, 1) * (make == "metal")
    thing["dimple"] = rng.uniform(0.15, 1.1) * (rng.random() < 0.75)
    thing["wear"] = rng.random() * (rng.random() < 0.2)
    if rng.random() < (0.45 if make == "metal" else 0.05):
        thing["trim"] = room * rng.uniform(0.03, 0.16)
        thing["inset"] = room * rng.uniform(0.1, 0.22) * (rng.random() < 0.4)
        thing["scrolls"] = room * rng.uniform(0.25, 0.48) * (rng.random() < 0.4)


def _adorn(rng: Generator, thing: Solid, style: _Style, room: float) -> _Style:
    """Fills the faces with ornament, in one or two inks, round smaller and fancier numerals."""
    if rng.random() < 0.7:
        thing["pattern"], thing["clear"] = Pattern.PLAIN, 0
    if rng.random() < 0.15:
        thing["ink"][1] = linear(colours.ink_for(rng, np.sqrt(thing["body"])))
    thing["scrolls"], thing["inset"] = 0, room * rng.uniform(0.08, 0.25) * (rng.random() < 0.6)
    thing["trim"] = room * rng.uniform(0.02, 0.08) * (rng.random() < 0.5)
    thing["lace"] = rng.uniform(0.04, 0.15) * (rng.random() < 0.85)
    thing["lace_scale"], thing["lace_level"] = rng.uniform(2, 5.5) / room, rng.uniform(0.3, 0.7)
    thing["clearing"] = rng.uniform(0.06, 0.2)
    height = style.height * rng.uniform(0.7, 1)
    if thing["shape"] != Shape.D4:
        thing["ring"] = min(room * 0.9, height * rng.uniform(0.55, 0.85)) * rng.choice(
            [1, -1, -1, 0]
        )
    font = fonts.penned(int(rng.integers(fonts.PENNED))) if rng.random() < 0.65 else style.font
    return replace(style, font=font, height=height)


def _style(
    rng: Generator, form: Polyhedron, sides: int, *, plain: bool, typefaces: tuple[Path, ...]
) -> _Style:
    low, high = _HEIGHTS.get(10 if sides == 100 else sides, (0.9, 1.45))
    if len(form.normals) == 12 and sides == 4:
        low, high = _HEIGHTS[6]
    if plain:
        sign = "" if sides < 8 else "line"
        return _Style(fonts.engraved(3), form.room * (low + high) / 2, 1, 0.1, sign, 0.14)
    bare = {4: 1, 6: 0.55, 8: 0.3}.get(sides, 0)
    sign = "" if rng.random() < bare else rng.choice(["dot", "under", "line"], p=[0.42, 0.1, 0.48])
    return _Style(
        fonts.any_font(rng, typefaces),
        form.room * rng.uniform(low, high) * (0.75 if rng.random() < 0.08 else 1),
        rng.uniform(0.8, 1.15),
        rng.uniform(0.03, 0.2),
        str(sign),
        rng.uniform(0.1, 0.2),
    )


def _write(
    thing: Solid, face: int, text: str, at: np.ndarray, up: np.ndarray, style: _Style, room: float
) -> None:
    """Stamps a numeral, and notes its middle and which way it runs."""
    right, height, stretch = solids.cross(up, thing["normal"][:, face]), style.height, style.stretch
    widths = [style.font.widths[int(digit)] for digit in text]
    whole = sum(widths) + style.gap * (len(text) - 1)
    if (excess := whole * stretch * height / (1.6 * room)) > 1:
        height, stretch = height / excess**0.45, stretch / excess**0.55
    signed = text in ("6", "9") and style.sign
    if signed and style.sign != "dot":
        height *= 0.92
        at = at + up * height * 0.06
    right, up = right * height * stretch, up * height
    thing["numeral"][face] = at, right / stretch, up
    half, left, stamps = 0.5 / fonts.FILL, -whole / 2, []
    for digit, width in zip(text, widths, strict=True):
        middle = at + right * (left + width / 2)
        stamps.append(decals.stamp(style.font.decals[int(digit)], middle, right * half, up * half))
        left += width + style.gap
    if signed:
        thick = round(min(0.2, max(0.12, style.font.stroke * 1.5)), 2)
        wide, tall = (0.8, thick) if style.sign == "line" else (thick * 1.5, thick * 1.5)
        place = -up * (0.5 + style.spacing)
        if style.sign == "dot":
            place = right * (whole / 2 + style.spacing) - up * 0.41
        sign = decals.holes(((0, 0),), wide, tall)
        stamps.append(decals.stamp(sign, at + place, right * 0.42, up * 0.42))
    first = np.count_nonzero(thing["stamp"][face, :, 0])
    thing["stamp"][face, first : first + len(stamps)] = stamps


def _number_faces(
    rng: Generator, thing: Solid, form: Polyhedron, style: _Style, sides: int, *, plain: bool
) -> None:
    count = 10 if sides == 100 else sides
    numbers = rng.permutation(count) + 1
    if count == 10:  # odd round one pole, and even round the other
        numbers = np.column_stack([rng.permutation(5) * 2 + 1, rng.permutation(5) * 2 + 2]).ravel()
    turns = {6: [45], 10: [0] * 9 + [180], 100: [0, 0, 90, -90], 12: [0] * 4 + [180], 4: [0, 90]}
    ways = turns.get(sides, [0])
    turn = np.radians(ways[0] if plain else rng.choice(ways))
    zero, logo = plain or rng.random() < 0.85, not plain and sides > 4 and rng.random() < 0.2
    slide = 0 if plain else rng.normal(0.1 if count == 10 else 0, 0.06) * form.room * (sides != 6)
    for face, number in enumerate((numbers * (10 if sides == 100 else 1)).tolist()):
        tip = form.tips[face]
        up = tip * np.cos(turn) + solids.cross(form.normals[face], tip) * np.sin(turn)
        text = "00" if number == 100 else "0" if number == sides == 10 and zero else str(number)
        _write(thing, face, text, form.middles[face] + tip * slide, up, style, form.room)
        thing["mark"][face] = marks_for(sides, number)[text == "0"]
        if logo and number == sides:
            size = form.room * rng.uniform(0.75, 1.1)
            _brand(thing, face, decals.design(rng), size)


def _brand(thing: Solid, face: int, decal: int, size: float) -> None:
    at, right, up = thing["numeral"][face]
    scale = size / float(np.linalg.norm(up))
    thing["stamp"][face], thing["mark"][face] = 0, LOGO
    thing["stamp"][face, 0] = decals.stamp(decal, at, right * scale, up * scale)


def branded(rng: Generator, thing: Solid, decal: int) -> Solid:
    """With a logo in place of the numeral that is on top."""
    thing = thing.copy()
    face = int((thing["axis"][:, 2] @ thing["normal"]).argmax())
    height = float(np.linalg.norm(thing["numeral"][face, 2]))
    _brand(thing, face, decal, height * rng.uniform(0.65, 0.95))
    return thing


def crested(rng: Generator, thing: Solid, decal: int) -> Solid:
    """With a crest on each face, which crowds a smaller numeral to one side. Not for a d4."""
    thing, scale, size = thing.copy(), rng.uniform(0.5, 0.72), rng.uniform(0.4, 0.62)
    across, along = rng.uniform(-0.35, 0.35) * rng.integers(2), rng.uniform(0.42, 0.6)
    along *= rng.choice([1, 1, -1])
    for face in np.flatnonzero(thing["mark"][: int(thing["planes"])] != LOGO):
        (at, right, up), stamps = thing["numeral"][face].copy(), thing["stamp"][face]
        shift, used = right * across + up * along, np.count_nonzero(stamps[:, 0])
        stamps[:used, 1:4] = at + shift + (stamps[:used, 1:4] - at) * scale
        stamps[:used, 4:] /= scale
        stamps[used] = decals.stamp(decal, at - shift * 0.55, right * size, up * size)
        thing["numeral"][face] = at + shift, right * scale, up * scale
    return thing


def _number_corners(
    rng: Generator, thing: Solid, form: Polyhedron, style: _Style, *, base: bool
) -> None:
    """A corner's number stands upright on each face that meets there, near it or across from it.

    It is noted as the mark of the face that lies on the table when that corner is the top.
    """
    numbers, room = rng.permutation(4) + 1, form.room
    height = style.height * (0.8 if base else 1)
    out = room * rng.uniform(0.68, 0.98)
    if base:
        out = height / 2 - room * rng.uniform(0.8, 0.93)
    style = _Style(style.font, height, style.stretch, 0, "", 0)
    for under, number in enumerate(numbers):
        thing["mark"][under] = marks_for(4, int(number))[0]
        for face in {0, 1, 2, 3} - {under}:
            up = (-3 * form.normals[under] - form.normals[face]) / (2 * room)
            _write(thing, face, str(number), form.normals[face] + up * out, up, style, room)


def showing(thing: Solid, face: int | None) -> Solid:
    """Lying flat so that it reads `face`. With None, or a face that a logo has taken: the logo."""
    thing, marks = thing.copy(), [LOGO]
    if face and thing["shape"] >= 0:
        marks = marks_for(SIDES_OF[Shape(int(thing["shape"]))], face)
    plane = int((np.isin(thing["mark"], marks) * 2 + (thing["mark"] == LOGO)).argmax())
    way = -1 if thing["shape"] == Shape.D4 else 1
    thing["axis"] = solids.facing_up(thing["normal"][:, plane] * way)
    return thing
