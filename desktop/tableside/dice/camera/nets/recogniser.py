"""The last word on whether a thing is a die, from a large net that knows everyday things."""

from functools import cached_property
from pathlib import Path

from cv2.typing import MatLike

from tableside.dice.camera.box import Box
from tableside.dice.camera.inputs import JUDGE_ZOOM, RECOGNISER_CROP, View
from tableside.dice.camera.nets.models import Net


class Recogniser:
    def __init__(self, models: Path | None = None) -> None:
        self._models = models

    @cached_property
    def _net(self) -> Net:
        """It takes more memory than all the others, and a clear table never needs it."""
        return Net("recogniser", self._models)

    def log_odds(self, picture: MatLike, box: Box) -> float:
        crop = View().crop(picture, box, RECOGNISER_CROP, JUDGE_ZOOM)
        return float(self._net.run(crop)[0])
