"""Digits for numbered dice: engraver's strokes drawn here, and typefaces read from files."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from training import decals
from training.decals import BIG

FILL = 0.75
"""How much of a decal's height a digit takes."""
_ENGRAVED = 60
PENNED = 240


@dataclass(frozen=True)
class Font:
    decals: tuple[int, ...]
    """Of 0 to 9."""
    widths: tuple[float, ...]
    """In heights."""
    stroke: float
    """The half width of the thicker strokes, in halves of a decal's side."""


def _font(drawings: list[np.ndarray]) -> Font:
    drawings = [decals.centred(drawing, FILL) for drawing in drawings]
    indices = tuple(map(decals.add, drawings))
    widths = tuple(cv2.boundingRect(drawing)[2] / (BIG * FILL) for drawing in drawings)
    return Font(indices, widths, (int(decals.ATLAS[indices[0]].max()) - 128) / 512)


def _strokes(rng: Generator) -> list[list[np.ndarray]]:
    """Each digit as lines in a box 0.6 wide and 1 high, with the usual variants drawn by lot."""
    power = rng.choice([1, rng.uniform(0.55, 1)])

    def arc(x: float, y: float, wide: float, tall: float, start: int, end: int) -> np.ndarray:
        turn = np.radians(np.linspace(start, end, 32))
        ring = np.column_stack([np.cos(turn), np.sin(turn)])
        return np.sign(ring) * np.abs(ring) ** power * (wide, tall) + (x, y)

    def line(*parts: tuple[float, float] | np.ndarray) -> np.ndarray:
        return np.vstack(parts)

    def either(*ways: list[np.ndarray]) -> list[np.ndarray]:
        return ways[rng.integers(len(ways))]

    stem, flag = line((0.3, 0), (0.3, 1)), line((0.3, 0), (0.1, rng.uniform(0.03, 0.25)))
    bowl, bar = rng.uniform(0.27, 0.35), rng.uniform(0.64, 0.78)
    tail = either([arc(0.36, 0.58, 0.36, 0.58, 170, 300)], [line((0.42, 0), (0.04, 0.55))])
    six = [arc(0.3, 1 - bowl, 0.3, bowl, 0, 360), *tail]
    seven = line((0, 0), (0.6, 0), (rng.uniform(0.1, 0.3), 1))
    return [
        [arc(0.3, 0.5, rng.uniform(0.27, 0.38), 0.5, 0, 360)],
        either([stem], [stem, flag], [stem, flag], [stem, flag, line((0.1, 1), (0.5, 1))]),
        [line(arc(0.3, 0.27, 0.28, 0.27, -175, 35), (0, 1), (0.6, 1))],
        either(
            [arc(0.28, 0.24, 0.26, 0.24, -160, 95), arc(0.28, 0.74, 0.31, 0.26, -95, 160)],
            [line((0.03, 0), (0.56, 0), arc(0.28, 0.7, 0.31, 0.3, -100, 160))],
        ),
        either(
            *[[line((0.47, 1), (0.47, 0), (-0.03, bar), (0.64, bar))]] * 3,
            [line((rng.uniform(0, 0.3), 0), (0, bar), (0.62, bar)), line((0.46, 0.3), (0.46, 1))],
        ),
        [line((0.54, 0), (0.1, 0), arc(0.28, 0.68, 0.31, 0.32, -138, 150))],
        six,
        either([seven], [seven], [seven, line((0, 0), (0, 0.15))]),
        [arc(0.3, 0.23, 0.25, 0.23, 0, 360), arc(0.3, 0.73, 0.3, 0.27, 0, 360)],
        [(0.6, 1) - stroke for stroke in six],
    ]


@cache
def engraved(number: int) -> Font:
    """Strokes of one width, as a router cuts them in a mould."""
    rng = np.random.default_rng(number)
    digits, width, drawings = _strokes(rng), int(rng.integers(9, 20)), []
    for strokes in digits:
        drawings.append(np.zeros((150, 150), np.uint8))
        points = [(stroke * 100 + 25).round().astype(np.int32) for stroke in strokes]
        cv2.polylines(drawings[-1], points, False, 255, width, cv2.LINE_AA)
    return _font(drawings)


@cache
def penned(number: int) -> Font:
    """As on elvish and gothic dice: bent or angular strokes from a broad nib, some with thorns."""
    rng = np.random.default_rng([1, number])
    slant, broad, fine = rng.uniform(-1.1, 0.2), rng.uniform(5, 13), rng.uniform(2.5, 5.5)
    nib = np.array([np.cos(slant), np.sin(slant)]) * broad
    bend, every = rng.uniform(0, 0.06), rng.choice([1, 1, 1, 4, 5, 6])
    taper, thorn = rng.random() * (rng.random() < 0.5), rng.uniform(8, 18) * (rng.random() < 0.4)
    drawings = []
    for strokes in _strokes(rng):
        drawings.append(np.zeros((190, 190), np.uint8))
        waves, phases = rng.normal(0, 4, (2, 2)), rng.uniform(0, 2 * np.pi, 2)
        for stroke in strokes:
            stroke = np.vstack([stroke[:3], stroke[3:-3:every], stroke[3:][-3:]])
            along = np.append(0, np.linalg.norm(np.diff(stroke, axis=0), axis=1).cumsum())
            shares = np.linspace(0, 1, 90)
            path = np.column_stack([np.interp(shares * along[-1], along, way) for way in stroke.T])
            path = (path + bend * np.sin(path @ waves + phases)) * 100 + 45
            for point, weight in zip(path, 1 - taper * (2 * shares - 1) ** 4, strict=True):
                one, other = (point + np.outer([-1, 1], nib * weight)).round().astype(int).tolist()
                cv2.line(drawings[-1], one, other, 255, round(fine + 2 * weight))
            for end in path[[0, -1]] if thorn else ():
                spike = end + np.array([nib * 0.6, -nib * 0.6, rng.normal(0, 0.7, 2) * thorn])
                cv2.fillConvexPoly(drawings[-1], spike.astype(np.int32), 255)
    return _font(drawings)


_face = cache(cv2.FontFace)  # OpenCV remembers glyphs by address, which a freed face passes on


@cache
def typeface(path: Path) -> Font:
    face, drawings = _face(str(path)), [np.zeros((260, 260), np.uint8) for _ in range(10)]
    for digit, drawing in enumerate(drawings):
        cv2.putText(drawing, str(digit), (40, 190), (255,), face, 130)
    return _font(drawings)


def any_font(rng: Generator, files: tuple[Path, ...]) -> Font:
    if files and rng.random() < 0.62:
        return typeface(files[rng.integers(len(files))])
    return engraved(int(rng.integers(_ENGRAVED)))
