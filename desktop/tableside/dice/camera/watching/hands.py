"""Whether a die was thrown, or brought to its place by a hand.

A hand is whatever differs from the usual table and is too big for dice, or reaches in from the
picture's edge. Nothing is assumed about its colour or its shape, so gloves and cups count too.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import dist

import numpy as np

from tableside.dice.camera.box import Box
from tableside.dice.camera.watching.changes import (
    FAINT,
    PLAIN,
    Blob,
    Change,
    Mask,
    blobs,
    edges,
    widened,
)
from tableside.dice.camera.watching.motion import Snapshot
from tableside.dice.camera.watching.paths import Step, has_turned, was_carried, way_back
from tableside.dice.camera.watching.replay import Place, Replay

_REACH = 1.25
"""In dice from a die's middle. A hand that comes no closer has not touched it."""
_TRAVEL, _SHORT_TRAVEL = 0.7, 0.45
"""How far from its place a die must have been seen free: less if it was for four frames, or
if not even a shadow was near as it stopped."""
_LONGEST_SKID = 2
"""How far a die may slide after its last tumble."""
_LONGEST_FLICK = 1.5
"""How far a fingertip sends a die that it tips over."""
_LOW_LAMP = 2
"""In dice from a die's middle: as far as its shadow goes."""
_DEEP = 0.3
"""Of a shadow, as a share of the brightness."""
_STALL_SECONDS = 0.6
"""Between two frames that are further apart, a hand could come and go."""


