"""A closer look at a die at rest or in a photo: sharpened, and turned several ways.

The frames of a die at rest differ only by noise, so the nets make the same mistake in each of them.
Turned, a face that was misread is often read otherwise.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import hypot

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.pip_lookalikes import has_a_lookalike, unless_lookalike
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import (
    OUTCOMES,
    SLANTED,
    SURE_FACE,
    Hints,
    Reading,
    Sighting,
    could_have_a_ten,
)

_WIDE_TURNS, _SLIGHT_TURNS = (25, -25, 90, 180, -90, 135), (15, -15, 0, 8, -8, 22)
"""In degrees. Pips and a slanting view turn little, since the way up tells a top from a side."""
_FIRST_VIEWS, _WORTH_MORE = 3, 0.7
"""The other turns are tried only where these leave a chance that they could make sure."""
_PLAIN = 0.975
"""A chance that needs no closer look."""
_AMPLE = 160
"""Pixels across a die whose numerals need no sharpening. If they are in doubt it is for their
design, which misleads every view alike, so more views can raise a doubt and settle none."""
_PIPS_AGREE = 0.85
"""The mean chance in all the views that makes pips sure. Most numerals need SURE_FACE."""
_DIGIT_AGREES = 0.95
"""The same for one digit on a d12 or d20, where a 1 before it can merge with the face's edge."""
_UNRIVALLED, _RIVALS = 0.78, 0.07
"""A lower mean will do for a d4 if every view favours it, and the other faces have no more between
them. The rest of the chance is that it is hard to make out; on any other die, that it is a logo."""


def needs_a_closer_look(die: Sighting) -> bool:
    """A numeral can pass for one pip, a bar for a 1, and a 14 for a 4, with no doubt at all."""
    mistakable = die.face == 1 or could_have_a_ten(*die.outcome) or has_a_lookalike(die)
    return max(die.chances) < _PLAIN or mistakable


def closer_look(
    reader: Reader, frames: Sequence[MatLike], die: Sighting, hints: Hints
) -> list[Sighting]:
    """Averaging the `frames` takes out enough noise for the picture to bear sharpening."""
    mean = frames[0]
    for count, frame in enumerate(frames[1:], 2):
        mean = cv2.addWeighted(mean, 1 - 1 / count, frame, 1 / count, 0)
    sharp = cv2.addWeighted(mean, 2, cv2.GaussianBlur(mean, (0, 0), 1.2), -1, 0)
    turns = _SLIGHT_TURNS if die.pipped or hypot(*die.lean) > SLANTED else _WIDE_TURNS
    views = [reader.turned(sharp, die, turn, hints) for turn in turns[:_FIRST_VIEWS]]
    if _WORTH_MORE < max(pooled(die, views).chances) < SURE_FACE:
        views += [reader.turned(sharp, die, turn, hints) for turn in turns[_FIRST_VIEWS:]]
    return unless_lookalike(mean, die, views)


def read_closely(reader: Reader, photo: MatLike) -> Reading:
    reading = reader.read(photo)

    def looked_into(die: Sighting) -> Sighting:
        if not (die.is_die and needs_a_closer_look(die)):
            return die
        flat = [other for other in reading.dice if other is not die and other.is_clear]
        return pooled(die, closer_look(reader, [photo], die, Hints(flat=flat)))

    return replace(reading, sightings=tuple(map(looked_into, reading.sightings)))


def _may_lack_its_ten(die: Sighting) -> bool:
    """Sharpened, a tight 11 looks like a 1 in outline, so no view may rule the ten out."""
    (sides, value), chances = die.outcome, dict(zip(OUTCOMES, die.chances, strict=True))
    return sides in (12, 20) and chances.get((sides, value + 10), 0) > 1 - SURE_FACE


def pooled(die: Sighting, views: Sequence[Sighting]) -> Sighting:
    if _may_lack_its_ten(die):
        return die
    chances = np.mean([one.chances for one in (die, *views)], axis=0)
    best = chances.max()
    unanimous = all(view.outcome == die.outcome for view in views)
    if die.sides == 4 and unanimous and best > _UNRIVALLED and chances.sum() - best < _RIVALS:
        chances /= chances.sum()
    elif die.pipped:
        chances *= min(SURE_FACE / _PIPS_AGREE, 1 / best)
    elif could_have_a_ten(*die.outcome):
        chances *= SURE_FACE / _DIGIT_AGREES
    if not die.pipped and die.box.size > _AMPLE:
        chances *= min(1, max(die.chances) / chances.max())
    return replace(die, chances=tuple(chances.tolist()))
