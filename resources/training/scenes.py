"""Random labelled scenes: dice and clutter on a table, as a cheap webcam would show them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import cv2
import numpy as np
from cv2.typing import RotatedRect
from numpy.random import Generator

from training import cutouts, grounds, solids
from training.render import Camera, Kind, Lamp, Solid, render
from training.webcam import photograph

SIDE = 288
UNREADABLE = -1
"""The face of a die that is too hidden to learn from, either as a die or as none."""
_TILTS = (0.48, 0.42, 0.1)
_OUTLINE = np.array([p for p in product((-1, -0.5, 0, 0.5, 1), repeat=3) if max(map(abs, p)) == 1])


@dataclass(frozen=True)
class Scene:
    pixels: bytes | np.ndarray
    """A JPEG, or the picture itself where decoding it each time would be slow."""
    things: np.ndarray
    """A row each: x0, y0, x1, y1, face (0 for clutter), and the top's lean in x and y or NaN."""
    real: bool = False
    mistakes: np.ndarray | tuple[()] = ()
    """Rows like those of `things`, for places that the finder wrongly proposed."""
    hard: np.ndarray | tuple[()] = ()
    """Rows of either kind that a net was unsure of, which get more practice."""

    def picture(self) -> np.ndarray:
        if isinstance(self.pixels, np.ndarray):
            return self.pixels
        picture = cv2.imdecode(np.frombuffer(self.pixels, np.uint8), cv2.IMREAD_COLOR)
        assert picture is not None
        return picture


def outline(thing: Solid, camera: Camera) -> np.ndarray:
    """The box round a solid, whether or not all of it is in view."""
    half, rounding = thing["half"], thing["rounding"]
    points = _OUTLINE * half
    core = np.clip(points, rounding - half, half - rounding)
    out = points - core
    points = core + out * rounding / np.maximum(np.linalg.norm(out, axis=1, keepdims=True), 1e-6)
    if thing["kind"] == Kind.POLYHEDRON:
        points *= 1.6
    reach = min(thing["ball"], thing["bound"])
    points *= np.minimum(1, reach / np.linalg.norm(points, axis=1, keepdims=True))
    seen = camera.project(points @ thing["axis"] + thing["at"])
    return np.concatenate([seen.min(0), seen.max(0)])


def _label(thing: Solid, camera: Camera, pixels: int) -> list[float]:
    box = outline(thing, camera)
    if thing["kind"] != Kind.DIE:
        return [*box, 0, np.nan, np.nan]
    normals = solids.FACE_NORMALS @ thing["axis"]
    top = int(normals[:, 2].argmax())
    centre, ahead = camera.project(np.array([thing["at"], thing["at"] + normals[top] * 0.01]))
    sight = (camera.eye - thing["at"]) / np.linalg.norm(camera.eye - thing["at"])
    lean = (ahead - centre) / (np.linalg.norm(ahead - centre) + 1e-9)
    lean *= np.linalg.norm(np.cross(sight, normals[top]))
    shown = pixels / np.prod(box[2:] - box[:2])
    return [*box, top + 1 if shown > 0.43 else UNREADABLE, *lean]


def _camera(rng: Generator) -> Camera:
    die_px = float(np.exp(rng.uniform(np.log(20), np.log(66))))
    # A camera 40° off overhead sees the far side of the table more steeply than that.
    tilt = rng.choice([rng.uniform(0, 22), rng.uniform(18, 42), rng.uniform(40, 54)], p=_TILTS)
    upright = rng.random() < (0.7 if tilt > 42 else 0.2)
    roll = rng.normal(0, 0.2) if upright else rng.uniform(0, 2 * np.pi)
    distance = SIDE / die_px * rng.uniform(1.8, 6)
    return Camera(SIDE, SIDE, die_px, np.radians(tilt), roll, distance)


def _lamp(rng: Generator) -> Lamp:
    off, way = rng.uniform(0, 1.1), rng.uniform(0, 2 * np.pi)
    direction = (np.sin(off) * np.cos(way), np.sin(off) * np.sin(way), np.cos(off))
    return Lamp(direction, rng.uniform(0.25, 0.95), rng.uniform(0.05, 0.7))


def _footprint(thing: Solid) -> RotatedRect:
    flat = thing["axis"][np.abs(thing["axis"][:, 2]).argmin()]
    width, depth = thing["half"][:2] * (2.5 if thing["kind"] == Kind.POLYHEDRON else 1.96)
    angle = np.degrees(np.arctan2(flat[1], flat[0]))
    return thing["at"][:2].tolist(), (float(width), float(depth)), float(angle)


def _arrange(rng: Generator, things: list[Solid], camera: Camera) -> list[Solid]:
    """Lay things down apart or touching, a few in neat rows, never inside one another."""
    down: list[tuple[Solid, RotatedRect, float]] = []
    huddle = rng.choice([0.1, 0.5, 0.9])
    for thing in things:
        for _ in range(6):
            turn, where = rng.uniform(0, 2 * np.pi), camera.on_table(*rng.uniform(6, SIDE - 6, 2))
            if down and rng.random() < huddle:
                other, footprint, other_turn = down[rng.integers(len(down))]
                way, gap = rng.uniform(0, 2 * np.pi), rng.uniform(1.05, 1.45)
                if rng.random() < 0.35:
                    way = np.radians(footprint[2] + 90 * rng.integers(4)) + rng.normal(0, 0.1)
                    turn, gap = other_turn + rng.normal(0, 0.03), rng.uniform(1.01, 1.1)
                gap *= other["half"][0] + thing["half"][0]
                where = other["at"][:2] + gap * np.array([np.cos(way), np.sin(way)])
            here = solids.placed(thing, where, turn)
            footprint = _footprint(here)
            if not any(cv2.rotatedRectangleIntersection(footprint, f)[0] for _, f, _ in down):
                down.append((here, footprint, turn))
                break
    return [thing for thing, _, _ in down]


