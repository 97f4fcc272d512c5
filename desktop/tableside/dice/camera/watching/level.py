"""How a die that lies flat leans in this camera, learnt from the dice that have lain there."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from math import asin, hypot

import numpy as np
from numpy.typing import NDArray

from tableside.dice.camera.reading import USUAL_LENS, Sighting, is_cocked

_OVERHEAD = 0.35
"""A lean that a flat die may have even under a camera that looks straight down."""
_ASKEW, _NOISE = 0.27, 0.09
"""In radians: what is cocked, and how far a lean is usually misread."""
_ASKEW_D6 = 0.21
"""What is cocked for a d6, whose steep leans are read as gentler than they are."""
_SEVERAL = 5
_LENSES_DIFFER = 0.35
"""In radians across the picture."""


class Level:
    def __init__(self) -> None:
        self.flat: list[Sighting] = []
        """Those that lay as most others did. One alone may have been cocked, and a d20 that is
        read by its lean would then show the wrong face."""
        self._lain: deque[Sighting] = deque(maxlen=15)

    def learn(self, dice: Iterable[Sighting], span: float) -> None:
        """Those that looked cocked count too, or a camera that was turned would never recover."""
        self._lain += filter(_is_clear, dice)
        self.flat = [
            replace(die, cocked=False)
            for die in self._lain
            if (others := [one for one in self._lain if one is not die])
            and not is_cocked(die, others, span)
        ]

    def forget(self) -> None:
        self._lain.clear()
        self.flat = []

    def judged(self, die: Sighting, beside: Sequence[Sighting], span: float) -> Sighting:
        others = self._witnesses(die, beside)
        flat = [one for one in others if not is_cocked(one, [*others, die], span)]
        cocked = is_cocked(die, others, span)
        if len(flat) >= _SEVERAL:  # in a far corner it may lean steeply, and still lie as they do
            cocked = _is_askew(die, flat, span)
        elif flat:  # one of so few may itself have been cocked
            but_one = combinations(flat, max(1, len(flat) - 1))
            cocked = cocked or all(_is_askew(die, some, span) for some in but_one)
        return replace(die, cocked=cocked)

    def cannot_tell(self, die: Sighting, beside: Sequence[Sighting], *, in_play: bool) -> bool:
        """The first die of all, alone, looks the same cocked as flat under another camera.

        With no roll at stake it is judged as in a photo, and passes if it faces the camera.
        """
        return not self._witnesses(die, beside) and (in_play or hypot(*die.lean) > _OVERHEAD)

    def _witnesses(self, die: Sighting, beside: Sequence[Sighting]) -> list[Sighting]:
        def is_learnt(one: Sighting) -> bool:
            return any(
                one.outcome == old.outcome and one.box.gap(old.box) < 0.1 for old in self._lain
            )

        others = (one for one in beside if one.box != die.box and _is_clear(one))
        return [*self._lain, *(one for one in others if not is_learnt(one))]


def _is_askew(die: Sighting, flat: Sequence[Sighting], span: float) -> bool:
    """Leans spread across the picture as wide as the lens is, which several dice reveal."""
    places = np.array([(one.box.x, one.box.y) for one in (die, *flat)]) / span
    slants = np.array([_slant(one) for one in (die, *flat)])
    places, slants = places - places[1:].mean(axis=0), slants - slants[1:].mean(axis=0)
    weight = float(np.sum(places[1:] ** 2)) / _NOISE**2 + 1 / _LENSES_DIFFER**2
    seen = float(np.sum(places[1:] * slants[1:])) / _NOISE**2
    lens = (seen + USUAL_LENS / _LENSES_DIFFER**2) / weight
    leeway = hypot(hypot(*places[0]) / weight**0.5, 2 * _NOISE / len(flat) ** 0.5)
    askew = _ASKEW_D6 if die.sides == 6 else _ASKEW
    return hypot(*(slants[0] - lens * places[0])) > hypot(askew, leeway)


def _slant(die: Sighting) -> NDArray[np.float64]:
    """Its lean, in radians."""
    sine = hypot(*die.lean) + 1e-6
    return np.array(die.lean) * asin(min(sine, 0.95)) / sine


def _is_clear(die: Sighting) -> bool:
    return replace(die, cocked=False).is_clear
