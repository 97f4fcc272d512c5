"""Which types of die have been hard to read at this table.

Speckle or glare that hides most faces of a die can also make one of them look like another.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import replace

from tableside.dice.camera.reading import BEYOND_DOUBT, SURE_FACE, Sighting

_ILLEGIBLE = 0.8
"""Below what `judged` leaves of a sure reading, or its doubts would keep themselves up."""
_TOO_MANY, _OF_THE_LAST = 3, 8


class Legibility:
    def __init__(self) -> None:
        self._illegible: defaultdict[int, deque[bool]] = defaultdict(
            lambda: deque(maxlen=_OF_THE_LAST)
        )

    def learn(self, dice: Iterable[Sighting]) -> None:
        for die in dice:
            self._illegible[die.sides].append(max(die.chances) < _ILLEGIBLE)

    def judged(self, die: Sighting) -> Sighting:
        """If its type is often illegible, it is sure only when it is beyond doubt."""
        if sum(self._illegible[die.sides]) < _TOO_MANY:
            return die
        return replace(die, chances=tuple(one * SURE_FACE / BEYOND_DOUBT for one in die.chances))
