"""Random labelled scenes: dice and clutter on a table, as a cheap webcam would show them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import hypot
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from numpy.random import Generator

from tableside.dice.camera.nets.labels import LOGO, MARKS, NUMBERED, Shape
from training import clutter, cutouts, grounds, numbered, solids
from training.render import Camera, Kind, Lamp, Solid, render
from training.webcam import photograph

SIDE = 288
UNREADABLE = -1
"""The face of a die that is too hidden to learn from, either as a die or as none."""
NUMBERED_DIE = np.dtype(
    [
        ("box", "f4", 4),
        ("shape", "i1"),
        ("faces", "i1", 4),
        ("mark", "i1"),
        ("lean", "f4", 2),
        ("points", "f4", (4, 2)),
    ]
)
"""`points` are the top numeral's middle and its steps to the right and up, a height long. For a d4
they are its top corner and the other three, whose numbers are `faces`; other dice have one.
What a photo's label does not tell is NaN, or 0.
"""
Lighting = Literal["any", "harsh", "glare"]
"""`harsh` is one lamp in a dark room, where a die's shadow is as plain as the die. In `glare`,
the dice's tops mirror the lamp."""
_SIDES = (4, 4, 4, 4, 4, 6, 6, 6, 8, 8, 10, 10, 100, 12, 12, 20, 20, 20)
_OUTLINE = np.array([p for p in product((-1, -0.5, 0, 0.5, 1), repeat=3) if max(map(abs, p)) == 1])


@dataclass(frozen=True)
class Scene:
    pixels: bytes | np.ndarray
    """A JPEG, or the picture itself where decoding it each time would be slow."""
    things: np.ndarray
    """A row each: x0, y0, x1, y1, face (0 for clutter), and the top's lean in x and y or NaN."""
    real: bool = False
    mistakes: np.ndarray | tuple[()] = ()
    """Rows like those of `things`, for places that the spotter wrongly proposed."""
    hard: np.ndarray | tuple[()] = ()
    """Rows of either kind that a net was unsure of, which get more practice."""
    numbered: np.ndarray | tuple[()] = ()
    """Records of NUMBERED_DIE, for the things whose face is NUMBERED."""

    def picture(self) -> np.ndarray:
        if isinstance(self.pixels, np.ndarray):
            return self.pixels
        picture = cv2.imdecode(np.frombuffer(self.pixels, np.uint8), cv2.IMREAD_COLOR)
        assert picture is not None
        return picture


@dataclass(frozen=True)
class Scraps:
    """Other people's pictures and typefaces, for the renderer to work in."""

    patches: Sequence[np.ndarray] = ()
    """Of photos, with some texture and no dice."""
    dice: Sequence[cutouts.Cutout] = ()
    drawings: Sequence[np.ndarray] = ()
    """BGRA."""
    typefaces: tuple[Path, ...] = ()
    pictures: Sequence[np.ndarray] = ()
    """BGRA photos of everyday things."""


def outline(thing: Solid, camera: Camera) -> np.ndarray:
    """The box round a solid, whether or not all of it is in view."""
    half, rounding = thing["half"], thing["rounding"]
    points = _OUTLINE * half
    core = np.clip(points, rounding - half, half - rounding)
    out = points - core
    points = core + out * rounding / np.maximum(np.linalg.norm(out, axis=1, keepdims=True), 1e-6)
    if thing["kind"] == Kind.POLYHEDRON:
        points = solids.corners(thing)
    reach = min(thing["ball"], thing["bound"])
    points *= np.minimum(1, reach / np.linalg.norm(points, axis=1, keepdims=True))
    seen = camera.project(points @ thing["axis"] + thing["at"])
    return np.concatenate([seen.min(0), seen.max(0)])


