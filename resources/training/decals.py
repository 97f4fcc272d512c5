"""What is stamped on solids: an atlas of outlines, and designs for tokens, keys and logos."""

from collections.abc import Sequence
from functools import cache
from itertools import count

import cv2
import numpy as np
from numpy.random import Generator

SIDE = 64
BIG = SIDE * 2
"""Pixels along the side of a drawing that is to become a decal."""
ATLAS = np.zeros((8000, SIDE, SIDE), np.uint8)
"""Distances from each outline, so that a decal stays sharp at any size and weight. 0 is unused."""
_free = count(1)
_DESIGNS = 400


def add(drawing: np.ndarray) -> int:
    """Puts a drawing, white on black, in the atlas, and gives its index."""
    inside, outside = (
        cv2.distanceTransform(part.astype(np.uint8), cv2.DIST_L2, 3).clip(0.5, BIG)
        for part in (drawing > 127, drawing <= 127)
    )
    index = next(_free)
    depth = cv2.resize(inside - outside, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    ATLAS[index] = (128 + depth * 1024 / BIG).clip(0, 255)
    return index


def stamp(decal: int, at: np.ndarray, right: np.ndarray, up: np.ndarray) -> np.ndarray:
    """A row of a solid's stamps. `right` and `up` run from the decal's middle to its edges."""
    return np.concatenate([[decal], at, right / (right @ right), up / (up @ up)])


def centred(drawing: np.ndarray, fill: float) -> np.ndarray:
    """Moved to the middle of a decal, with its longer side across `fill` of it."""
    x, y, width, height = cv2.boundingRect(drawing)
    scale = fill * BIG / max(width, height, 1)
    shift = BIG / 2 - np.array([x + width / 2, y + height / 2]) * scale
    return cv2.warpAffine(drawing, np.column_stack([np.eye(2) * scale, shift]), (BIG, BIG))


def _lettering(text: str, weight: int, fill: float) -> np.ndarray:
    sheet = np.zeros((140, 400), np.uint8)
    cv2.putText(sheet, text, (10, 100), cv2.FONT_HERSHEY_SIMPLEX, 3, 255, 1, cv2.LINE_AA)
    return centred(cv2.dilate(sheet, np.ones((weight, weight), np.uint8)), fill)


def _design(rng: Generator) -> np.ndarray:
    decal, middle = np.zeros((BIG, BIG), np.uint8), BIG // 2

    def round_about(points: int, radius: float) -> np.ndarray:
        turn = np.arange(points) * 2 * np.pi / points
        return (middle + radius * np.column_stack([np.cos(turn), np.sin(turn)])).astype(np.int32)

    style = rng.integers(8)
    if style == 0:
        text = "".join(rng.choice(list("ACDEFGHKMNPRTWXY+#%&?"), rng.integers(1, 3)))
        decal = _lettering(text, int(rng.integers(1, 6)), rng.uniform(0.4, 0.8))
    elif style == 1:  # a poker chip's edge spots
        for point in round_about(int(rng.choice([6, 8, 12])), middle * 0.92):
            cv2.circle(decal, point.tolist(), int(rng.integers(9, 17)), 255, -1)
    elif style == 2:  # a star
        tips = int(rng.integers(4, 9)) * 2
        points = round_about(tips, middle * 0.7)
        points[::2] = round_about(tips, middle * 0.3)[::2]
        cv2.fillPoly(decal, [points], 255)
    elif style == 3:  # a coin's relief
        relief = cv2.resize(rng.random((12, 12)), (BIG, BIG), interpolation=cv2.INTER_CUBIC)
        decal = np.clip((relief - 0.45) * 700, 0, 255).astype(np.uint8)
    elif style == 4:
        for _ in range(rng.integers(1, 4)):
            cv2.polylines(decal, [rng.integers(25, BIG - 25, (4, 2), np.int32)], False, 255, 9)
    elif style == 6:  # a logo, or a rune
        for _ in range(rng.integers(1, 4)):
            cv2.fillPoly(decal, [rng.integers(15, BIG - 15, (5, 2), np.int32)], 255)
        decal |= decal[:, ::-1]
    elif style == 7:  # a screw's head, or a Fate die
        reach, width = rng.uniform(28, 52), int(rng.integers(8, 24))
        ends = round_about(4, reach).tolist()
        for stroke in range(rng.integers(1, 3)):
            cv2.line(decal, ends[stroke], ends[stroke + 2], 255, width)
    if style == 5 or rng.random() < 0.4:
        cv2.circle(decal, (middle, middle), int(rng.integers(36, 60)), 255, int(rng.integers(3, 9)))
    return decal


@cache
def _designed(number: int) -> int:
    return add(_design(np.random.default_rng(number)))


def design(rng: Generator) -> int:
    return _designed(int(rng.integers(_DESIGNS)))


def crest(rng: Generator) -> int:
    """Rings, dots and spokes in fine lines, which have a numeral's strokes and are none."""
    return _crest(int(rng.integers(_DESIGNS)))


@cache
def _crest(number: int) -> int:
    rng, decal, middle = np.random.default_rng(number), np.zeros((BIG, BIG), np.uint8), BIG // 2
    width, folds = int(rng.integers(3, 9)), int(rng.integers(1, 7))
    for _ in range(rng.integers(1, 3)):
        radius = int(rng.integers(8, 40))
        cv2.circle(decal, (middle, middle), radius, 255, -1 if radius < 16 else width)
    for _ in range(rng.integers(1, 4)):
        line = np.sort(rng.uniform(15, 56, 3)) * np.exp(1j * rng.normal(rng.uniform(0, 7), 0.3, 3))
        knob = int(rng.integers(11) * (rng.random() < 0.5))
        for fold in range(folds):
            turned = line * np.exp(2j * np.pi * fold / folds)
            points = (middle + np.column_stack([turned.real, turned.imag])).astype(np.int32)
            cv2.polylines(decal, [points], False, 255, width)
            cv2.circle(decal, points[-1].tolist(), knob, 255, -1)
    return add(decal | decal[:, ::-1] if rng.random() < 0.6 else decal)


def fancy_pips(rng: Generator, face: int) -> int:
    """Stars, squares, hearts or flowers, where that face has its pips."""
    return _fancy_pips(face, int(rng.integers(_DESIGNS // 5)))


@cache
def _fancy_pips(face: int, number: int) -> int:
    rng, decal = np.random.default_rng([face, number]), np.zeros((BIG, BIG), np.uint8)
    tips, spread = int(rng.integers(3, 7)), rng.uniform(28, 38)
    round_about = np.exp(1j * np.pi * np.arange(48) / 24)
    outlines = [
        np.exp(1j * np.pi * np.arange(2 * tips) / tips)
        * np.tile([1, rng.uniform(0.45, 0.8)], tips),
        np.array([1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j]) * 0.65,
        round_about.real * 0.8 + 0.7j * (round_about.imag - abs(round_about.real) + 0.4),
        round_about * (0.75 + 0.25 * (round_about**tips).real),
    ]
    outline = outlines[rng.integers(4)] * spread * rng.uniform(0.36, 0.52) * 1j ** rng.integers(4)
    places = [1 + 1j, -1 - 1j, 1 - 1j, -1 + 1j, 1, -1][: face // 2 * 2] + [0] * (face % 2)
    for place in places:
        points = outline + place * spread + (1 + 1j) * BIG / 2
        cv2.fillPoly(decal, [np.column_stack([points.real, points.imag]).astype(np.int32)], 255)
    return add(decal)


def emblem(drawing: np.ndarray) -> int:
    """A BGRA drawing in one ink, as a maker's logo is."""
    grey, cover = drawing[..., 1], drawing[..., 3] > 127
    stencil = np.zeros((BIG, BIG), bool)
    if cover.any():
        stencil[: len(grey), : grey.shape[1]] = cover & (grey <= np.median(grey[cover]))
    return _emblem(np.packbits(stencil).tobytes())


@cache
def _emblem(stencil: bytes) -> int:
    drawing = np.unpackbits(np.frombuffer(stencil, np.uint8)).reshape(BIG, BIG) * 255
    return add(centred(drawing, 0.8))


@cache
def legend(text: str) -> int:
    """As printed on a key or a tile."""
    return add(_lettering(text, 2, 0.8))


@cache
def holes(places: Sequence[tuple[float, float]], wide: float, tall: float) -> int:
    """Round or slotted, as in a button or a socket. Lengths are shares of the decal's side."""
    drawing = np.zeros((BIG, BIG), np.uint8)
    for x, y in places:
        hole = ((x + 0.5) * BIG, (y + 0.5) * BIG), (wide * BIG, tall * BIG), 0
        if wide == tall:
            cv2.ellipse(drawing, hole, 255, -1)
        else:
            cv2.fillConvexPoly(drawing, cv2.boxPoints(hole).astype(np.int32), 255)
    return add(drawing)
