"""The last word on whether a thing is a die, from a large net that knows everyday things."""

from functools import cached_property
from pathlib import Path
from statistics import median

from cv2.typing import MatLike

from tableside.dice.camera.box import Box
from tableside.dice.camera.inputs import JUDGE_ZOOM, RECOGNISER_CROP, View
from tableside.dice.camera.nets.models import Net
from tableside.dice.camera.reading import SURE_NOTHING, Sighting, unread

_LIKE_SIZES = 0.7, 1.6
_MOST_SHARED = 0.15
"""A box that lies further over a known die is recognised for that one."""
_MOST_LOOKS = 3
_LIKELY = 1
"""In log odds."""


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

    def overlooked(
        self, picture: MatLike, seen: list[Sighting], spotted: list[Box]
    ) -> list[Sighting]:
        """What may be more numbered dice beside those `seen`. The sorter dismisses some that are
        clear or ornate outright, and this net would not otherwise be asked."""
        if not (sizes := [die.box.size for die in seen if die.is_clear and not die.pipped]):
            return []
        least, most = (times * median(sizes) for times in _LIKE_SIZES)
        taken = [one.box for one in seen if one.presence > SURE_NOTHING]
        alike = (box for box in spotted if least < box.size < most)
        left = [box for box in alike if sum(map(box.shared, taken)) < _MOST_SHARED * box.area]
        return [unread(box) for box in left[:_MOST_LOOKS] if self.log_odds(picture, box) > _LIKELY]
