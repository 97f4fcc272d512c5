"""Follows each die from frame to frame, and tells the newly arrived from those lying there."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from tableside.dice.camera.reading import SURE_DIE, SURE_NOTHING, Sighting
from tableside.dice.camera.watching.history import History
from tableside.dice.camera.watching.motion import Motion, Snapshot, Spot

TIPPING_SECONDS = 0.35
"""How long a die takes to fall onto its next face."""
_STILL = 0.13
"""How far, in dice, one at rest may seem to wander."""
_ALIKE, _UNMOVED = 0.8, 0.97
_JUST_NOW = 0.7
"""Seconds, too few in which to pick a die up and throw it."""
_LONGEST_HELD = 5
"""Seconds for which a die out of sight may still be lying under a finger."""


class Track:
    """One die, or one thing that may be a die."""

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
        if resized or strayed or likeness < _ALIKE:
            if spot.likeness(self._landed) < _ALIKE:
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
        return snapshot.spot(self.last.box).likeness(self.spot) > _ALIKE

    def looks_like(self, spot: Spot) -> bool:
        """As it lay, turned the same way."""
        return max(map(spot.likeness, (self._landed, self._undisturbed))) > _ALIKE

    def lies_as(self, earlier: "Track") -> bool:
        """In the same place, and turned the same way."""
        return earlier.looks_like(self.spot) and self.last.box.gap(earlier.last.box) < 2 * _STILL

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
        bare = spot.is_bare() or any(place.likeness(table) > _ALIKE for table in self.beneath)
        if not bare:  # a fingertip can hide a die and little else
            return vacant > 1.5
        self.emptied_at = self.emptied_at or snapshot.time
        return calm or vacant > 0.5

    @property
    def may_be_gone(self) -> bool:
        return self._vacant_since is not None


class Tracks:
    def __init__(self, history: History) -> None:
        self.all: list[Track] = []
        self.gone: deque[Track] = deque(maxlen=12)
        """Dice that seemed to be taken away. A hand like the table may only be covering them."""
        self._history, self._followed_at = history, float("-inf")

    @property
    def lain(self) -> list[Track]:
        """The dice that lie on the table or lately did, and are no part of the next throw."""
        return [one for one in (*self.all, *self.gone) if one.known and one.last.is_die]

    def clear(self) -> None:
        self.all = []
        self.gone.clear()

    def forget_the_new(self) -> None:
        self.all = [track for track in self.all if track.known]

    def pan(self, by: tuple[float, float]) -> None:
        for track in (*self.all, *self.gone):
            track.pan(by)

    def follow(self, sightings: Iterable[Sighting], snapshot: Snapshot, motion: Motion) -> None:
        now, missing = snapshot.time, list(self.all)
        loose = [seen for seen in sightings if seen.presence > SURE_NOTHING]

        def in_place(track: Track, seen: Sighting) -> bool:
            # A die may land on a mark that looked a little like one.
            alike = seen.outcome == track.last.outcome or seen.presence < SURE_DIE
            same = not track.known or (alike and track.is_plain)
            return seen.box.gap(track.last.box) < 0.35 and (same or read_afresh(track, seen))

        def read_afresh(track: Track, seen: Sighting) -> bool:
            """Not another die that rolls over it, and leaves most of its box as it was."""
            before = self._history.recent[max(0, len(self._history.recent) - 2)]
            still = before.spot(seen.box).likeness(snapshot.spot(seen.box)) > _ALIKE
            return still and track.is_unchanged(snapshot)

        def spare(track: Track, seen: Sighting) -> bool:
            """It has first claim to its own image, before a die that has just flown over it."""
            lain = track.known and track.last.is_die and in_place(track, seen)
            return lain and track.looks_like(snapshot.spot(seen.box))

        def nudged(track: Track, seen: Sighting) -> bool:
            just_seen = now - track.seen_at < 0.25 and track.last.is_die
            same = seen.outcome == track.last.outcome
            return just_seen and same and seen.box.gap(track.last.box) < 0.9

        def pair(fits: Callable[[Track, Sighting], bool]) -> None:
            pairs = [(track, seen) for track in missing for seen in loose if fits(track, seen)]
            for track, seen in sorted(pairs, key=lambda pair: pair[1].box.gap(pair[0].last.box)):
                if track in missing and seen in loose:
                    loose.remove(seen)
                    if track.known and track.last.is_die and seen.presence < SURE_DIE:
                        continue  # half hidden: remember it as it was
                    missing.remove(track)
                    track.update(seen, snapshot, motion)

        for fits in (spare, in_place, nudged):
            pair(fits)
        self.all += [Track(seen, snapshot) for seen in loose]
        hidden = [track for track in missing if track.known and track.last.is_die]
        unread = [past for past in self._history.recent if past.time > self._followed_at]
        self._followed_at = now
        for track in hidden:
            if lay := next(filter(track.is_unchanged, reversed(unread)), None):
                track.lay_until, track.emptied_at = lay.time, None
        for track in self.all:
            if not track.known and track.since == now:
                self._explain(track, hidden)
        for track in missing:
            blinked = now - track.seen_at < 0.3 and track.is_unchanged(snapshot)
            if track.is_gone(snapshot, motion) if track.known else not blinked:
                self.all.remove(track)
                if track.known and track.last.is_die:
                    self.gone.append(track)

    def _explain(self, track: Track, hidden: list[Track]) -> None:
        box, recent = track.last.box, self._history.recent
        track.beneath_box = box
        if len(recent) > 1 and track.is_unchanged(recent[-2]):  # which may not have been read
            track.since = recent[-2].time
        track.arrived = any(past.spot(box).likeness(track.spot) < 0.7 for past in recent)
        earlier = (*self._history.calm, recent[0])
        spots = [past.spot(box) for past in earlier]
        track.beneath = [spot for spot in spots if spot.likeness(track.spot) < 0.7]
        if not track.is_plain and any(spot.likeness(track.spot) > _ALIKE for spot in spots):
            track.arrived = False  # a pattern in the cloth, over which a hand has passed
        for other in hidden:
            if other.last.outcome == track.last.outcome:
                just_now = track.seen_at - other.lay_until < _JUST_NOW
                track.pushed |= box.gap(other.last.box) < 2.5
                track.carried |= just_now and track.spot.likeness(other.spot) > _ALIKE

    def lay_there(self, die: Track) -> bool:
        """Whether it lay just so before. Two d20s in one place look alike but for their faces."""
        if before := [one.last for one in self.lain if die.lies_as(one)]:
            seen = die.agreed()
            return not seen.is_clear or any(
                one.outcome == seen.outcome or not one.is_clear for one in before
            )
        earlier = (one for one in self._history.samples if one.time < die.landed_at - 0.3)
        return any(map(die.is_unchanged, earlier))

    def never_left(self, die: Track) -> bool:
        """Whether it was only hidden for an instant, as by other dice that flew over it."""
        landed = die.landed_at
        pauses = [time for time in self._history.pauses if time < landed - 0.1]
        since = min(landed - TIPPING_SECONDS, max([landed - _JUST_NOW, *pauses]))
        return any(
            since < past.time < landed and die.is_unchanged(past) for past in self._history.recent
        )

    def tipped_into(self, die: Track) -> set[Track]:
        """The dice that lay on the table and may have rolled over to become this one."""
        landed, now = die.landed_at, self._history.recent[-1]

        def may_be(other: Track) -> bool:
            gap, alike = die.last.box.gap(other.last.box), die.last.sides == other.last.sides
            if other.lay_until > landed + 0.2 or other.last.box.size > 2 * die.last.box.size:
                return False
            if other.emptied_at is None and alike and gap < 2 and not die.from_afar:
                return landed - other.lay_until < _LONGEST_HELD
            near = gap < 3 or (alike and other.emptied_at is not None)
            paused = any(other.lay_until < time < landed - 0.1 for time in self._history.pauses)
            return near and not paused and landed - other.lay_until < _JUST_NOW

        lain = (one for one in self.lain if one.is_plain)
        return {one for one in lain if one.lay_until < now.time and not one.found and may_be(one)}

    def may_be_cleared(self, die: Track) -> bool:
        """Whether it came free, and is doubted only for a die that a hand may yet uncover."""
        return bool(die.free) and any(one.emptied_at is None for one in self.tipped_into(die))

    def settle(self, thrown: list[Track], forget_before: float) -> None:
        """Makes those dice known, and drops any that have long been out of sight."""
        for became in [self.tipped_into(track) for track in thrown if track.free is False]:
            if len(became) == 1:
                became.pop().found = True
        for track in thrown:
            track.known = True
        self.all = [t for t in dict.fromkeys(self.all + thrown) if t.seen_at >= forget_before]
