"""Whether a die was thrown, or brought to its place by a hand.

A hand is whatever differs from the usual table and is too big for dice, or reaches in from the
picture's edge. Nothing is assumed about its colour or its shape, so gloves and cups count too.
"""

from collections.abc import Sequence
from math import dist

import cv2
import numpy as np

from tableside.dice.camera.box import Box
from tableside.dice.camera.watching.changes import Blob, Change, Mask, blobs
from tableside.dice.camera.watching.motion import Snapshot
from tableside.dice.camera.watching.replay import Replay

_REACH = 1.25
"""In dice from a die's middle. A hand that comes no closer has not touched it."""
_TRAVEL = 0.7
"""How far from its place a die must have been seen free."""
_FAINT, _PLAIN = 0.045, 0.1
"""Changes, as shares of the brightness."""
_STALL_SECONDS = 0.6
"""Between two frames that are further apart, a hand could come and go."""
_FACE = 16
"""Pixels across the patch by which a die is known again."""

Place = tuple[float, float]


class Hands:
    def __init__(self, replay: Replay, thrown: Sequence[Box], lying: Sequence[Box]) -> None:
        self._replay, self._count = replay, len(thrown)
        self._places = [replay.place(box) for box in (*thrown, *lying)]
        self._dice = replay.within(0.9, *self._places)
        self._lying = replay.within(0.7, *map(replay.place, lying))

    def let_go(self, box: Box, frames_at_rest: int, *, lay_there: bool) -> bool:
        """Whether it came with not even a hand's shadow near, or was seen to tumble clear.

        One that `lay_there` before, looking just the same, cannot have tumbled.
        """
        frames, place = self._replay.frames[frames_at_rest - 1 :], self._replay.place(box)
        if len(frames) > 1 and frames[0].time - frames[1].time > _STALL_SECONDS:
            return False
        if self._came_alone(place, frames[:3]):
            return True
        return not lay_there and self._tumbled(place, frames[:12])

    def touched(self, box: Box, frames_at_rest: int) -> bool:
        """Whether a moving hand was plainly on it as it came to rest, or came into view."""
        replay, frames = self._replay, self._replay.frames[frames_at_rest - 1 :][:4]
        if self._is_covered(replay.place(box), frames[0]):
            return True
        moved = Change(replay.logs(frames[-1]), replay.logs(frames[0])).over(_FAINT)
        near, most = replay.within(0.8, replay.place(box)), 1 + 1.5 * self._count
        for frame in frames[:2]:
            things = self._things(frame) & ~self._dice
            for blob in blobs(things | near, replay.die):
                hand = blob.mask & things
                large = blob.at_edge and hand.sum() > most * replay.die**2
                if large and blob.touches(near) and moved[hand].mean() > 0.2:
                    return True
        return False

    def _things(self, frame: Snapshot) -> Mask:
        """What is on the table in that frame, without soft shadows."""
        change = self._replay.against_table(frame)
        return change.things | (change.light > _PLAIN + change.noise)

    def _came_alone(self, place: Place, frames: list[Snapshot]) -> bool:
        """`frames` go back from the first that shows it at rest."""
        replay = self._replay
        near = replay.within(_REACH, place)
        for early, frame in enumerate(frames):
            change = replay.against_table(frame)
            changed = change.over(_FAINT) | change.recoloured
            moved = replay.against_now(frame).over(_FAINT)
            found = blobs(
                (changed & ~self._lying) | moved, replay.die, gap=0.2 if early > 1 else 0.6
            )
            # A lone die that is all but in its place is not what reaches in from the edge.
            here = self._count == 1 and changed[replay.within(0.25, place)].mean() > 0.6
            beside = (blob for blob in found if blob.touches(near))
            if any(self._is_hand(blob, 0 if here else early, moved) for blob in beside):
                return False
        return True

    def _tumbled(self, place: Place, frames: list[Snapshot]) -> bool:
        replay, at = self._replay, place
        others = [other for other in self._places if dist(other, place) > 0.5 * replay.die]
        for early, frame in enumerate(frames):
            if self._is_covered(at, frame):
                return False
            alike = self._coloured_like(place, frame)
            moved = replay.against_now(frame).over(_PLAIN)
            things = (self._things(frame) | alike) & (moved | ~self._lying)
            if early:
                things &= self._stirring(frame, frames[0])
            found, near = list(blobs(things, replay.die)), replay.within(0.9, at)
            if any(self._is_hand(blob, early, moved) for blob in found if blob.touches(near)):
                return False
            dice = [blob for blob in found if blob.area > 0.3 and blob.touches(moved & alike)]
            # Another die, half hidden by the hand, is not this one on its way.
            dice = [b for b in dice if all(dist(b.middle, o) > 0.5 * replay.die for o in others)]
            nearest = min(dice, key=lambda blob: dist(blob.middle, at), default=None)
            if not (early and nearest) or dist(nearest.middle, at) > 5 * replay.die:
                continue
            if self._is_hand(nearest, early, moved):
                return False
            at = nearest.middle
            travel = dist(at, place) / replay.die
            if travel > _TRAVEL and not nearest.at_edge and self._has_turned(place, at, frame):
                return True
            if travel > 2 * _TRAVEL:
                return False
        return False

    def _is_covered(self, at: Place, frame: Snapshot) -> bool:
        """Whether the table's grain is gone round there. It shows through a shadow, but not
        through a hand, even one of the table's own colour. A faint grain says nothing."""
        replay = self._replay
        ring = replay.within(1.6, at) & ~replay.within(0.8, at) & ~self._dice
        agreeing = replay.against_table(frame).same_grain
        usual = float(agreeing[~self._dice].mean())
        return usual > 0.6 and bool(ring.any()) and float(agreeing[ring].mean()) < 0.4 * usual

    def _stirring(self, frame: Snapshot, at_rest: Snapshot) -> Mask:
        """If only dice have moved since that frame, where they were; otherwise everywhere.

        A hand that kept still did not carry a die that came to rest clear of it.
        """
        replay = self._replay
        moved = Change(replay.logs(frame), replay.logs(at_rest)).over(_FAINT)
        only_dice = (moved & ~self._dice).sum() < 2 * self._count * replay.die**2
        return moved | self._dice if only_dice else np.ones_like(moved)

    def _coloured_like(self, place: Place, frame: Snapshot) -> Mask:
        """Where that frame differs from the table much as this die does."""
        replay = self._replay
        die = replay.against_table(replay.now).smooth[replay.within(0.3, place)].mean(axis=0)
        smooth, strength = replay.against_table(frame).smooth, float(np.linalg.norm(die)) + 1e-6
        along = smooth @ (die / strength)
        same_hue = along > 0.75 * np.linalg.norm(smooth, axis=2)
        return np.asarray(same_hue & (along > max(0.45 * strength, _PLAIN)))

    def _has_turned(self, place: Place, at: Place, frame: Snapshot) -> bool:
        """In fingers that went unseen, it would have looked there just as it does now."""
        replay = self._replay
        die = replay.now.patch(replay.box(*place), 0.6, _FACE)
        there = frame.patch(replay.box(*at), 1.8, 3 * _FACE)
        way = np.subtract(at, place) / replay.die * _FACE / 0.6
        for share in (0, 0.12, 0.25):  # of the way, during which the shutter was open
            streak, (x, y) = np.zeros((_FACE + 1,) * 2, np.float32), (way * share / 2).astype(int)
            cv2.line(streak, (_FACE // 2 - x, _FACE // 2 - y), (_FACE // 2 + x, _FACE // 2 + y), 1)
            blurred = cv2.filter2D(die, -1, streak / streak.sum())
            if cv2.matchTemplate(there, blurred, cv2.TM_CCOEFF_NORMED).max() > 0.88:
                return False
        return True

    def _is_hand(self, blob: Blob, early: int, moved: Mask) -> bool:
        """In the frames before they rest, what comes in over the edge may be the dice."""
        rest = blob.mask & ~self._dice
        area, moving = (int(mask.sum()) / self._replay.die**2 for mask in (rest, rest & moved))
        if not blob.at_edge:
            return max(moving, area / 2) > 1 + 1.5 * self._count
        return area > (1 + 1.2 * self._count if early else 0.8)
