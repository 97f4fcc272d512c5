"""A closer look at a die at rest or in a photo.

The frames of a die at rest differ only by noise, so the nets make the same mistake in each of them.
Pips go to a net of their own. A numeral that was misread is often read otherwise once it is turned.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import hypot

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.inputs import Floats
from tableside.dice.camera.mirror import Mirror
from tableside.dice.camera.nets.models import softmax
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import (
    D6,
    LOGO_GUESS,
    OUTCOMES,
    SLANTED,
    SURE_FACE,
    Hints,
    Reading,
    Sighting,
    could_have_a_ten,
)

_WIDE_TURNS, _SLIGHT_TURNS = (25, -25, 90, 180, -90, 135), (15, -15, 0, 8, -8, 22)
"""In degrees. A slanting view turns little, since the way up tells a top from a side."""
_FIRST_VIEWS, _WORTH_MORE = 3, 0.7
"""The other turns are tried only where these leave a chance that they could make sure."""
_PLAIN = 0.985
"""A chance that needs no closer look. A plain numeral gets 0.99, and a blotch can make 0.98."""
_AMPLE = 160
"""Pixels across a die whose numerals need no sharpening. If they are in doubt it is for their
design, which misleads every view alike, so more views can raise a doubt and settle none."""
_PIP_SAYS = 0.3, 0.7
"""The weight of the first reading, and the pip net's."""
_DIGIT_AGREES = 0.95
"""The mean chance in all the views that makes one digit on a d12 or d20 sure, since a 1 before it
can merge with the face's edge. Other numerals need SURE_FACE."""
_LOOKALIKES, _UNDERRATED = {7: 1, 6: 9}, 6
"""A 1 with a long flag is like a 7, and a 9 whose dot is lost is like a small die's bare 6. Every
view is too sure of the commoner one, so the other's chance counts several times."""
_UNRIVALLED, _RIVALS = 0.78, 0.07
"""A lower mean will do for a d4 if every view favours it, and the other faces have no more between
them. The rest of the chance is that it is hard to make out; on any other die, that it is a logo."""


def needs_a_closer_look(die: Sighting) -> bool:
    """Two pips can pass for one, a bar for a 1, and a 14 for a 4, with no doubt at all."""
    mistakable = die.pipped or die.face == 1 or could_have_a_ten(*die.outcome)
    return _warily(die, np.array(die.chances)).max() < _PLAIN or mistakable


def closer_look(
    reader: Reader, frames: Sequence[MatLike], die: Sighting, hints: Hints
) -> list[Sighting]:
    """Averaging the `frames` takes out enough noise for the picture to bear sharpening."""
    mean = frames[0]
    for count, frame in enumerate(frames[1:], 2):
        mean = cv2.addWeighted(mean, 1 - 1 / count, frame, 1 / count, 0)
    if die.pipped:
        return [reader.counted(mean, die, hints)]
    sharp = cv2.addWeighted(mean, 2, cv2.GaussianBlur(mean, (0, 0), 1.2), -1, 0)
    turns = _SLIGHT_TURNS if hypot(*die.lean) > SLANTED else _WIDE_TURNS
    views = [reader.turned(sharp, die, turn, hints) for turn in turns[:_FIRST_VIEWS]]
    if _WORTH_MORE < max(pooled(die, views).chances) < SURE_FACE:
        views += [reader.turned(sharp, die, turn, hints) for turn in turns[_FIRST_VIEWS:]]
    return views


def read_closely(reader: Reader, photo: MatLike, hints: Hints | None = None) -> Reading:
    hints = hints or Hints()
    reading, mirror = _read_closely(reader, photo, hints), Mirror(reader, mirrored=hints.mirrored)
    mirror.learn(photo, reading.dice, hints)
    if mirror.mirrored == hints.mirrored:
        return reading
    return _read_closely(reader, photo, replace(hints, mirrored=mirror.mirrored))


def _read_closely(reader: Reader, photo: MatLike, hints: Hints) -> Reading:
    reading = reader.read(photo, hints)

    def looked_into(die: Sighting) -> Sighting:
        if not (die.is_die and needs_a_closer_look(die)):
            return die
        flat = [other for other in reading.dice if other is not die and other.is_clear]
        beside = replace(hints, flat=[*hints.flat, *flat])
        return pooled(die, closer_look(reader, [photo], die, beside))

    return replace(reading, sightings=tuple(map(looked_into, reading.sightings)))


def _may_lack_its_ten(die: Sighting) -> bool:
    """Sharpened, a tight 11 looks like a 1 in outline, so no view may rule the ten out."""
    (sides, value), chances = die.outcome, dict(zip(OUTCOMES, die.chances, strict=True))
    return sides in (12, 20) and chances.get((sides, value + 10), 0) > 1 - SURE_FACE


def _warily(die: Sighting, chances: Floats) -> Floats:
    lookalike = die.sides, _LOOKALIKES.get(die.face)
    if lookalike not in OUTCOMES:
        return chances
    return chances / float(1 + (_UNDERRATED - 1) * chances[OUTCOMES.index(lookalike)])


def _pooled_pips(die: Sighting, counted: Sighting) -> Sighting:
    """The seventh chance is that its marks are no pips, which most often means a logo."""
    faces = np.array([die.chances[D6], counted.chances[D6]])
    logs = np.log(np.column_stack([faces, 1 - faces.sum(axis=1)]) + 1e-4)
    *chances, logo = softmax(_PIP_SAYS @ logs).tolist()
    return die.as_d6([*chances[:5], chances[5] + LOGO_GUESS * logo])


def pooled(die: Sighting, views: Sequence[Sighting]) -> Sighting:
    if die.pipped:
        return _pooled_pips(die, views[0])
    if _may_lack_its_ten(die):
        return die
    chances = _warily(die, np.mean([one.chances for one in (die, *views)], axis=0))
    best = chances.max()
    unanimous = all(view.outcome == die.outcome for view in views)
    if die.sides == 4 and unanimous and best > _UNRIVALLED and chances.sum() - best < _RIVALS:
        chances /= chances.sum()
    elif could_have_a_ten(*die.outcome):
        chances *= SURE_FACE / _DIGIT_AGREES
    if die.box.size > _AMPLE:
        chances *= min(1, max(die.chances) / chances.max())
    return replace(die, chances=tuple(chances.tolist()))