def _label(thing: Solid, camera: Camera, pixels: int) -> list[float]:
    box = outline(thing, camera)
    shown = pixels / np.prod(box[2:] - box[:2])
    if _is_numbered(thing):
        whole = cv2.contourArea(_hull(camera.project(_corners(thing))))
        return [*box, NUMBERED if pixels > 0.55 * whole else UNREADABLE, np.nan, np.nan]
    if thing["kind"] != Kind.DIE:
        return [*box, 0, np.nan, np.nan]
    normals = solids.FACE_NORMALS @ thing["axis"]
    top = int(normals[:, 2].argmax())
    face = int(thing["mark"][0]) if thing["planes"] and top == 0 else top + 1
    return [*box, face if shown > 0.43 else UNREADABLE, *_lean(thing, normals[top], camera)]


def _is_numbered(thing: Solid) -> bool:
    return bool(thing["kind"] == Kind.POLYHEDRON and thing["shape"] >= 0)


def _corners(thing: Solid) -> np.ndarray:
    return solids.corners(thing) @ thing["axis"] + thing["at"]


def _hull(points: np.ndarray) -> np.ndarray:
    return cv2.convexHull(points.astype(np.float32))


def describe(thing: Solid, camera: Camera) -> np.ndarray:
    """A record of NUMBERED_DIE."""
    die, size = np.zeros((), NUMBERED_DIE), thing["half"][2]
    die["box"], die["shape"] = outline(thing, camera), thing["shape"]
    normals = thing["normal"].T[: 4 if thing["shape"] == Shape.BAR else int(thing["planes"])]
    normals = normals @ thing["axis"] * (-1 if thing["shape"] == Shape.D4 else 1)
    order = np.argsort(-normals[:, 2])
    die["lean"], die["mark"] = _lean(thing, normals[order[0]], camera), thing["mark"][order[0]]
    if thing["shape"] == Shape.D4:
        die["points"] = camera.project(thing["at"] + normals[order] * 3 * size)
        die["faces"] = [int(MARKS[int(mark)]) for mark in thing["mark"][order]]
        return die
    at, right, up = thing["numeral"][order[0]] @ thing["axis"] * size
    middle, *ends = camera.project(thing["at"] + np.array([at, at + right, at + up]))
    die["points"][:3] = middle, *(ends - middle)
    if (text := MARKS[die["mark"]]).isdigit():
        die["faces"][0] = {"0": 10, "00": 100}.get(text, int(text))
    return die


def _lean(thing: Solid, normal: np.ndarray, camera: Camera) -> np.ndarray:
    centre, ahead = camera.project(np.array([thing["at"], thing["at"] + normal * 0.01]))
    sight = (camera.eye - thing["at"]) / np.linalg.norm(camera.eye - thing["at"])
    lean = (ahead - centre) / (np.linalg.norm(ahead - centre) + 1e-9)
    return lean * np.linalg.norm(np.cross(sight, normal))


def _camera(rng: Generator, *, numerals: bool = False) -> Camera:
    die_px = float(np.exp(rng.uniform(*np.log((33, 84) if numerals else (20, 66)))))
    # A camera 40° off overhead sees the far side of the table more steeply than that.
    tilts = [rng.uniform(0, 20), rng.uniform(18, 42), rng.uniform(40, 52 if numerals else 58)]
    tilt = rng.choice(tilts, p=(0.56, 0.33, 0.11) if numerals else (0.42, 0.42, 0.16))
    # A low camera is seldom on its side, and that is what tells a die's top from its front.
    upright = rng.random() < (0.88 if tilt > 42 else 0.75 if numerals else 0.3)
    roll = rng.normal(0, 0.2) if upright else rng.uniform(0, 2 * np.pi)
    distance = SIDE / die_px * rng.uniform(1.8, 6)
    return Camera(SIDE, SIDE, die_px, np.radians(tilt), roll, distance)


def _lamp(rng: Generator) -> Lamp:
    off, way = rng.uniform(0, 1.1), rng.uniform(0, 2 * np.pi)
    direction = (np.sin(off) * np.cos(way), np.sin(off) * np.sin(way), np.cos(off))
    return Lamp(direction, rng.uniform(0.25, 0.95), rng.uniform(0.05, 0.7))


