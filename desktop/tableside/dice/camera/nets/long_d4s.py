"""Finds the d4s that are bars with pointed ends, and are read on top.

The spotter often boxes only a part of one, and the sorter takes it for a pencil. The locator knows
them well, so it is shown what those two left in doubt.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cv2.typing import MatLike

from tableside.dice.camera.box import Box
from tableside.dice.camera.nets.labels import Shape
from tableside.dice.camera.nets.locator import Locator

_SMALLEST = 24
"""In pixels. The numeral on a shorter one could not be read."""
_FIRST_SIZE, _SIZES = 1.3, (1, 1.4, 1.9)
"""As multiples of the spotter's box."""
_POSSIBLE, _PLAIN = 0.1, 0.9


def long_d4s(locator: Locator, picture: MatLike, doubtful: Sequence[Box]) -> Iterator[Box]:
    found: list[Box] = []
    for part in doubtful:
        if part.size < _SMALLEST or any(part.gap(box) < 0.4 for box in found):
            continue
        glance = locator.glance(picture, _square(part, _FIRST_SIZE))
        if glance.shapes[Shape.BAR] < _POSSIBLE or not glance.tops:
            continue
        x, y = glance.tops[0].points[0].tolist()
        boxes = [replace(_square(part, size), x=x, y=y) for size in _SIZES]
        chances = [locator.glance(picture, box).shapes[Shape.BAR] for box in boxes]
        if (best := max(chances)) > _PLAIN:
            found.append(next(b for b, p in zip(boxes, chances, strict=True) if p > best - 0.002))
            yield found[-1]


def _square(box: Box, times: float) -> Box:
    return replace(box, width=box.size * times, height=box.size * times)