class Hands:
    def __init__(self, replay: Replay, thrown: Sequence[Box], lying: Sequence[Box]) -> None:
        self._replay, self._count = replay, len(thrown)
        self._places = [replay.place(box) for box in (*thrown, *lying)]
        self._dice = replay.within(0.9, *self._places)
        self._lying = replay.within(0.7, *map(replay.place, lying))

    def let_go(self, box: Box, frames_at_rest: int, *, lay_there: bool, lone: bool) -> bool:
        """Whether it came with not even a hand's shadow near, or was seen to tumble clear.

        One that `lay_there` before, looking just the same, cannot have tumbled. A `lone` one
        may have been flicked.
        """
        frames, place = self._replay.frames[frames_at_rest - 1 :], self._replay.place(box)
        if len(frames) > 1 and frames[0].time - frames[1].time > _STALL_SECONDS:
            return False
        if was_carried(self._replay, place, frames):
            return False
        if lone and (rolling := self._set_off_nearby(place, frames[:10])):
            if not self._was_far(place, rolling):
                return False
            frames = rolling
        # Out of the dark, it may have come by a lamp's being lit.
        alone = not any(f.is_dark for f in frames[1:2]) and self._came_alone(place, frames[:3])
        if alone and not self._hand_stirred(place, frames[:3]):
            return True
        if lone and not alone and self._hand_came_too(place, frames[:5]):
            return False
        return (alone or not lay_there) and self._tumbled(place, frames[:12], alone=alone)

    def came_from_afar(self, box: Box, frames_at_rest: int) -> bool:
        """Whether it was seen too far away to have been tipped over from beside its place."""
        frames = self._replay.frames[frames_at_rest - 1 :]
        return self._was_far(self._replay.place(box), frames[:12])

    def cleared_at(self, box: Box, after: float, before: float) -> float | None:
        """When, between those times, not even a fingertip's shadow was near this place."""
        replay = self._replay
        near = replay.within(_REACH, replay.place(box))
        for frame in (one for one in replay.frames[::2] if after < one.time < before):
            change = replay.against_table(frame)
            found = blobs(change.over(FAINT) | change.recoloured, replay.die, gap=0.6)
            if not any((b.at_edge or b.area > 4) and b.touches(near) for b in found):
                return frame.time
        return None

    def touched(self, box: Box, frames_at_rest: int) -> bool:
        """Whether a moving hand was plainly on it as it came to rest, or came into view."""
        replay, frames = self._replay, self._replay.frames[frames_at_rest - 1 :][:4]
        if self._is_covered(replay.place(box), frames[0]):
            return True
        moved = Change(replay.logs(frames[-1]), replay.logs(frames[0])).over(FAINT)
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
        """What is on the table in that frame, without soft shadows. Frames that had to be lined
        up are blurred, so that a deep shadow cannot be told from dark fingers round one die."""
        change = self._replay.against_table(frame)
        dark = (change.light < -_DEEP) & (self._replay.swaying and self._count == 1)
        return change.things | (change.light > PLAIN + change.noise) | dark

    @cached_property
    def _own_shadows(self) -> Mask:
        """The dice's, where nothing else joins them. A long one can reach the picture's edge."""
        replay, own = self._replay, np.zeros_like(self._dice)
        change, reach = replay.against_table(replay.now), replay.within(_LOW_LAMP, *self._places)
        foreign = (~reach | self._things(replay.now)) & ~self._dice
        for blob in blobs(change.over(FAINT) | change.recoloured, replay.die):
            if np.count_nonzero(blob.mask & foreign) < 0.1 * replay.die**2:
                own |= blob.mask
        return own & ~self._dice

    def _came_alone(self, place: Place, frames: list[Snapshot]) -> bool:
        """`frames` go back from the first that shows it at rest."""
        replay = self._replay
        near = replay.within(_REACH, place)
        for early, frame in enumerate(frames):
            change = replay.against_table(frame)
            changed = change.over(FAINT) | change.recoloured
            moved = replay.against_now(frame).over(FAINT)
            theirs = self._own_shadows & ~(changed & moved & change.things)
            others = ((changed & ~self._lying) | moved) & ~theirs
            found = blobs(others, replay.die, gap=0.2 if early > 1 else 0.6)
            # A lone die that is all but in its place is not what reaches in from the edge.
            here = self._count == 1 and changed[replay.within(0.25, place)].mean() > 0.6
            beside = (blob for blob in found if blob.touches(near))
            if any(self._is_hand(blob, 0 if here else early, moved) for blob in beside):
                return False
        return True

    def _hand_stirred(self, place: Place, frames: list[Snapshot]) -> bool:
        """Whether something large moved near by, however faintly. A hand like a plain table shows
        only where it is rounded, which may be well short of its fingertips."""
        replay = self._replay
        near, moved = replay.within(2 * _REACH, place), np.zeros_like(self._dice)
        for frame in frames[1:3]:
            moved |= replay.against_now(frame).over(FAINT / 2)
        found = blobs(moved & ~self._dice, replay.die, gap=0.6)
        return any(blob.area > 2 + 2 * self._count and blob.touches(near) for blob in found)

    def _hand_came_too(self, place: Place, frames: list[Snapshot]) -> bool:
        """Whether something large, if only a shadow, swept in as it did. In quick fingers a die is
        so blurred that it seems to tumble, but a hand that throws one stays behind."""
        around = self._replay.within(2 * _REACH, place) & ~self._dice
        shares = [self._replay.against_table(one).over(FAINT)[around].mean() for one in frames]
        return len(shares) > 3 and bool(max(shares[:3]) - min(shares[3:]) > 0.35)

    def _was_far(self, place: Place, frames: list[Snapshot]) -> bool:
        steps = way_back(self._replay, place, frames)
        return any(dist(step.at, place) > _LONGEST_FLICK * self._replay.die for step in steps)

    def _set_off_nearby(self, place: Place, frames: list[Snapshot]) -> list[Snapshot]:
        """If something small lay still beside its place and went as it came, the frames since.

        That is all there is to see of a flick, if the die was too like the table for the reader.
        """
        replay = self._replay
        near = replay.within(1.5 * _LONGEST_FLICK, place)
        for frame, before in pairwise(frames[1:]):
            stirred = Change(replay.logs(frame), replay.logs(before)).over(FAINT) & near
            if stirred.sum() < 0.03 * replay.die**2:
                now, then = replay.logs(frames[0]), replay.logs(frame)
                since = Change(now, then)
                beside = near & ~(replay.within(0.65, place) | self._lying)
                # Its new shadow only darkens and hides no edge, but a bright die lights its rim.
                erased = edges(then) > 0.03 + 1.5 * widened(edges(now))
                bright = since.light[replay.within(0.4, place)].mean() > 2 * PLAIN
                lighter = (since.light > 0) & ~(replay.within(0.9, place) & bright)
                went = since.over(FAINT) & (erased | lighter) & beside
                small = 0.05 < went.sum() / replay.die**2 < 2
                # A finger follows through, while a hand that lets a die go draws back.
                drew_back = self._hand_in(near, frames[0]) < 0.5 * self._hand_in(near, frame)
                return frames[: frames.index(frame)] if small and not drew_back else []
        return []

    def _hand_in(self, area: Mask, frame: Snapshot) -> int:
        """The pixels there of what reaches in from the edge."""
        found = blobs(self._things(frame) & ~self._dice, self._replay.die)
        return sum(int((blob.mask & area).sum()) for blob in found if blob.at_edge)

    def _tumbled(self, place: Place, frames: list[Snapshot], *, alone: bool) -> bool:
        replay, turned, next_at = self._replay, False, place
        for early, step in enumerate(way_back(replay, place, frames)):
            if self._is_held(step, next_at, early, frames[0]):
                return False
            next_at, travel = step.at, dist(step.at, place) / replay.die
            in_view = step.rolling and replay.inset(step.at) > 0.4
            if in_view and travel > _TRAVEL / 2 and not turned:
                turned = has_turned(replay, place, step, frames[0])
            far = travel > (_SHORT_TRAVEL if alone or early > 3 else _TRAVEL)
            if turned and far and early > 1:  # in one frame, a finger may pass for it
                return True
            if travel > _LONGEST_SKID and not turned:
                return False
        return False

    def _is_held(self, step: Step, next_at: Place, early: int, at_rest: Snapshot) -> bool:
        """Whether a hand is on it, or where it is next. One on a die that it touches is not."""
        replay, frame = self._replay, step.frame
        dice = replay.within(0.65, *self._places, *step.rolling[: self._count])
        if self._is_covered(step.at, frame, replay.within(0.9, *step.rolling[: self._count])):
            return True
        moved = replay.against_now(frame).over(PLAIN)
        things = self._things(frame)
        if early:
            things |= self._camouflaged(step.at, frame, dice)
            things &= self._stirring(frame, at_rest)
        near = replay.within(0.9, step.at, next_at)
        found = (blob for blob in blobs(things & ~dice, replay.die) if blob.touches(near))
        # A slow lone die leaves no streak, so it is not what reaches in from the edge.
        slow = self._count == 1 and dist(step.at, next_at) < 0.5 * replay.die
        return any(self._is_hand(blob, 0 if slow else early, moved) for blob in found)

    def _camouflaged(self, at: Place, frame: Snapshot, dice: Mask) -> Mask:
        """What would pass for a shadow, but for the highlights on its fingers and knuckles."""
        replay = self._replay
        change, around = replay.against_table(frame), replay.within(3.5, at) & ~dice
        plain = (change.recoloured | (change.light > 1.5 * PLAIN)) & around
        lit = change.highlights(0.7 * replay.die) & around & ~plain
        is_hand = lit.sum() > max(0.3 * replay.die**2, plain.sum() / 3)
        return np.asarray(change.over(FAINT / 2) & is_hand)

    def _is_covered(self, at: Place, frame: Snapshot, rolling: Mask | bool = False) -> bool:
        """Whether the table's grain is gone round there. It shows through a shadow, but not
        through a hand, even one of the table's own colour. A faint grain says nothing."""
        replay = self._replay
        ring = replay.within(1.6, at) & ~replay.within(0.8, at) & ~(self._dice | rolling)
        agreeing = replay.against_table(frame).same_grain
        usual = float(agreeing[~self._dice].mean())
        enough = ring.sum() > 0.5 * replay.die**2
        return bool(usual > 0.6 and enough and agreeing[ring].mean() < 0.4 * usual)

    def _stirring(self, frame: Snapshot, at_rest: Snapshot) -> Mask:
        """If only dice have moved since that frame, where they were; otherwise everywhere.

        A hand that kept still did not carry a die that came to rest clear of it.
        """
        replay = self._replay
        moved = Change(replay.logs(frame), replay.logs(at_rest)).over(FAINT)
        only_dice = (moved & ~self._dice).sum() < 2 * self._count * replay.die**2
        return moved | self._dice if only_dice else np.ones_like(moved)

    def _is_hand(self, blob: Blob, early: int, moved: Mask) -> bool:
        """In the frames before they rest, what comes in over the edge may be the dice."""
        rest = blob.mask & ~self._dice
        area, moving = (int(mask.sum()) / self._replay.die**2 for mask in (rest, rest & moved))
        if not blob.at_edge:
            return max(moving, area / 2) > 1 + 1.5 * self._count
        return area > (1 + 1.2 * self._count if early else 0.8)
