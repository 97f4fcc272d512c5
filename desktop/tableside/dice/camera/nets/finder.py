"""Proposes places where a die may lie. It errs towards too many; the other nets weed them."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.box import Box
from tableside.dice.camera.inputs import OUTSIDE, STRIDE, batch, brightened, shrunk
from tableside.dice.camera.nets.models import load_net

_PIXELS = 640 * 360
"""The finest level's area, which sets both the time taken and the smallest die found."""
_FAINTEST = 0.12
_MOST_PROPOSALS = 150
_ROOMY = 22
"""The size in pixels from which a die is found about as surely as a larger one."""
Proposal = tuple[Box, float]
"""A box, and its score from 0 to 1."""


@dataclass(frozen=True)
class Level:
    """A size at which a picture is searched, and the sizes in its pixels that it answers for."""

    shrink: float
    smallest: int
    largest: int


_FINE, _QUICK = Level(1, 10, 90), Level(1.43, 10, 90)
_MIDDLE, _COARSE = Level(2.8, 18, 100), Level(2.8**2, 30, 130)
THOROUGH = _FINE, _MIDDLE, _COARSE
"""The levels at which a die of any size is found."""


class Pyramid:
    """A picture at each of the sizes at which it is searched."""

    def __init__(self, picture: MatLike) -> None:
        self.height, self.width = picture.shape[:2]
        fine = brightened(shrunk(picture, min(1, sqrt(_PIXELS / (self.width * self.height)))))
        self.levels = {level: shrunk(fine, 1 / level.shrink) for level in (_FINE, _QUICK, _MIDDLE)}
        self.levels[_COARSE] = shrunk(self.levels[_MIDDLE], _MIDDLE.shrink / _COARSE.shrink)

    def are_large(self, sizes: Iterable[float]) -> bool:
        """Whether there are any, and the quick levels will find all dice of such sizes."""
        return min(sizes, default=0) * self._scale(_QUICK) >= _ROOMY

    def quick_levels(self, glance: list[Proposal]) -> list[Level]:
        """One of half the finest's area, and those coarser ones that have something to find."""
        largest = max(box.size for box, score in glance if score > 0.25)
        coarser = _MIDDLE, _COARSE
        return [_QUICK, *(one for one in coarser if largest * self._scale(one) >= one.smallest)]

    def _scale(self, level: Level) -> float:
        return float(self.levels[level].shape[1] / self.width)


class Finder:
    def __init__(self, name: str, models: Path | None = None) -> None:
        # A net for each level, because one that changes shape lays out its memory afresh.
        self._nets = {level: load_net(name, models) for level in (_QUICK, *THOROUGH)}

    def survey(self, pyramid: Pyramid) -> "Survey":
        return Survey(self._nets, pyramid)


class Survey:
    """One net's proposals for one picture, the likeliest first. No level is searched twice."""

    def __init__(self, nets: dict[Level, cv2.dnn.Net], pyramid: Pyramid) -> None:
        self._nets, self._pyramid = nets, pyramid
        self._peaks: dict[Level, list[list[float]]] = {}

    def glance(self) -> list[Proposal]:
        """Five times as fast as a thorough search. It misses small dice, or places them badly."""
        return _distinct(self._found(_MIDDLE, 0) + self._found(_COARSE, _COARSE.smallest))

    def proposals(self, levels: Iterable[Level] = THOROUGH) -> list[Proposal]:
        return _distinct([one for level in levels for one in self._found(level, level.smallest)])

    def _found(self, level: Level, smallest: int) -> list[Proposal]:
        picture = self._pyramid.levels[level]
        if level not in self._peaks:
            self._peaks[level] = _peaks(self._nets[level], picture)
        height, width = picture.shape[:2]
        across, down = self._pyramid.width / width, self._pyramid.height / height
        return [
            (Box(x * across, y * down, w * across, h * down), score)
            for x, y, w, h, score in self._peaks[level]
            if smallest <= max(w, h) <= level.largest and x < width and y < height
        ]


def _distinct(found: list[Proposal]) -> list[Proposal]:
    kept: list[Proposal] = []
    for box, score in sorted(found, key=lambda pair: -pair[1]):
        if len(kept) < _MOST_PROPOSALS and all(box.overlap(other) < 0.6 for other, _ in kept):
            kept.append((box, score))
    return kept


def _peaks(net: cv2.dnn.Net, level: MatLike) -> list[list[float]]:
    below, beside = (-side % (2 * STRIDE) for side in level.shape[:2])
    padded = cv2.copyMakeBorder(level, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=OUTSIDE)
    net.setInput(batch([padded]))
    logit, dx, dy, log_width, log_height = net.forward()[0]
    heat = 1 / (1 + np.exp(-logit.clip(-30, 30)))
    at = np.nonzero((heat > _FAINTEST) & (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    boxes = np.column_stack(
        [at[1] + 0.5 + dx[at], at[0] + 0.5 + dy[at], np.exp(log_width[at]), np.exp(log_height[at])]
    )
    peaks: list[list[float]] = np.column_stack([(boxes * STRIDE).clip(0.5), heat[at]]).tolist()
    return peaks