def _footprint(thing: Solid) -> np.ndarray:
    if thing["kind"] == Kind.POLYHEDRON:
        return _hull(solids.corners(thing) @ thing["axis"][:, :2] * 0.93 + thing["at"][:2])
    width, depth = (thing["half"][:2] * 1.96).tolist()
    return cv2.boxPoints((thing["at"][:2].tolist(), (width, depth), np.degrees(_heading(thing))))


def _heading(thing: Solid) -> float:
    flat = thing["axis"][np.abs(thing["axis"][:, 2]).argmin()]
    return float(np.arctan2(flat[1], flat[0]))


def _girth(thing: Solid) -> float:
    return max(0.45, float(thing["half"][0])) * (1.15 if thing["planes"] > 6 else 1)


def arrange(
    rng: Generator, things: list[Solid], camera: Camera, margin: float = 12, tries: int = 7
) -> list[Solid]:
    """Lay things down apart or touching, a few in neat rows, never inside one another."""
    down: list[tuple[Solid, np.ndarray, float]] = []
    huddle, far = rng.choice([0.1, 0.4, 0.8]), np.array([camera.width, camera.height]) - margin
    for thing in things:
        for _ in range(tries):
            turn, where = rng.uniform(0, 2 * np.pi), camera.on_table(*rng.uniform(margin, far))
            if down and rng.random() < huddle:
                other, _, other_turn = down[rng.integers(len(down))]
                way, gap = rng.uniform(0, 2 * np.pi), rng.uniform(1.05, 1.45)
                if rng.random() < 0.35:
                    way = _heading(other) + np.pi / 2 * rng.integers(4) + rng.normal(0, 0.1)
                    turn, gap = other_turn + rng.normal(0, 0.03), rng.uniform(1.01, 1.1)
                gap *= _girth(other) + _girth(thing)
                where = other["at"][:2] + gap * np.array([np.cos(way), np.sin(way)])
                seen = camera.project(np.array([*where, 0]))
                if (seen < margin).any() or (seen > far).any():
                    continue
            here = solids.placed(thing, where, turn)
            footprint = _footprint(here)
            if not any(cv2.intersectConvexConvex(footprint, f)[0] > 0 for _, f, _ in down):
                down.append((here, footprint, turn))
                break
    return [thing for thing, _, _ in down]


def numbered_die(
    rng: Generator,
    sides: int,
    typefaces: tuple[Path, ...],
    *,
    logos: bool = True,
    ornate: bool = False,
    bold: bool = False,
) -> Solid:
    face = int(rng.integers(1, 11)) * 10 if sides == 100 else int(rng.integers(1, sides + 1))
    if sides in (8, 10, 12, 20) and rng.random() < 0.08:  # the pair that is hardest to tell apart
        face = 6 if sides == 8 else int(rng.choice([6, 9]))
    die = numbered.showing(numbered.die(rng, sides, ornate=ornate, typefaces=typefaces), face)
    if (not logos and LOGO in die["mark"]) or (bold and not numbered.is_bold(die)):
        return numbered_die(rng, sides, typefaces, logos=logos, ornate=ornate, bold=bold)
    return solids.scaled(die, rng.uniform(0.88, 1.15))


def _dice(rng: Generator, count: int, share: float, typefaces: tuple[Path, ...]) -> list[Solid]:
    """`share` of them are numbered."""
    dice, make, mixed = [], solids.die(rng), rng.random() < 0.8
    for _ in range(count):
        if rng.random() < share:
            dice.append(numbered_die(rng, _SIDES[rng.integers(len(_SIDES))], typefaces))
            continue
        if mixed and rng.random() < 0.8:
            make = solids.scaled(solids.die(rng), rng.uniform(0.82, 1.18))
        # A 1 is the face most like a bead or a button, so it gets the most practice.
        die = solids.showing(make, max(1, int(rng.integers(-1, 7))))
        if rng.random() < 0.06:  # on a quilt, or cocked
            die = solids.tipped(die, rng.uniform(0, 0.85) ** 2, rng.uniform(0, 2 * np.pi))
        dice.append(die)
    return dice


