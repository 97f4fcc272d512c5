"""Cheap comparisons between frames: what moved, and whether a spot looks as it did."""

from functools import cached_property
from math import hypot, sqrt

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from tableside.dice.camera.box import Box
from tableside.dice.camera.inputs import shrunk

_PIXELS = 640 * 360
_DARK = 28
_SPOT = 32
"""Pixels along the side of a spot, which is two dice across."""
_MIDDLE = slice(_SPOT // 4 + 1, -_SPOT // 4 - 1)
_SURROUND = np.pad(np.zeros((20, 20), bool), 6, constant_values=True)


class Spot:
    """A die's place in one frame, with the table round it."""

    def __init__(self, pixels: MatLike) -> None:
        self._pixels: NDArray[np.float32] = pixels.astype(np.float32)

    @cached_property
    def _pattern(self) -> NDArray[np.float32]:
        middle = self._pixels[_MIDDLE, _MIDDLE]
        middle = middle - middle.mean(axis=(0, 1))
        pattern: NDArray[np.float32] = (middle / (np.linalg.norm(middle) + 1)).ravel()
        return pattern

    def likeness(self, other: "Spot") -> float:
        """1 for the same thing lying the same way, however the light has changed."""
        return float(self._pattern @ other._pattern)

    def has_surround_of(self, earlier: "Spot") -> bool:
        """False where a hand covers the table here, or the light has changed."""
        now, then = self._pixels[_SURROUND], earlier._pixels[_SURROUND]
        return bool(np.median(np.abs(now - then).max(axis=1)) < 5 + 0.12 * then.mean())

    def is_bare(self) -> bool:
        """Whether the middle has the colour of the table round it."""
        table = np.median(self._pixels[_SURROUND], axis=0)
        middle = np.median(self._pixels[_MIDDLE, _MIDDLE], axis=(0, 1))
        return bool(np.abs(middle - table).max() < 5 + 0.12 * table.mean())


class Snapshot:
    """A frame, kept small."""

    def __init__(self, frame: MatLike, time: float) -> None:
        self.time, self.shape = time, frame.shape
        self.small = shrunk(frame, min(1, sqrt(_PIXELS / (frame.shape[0] * frame.shape[1]))))
        self._scale = self.small.shape[1] / frame.shape[1]
        self.tiny = shrunk(self.small, 0.5)
        self._panned = np.zeros(2)

    def pan(self, by: tuple[float, float]) -> None:
        """The camera has moved since, so a `spot` asked for now lay elsewhere in this frame."""
        self._panned += by

    def move_to(self, later: "Snapshot") -> MatLike | None:
        """How the small picture must be warped to lie over a later one; None if it already does."""
        guess = self._panned * self._scale / 2
        grid, found = _followed(self.tiny, later.tiny, guess)
        move, agreeing = cv2.estimateAffinePartial2D(grid, found, ransacReprojThreshold=0.7)
        if move is None or agreeing.mean() < 0.4:
            move = np.column_stack([np.eye(2), guess])

        def misfit(picture: MatLike) -> float:
            return float(_misfit(picture, later.tiny).clip(0, 6).mean())

        size = self.tiny.shape[1::-1]
        moved = cv2.warpAffine(self.tiny, move, size, borderMode=cv2.BORDER_REFLECT)
        return np.asarray(move) * (1, 1, 2) if misfit(moved) < 0.9 * misfit(self.tiny) else None

    def lined_up_with(self, later: "Snapshot") -> MatLike:
        """The small picture as the camera would take it from where it is now."""
        if later is self or (move := self.move_to(later)) is None:
            return self.small
        size, behind = self.small.shape[1::-1], later.small.copy()
        return cv2.warpAffine(self.small, move, size, behind, borderMode=cv2.BORDER_TRANSPARENT)

    @property
    def is_dark(self) -> bool:
        return bool(self.tiny.max() < _DARK)

    @property
    def is_mostly_dark(self) -> bool:
        """As a black mat is, with dice and a hand on it."""
        return bool((self.tiny.max(axis=2) < _DARK).mean() > 0.4)

    def spot(self, box: Box) -> Spot:
        return Spot(self.patch(box, 2, _SPOT))

    def patch(self, box: Box, dice: float, pixels: int) -> MatLike:
        """A square so many dice across, round the middle of a box."""
        picture, step = self.small, max(4, dice * box.size * self._scale) / (2 * pixels)
        centre = ((box.x, box.y) - self._panned) * self._scale
        if step > 1.5:
            picture, step, centre = self.tiny, step / 2, centre / 2
        x, y = (centre - 0.5 - step * (pixels - 0.5)).tolist()
        # Halving a patch that is twice too large averages as well as any shrinking, and is quick.
        twice = cv2.warpAffine(
            picture,
            np.array([[step, 0, x], [0, step, y]]),
            (2 * pixels, 2 * pixels),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return cv2.resize(twice, (pixels, pixels), interpolation=cv2.INTER_AREA)


class Motion:
    """Where two frames differ by more than the camera's noise and drift, and the lamp's flicker."""

    def __init__(self, earlier: Snapshot, later: Snapshot) -> None:
        self._scale = later.tiny.shape[1] / later.shape[1]
        gain = (sum(cv2.mean(later.tiny)) + 1) / (sum(cv2.mean(earlier.tiny)) + 1)
        before = cv2.convertScaleAbs(earlier.tiny, alpha=min(1.2, max(0.8, gain)))
        self._moved = _changes(before, later.tiny)
        self.pan = (0.0, 0.0)
        """How far the whole picture slid, in the frame's pixels."""
        if self and (pan := _pan(before, later.tiny)):
            shift = np.column_stack([np.eye(2), pan])
            slid = later.tiny.copy()  # so that what has just come into view counts as unchanged
            cv2.warpAffine(
                before, shift, slid.shape[1::-1], slid, borderMode=cv2.BORDER_TRANSPARENT
            )
            moved = _changes(slid, later.tiny)
            mended, spoilt = (self._moved & ~moved).sum(), (moved & ~self._moved).sum()
            # Otherwise it was an arm that slid, over a table that did not.
            if spoilt < 20 + mended / 3 and not _has_stayed(before, slid, later.tiny, pan):
                self._moved, self.pan = moved, (pan[0] / self._scale, pan[1] / self._scale)

    def __bool__(self) -> bool:
        return int(np.count_nonzero(self._moved)) > 5

    def share_near(self, box: Box, reach: float) -> float:
        """How much moved within `reach` dice of a box's centre, from 0 to 1."""
        x, y, half = box.x * self._scale, box.y * self._scale, reach * box.size * self._scale
        near = self._moved[
            max(0, int(y - half)) : int(y + half) + 1, max(0, int(x - half)) : int(x + half) + 1
        ]
        return float(near.mean()) if near.size else 0

    def has_tumbling(self, size: float) -> bool:
        """Whether something like a die of this size moves by itself. An arm reaches the edge."""
        die = size * self._scale
        joined = cv2.blur(self._moved.astype(np.uint8) * 255, (max(3, int(die)),) * 2) > 12
        count, blobs, stats, _ = cv2.connectedComponentsWithStats(joined.astype(np.uint8))
        moved = np.bincount(np.asarray(blobs)[self._moved].astype(np.intp), minlength=count)
        height, width = joined.shape
        for (x, y, across, down, _), pixels in zip(stats[1:].tolist(), moved[1:], strict=True):
            at_edge = x == 0 or y == 0 or x + across == width or y + down == height
            if pixels > 0.15 * die**2 and min(across, down) < (2.2 if at_edge else 4) * die:
                return True
        return False


def _changes(before: MatLike, after: MatLike) -> NDArray[np.bool_]:
    """Pixels unlike any that lay within one pixel of them, so that a tremor is no change."""
    near = np.ones((3, 3), np.uint8)
    lighter = cv2.subtract(after, cv2.dilate(before, near))
    darker = cv2.subtract(cv2.erode(before, near), after)
    blue, green, red = cv2.split(cv2.max(lighter, darker))
    change = cv2.blur(cv2.max(cv2.max(blue, green), red), (3, 3))
    return np.asarray(change > min(25, 6 + 2.5 * float(np.median(change[::8, ::8]))))


def _has_stayed(before: MatLike, slid: MatLike, after: MatLike, pan: tuple[float, float]) -> bool:
    """Whether a grain, too fine to count as a change, is where it was in parts of the picture."""
    if hypot(*pan) < 1.5:
        return False
    still, panned = (
        cv2.resize(_misfit(one, after), (10, 6), interpolation=cv2.INTER_AREA).mean(axis=2)
        for one in (before, slid)
    )
    return int(np.count_nonzero(panned > 1.5 * still + 0.2)) > 2


def _misfit(picture: MatLike, other: MatLike) -> NDArray[np.float32]:
    """In fine detail, which the light changes little."""
    apart = cv2.subtract(picture, other, dtype=cv2.CV_32F)
    return np.asarray(np.abs(apart - cv2.blur(apart, (5, 5))))


def _pan(before: MatLike, after: MatLike) -> tuple[float, float] | None:
    """The shift on which most of the picture agrees."""
    grid, found = _followed(before, after, np.zeros(2))
    shifts = found - grid
    shift = np.median(shifts, axis=0)
    length = float(np.linalg.norm(shift))
    agreeing = np.linalg.norm(shifts - shift, axis=1) < 0.5 + 0.25 * length
    return (float(shift[0]), float(shift[1])) if length > 0.2 and agreeing.mean() > 0.6 else None


def _followed(
    before: MatLike, after: MatLike, guess: NDArray[np.float64]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Points spread over one picture, and where they are in the other."""
    height, width = before.shape[:2]
    across, down = np.meshgrid(np.linspace(0.1, 0.9, 5) * width, np.linspace(0.1, 0.9, 5) * height)
    grid = np.column_stack([across.ravel(), down.ravel()]).astype(np.float32)
    first, second = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (before, after))
    guessed = (grid + guess).astype(np.float32)
    found, followed, _ = cv2.calcOpticalFlowPyrLK(
        first, second, grid, guessed.copy(), flags=cv2.OPTFLOW_USE_INITIAL_FLOW
    )
    return grid, np.where(followed, found, guessed)
