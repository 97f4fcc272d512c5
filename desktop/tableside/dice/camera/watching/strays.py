"""Things that came with a throw and that the reader did not see, such as a die as pale as the
table. They are known only by the change that they made."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from tableside.dice.camera.box import Box
from tableside.dice.camera.watching.changes import (
    PLAIN,
    Change,
    Mask,
    blobs,
    edges,
    hides_shadows,
    widened,
)
from tableside.dice.camera.watching.replay import Replay

_FAINT = 0.025
_LONGEST_SHADOW = 1.25
"""In dice from the middle of the one that casts it, unless the lamp is low."""
_SCATTER = 6
"""In dice: how far from the others a die of the same throw usually stops."""


def strays(replay: Replay, seen: Sequence[Box]) -> list[Box]:
    """Each is new, still, crisp and about as big as a die."""
    change, places = replay.against_table(replay.now), [replay.place(box) for box in seen]
    new = change.over(_FAINT) & replay.against_now(replay.frames[-1]).over(_FAINT)
    still = ~replay.against_now(replay.frames[1]).over(_FAINT)
    crisp = edges(replay.logs(replay.now)) - 1.5 * widened(edges(replay.table)) > 0.012
    marks = new & still & (crisp | change.recoloured)
    dice, no_shadow = replay.within(0.8, *places), _no_shadow(change)
    found = []
    for whole in blobs(new, replay.die):
        if whole.area > 7 + 2 * len(seen):
            continue
        for blob in blobs(whole.mask & marks & ~dice, replay.die, 0.25):
            narrow, wide = sorted(cv2.minAreaRect(np.argwhere(blob.mask).astype(np.int32))[1])
            compact = narrow > 0.25 * replay.die and wide < 2.6 * replay.die
            own = np.count_nonzero(blob.mask & no_shadow) > 0.05 * replay.die**2
            if compact and not blob.at_edge and (own or not whole.touches(dice)):
                found.append(replay.box(*blob.middle))
    return found


def came_alone(replay: Replay, thrown: Sequence[Box], lying: Sequence[Box]) -> bool:
    """Whether it is plain that no other die came with those thrown: nothing else has changed,
    nothing else rolled, and no hand or dark table could be hiding one."""
    if replay.swaying or hides_shadows(replay.table):
        return False
    change, near = (
        replay.against_table(replay.now),
        replay.within(_SCATTER, *map(replay.place, thrown)),
    )
    changed = change.faintly(beyond=_with_shadows(replay, [*thrown, *lying]))
    if any(b.at_edge and b.area > 4 and b.touches(near) for b in blobs(changed, replay.die)):
        return False
    explained = _with_shadows(replay, thrown)  # dice that lay there account for nothing new
    changed = change.faintly(beyond=explained)
    since = Change(replay.logs(replay.now), replay.logs(replay.frames[-1]))
    if any(blobs(changed & since.faintly(beyond=explained), replay.die, 0.08)):
        return False
    return not _hides_grain(replay, thrown, lying) and _most_rolling(replay, thrown) <= len(thrown)


def _hides_grain(replay: Replay, thrown: Sequence[Box], lying: Sequence[Box]) -> bool:
    """Whether what passes for their shadow is solid. The table's grain shows through a shadow."""
    patch = (round(0.6 * replay.die) | 1,) * 2
    agreeing = cv2.blur(replay.against_table(replay.now).same_grain, patch)
    beside = replay.within(_LONGEST_SHADOW, *map(replay.place, thrown))
    beside &= ~replay.within(0.9, *map(replay.place, (*thrown, *lying)))
    return bool(np.median(agreeing) > 0.6 and (agreeing[beside] < 0.1).any())


def _with_shadows(replay: Replay, dice: Sequence[Box]) -> Mask:
    places, change = [*map(replay.place, dice)], replay.against_table(replay.now)
    shadows = replay.within(_LONGEST_SHADOW, *places) & ~_no_shadow(change)
    return replay.within(0.8, *places) | shadows


def _most_rolling(replay: Replay, thrown: Sequence[Box]) -> int:
    """The most things of a die's size that one frame shows on the move, or where these stopped."""
    stopped, most = replay.within(0.3, *map(replay.place, thrown)), 0
    for frame, before in pairwise(replay.frames):
        moving = Change(replay.logs(frame), replay.logs(before)).over(PLAIN)
        if moving.any():
            found = blobs(replay.against_table(frame).over(PLAIN), replay.die, 0.3, gap=0.2)
            dice = (blob for blob in found if blob.area < 4 and not blob.at_edge)
            most = max(most, sum(moving[b.mask].mean() > 0.3 or b.touches(stopped) for b in dice))
    return most


def _no_shadow(change: Change) -> Mask:
    return change.recoloured | (change.light > 0.06)
