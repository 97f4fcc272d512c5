"""Counts a die's pips with care: faint ones, touching ones, and those seen through a clear die."""

from pathlib import Path

import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.box import Box
from tableside.dice.camera.inputs import Floats, View
from tableside.dice.camera.nets.models import Net, softmax

SIDE, ZOOM = 48, 0.88
"""Pixels along the side of what the pip net sees, and its view as a share of the sorter's."""
_VIEWS = View(), View(0, True, 1.05), View(14, False, 1.05), View(14, True, 0.97)


class Pips:
    def __init__(self, models: Path | None = None) -> None:
        self._net = Net("pips", models)

    def count(self, picture: MatLike, box: Box, way_up: int) -> Floats:
        """The chances of 1 to 6 pips, and of a numeral."""
        crops = (view.upright(way_up).crop(picture, box, SIDE, ZOOM) for view in _VIEWS)
        return softmax(np.mean([self._net.run(crop) for crop in crops], axis=0))
