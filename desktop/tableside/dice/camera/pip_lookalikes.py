"""Faces that the nets take for others with no doubt, and that a plain measurement gives away."""

from dataclasses import replace

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.inputs import EDGE, foreshortening, warped
from tableside.dice.camera.reading import OUTCOMES, Sighting

_SIDE = 32
_MIDDLE = 0.68
"""The part of the top face that is looked at, in edges."""
_ONE, _TWO, _THREE, _FIVE = (OUTCOMES.index((6, face)) for face in (1, 2, 3, 5))
_OBLONG = 1.9
_OFF_CENTRE = _SIDE / 8
_FAINT = 100
"""A pip's distance in colour from its face, below which glare may be hiding others."""
_MORE_PIPS = 0.008
"""A mean chance of 2 to 6 that a true 1 seldom has."""
_GLARE, _PALER = 195, 8
"""Of 255: a top's brightness in glare, and how much paler a white pip is in it."""


def has_a_lookalike(die: Sighting) -> bool:
    return die.pipped and die.face in (1, 5)


def unless_lookalike(picture: MatLike, die: Sighting, views: list[Sighting]) -> list[Sighting]:
    """The further views of a die, each split with another face if it may be that one."""
    if not has_a_lookalike(die):
        return views
    top = _top(picture, die)
    if die.face == 5:  # in glare, a clear die's lowest pips look like its top ones: 3 and 4 make 5
        return [_split(one, _FIVE, _THREE) for one in views] if _is_white_in_glare(top) else views
    ink = np.linalg.norm(top - np.median(top, axis=(0, 1)), axis=2)
    boldest = ink[8:-8, 8:-8].max()
    if _are_two_pips(ink > boldest / 2):
        return [_split(one, _ONE, _TWO) for one in views]
    more = np.mean([one.chances[_TWO : _TWO + 5] for one in (die, *views)], axis=0)
    if boldest < _FAINT and more.sum() > _MORE_PIPS:
        return [_split(one, _ONE, _TWO + int(more.argmax())) for one in views]
    return views


def _split(view: Sighting, one: int, other: int) -> Sighting:
    chances = list(view.chances)
    chances[one] = chances[other] = (chances[one] + chances[other]) / 2
    return replace(view, chances=tuple(chances))


def _top(picture: MatLike, die: Sighting) -> MatLike:
    """The middle of its top face, as if seen squarely."""
    lean, edge = np.array(die.lean), die.box.size * EDGE
    middle, flat = (die.box.x, die.box.y) + lean * edge / 2, foreshortening(lean)
    return warped(picture, middle, flat * edge * _MIDDLE / _SIDE, _SIDE).astype(np.float32)


def _is_white_in_glare(top: MatLike) -> bool:
    """Whether it is bright, with nothing darker in the middle, and a paler pip."""
    darkest, ground, palest = np.percentile(top[4:-4, 4:-4].min(axis=2), [6, 35, 94])
    return bool(ground > _GLARE and palest - ground > max(_PALER, ground - darkest))


def _are_two_pips(marks: MatLike) -> bool:
    """A 2's small pips can all but touch. The nets see one, but it is twice as long as wide."""
    _, labels = cv2.connectedComponents(marks.astype(np.uint8))
    rim = [labels[0], labels[-1], labels[:, 0], labels[:, -1]]
    places = np.argwhere((marks > 0) & ~np.isin(labels, rim)) - (_SIDE - 1) / 2
    if len(places) < 4 or np.hypot(*places.mean(axis=0)) > _OFF_CENTRE:
        return False
    across, along = np.linalg.eigvalsh(np.cov(places.T) + np.eye(2) / 12)
    return bool(along > _OBLONG**2 * across)
