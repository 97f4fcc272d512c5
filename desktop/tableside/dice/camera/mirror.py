"""Whether a camera's picture is mirrored, as a selfie is. Only numerals can tell."""

from collections.abc import Iterable
from dataclasses import replace

from cv2.typing import MatLike

from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import BEYOND_DOUBT, SURE_FACE, Hints, Sighting

_ENOUGH, _MOST_AGAINST = 2, 4
"""In dice. One alone may be a logo that is like a mirrored numeral."""
_ILLEGIBLE = 0.7
_HANDED = set("245679")
"""A numeral without any of these, mirrored and upside down, is itself."""


class Mirror:
    def __init__(self, reader: Reader, *, mirrored: bool = False) -> None:
        self.mirrored = mirrored
        self._reader, self._votes = reader, 0

    def learn(self, picture: MatLike, dice: Iterable[Sighting], hints: Hints) -> None:
        """`dice` were read as `mirrored` says. It turns if they are plain only the other way."""
        other_way = replace(hints, mirrored=not self.mirrored)
        for die in (die for die in dice if not die.pipped):
            if max(die.chances) < _ILLEGIBLE:
                again = self._reader.turned(picture, die, 0, other_way)
                self._votes += max(again.chances) > BEYOND_DOUBT
            elif max(die.chances) >= SURE_FACE:
                self._votes -= not _HANDED.isdisjoint(str(die.face))
        self._votes = max(self._votes, -_MOST_AGAINST)
        if self._votes >= _ENOUGH:
            self.mirrored, self._votes = not self.mirrored, 0
