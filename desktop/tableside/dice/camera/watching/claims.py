"""Which track may claim something that is seen in a frame as its own die."""

from dataclasses import dataclass

from tableside.dice.camera.reading import SURE_DIE, Sighting
from tableside.dice.camera.watching.motion import Snapshot
from tableside.dice.camera.watching.track import ALIKE, JUST_NOW, Track


@dataclass(frozen=True)
class Claims:
    now: Snapshot
    before: Snapshot
    """The frame before, whether or not it was read."""

    def as_a_spare(self, track: Track, seen: Sighting) -> bool:
        """It has first claim to its own image, before a die that has just flown over it."""
        lain = track.known and track.last.is_die and self.in_place(track, seen)
        return lain and track.looks_like(self.now.spot(seen.box))

    def in_place(self, track: Track, seen: Sighting) -> bool:
        if seen.box.gap(track.last.box) >= 0.35:
            return False
        if not track.known:
            return True
        # A die may land on a mark that looked a little like one.
        alike = track.is_plain and (seen.presence < SURE_DIE or self._may_be_it(track, seen))
        return alike or self._is_read_afresh(track, seen)

    def nudged(self, track: Track, seen: Sighting) -> bool:
        just_seen = self.now.time - track.seen_at < 0.25 and track.last.is_die
        same = seen.outcome == track.last.outcome
        return just_seen and same and seen.box.gap(track.last.box) < 0.9

    def _may_be_it(self, track: Track, seen: Sighting) -> bool:
        """After a while out of sight, the same face in its place may be a new throw's."""
        lately = self.now.time - track.lay_until < JUST_NOW
        same = seen.outcome == track.last.outcome
        return same and (lately or track.looks_like(self.now.spot(seen.box)))

    def _is_read_afresh(self, track: Track, seen: Sighting) -> bool:
        """Not another die that rolls over it, and leaves most of its box as it was."""
        still = self.before.spot(seen.box).likeness(self.now.spot(seen.box)) > ALIKE
        return still and track.is_unchanged(self.now)
