"""Finds and reads the d4s that are bars with pointed ends.

The spotter often boxes only a part of one, and the sorter takes it for a pencil. The locator knows
them well, so it is shown what those two left in doubt.
"""

from dataclasses import dataclass, replace
from math import exp

from cv2.typing import MatLike

from tableside.dice.camera.box import Box
from tableside.dice.camera.nets import numbered
from tableside.dice.camera.nets.labels import Shape
from tableside.dice.camera.nets.locator import Locator
from tableside.dice.camera.nets.numerals import Numerals
from tableside.dice.camera.nets.recogniser import Recogniser
from tableside.dice.camera.nets.sorting import way_up
from tableside.dice.camera.reading import Hints, Sighting

_MOST_PARTS = {True: 4, False: 8}
"""In a live frame, and in a photo."""
_SMALLEST = 24
"""In pixels. The numeral on a shorter one could not be read."""
_FIRST_SIZE, _SIZES = 1.3, (1, 1.4, 1.9)
"""As multiples of the spotter's box."""
_POSSIBLE, _PLAIN = 0.1, 0.9
_ONE_PLACE = 0.4
"""In dice: two boxes with closer middles are on the same one."""
_ODDS = 20
"""That one with a plain numeral is a die, if the recogniser cannot say."""


@dataclass(frozen=True)
class LongD4s:
    locator: Locator
    numerals: Numerals
    recogniser: Recogniser

    def added(
        self, picture: MatLike, seen: list[Sighting], spotted: list[Box], hints: Hints
    ) -> list[Sighting]:
        """What was `seen`, with each long d4 in place of whatever was made of its parts."""
        if hints.asked and 4 not in hints.asked:
            return seen
        done = [die.box for die in seen if die.is_clear]
        parts = [box for box in spotted if box.size >= _SMALLEST and not any(map(box.is_on, done))]
        for part in parts[: _MOST_PARTS[hints.live]]:
            if any(map(part.is_on, done)) or (box := self._whole(picture, part)) is None:
                continue
            lain = (die for die in hints.settled if die.is_die and die.box.gap(box) < 0.2)
            die = next(lain, None) or self._read(picture, box, hints)
            rivals = [one for one in seen if one.box.gap(box) < _ONE_PLACE]
            if all(one.certainty < die.certainty for one in rivals):
                seen = [*(one for one in seen if one not in rivals), die]
            done.append(box)
        return seen

    def _whole(self, picture: MatLike, part: Box) -> Box | None:
        """The least box about its numeral in which it plainly is one."""
        glance = self.locator.glance(picture, part.squared(_FIRST_SIZE))
        if glance.shapes[Shape.BAR] < _POSSIBLE or not glance.tops:
            return None
        x, y = glance.tops[0].points[0].tolist()
        boxes = (replace(part.squared(size), x=x, y=y) for size in _SIZES)
        chances = {box: self.locator.glance(picture, box).shapes[Shape.BAR] for box in boxes}
        least = max(_PLAIN, max(chances.values()) - 0.002)
        return next((box for box, chance in chances.items() if chance > least), None)

    def _read(self, picture: MatLike, box: Box, hints: Hints) -> Sighting:
        located = self.locator.locate(picture, box, way_up(picture, box, hints.flat))
        read, lean = numbered.outcomes(self.numerals, picture, located, hints)
        chances, cut = tuple(read.tolist()), box.is_cut(picture.shape)
        odds = _ODDS * max(chances) ** 2 * exp(self.recogniser.log_odds(picture, box))
        return Sighting(box, odds / (1 + odds), chances, tuple(lean.tolist()), cut, pipped=False)