def _dice(rng: Generator, count: int) -> list[Solid]:
    dice, make, mixed = [], solids.die(rng), rng.random() < 0.8
    for _ in range(count):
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
        left, top, right, bottom = np.rint([*(centre - reach), *(centre + reach)]).clip(0, SIDE)
        middle = picture[int(top) : int(bottom), int(left) : int(right)].reshape(-1, 3)
        if thing[4] > 0 and (
            not len(middle) or np.ptp(middle, axis=0).max() < 24 + middle.mean() / 9
        ):
            thing[4] = UNREADABLE
    return Scene(scene.pixels, things)


def bare(rng: Generator, photos: Sequence[np.ndarray] = ()) -> Scene:
    """A busy table without dice, at times under a heap of odds and ends."""
    camera = _camera(rng)
    sheet = grounds.texture(rng, photos, None, busy=rng.choice([0.5, 1.5, 2.5]))
    light = grounds.laid(sheet, camera, 2 ** rng.uniform(-1.3, 1), rng.uniform(0, 2 * np.pi))
    if rng.random() < 0.3:
        heap = []
        for _ in range(rng.integers(4, 22)):
            thing = solids.CLUTTER[rng.integers(len(solids.CLUTTER))](rng)
            thing, where = solids.scaled(thing, rng.uniform(0.3, 1.2)), rng.uniform(0, SIDE, 2)
            heap.append(solids.placed(thing, camera.on_table(*where), rng.uniform(0, 2 * np.pi)))
        light, _ = render(light, heap, camera, _lamp(rng))
    return Scene(photograph(rng, light, camera.die_px * 0.6), np.zeros((0, 7), "f4"))


def collage(rng: Generator, photos: Sequence[np.ndarray], dice: Sequence[cutouts.Cutout]) -> Scene:
    """Real dice on a rendered table, often of their own colour."""
    camera = _camera(rng)
    across = min(4, int(SIDE / camera.die_px / 1.5))
    chosen = [dice[index].recoloured(rng) for index in rng.integers(len(dice), size=across**2)]
    base = np.sqrt(chosen[0].body * rng.uniform(0.7, 2)).clip(0, 1) if rng.random() < 0.5 else None
    sheet = grounds.texture(rng, photos, base)
    light = grounds.laid(sheet, camera, rng.uniform(0.8, 1.7), rng.uniform(0, 2 * np.pi))
    pitch, shadow, labels = SIDE / across, rng.normal(0, 0.1, 2), []
    for cell, die in zip(rng.permutation(across**2)[:7], chosen, strict=False):
        play = pitch / 2 - camera.die_px * 0.7
        at = (np.array(divmod(cell, across)) + 0.5) * pitch + rng.uniform(-play, play, 2)
        size = camera.die_px * rng.uniform(1, 1.3)
        labels.append(cutouts.paste(rng, light, die, at, size, shadow))
    return legible(Scene(photograph(rng, light, camera.die_px * 0.5), np.array(labels, "f4")))


def scene(rng: Generator, photos: Sequence[np.ndarray] = ()) -> Scene:
    """`photos` are pieces of real tables without dice."""
    camera = _camera(rng)
    room = min(16, (SIDE / camera.die_px) ** 2 / 4 + 2)
    things = _dice(rng, int(rng.uniform(0.3, 1) * room) if rng.random() < 0.92 else 0)
    base = None
    if things and rng.random() < 0.35:  # dice on their own colour: dark on dark, white on white
        base = np.clip(np.sqrt(things[0]["body"]) * rng.uniform(0.75, 1.15), 0, 1)
    for _ in range(int(rng.uniform(0, 0.65) * room)):
        clutter = solids.CLUTTER[rng.integers(len(solids.CLUTTER))](rng)
        things.append(solids.scaled(clutter, rng.uniform(0.8, 1.25)))
    things = _arrange(rng, [things[i] for i in rng.permutation(len(things))], camera)
    if rng.random() < 0.06:
        turn = rng.uniform(0, 2 * np.pi)
        wrist = -np.array([np.cos(turn), np.sin(turn)]) * (SIDE / camera.die_px / 2 + 1)
        things += solids.hand(rng, wrist, turn, rng.uniform(0.3, 1.2))
    sheet = grounds.texture(rng, photos, base)
    ground = grounds.laid(sheet, camera, rng.uniform(0.8, 1.7), rng.uniform(0, 2 * np.pi))
    lamp = _lamp(rng)
    if rng.random() < 0.1:  # varnish or glass
        mirrored, _ = render(np.zeros_like(ground), things, replace(camera, below=True), lamp)
        mirrored = cv2.GaussianBlur(mirrored, (0, 0), rng.uniform(0.5, 3))
        ground += mirrored * rng.uniform(0.05, 0.3)
    light, owner = render(ground, things, camera, lamp)
    pixels = np.bincount(owner.ravel() + 1, minlength=len(things) + 1)[1:]
    labels = [_label(t, camera, n) for t, n in zip(things, pixels, strict=True) if n > 20]
    jpeg = photograph(rng, light, camera.die_px)
    return legible(Scene(jpeg, np.array(labels, "f4").reshape(-1, 7)))
