"""How a picture differs from the table without the dice, and the shapes that this makes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

FAINT, PLAIN, NOISIEST = 0.045, 0.1, 0.15
"""Changes, as shares of the brightness."""
_BLACK = 24
"""Added before taking logarithms, so that noise in the dark stays small."""
_GLARING = np.log(_BLACK + 220)
_NEAR = np.ones((3, 3), np.uint8)

Mask = NDArray[np.bool_]
Levels = NDArray[np.float32]


def logs_of(picture: MatLike, blur: float) -> Levels:
    """In logarithms, a change of exposure is the same step everywhere."""
    return np.log(cv2.GaussianBlur(picture.astype(np.float32), (0, 0), blur) + _BLACK)


def edges(logs: Levels) -> Levels:
    """How far each pixel is from those around it, which is little in a soft shadow."""
    return _largest(logs - cv2.GaussianBlur(logs, (0, 0), 1.3))


def hides_shadows(logs: Levels) -> bool:
    """Whether much of it is so dark that a black die would not show there, even by its shadow."""
    return bool((_largest(logs) < np.log(_BLACK + 16)).mean() > 0.25)


def widened(levels: MatLike) -> Levels:
    return np.asarray(cv2.dilate(levels, _NEAR))


@dataclass(frozen=True)
class Blob:
    mask: Mask
    middle: tuple[float, float]
    area: float
    """In dice."""
    at_edge: bool

    def touches(self, other: Mask) -> bool:
        return bool((self.mask & other).any())


def blobs(mask: Mask, die: float, least: float = 0.12, gap: float = 0.35) -> Iterator[Blob]:
    """Its connected parts, with gaps closed. `least` is an area and `gap` a length, in dice."""
    _, parts, sizes, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    no_specks = mask & (sizes[:, cv2.CC_STAT_AREA] > 0.04 * die**2)[np.asarray(parts, np.intp)]
    brush = np.ones((round(gap * die / 2) * 2 + 1,) * 2, np.uint8)
    joined = cv2.morphologyEx(no_specks.astype(np.uint8), cv2.MORPH_CLOSE, brush)
    _, labels, stats, middles = cv2.connectedComponentsWithStats(joined)
    height, width = mask.shape
    for label, (left, top, across, down, pixels) in enumerate(stats.tolist()):
        if label and pixels > least * die**2:
            at_edge = min(left, top, width - left - across, height - top - down) < 2
            x, y = middles[label].tolist()
            yield Blob(np.asarray(labels == label), (x, y), pixels / die**2, at_edge)


class Change:
    """How one picture differs from another, beyond the camera's exposure and a slight tremor."""

    def __init__(self, logs: Levels, earlier: Levels, most_noise: float = NOISIEST) -> None:
        self._logs, self._earlier = relit(logs, earlier), earlier
        darkest, lightest = (
            (earlier + e) / 2 for e in (cv2.erode(earlier, _NEAR), widened(earlier))
        )
        self._size = _largest(self._logs - self._logs.clip(darkest, lightest))
        self.noise = min(most_noise, 2 * _floor(self._size))

    def over(self, least: float) -> Mask:
        """Things and shadows alike."""
        return self._size > least + self.noise

    def faintly(self, beyond: Mask) -> Mask:
        """With changes that are lost in the noise of single pixels, but cover part of a die."""
        apart = np.where(beyond[..., None], 0, self._logs - self._earlier)
        spread = _largest(cv2.GaussianBlur(apart, (0, 0), 1.5))
        return np.asarray(((spread > max(0.03, 2 * _floor(spread))) | self.over(0.025)) & ~beyond)

    def highlights(self, width: float) -> Mask:
        """Narrow and lighter than before, which no shadow or change of the light can be."""
        brush = np.ones((round(width) | 1,) * 2, np.uint8)
        ridges = cv2.morphologyEx(self.light.clip(0), cv2.MORPH_TOPHAT, brush)
        return np.asarray(ridges > 0.035 + self.noise / 2)

    @cached_property
    def smooth(self) -> Levels:
        """In each colour, blurred so that a die's marks merge with it."""
        return np.asarray(cv2.GaussianBlur(self._logs - self._earlier, (0, 0), 2))

    @cached_property
    def light(self) -> Levels:
        return _mean(self._logs - self._earlier)

    @cached_property
    def same_grain(self) -> Levels:
        """1 where a pixel is lighter or darker than those round it in both pictures, else -1."""
        now, then = (_mean(logs) for logs in (self._logs, self._earlier))
        return np.sign((now - cv2.blur(now, (5, 5))) * (then - cv2.blur(then, (5, 5))))

    @cached_property
    def recoloured(self) -> Mask:
        """A shadow takes the same share of every colour."""
        now, then = (np.exp(logs) - _BLACK + 8 for logs in (self._logs, self._earlier))
        shaded = then * (_mean(now) / np.maximum(_mean(then), 1))[..., None]
        hue = _largest(now - shaded) / (_mean(now) + 16)
        least = max(0.04, 2.5 * _floor(hue))
        return np.asarray((hue > least + 0.2 * np.abs(self.light)) & self.over(0.02))

    @cached_property
    def things(self) -> Mask:
        """Without soft shadows. Of a hand as brown as the table, only the outline may be left."""
        edge = np.abs(self.light - cv2.GaussianBlur(self.light, (0, 0), 1.3))
        crisp = edge > max(0.03, 2.5 * _floor(edge))
        return np.asarray(self.recoloured | (crisp & self.over(0.03)))


def _floor(levels: Levels) -> float:
    """What is seldom exceeded in the quieter parts of a picture, most of which may be a hand."""
    down, across = (max(1, side // 5) for side in levels.shape)
    tiles = sliding_window_view(levels, (down, across))[::down, ::across, ::2, ::2]
    ranked = np.sort(tiles.reshape(-1, tiles[0, 0].size))
    return float(np.sort(ranked[:, int(0.9 * ranked.shape[1])])[len(ranked) // 7])


def _mean(levels: MatLike) -> Levels:
    return np.asarray(cv2.transform(levels, np.full((1, 3), 1 / 3)))


def _largest(levels: MatLike) -> Levels:
    blue, green, red = cv2.split(np.abs(levels))
    return np.asarray(cv2.max(cv2.max(blue, green), red))


def relit(logs: Levels, like: Levels) -> Levels:
    """With the exposure and white balance that most of the other picture has."""
    mine, theirs = (np.exp(one[::5, ::5]).reshape(-1, 3) - _BLACK + 2 for one in (logs, like))
    # A hand and its shadow may cover half of it, so the commonest ratio is taken, not the median.
    ratios = np.log(theirs.sum(axis=1) / mine.sum(axis=1))
    order, some = np.argsort(ratios), len(ratios) // 4 + 1
    ranked = ratios[order]
    first = int(np.argmin(ranked[some - 1 :] - ranked[: len(ranked) - some + 1]))
    agreeing = order[first : first + some]
    gain = theirs[agreeing].sum(axis=0) / mine[agreeing].sum(axis=0)
    scale = np.column_stack([np.diag(gain), _BLACK * (1 - gain)])
    lit = np.asarray(cv2.log(cv2.transform(cv2.exp(logs), scale)))
    # White paper is at the camera's limit, so it follows the exposure only part of the way.
    between = like.clip(np.minimum(logs, lit), np.maximum(logs, lit))
    return np.where(np.maximum(logs, lit) > _GLARING, between, lit)
