"""Stands a die's top numeral upright, or a d4's sides, and reads them."""

from dataclasses import dataclass
from itertools import permutations
from math import tau
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.inputs import Floats, turning, warped
from tableside.dice.camera.nets.labels import ASKEW, D4_FACES, MARKS, Shape
from tableside.dice.camera.nets.locator import Pose, sides_in_view
from tableside.dice.camera.nets.models import Net, softmax
from tableside.dice.camera.reading import could_have_a_ten

SIDE = 40
"""Pixels along the side of what the numeral net sees."""
HEIGHTS = 2.4
"""That side, in heights of the numeral."""
BEARINGS = 16
OUTPUTS = [len(MARKS), len(Shape), 4, BEARINGS]
"""Logits for the marks and the shapes; a slip; and logits for how far an askew patch is turned."""
_TURNS = 8
_PLAIN = 0.98
"""A chance that needs no further look."""
_POSSIBLE = 0.1
_NUMERALS = [index for index, text in enumerate(MARKS) if text.isdigit()]
_ONE_WAY_UP = [index for index in _NUMERALS if MARKS[index] not in ("6", "9")]
"""The numerals that are no other when they are turned."""
_TEN_AIM = 0.2
"""How far left of its last digit a number from 10 to 19 has its middle, in heights."""
_NUMBERINGS = np.array(list(permutations(range(4))))
_TRIANGLE = np.array([[0, -23, 1], [-22.5, 16, 1], [22.5, 16, 1]])
"""Where a d4's side has its corners, in pixels from the middle."""


@dataclass(frozen=True)
class Look:
    """The net's word on one patch."""

    middle: Floats
    axes: Floats
    """Columns: the steps in the picture for a numeral's height to the right, and down."""
    marks: Floats
    shapes: Floats
    slip: Floats
    """How far the patch is from true: its turn in radians, x and y in heights, and log size."""
    bearings: Floats
    """If it is askew, the chance of each turn from true, round the circle."""

    @property
    def odds(self) -> Floats:
        """Of each mark against its being askew, up to a limit, since the net may be too sure."""
        odds: Floats = self.marks / (self.marks[ASKEW] + 0.04)
        odds[ASKEW] = odds[D4_FACES:] = 0
        return odds

    @property
    def bearing(self) -> float:
        """In radians."""
        near = self.bearings.argmax() + np.arange(-1, 2)
        return float(np.average(near, weights=self.bearings[near % BEARINGS]) * tau / BEARINGS)

    def corrected(self, bearing: float | None = None) -> tuple[Floats, Floats]:
        turn, across, down, size = self.slip.clip(-0.6, 0.6)
        turn = turn if bearing is None else bearing
        axes = self.axes @ turning(-np.degrees(turn), mirror=False) / np.exp(size)
        return self.middle - self.axes @ (across, down), axes


def numeral_patch(picture: MatLike, middle: Floats, axes: Floats) -> MatLike:
    return warped(picture, middle, axes * HEIGHTS / SIDE, SIDE)


def side_patch(picture: MatLike, corners: Floats) -> MatLike:
    """A d4's side as if seen squarely, from its top, left and right corners."""
    warp = np.linalg.solve(_TRIANGLE, corners)
    return warped(picture, warp[2], warp[:2].T, SIDE)


def levelled(patch: MatLike) -> MatLike:
    """With the same contrast whatever the die's colours and the light."""
    mean, spread = cv2.meanStdDev(patch[8:-8, 8:-8])
    gain = 48 / (float(np.mean(spread)) + 4)
    return cv2.transform(patch, np.column_stack([np.eye(3) * gain, 127 - mean * gain]))


def _foreshortening(lean: Floats) -> Floats:
    """What the camera does to a direction on a face that leans so."""
    slant = min(float(lean @ lean), 0.8)
    return np.asarray(np.eye(2) - np.outer(lean, lean) / (1 + (1 - slant) ** 0.5))