def legible(scene: Scene) -> Scene:
    """Marks as unreadable the dice whose pips are lost in the dark, the glare or the blur.

    Taught those as dice, the nets learn to see dice in any smudge.
    """
    picture, things = cv2.blur(scene.picture(), (2, 2)), scene.things.copy()
    for thing in things:
        centre, reach = (thing[:2] + thing[2:4]) / 2, (thing[2:4] - thing[:2]) * 0.27
        left, top, right, bottom = np.rint([*(centre - reach), *(centre + reach)]).clip(0)
        middle = picture[int(top) : int(bottom), int(left) : int(right)].reshape(-1, 3)
        if thing[4] > 0 and (
            not len(middle) or np.ptp(middle, axis=0).max() < 24 + middle.mean() / 9
        ):
            thing[4] = UNREADABLE
    return replace(scene, things=things)


def _sheet(rng: Generator, scraps: Scraps, base: np.ndarray | None, busy: float = 1) -> np.ndarray:
    sheet = grounds.texture(rng, scraps.patches, base, busy)
    if scraps.drawings and rng.random() < 0.16 * busy:
        grounds.illustrate(rng, sheet, scraps.drawings)
    return sheet


def _labels(things: list[Solid], camera: Camera, owner: np.ndarray) -> list[list[float]]:
    pixels = np.bincount(owner.ravel() + 1, minlength=len(things) + 1)[1:]
    return [_label(t, camera, n) for t, n in zip(things, pixels, strict=True) if n > 20]


def bare(rng: Generator, scraps: Scraps) -> Scene:
    """A busy table without dice, at times under a heap of odds and ends."""
    camera = _camera(rng)
    sheet = _sheet(rng, scraps, None, busy=rng.choice([0.5, 1.5, 2.5]))
    light = grounds.laid(sheet, camera, 2 ** rng.uniform(-1.3, 1), rng.uniform(0, 2 * np.pi))
    heap = []
    if rng.random() < 0.16:
        heap = clutter.keyboard(rng, camera.on_table(*rng.uniform(40, SIDE - 40, 2)))
    elif rng.random() < 0.25:
        for _ in range(rng.integers(4, 16)):
            thing = solids.scaled(clutter.anything(rng), rng.uniform(0.3, 1.2))
            where = camera.on_table(*rng.uniform(0, SIDE, 2))
            heap.append(solids.placed(thing, where, rng.uniform(0, 2 * np.pi)))
    light, owner = render(light, heap, camera, _lamp(rng))
    labels = [row for row in _labels(heap, camera, owner) if row[2] - row[0] < 150][:14]
    return Scene(photograph(rng, light, camera.die_px * 0.6), np.array(labels, "f4").reshape(-1, 7))


def collage(rng: Generator, scraps: Scraps) -> Scene:
    """Real dice on a rendered table, often of their own colour."""
    camera, dice = _camera(rng), scraps.dice
    across = min(4, int(SIDE / camera.die_px / 1.5))
    chosen = [dice[index].recoloured(rng) for index in rng.integers(len(dice), size=across**2)]
    base = np.sqrt(chosen[0].body * rng.uniform(0.7, 2)).clip(0, 1) if rng.random() < 0.5 else None
    sheet = _sheet(rng, scraps, base)
    light = grounds.laid(sheet, camera, rng.uniform(0.8, 1.7), rng.uniform(0, 2 * np.pi))
    pitch, shadow, labels = SIDE / across, rng.normal(0, 0.1, 2), []
    for cell, die in zip(rng.permutation(across**2)[:7], chosen, strict=False):
        play = pitch / 2 - camera.die_px * 0.7
        at = (np.array(divmod(cell, across)) + 0.5) * pitch + rng.uniform(-play, play, 2)
        size = camera.die_px * rng.uniform(1, 1.3)
        labels.append(cutouts.paste(rng, light, die, at, size, shadow))
    return legible(Scene(photograph(rng, light, camera.die_px * 0.5), np.array(labels, "f4")))


