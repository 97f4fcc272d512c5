"""Counts a die's pips with care: faint ones, touching ones, and those seen through a clear die."""

from pathlib import Path

import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.box import Box
from tableside.dice.camera.inputs import Floats, brightened, cut_out
from tableside.dice.camera.nets.models import Net, softmax

SIDE, ZOOM = 48, 0.88
"""Pixels along the side of what the pip net sees, and its view as a share of the sorter's."""
_VIEWS = ((0, False, 1.0), (0, True, 1.05), (14, False, 1.05), (14, True, 0.97))
"""A turn in degrees, whether mirrored, and a zoom."""


class Pips:
    def __init__(self, models: Path | None = None) -> None:
        self._net = Net("pips", models)

    def count(self, picture: MatLike, box: Box, way_up: int) -> Floats:
        """The chances of 1 to 6 pips, and of a numeral."""
        logits = []
        for turn, mirror, zoom in _VIEWS:
            size, turn = box.size * ZOOM * zoom, turn + (-way_up if mirror else way_up)
            crop = cut_out(picture, box.x, box.y, size, turn, mirror=mirror, side=SIDE)
            logits.append(self._net.run(brightened(crop)))
        return softmax(np.mean(logits, axis=0))