class Numerals:
    def __init__(self, models: Path | None = None) -> None:
        self._net = Net("numerals", models)

    def on_top(self, picture: MatLike, pose: Pose, *, mirrored: bool = False) -> list[Look]:
        """A look for each way up that the numeral could be read, or the one that is plain."""
        flat = _foreshortening(pose.lean) @ turning(0, mirror=mirrored) * pose.height
        turns = {0: self._look(picture, pose.points[0], flat)}
        if plain := self._aimed(picture, turns[0]):
            return plain
        for step in (*range(2, _TURNS, 2), *range(1, _TURNS, 2)):
            axes = flat @ turning(step * 360 / _TURNS, mirror=False)
            look = turns[step] = self._look(picture, pose.points[0], axes)
            if look.marks[_ONE_WAY_UP].max() > 0.7:
                look = self._look(picture, *look.corrected())
                if look.marks[_ONE_WAY_UP].max() > _PLAIN:
                    return [look]
        looks: list[Look] = []
        while turns:
            step = min(turns, key=lambda step: turns[step].marks[ASKEW])
            look = turns.pop(step)
            if len(looks) < 3 and (not looks or look.marks[ASKEW] < 0.93):
                look = self._look(picture, *look.corrected())
            for beside in ((step - 1) % _TURNS, (step + 1) % _TURNS):
                if beside in turns and turns[beside].odds.argmax() == look.odds.argmax():
                    del turns[beside]
            looks.append(look)
        return looks

    def with_a_ten(self, picture: MatLike, looks: list[Look], sides: int) -> list[Look]:
        """A further look that finds a 1 before the digit that was read, if there is one.

        A look that is aimed at the 4 of a 14 can take the 1 for the edge of the face.
        """
        best = max(looks, key=lambda look: look.odds.max())
        digit = MARKS[best.odds.argmax()]
        if not digit.isdigit() or len(digit) > 1 or not could_have_a_ten(sides, int(digit)):
            return []
        middle, axes = best.corrected()
        look = self._look(picture, middle - _TEN_AIM * axes[:, 0], axes)
        return [look] if look.marks[MARKS.index(f"1{digit}")] > _POSSIBLE else []

    def on_sides(self, picture: MatLike, pose: Pose, *, mirrored: bool = False) -> Floats:
        """The chances that a d4 reads 1 to 4. What they lack of 1 is the chance that it is none.

        In doubt its other corners are read too, since no two of them have the same number.
        """
        logs, legible = np.zeros((4, 4)), 0.0
        order = [0, 2, 1] if mirrored else [0, 1, 2]
        for turn in range(3):
            for squareness, upright in sides_in_view(pose.points):
                corners = upright[turn:] + upright[:turn]
                patch = levelled(side_patch(picture, pose.points[corners][order]))
                numbers = softmax(self._net.run(patch)[: len(MARKS)])[D4_FACES:]
                legible = max(legible, float(numbers.sum()) * (turn == 0))
                # One die's sides share their faults, so a second says less than the first did.
                trust = min(1, 0.4 + squareness) * (0.7 if turn else 1)
                logs[corners[0]] += np.log(numbers + (1 - numbers.sum()) / 4 + 0.004) * trust
            numberings = softmax(logs[range(4), _NUMBERINGS].sum(1))
            chances = np.bincount(_NUMBERINGS[:, 0], numberings)
            if chances.max() > _PLAIN:
                break
        return np.asarray(chances * legible, float)

    def _aimed(self, picture: MatLike, first: Look) -> list[Look]:
        """The looks that read it plainly, if turning it as the first look says is enough."""
        bearing = first.bearing if first.marks[ASKEW] > 0.5 else None
        look = self._look(picture, *first.corrected(bearing))
        if 0.5 < look.marks[_NUMERALS].max() <= _PLAIN:
            look = self._look(picture, *look.corrected())
        if look.marks[_NUMERALS].max() <= _PLAIN:
            return []
        if look.marks.argmax() in _ONE_WAY_UP:
            return [look]
        middle, axes = look.corrected()
        return [look, self._look(picture, middle, -axes)]

    def _look(self, picture: MatLike, middle: Floats, axes: Floats) -> Look:
        out = self._net.run(levelled(numeral_patch(picture, middle, axes)))
        marks, shapes, slip, bearings = np.split(out, np.cumsum(OUTPUTS[:-1]))
        return Look(middle, axes, softmax(marks), softmax(shapes), slip, softmax(bearings))