def scene(rng: Generator, scraps: Scraps, *, numerals: bool = False) -> Scene:
    """Mostly of numbered dice, or mostly of pipped ones."""
    camera = _camera(rng, numerals=numerals)
    room = min(16, (SIDE / camera.die_px) ** 2 / 4 + 2)
    count = int(rng.uniform(0.7 if numerals else 0.3, 1) * room)
    things, base = _dice(rng, count, 0.92 if numerals else 0.04, scraps.typefaces), None
    if things and rng.random() < 0.3:  # dice on their own colour: dark on dark, white on white
        base = np.clip(np.sqrt(things[0]["body"]) * rng.uniform(0.75, 1.15), 0, 1)
    for _ in range(int(rng.uniform(0, 0.25 if numerals else 0.6) * room)):
        things.append(solids.scaled(clutter.anything(rng), rng.uniform(0.8, 1.25)))
    things = [things[i] for i in rng.permutation(len(things))]
    things = arrange(rng, things, camera, margin=camera.die_px * 0.55 if numerals else 6)
    if rng.random() < 0.05:
        turn = rng.uniform(0, 2 * np.pi)
        wrist = -np.array([np.cos(turn), np.sin(turn)]) * (SIDE / camera.die_px / 2 + 1)
        things += solids.hand(rng, wrist, turn, rng.uniform(0.3, 1.2))
    return shot(rng, things, camera, _sheet(rng, scraps, base), 0.45 if numerals else 1)


def awkward(rng: Generator, scraps: Scraps) -> Scene:
    """Numbered dice that are hard to read: many ornate, many d4s, and often small or far off."""
    camera = _camera(rng, numerals=True)
    camera = replace(camera, die_px=camera.die_px * rng.uniform(0.8, 1))
    things = []
    for _ in range(int(min(16, (SIDE / camera.die_px) ** 2 / 3.5 + 2))):
        sides = 4 if rng.random() < 0.1 else _SIDES[rng.integers(len(_SIDES))]
        ornate = rng.random() < (0.2 if sides == 4 else 0.55) * (camera.die_px > 36)
        things.append(numbered_die(rng, sides, scraps.typefaces, ornate=ornate))
    things = arrange(rng, things, camera, margin=camera.die_px * 0.55, tries=12)
    return shot(rng, things, camera, _sheet(rng, scraps, None), 0.45)


def shot(
    rng: Generator,
    things: list[Solid],
    camera: Camera,
    sheet: np.ndarray,
    blur: float,
    *,
    lighting: Lighting = "any",
    only_legible: bool = True,
) -> Scene:
    ground = grounds.laid(sheet, camera, rng.uniform(0.8, 1.7), rng.uniform(0, 2 * np.pi))
    lamp = _lamp(rng)
    if lighting == "harsh":
        lamp = replace(lamp, ambient=rng.uniform(0.03, 0.2), softness=rng.uniform(0.03, 0.3))
    elif lighting == "glare":
        x, y, z = camera.axes[2] * (1, 1, -1) + (*rng.normal(0, 0.25, 2), 0)
        lamp = replace(lamp, direction=(x / (n := hypot(x, y, z)), y / n, z / n))
    if rng.random() < 0.08:  # varnish or glass
        mirrored, _ = render(np.zeros_like(ground), things, replace(camera, below=True), lamp)
        mirrored = cv2.GaussianBlur(mirrored, (0, 0), rng.uniform(0.5, 3))
        ground += mirrored * rng.uniform(0.05, 0.3)
    light, owner = render(ground, things, camera, lamp)
    dice = []
    for index, thing in enumerate(things):
        if _is_numbered(thing):
            die = describe(thing, camera)
            box = die["box"]
            x, y = (die["points"][0] * 0.8 + (box[:2] + box[2:]) * 0.1).astype(int)
            if 4 <= x < camera.width - 4 and 4 <= y < camera.height - 4 and owner[y, x] == index:
                dice.append(die)
    labels = np.array(_labels(things, camera, owner), "f4").reshape(-1, 7)
    jpeg = photograph(rng, light, camera.die_px * blur)
    made = Scene(jpeg, labels, numbered=np.array(dice, NUMBERED_DIE))
    return legible(made) if only_legible else made
