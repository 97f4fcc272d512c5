"""Numerals for polyhedral dice, and designs for tokens, buttons and keys."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

SIDE = 48
NUMERAL_SETS = 12
"""Each is the numbers 1 to 20 in one style."""
FIRST_DESIGN = NUMERAL_SETS * 20
DESIGNS = 800
FIRST_TRIO = FIRST_DESIGN + DESIGNS + 6
TRIOS = 40
"""Faces of a d4, which have a numeral towards each corner."""
_BIG = SIDE * 3


def _lettering(text: str, weight: int, stretch: float, fill: float) -> np.ndarray:
    sheet = np.zeros((200, 400), np.uint8)
    cv2.putText(sheet, text, (20, 150), cv2.FONT_HERSHEY_SIMPLEX, 4, 255, 2, cv2.LINE_AA)
    cv2.dilate(sheet, np.ones((weight, weight), np.uint8), sheet)
    x, y, width, height = cv2.boundingRect(sheet)
    scale = fill * _BIG / max(height, width * stretch)
    size = max(2, int(width * stretch * scale)), max(2, int(height * scale))
    glyph = cv2.resize(sheet[y : y + height, x : x + width], size)
    decal = np.zeros((_BIG, _BIG), np.uint8)
    left, top = (_BIG - size[0]) // 2, (_BIG - size[1]) // 2
    decal[top : top + size[1], left : left + size[0]] = glyph
    return decal


def _design(rng: Generator) -> np.ndarray:
    decal, middle = np.zeros((_BIG, _BIG), np.uint8), _BIG // 2

    def round_about(count: int, radius: float) -> np.ndarray:
        turn = np.arange(count) * 2 * np.pi / count
        return (middle + radius * np.column_stack([np.cos(turn), np.sin(turn)])).astype(np.int32)

    style = rng.integers(8)
    if style == 0:
        text = "".join(rng.choice(list("ABCDEFGHKMNPRSTWXZ0123456789+#%&?"), rng.integers(1, 3)))
        decal = _lettering(text, int(rng.integers(1, 8)), 1, rng.uniform(0.4, 0.8))
    elif style == 1:  # a poker chip's edge spots
        for point in round_about(int(rng.choice([6, 8, 12])), middle * 0.92):
            cv2.circle(decal, point.tolist(), int(rng.integers(9, 17)), 255, -1)
    elif style == 2:  # a star
        count = int(rng.integers(4, 9)) * 2
        points = round_about(count, middle * 0.7)
        points[::2] = round_about(count, middle * 0.3)[::2]
        cv2.fillPoly(decal, [points], 255)
    elif style == 3:  # a coin's relief
        relief = cv2.resize(rng.random((12, 12)), (_BIG, _BIG), interpolation=cv2.INTER_CUBIC)
        decal = np.clip((relief - 0.45) * 700, 0, 255).astype(np.uint8)
    elif style == 4:
        for _ in range(rng.integers(1, 4)):
            cv2.polylines(decal, [rng.integers(25, _BIG - 25, (4, 2), np.int32)], False, 255, 9)
    elif style == 6:  # a logo, or a rune
        for _ in range(rng.integers(1, 4)):
            cv2.fillPoly(decal, [rng.integers(15, _BIG - 15, (5, 2), np.int32)], 255)
        decal |= decal[:, ::-1]
    elif style == 7:  # a screw's head, or a Fate die
        reach, width = rng.uniform(30, 62), int(rng.integers(8, 24))
        ends = round_about(4, reach).tolist()
        for stroke in range(rng.integers(1, 3)):
            cv2.line(decal, ends[stroke], ends[stroke + 2], 255, width)
    if style == 5 or rng.random() < 0.4:
        cv2.circle(decal, (middle, middle), int(rng.integers(40, 68)), 255, int(rng.integers(3, 9)))
    return decal


def _trio(rng: Generator) -> np.ndarray:
    decal, weight, middle = np.zeros((_BIG, _BIG), np.uint8), int(rng.integers(1, 9)), _BIG / 2
    for corner, numeral in enumerate(rng.permutation(4)[:3] + 1):
        glyph = np.roll(_lettering(str(numeral), weight, 1, 0.32), -_BIG // 4, 0)
        turn = cv2.getRotationMatrix2D((middle, middle), corner * 120, 1)
        cv2.max(decal, cv2.warpAffine(glyph, turn, (_BIG, _BIG)), decal)
    return decal


@cache
def atlas() -> np.ndarray:
    rng = np.random.default_rng(0)
    decals = []
    for _ in range(NUMERAL_SETS):
        weight, stretch = int(rng.integers(1, 9)), rng.uniform(0.7, 1.1)
        numerals = [f"{n}." if n in (6, 9) and weight % 2 else str(n) for n in range(1, 21)]
        decals += [_lettering(numeral, weight, stretch, 0.9) for numeral in numerals]
    decals += [_design(rng) for _ in range(DESIGNS + 6)]
    decals += [_trio(rng) for _ in range(TRIOS + 3)]
    return np.stack([cv2.resize(d, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for d in decals])
