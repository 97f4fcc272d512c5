"""Photos of anything but dice, from Debian's packages, among which to find what passes for one."""

import zlib
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from training.scenes import Scene

_PHOTOS = ("doc/opencv-doc/**/*.jpg", "scratch/Media/Backgrounds/**/*.jpg")
_THINGS = "tuxpaint/stamps/**/*.png"
"""Cut out: coins, fruit, tools, toys and signs."""
_SPANS = (200, 400, 800)
"""Each photo is searched with its shorter side so long, if it has the pixels."""
_TILE, _PICTURE = 400, 160


def scenes(share: Path, every: int = 1, *, held_out: bool = False) -> Iterator[Scene]:
    for photo in _opened(share, _PHOTOS, every, held_out=held_out):
        for tile in _tiles(photo):
            yield Scene(cv2.imencode(".jpg", tile)[1].tobytes(), np.zeros((0, 7), "f4"))


def pictures(share: Path, every: int = 1, *, held_out: bool = False) -> list[np.ndarray]:
    """Small and BGRA, to be printed on boards and cards."""
    tiles = [scene.picture() for scene in scenes(share, every, held_out=held_out)]
    whole = [cv2.cvtColor(tile, cv2.COLOR_BGR2BGRA) for tile in tiles if tile.std() > 30]
    things = _opened(share, (_THINGS,), every, held_out=held_out, mode=cv2.IMREAD_UNCHANGED)
    cut = [one for one in things if one.shape[2:] == (4,) and one.dtype == np.uint8]
    return [_resized(one, _PICTURE / max(one.shape)) for one in whole + cut]


def _opened(
    share: Path,
    patterns: tuple[str, ...],
    every: int,
    *,
    held_out: bool,
    mode: int = cv2.IMREAD_COLOR,
) -> Iterator[np.ndarray]:
    """A sixth are held out. Those of a series begin alike, and stay together."""
    paths = sorted(path for pattern in patterns for path in share.glob(pattern))
    if not paths:
        raise SystemExit(f"{share} lacks {patterns[0]}. See docs/code/camera-models.md.")
    for path in paths[::every]:
        wanted = (zlib.crc32(path.stem[:6].encode()) % 6 == 0) == held_out
        if wanted and (picture := cv2.imread(path, mode)) is not None:
            yield picture


def _resized(picture: np.ndarray, scale: float) -> np.ndarray:
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _tiles(photo: np.ndarray) -> Iterator[np.ndarray]:
    for span in _SPANS:
        if (scale := span / min(photo.shape[:2])) < 1.3:
            whole = _resized(photo, scale)
            for row in np.array_split(whole, -(-whole.shape[0] // _TILE)):
                yield from np.array_split(row, -(-whole.shape[1] // _TILE), axis=1)
