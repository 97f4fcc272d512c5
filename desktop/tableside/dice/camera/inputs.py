"""How pictures are put to the nets, shared by the reader and its training."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from tableside.dice.camera.box import Box

CROP = 48
"""Pixels along the side of what the sorter sees."""
STRIDE = 8
"""Pixels along the side of one of the spotter's cells."""
OUTSIDE = (127, 127, 127)
"""The colour of whatever lies beyond a picture's edge."""
CONTEXT = 1.25
"""A crop's side, in sizes of the die."""
EDGE = 0.74
"""A pipped die's edge, as a share of its box."""
JUDGE_CROP, JUDGE_ZOOM = 64, 1.16
"""The judge sees more pixels, and more of what lies round a thing."""
RECOGNISER_CROP = 98
"""Of the judge's view."""

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class View:
    """One way to show a thing to a net, which errs otherwise in another."""

    turn: float = 0
    """In degrees."""
    mirror: bool = False
    zoom: float = 1

    def upright(self, way_up: float) -> "View":
        """For a picture that must first be turned so far."""
        return replace(self, turn=self.turn + (-way_up if self.mirror else way_up))

    def crop(self, picture: MatLike, box: Box, side: int, wider: float = 1) -> MatLike:
        size = box.size * self.zoom * wider
        crop = cut_out(picture, box.x, box.y, size, self.turn, mirror=self.mirror, side=side)
        return brightened(crop)

    def undone(self, directions: Floats) -> Floats:
        """Directions in the crop, as they are in the picture."""
        return directions @ turning(self.turn, mirror=self.mirror)


def cut_out(
    picture: MatLike,
    x: float,
    y: float,
    size: float,
    turn: float = 0,
    *,
    mirror: bool = False,
    side: int = CROP,
) -> MatLike:
    """A net's view of a die `size` across at (x, y), turned by `turn` degrees."""
    steps = turning(turn, mirror=mirror).T * (size * CONTEXT / side)
    return warped(picture, np.array([x, y]), steps, side)


def warped(picture: MatLike, middle: Floats, steps: Floats, side: int) -> MatLike:
    """A square round `middle`. The columns of `steps` are its pixel to the right, and down."""
    (x, y), ((a, b), (c, d)) = middle.tolist(), steps.tolist()
    reach = max(abs(a) + abs(b), abs(c) + abs(d)) * side / 2 + 1
    left, top = max(0, int(x - reach)), max(0, int(y - reach))
    near = picture[top : max(top, int(y + reach)) + 2, left : max(left, int(x + reach)) + 2]
    if not near.size:
        return np.full((side, side, 3), OUTSIDE, np.uint8)
    warp = np.array([[a, b, x - left], [c, d, y - top]])
    warp[:, 2] -= steps.sum(1) * (side - 1) / 2
    # Halving first averages the pixels that a plain warp would skip.
    area = abs(a * d - b * c)
    while area > 2.8 and min(near.shape[:2]) > 1:
        near = cv2.resize(near, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        warp, area = warp / 2, area / 4
    warp[:, 2] -= 0.5
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(near, warp, (side, side), flags=flags, borderValue=OUTSIDE)


def turning(turn: float, *, mirror: bool) -> Floats:
    """What `cut_out` does to a direction in the picture."""
    sin, cos, flip = np.sin(np.radians(turn)), np.cos(np.radians(turn)), -1 if mirror else 1
    return np.array([[cos * flip, -sin], [sin * flip, cos]])


def batch(pictures: Sequence[MatLike]) -> NDArray[np.float32]:
    """Each 2×2 block becomes 12 channels, on which OpenCV convolves far faster than on 3."""
    stack = np.stack(pictures)
    count, height, width, _ = stack.shape
    blocks = stack.reshape(count, height // 2, 2, width // 2, 6).transpose(0, 2, 4, 1, 3)
    levels = np.ascontiguousarray(blocks).astype(np.float32)
    levels -= 127
    levels *= 1 / 64
    return levels.reshape(count, 12, height // 2, width // 2)


def brightened(picture: MatLike) -> MatLike:
    """Lifts a dim picture so that its highlights are near white."""
    peak = float(picture[::2, ::2].max())
    return cv2.convertScaleAbs(picture, alpha=230 / max(peak, 40)) if peak < 230 else picture


def shrunk(picture: MatLike, scale: float) -> MatLike:
    """As good as averaging by area, and several times faster at ratios that are not whole."""
    height, width = picture.shape[:2]
    wanted = max(1, round(width * scale)), max(1, round(height * scale))
    while picture.shape[1] >= wanted[0] * 2 and picture.shape[0] >= wanted[1] * 2:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, wanted) if picture.shape[1] > wanted[0] else picture
