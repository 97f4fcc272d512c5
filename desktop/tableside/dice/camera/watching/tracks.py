"""Follows each die from frame to frame, and tells the newly arrived from those lying there."""

from collections import deque
from collections.abc import Callable, Iterable

from tableside.dice.camera.reading import SURE_DIE, SURE_NOTHING, Sighting
from tableside.dice.camera.watching.claims import Claims
from tableside.dice.camera.watching.history import History
from tableside.dice.camera.watching.motion import Motion, Snapshot
from tableside.dice.camera.watching.track import ALIKE, JUST_NOW, Track

TIPPING_SECONDS = 0.35
"""How long a die takes to fall onto its next face."""
_LONGEST_HELD = 5
"""Seconds for which a die out of sight may still be lying under a finger."""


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

        def pair(fits: Callable[[Track, Sighting], bool]) -> None:
            pairs = [(track, seen) for track in missing for seen in loose if fits(track, seen)]
            for track, seen in sorted(pairs, key=lambda pair: pair[1].box.gap(pair[0].last.box)):
                if track in missing and seen in loose:
                    loose.remove(seen)
                    if track.known and track.last.is_die and seen.presence < SURE_DIE:
                        continue  # half hidden: remember it as it was
                    missing.remove(track)
                    track.update(seen, snapshot, motion)

        claims = Claims(snapshot, before=[*self._history.recent][-2:][0])
        for fits in (claims.as_a_spare, claims.in_place, claims.nudged):
            pair(fits)
        self.all += [Track(seen, snapshot) for seen in loose]
        hidden = [track for track in missing if track.known and track.last.is_die]
        unread = [past for past in self._history.recent if past.time > self._followed_at]
        self._followed_at = now
        for track in hidden:
            if lay := next(filter(track.lies_in, reversed(unread)), None):
                track.lay_until, track.emptied_at = lay.time, None
        for track in self.all:
            if not track.known and track.since == now:
                self._explain(track, hidden)
        for track in missing:
            blinked = now - track.seen_at < 0.3 and track.is_unchanged(snapshot)
            if track.known and self._is_doubled(track, now):
                self.all.remove(track)
            elif track.is_gone(snapshot, motion) if track.known else not blinked:
                self.all.remove(track)
                if track.known and track.last.is_die:
                    self.gone.append(track)

    def _is_doubled(self, track: Track, now: float) -> bool:
        """Whether another track has its die, as after a hand passed and the camera drifted."""
        seen = (one for one in self.all if one.known and one.seen_at == now and one.is_plain)
        return any(
            one.last.outcome == track.last.outcome and one.is_in_place_of(track) for one in seen
        )

    def _explain(self, track: Track, hidden: list[Track]) -> None:
        box, recent = track.last.box, self._history.recent
        track.beneath_box = box
        if len(recent) > 1 and track.is_unchanged(recent[-2]):  # which may not have been read
            track.since = recent[-2].time
        track.arrived = any(past.spot(box).likeness(track.spot) < 0.7 for past in recent)
        earlier = (*self._history.calm, recent[0])
        spots = [past.spot(box) for past in earlier]
        track.beneath = [spot for spot in spots if spot.likeness(track.spot) < 0.7]
        if not track.is_plain and any(spot.likeness(track.spot) > ALIKE for spot in spots):
            track.arrived = False  # a pattern in the cloth, over which a hand has passed
        for other in hidden:
            if other.last.outcome == track.last.outcome and other.lay_until < track.seen_at:
                just_now = track.seen_at - other.lay_until < JUST_NOW
                track.pushed |= box.gap(other.last.box) < 2.5
                track.carried |= just_now and track.spot.likeness(other.spot) > ALIKE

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
        since = min(landed - TIPPING_SECONDS, max([landed - JUST_NOW, *pauses]))
        return any(
            since < past.time < landed and die.is_unchanged(past) for past in self._history.recent
        )

    def is_counted(self, die: Track) -> bool:
        """Whether a known die has lain in its place since it landed, and so is this one. Half under
        a finger, a die looks new, yet can be followed back to its throw."""
        return any(one.lay_until > die.landed_at and die.is_in_place_of(one) for one in self.lain)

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
            return near and not paused and landed - other.lay_until < JUST_NOW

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
        for track in self.all:  # a faint die of this throw must not answer the next question
            if not (track.known or track.is_plain):
                track.free = False
        self.all = [t for t in dict.fromkeys(self.all + thrown) if t.seen_at >= forget_before]
