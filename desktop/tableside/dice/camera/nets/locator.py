"""Finds a numbered die's shape, and the ways in which it may be lying."""

from dataclasses import dataclass
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.box import Box
from tableside.dice.camera.inputs import CONTEXT, Floats, View
from tableside.dice.camera.nets.labels import Shape
from tableside.dice.camera.nets.models import Net, softmax

SIDE = 48
"""Pixels along the side of what the locator sees."""
CELLS = 12
PLANES = 10
"""Logits for the top numeral, a d4's top corner and its other corners; the way from the cell to
either of the first two, and to the third; the top's lean; and the log of the numeral's height."""

_SECOND_THOUGHTS = View(12, True, 1.1), View(-14, False, 0.94), View(-5, True)
"""They turn little, since a low camera's picture has a right way up."""
_GRID = np.stack(np.meshgrid(*[np.arange(CELLS) + 0.5 - CELLS / 2] * 2)).reshape(2, -1).T
_FAINTEST = 0.002


@dataclass(frozen=True)
class Pose:
    """One way that a die may be lying."""

    chance: float
    lean: Floats
    points: Floats
    """The middle of the top numeral; or a d4's top corner, and then its other three."""
    height: float = 0
    """Of that numeral, in pixels."""


def lying(lean: Floats) -> list[Pose]:
    """The one pose of a die of which only the lean is known."""
    return [Pose(1, lean, np.zeros((0, 2)))]


@dataclass(frozen=True)
class Located:
    shapes: Floats
    """The chance of each Shape."""
    tops: list[Pose]
    """If it is no d4."""
    tetrahedra: list[Pose]

    @property
    def poses(self) -> list[Pose]:
        return self.tetrahedra if self.shapes.argmax() == Shape.D4 else self.tops


class Locator:
    def __init__(self, models: Path | None = None) -> None:
        self._net = Net("locator", models)

    def glance(self, picture: MatLike, box: Box) -> Located:
        return _agreed([self._look(picture, box, View())], box.size)

    def locate(self, picture: MatLike, box: Box, way_up: int = 0) -> Located:
        looks = [self._look(picture, box, View().upright(way_up))]
        found = _agreed(looks, box.size)
        if found.shapes.max() < 0.97 or not found.poses or found.poses[0].chance < 0.9:
            looks += [self._look(picture, box, view.upright(way_up)) for view in _SECOND_THOUGHTS]
            found = _agreed(looks, box.size)
        return found

    def _look(self, picture: MatLike, box: Box, view: View) -> list[Floats]:
        """The shapes' chances, then for each heat map rows of chance, x, y, lean and height."""
        out = self._net.run(view.crop(picture, box, SIDE))
        planes, cell = out[len(Shape) :].reshape(PLANES, -1), box.size * view.zoom * CONTEXT / CELLS
        look = [softmax(out[: len(Shape)])]
        rest = view.undone(planes[7:9].T), np.exp(planes[9]) * cell
        for logits, way in zip(planes, (planes[3:5], planes[3:5], planes[5:7]), strict=False):
            places = view.undone(_GRID + way.T) * cell + (box.x, box.y)
            rows = np.column_stack([softmax(logits), places, *rest])
            look.append(rows[rows[:, 0] > _FAINTEST / 4])
        return look


def _agreed(looks: list[list[Floats]], size: float) -> Located:
    shapes = np.mean([look[0] for look in looks], axis=0)

    def peaks(plane: int, most: int) -> list[Floats]:
        rows = np.concatenate([look[plane] for look in looks])
        return _peaks(rows, size * 0.11, len(looks))[:most]

    tops, tetrahedra = [], []
    if shapes[Shape.D4] < 0.99:
        tops = [Pose(row[0], row[3:5], row[None, 1:3], row[5]) for row in peaks(1, 4)]
    if shapes[Shape.D4] >= 0.01:
        tetrahedra = _tetrahedra(peaks(2, 3), peaks(3, 5))
    return Located(shapes, tops, tetrahedra)


def _peaks(rows: Floats, reach: float, looks: int) -> list[Floats]:
    """Merges the cells that point to one place. The likeliest come first."""
    peaks: list[Floats] = []
    while len(rows) and len(peaks) < 6:
        near = np.hypot(*(rows[:, 1:3] - rows[rows[:, 0].argmax(), 1:3]).T) <= reach
        chances = rows[near, 0]
        peak = chances**2 @ rows[near] / (chances**2).sum()
        peak[0], rows = chances.sum() / looks, rows[~near]
        peaks.append(peak)
    return sorted((peak for peak in peaks if peak[0] > _FAINTEST), key=lambda peak: -peak[0])


def _tetrahedra(tops: list[Floats], bases: list[Floats]) -> list[Pose]:
    """For each top corner, the three others that best make a d4 with it."""
    found = []
    for top in tops:
        # A corner that was mistaken for the top is one of the others.
        others = [*bases, *(other * (1 / 3, 1, 1, 1, 1, 1) for other in tops if other is not top)]
        sets = np.array([[top, *three] for three in combinations(others, 3)])
        if not len(sets):
            continue
        # From any side, a regular tetrahedron's corners are spread alike in all directions.
        spokes = sets[..., 1] + 1j * sets[..., 2]
        spokes -= spokes.mean(1, keepdims=True)
        skew = np.abs((spokes**2).sum(1)) / ((np.abs(spokes) ** 2).sum(1) + 1e-9)
        best = (np.log(sets[:, 1:, 0].clip(0, 1 / 3)).sum(1) - (skew / 0.11) ** 2).argmax()
        if skew[best] < 0.4:
            found.append(Pose(top[0], top[3:5], sets[best, :, 1:3]))
    return found


def sides_in_view(corners: Floats) -> list[tuple[float, list[int]]]:
    """Of a d4: how squarely each faces us, from 0 to 1, and its top, left and right corners."""

    def area(order: list[int]) -> float:
        (ax, ay), (bx, by) = corners[order[1:]] - corners[order[0]]
        return float(ay * bx - ax * by)

    ring = [1, 2, 3, 1] if area([1, 2, 3]) > 0 else [3, 2, 1, 3]
    face_on = float(((corners - corners.mean(0)) ** 2).sum()) * 0.866
    sides = [(area([0, *pair]) / face_on, [0, *pair]) for pair in pairwise(ring)]
    return [side for side in sides if side[0] > 0.16]
