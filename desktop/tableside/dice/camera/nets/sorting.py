"""The three nets that say what a thing is: no die, a face of pips, or a numbered die."""

from collections.abc import Sequence
from dataclasses import replace
from math import atan2, degrees, exp, hypot
from pathlib import Path

import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.box import Box
from tableside.dice.camera.inputs import CROP, JUDGE_CROP, JUDGE_ZOOM, Floats, View
from tableside.dice.camera.nets.candidate import LEAN, Candidate
from tableside.dice.camera.nets.models import Net, softmax
from tableside.dice.camera.reading import SLANTED, USUAL_LENS, Sighting

_CROPS = {"classifier": (CROP, 1), "sorter": (CROP, 1), "judge": (JUDGE_CROP, JUDGE_ZOOM)}
_VIEWS = View(), View(12, True, 1.08), View(-12, False, 1.15), View(-5, True, 0.95)
"""They turn little, since by the way up a top face is told from a side under a low camera."""
_JUDGE_COST = 4
_SPINS = {"classifier": 90, "sorter": 180, "judge": 180}
_OFF_CENTRE, _OFF_SIZE = 0.13, 0.2
"""How far a box may be out, as a share of its size, before the nets misread what is in it."""
_WIDE = 1.25
"""A box grown so much holds all of a die, even if it was drawn round the top alone."""


def load_sorters(models: Path | None) -> dict[str, Net]:
    return {name: Net(name, models) for name in _CROPS}


class Sorting:
    """Of the things in one picture. `flat` holds dice that have lain before this camera."""

    def __init__(self, nets: dict[str, Net], picture: MatLike, flat: Sequence[Sighting]) -> None:
        self._nets, self._picture, self._flat = nets, picture, flat
        self._looks: dict[tuple[str, Box, int, int], Floats] = {}

    @property
    def looks_taken(self) -> int:
        """One of the judge's counts for the several that it costs."""
        return sum(_JUDGE_COST if net == "judge" else 1 for net, *_ in self._looks)

    def looked(self, one: Candidate, net: str) -> Candidate:
        """With that net's next view of it."""
        view = len(one.looks.get(net, ()))
        # From above, a die is the same any way round, while a pattern that is like one is not.
        spin = _SPINS[net] if view and hypot(*one.lean) < SLANTED else 0
        return one.with_look(net, self.look(net, one.box, view, spin))

    def weighed(self, one: Candidate) -> Candidate:
        """With more looks, for as long as it is in doubt, and in a better box if one is needed."""
        one = self._judged(one)
        if "judge" not in one.looks or (box := _reframed(one)) is None:
            return one
        again = replace(one, box=box, looks={})
        for net in one.looks:
            again = self.looked(again, net)
        return self._judged(again)

    def leaning(self, die: Sighting) -> Sighting:
        """A pipped die in the box that the judge closes in on, with its lean read afresh. In a box
        round its top alone, it counts as well as ever but seems to face the camera."""
        box = die.box.squared(_WIDE)
        for _ in range(3):
            box = _aimed(box, self.look("judge", box))
        across, down = self.look("classifier", box)[LEAN].tolist()
        return replace(die, box=box, lean=(across, down))

    def _judged(self, one: Candidate) -> Candidate:
        for net in ("classifier", "sorter"):
            if one.is_doubtful and (net == "sorter" or one.numbered < 0.8):
                one = self.looked(one, net)
        return self.looked(one, "judge") if one.needs_judging else one

    def look(self, net: str, box: Box, view: int = 0, spin: int = 0) -> Floats:
        if (key := (net, box, view, spin)) not in self._looks:
            self._looks[key] = self._look(*key)
        return self._looks[key]

    def _look(self, net: str, box: Box, view: int, spin: int) -> Floats:
        shown = replace(_VIEWS[view], turn=_VIEWS[view].turn + spin)
        shown = shown.upright(way_up(self._picture, box, self._flat))
        out = self._nets[net].run(shown.crop(self._picture, box, *_CROPS[net]))
        out[: LEAN.start] = softmax(out[: LEAN.start])
        out[LEAN] = shown.undone(out[LEAN])
        return out


def way_up(picture: MatLike, box: Box, flat: Sequence[Sighting]) -> int:
    """The quarter turns, in degrees, after which a flat die there leans up the picture."""
    if not flat:
        return 0
    offsets = np.array([(box.x - die.box.x, box.y - die.box.y) for die in flat])
    leans = [die.lean for die in flat] + USUAL_LENS * offsets / max(picture.shape)
    across, down = leans.mean(axis=0)
    return 90 * round(degrees(atan2(-across, -down)) / 90) * (hypot(across, down) > SLANTED)


def _reframed(one: Candidate) -> Box | None:
    """Where the judge says that the die is, if it sees one that the box fits badly."""
    look, box = one.looks["judge"][0], one.box
    across, down, growth = look[LEAN.start :].tolist()
    if look[0] > 0.5 or (hypot(across, down) < _OFF_CENTRE and abs(growth) < _OFF_SIZE):
        return None
    return _aimed(box, look)


def _aimed(box: Box, look: Floats) -> Box:
    across, down, growth = look[LEAN.start :].tolist()
    size = box.size * exp(growth)
    width, height = (min(size, side * max(1, exp(growth))) for side in (box.width, box.height))
    return Box(box.x + across * box.size, box.y + down * box.size, width, height)
