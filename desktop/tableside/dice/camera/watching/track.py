"""One die, or one thing that may be a die, as it is seen from frame to frame."""

from collections import deque
from dataclasses import replace

import numpy as np

from tableside.dice.camera.reading import SURE_DIE, Sighting
from tableside.dice.camera.watching.motion import Motion, Snapshot, Spot

ALIKE, _UNMOVED = 0.8, 0.97
JUST_NOW = 0.7
"""Seconds, too few in which to pick a die up and throw it."""
_STILL = 0.13
"""How far, in dice, one at rest may seem to wander."""


class Track:
    def __init__(self, seen: Sighting, snapshot: Snapshot) -> None:
        self.known = False
        """It has been reported or passed over, so it is no part of the next throw."""
        self.arrived = False
        """Its place looked different a moment before it came to rest there."""
        self.pushed = False
        """A die with this face has just gone missing close by."""
        self.carried = False
        """Its very image lay elsewhere an instant ago, as when the camera is knocked."""
        self.free: bool | None = None
        """Whether it came to rest free of the hand; None until that has been looked into."""
        self.touched = False
        """It was not free, and a hand was plainly on it."""
        self.from_afar = False
        """It was seen on its way, further off than a die that is tipped over goes."""
        self.found = False
        """It went missing, and has turned up as another track."""
        self.landed_at = self.moved_at = snapshot.time
        self.beneath: list[Spot] = []
        """Its place before it came, by which the table is known to be bare again."""
        self.beneath_box = seen.box
        self.lay_until = snapshot.time
        """When it was last in view, whether or not that frame was read."""
        self.emptied_at: float | None = None
        """When bare table was first seen in its place."""
        self._vacant_since: float | None = None
        self._rest(seen, snapshot, snapshot.spot(seen.box))
        self._landed = self._undisturbed = self.spot

    @property
    def is_plain(self) -> bool:
        return self.last.presence >= SURE_DIE

    def _rest(self, seen: Sighting, snapshot: Snapshot, spot: Spot) -> None:
        self.last, self.spot, self.seen_at = seen, spot, snapshot.time
        self.since, self.readings = snapshot.time, deque([seen], maxlen=8)
        self.closer_views: list[Sighting] = []
        self.lean: tuple[float, float] | None = None
        """On a closer look."""
        self._anchor, self._anchor_spot, self._anchored_at = seen.box, spot, snapshot.time

    def update(self, seen: Sighting, snapshot: Snapshot, motion: Motion) -> None:
        spot, self._vacant_since = snapshot.spot(seen.box), None
        self.lay_until, self.emptied_at, self.found = snapshot.time, None, False
        if not self.known:
            self._landed = spot
        if motion.share_near(seen.box, 1.5) < 0.02:
            self._undisturbed = spot
        # At the anchor, a box's jitter does not count; at the box, a drifting camera does not.
        in_place = snapshot.spot(self._anchor).likeness(self._anchor_spot)
        likeness = max(in_place, spot.likeness(self._anchor_spot))
        elsewhere = seen.box.gap(self._anchor) > 2 * _STILL
        # Once a thrown die has stopped, a slight shift is the camera's and must not hold it up.
        shifted = elsewhere if self.free else seen.box.gap(self._anchor) > _STILL
        strayed = shifted and in_place < _UNMOVED
        # A fist can pass for a large die, and then leave a real one in its place.
        resized = not 1 / 2 < seen.box.size / self._anchor.size < 2
        if resized or strayed or likeness < ALIKE:
            if spot.likeness(self._landed) < ALIKE:
                self.moved_at = snapshot.time
            if resized or elsewhere or seen.outcome != self.last.outcome:
                self.free = None
            self._rest(seen, snapshot, spot)
            return
        self.last, self.spot, self.seen_at = seen, spot, snapshot.time
        self.readings.append(seen)
        if snapshot.time - self._anchored_at > 0.25:  # slow drift must not add up to a move
            self._anchor, self._anchor_spot, self._anchored_at = seen.box, spot, snapshot.time

    def pan(self, by: tuple[float, float]) -> None:
        self.last, self._anchor = self.last.moved(*by), self._anchor.moved(*by)
        self.beneath_box = self.beneath_box.moved(*by)

    def agreed(self) -> Sighting:
        """The readings since it came to rest, as one. In the first it may still have rocked."""
        readings = [*self.readings][len(self.readings) > 3 :]
        across, down = np.mean([seen.lean for seen in readings], axis=0).tolist()
        return replace(
            self.last,
            presence=float(np.mean([seen.presence for seen in readings])),
            chances=tuple(np.mean([seen.chances for seen in readings], axis=0).tolist()),
            lean=(across, down),
            cut=2 * sum(seen.cut for seen in readings) >= len(readings),
        )

    def is_unchanged(self, snapshot: Snapshot) -> bool:
        return snapshot.spot(self.last.box).likeness(self.spot) > ALIKE

    def lies_in(self, snapshot: Snapshot) -> bool:
        """As it was last seen, which may have been half under another die, or as it lay before."""
        return self.is_unchanged(snapshot) or self.looks_like(snapshot.spot(self.last.box))

    def looks_like(self, spot: Spot) -> bool:
        """As it lay, turned the same way."""
        return max(map(spot.likeness, (self._landed, self._undisturbed))) > ALIKE

    def lies_as(self, earlier: "Track") -> bool:
        """In the same place, and turned the same way."""
        return earlier.looks_like(self.spot) and self.is_in_place_of(earlier)

    def is_in_place_of(self, other: "Track") -> bool:
        return self.last.box.gap(other.last.box) < 2 * _STILL

    def is_gone(self, snapshot: Snapshot, motion: Motion) -> bool:
        """For a die that is not seen: whether it was taken away, rather than hidden."""
        spot = snapshot.spot(self.last.box)
        in_view = any(map(spot.has_surround_of, (self._landed, self._undisturbed, *self.beneath)))
        if self.is_unchanged(snapshot) or not in_view:
            self._vacant_since = None
            return False
        if self._vacant_since is None:
            self._vacant_since = snapshot.time
        vacant, calm = (
            snapshot.time - self._vacant_since,
            motion.share_near(self.last.box, 4) < 0.01,
        )
        place = snapshot.spot(self.beneath_box)  # a fine grain is unlike itself a pixel away
        bare = spot.is_bare() or any(place.likeness(table) > ALIKE for table in self.beneath)
        if not bare:  # a fingertip can hide a die and little else
            return vacant > 1.5
        self.emptied_at = self.emptied_at or snapshot.time
        return calm or vacant > 0.5

    @property
    def may_be_gone(self) -> bool:
        return self._vacant_since is not None
