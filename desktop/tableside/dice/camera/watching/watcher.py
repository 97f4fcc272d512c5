"""Turns frames into throws: dice that moved, came to rest and were read alike several times."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

from cv2.typing import MatLike

from tableside.dice.camera.area import WHOLE, Area
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import PERHAPS_MORE, Hints, Sighting
from tableside.dice.camera.watching.history import History
from tableside.dice.camera.watching.landing import Landing, Umpire
from tableside.dice.camera.watching.level import Level
from tableside.dice.camera.watching.motion import Motion, Snapshot, Spot
from tableside.dice.camera.watching.track import Track
from tableside.dice.camera.watching.tracks import Tracks

_REST_SECONDS = 0.19
_READINGS = 3
_DOUBT_SECONDS = 0.45
"""An unsure throw is watched this long, in case a shadow passes or the focus comes back."""
_BLUR_SECONDS = 0.75
"""How long dice at rest wait for a blur, which may be a die or somebody's fingers."""
_PATIENCE_SECONDS = 1.5
"""How long they wait for a die that is seen rolling, or that the game still wants."""
_GLANCE_SECONDS = 0.19
"""How often the dice are read while all that is new in the picture is still moving."""
_GAP_SECONDS = 1.5
_FORGET_SECONDS = 10
_MOST_SCENERY = 100


@dataclass(frozen=True)
class _Open:
    """A throw that is at rest and not yet reported."""

    tracks: list[Track]
    dice: list[Track]
    """Those of the tracks that are more likely dice than not."""
    landing: Landing

    def is_snatched(self, now: Snapshot, motion: Motion) -> bool:
        """Whether a hand has come down on it, so that waiting longer would lose it."""
        lost = [die for die in self.dice if die.seen_at < now.time]
        # A hand that came in frames that were not read may be keeping still by now.
        covered = len(lost) == len(self.dice) > 1 and not any(d.is_unchanged(now) for d in lost)
        return covered or any(motion.share_near(die.last.box, 2) > 0.3 for die in lost)


class Watcher:
    def __init__(self, reader: Reader, area: Area = WHOLE) -> None:
        self.area = area
        self.level = Level()
        self._reader = reader
        self._expected: Sequence[int] = ()
        self._history = History()
        self._tracks = Tracks(self._history)
        self._umpire = Umpire(reader, self._history, self._tracks, self.level)
        self._scenery: list[tuple[Sighting, Spot]] = []
        self._last: Snapshot | None = None
        self._changed: Snapshot | None = None
        self._waiting: _Open | None = None
        self._busy_until = 0.0
        self._read_at = self._closed_at = float("-inf")
        self._interrupted = False

    def expect(self, count: int, sides: int) -> None:
        """The dice that the game is asking for. A D100 is a d% and a d10."""
        self._expected = [100, 10] * count if sides == 100 else [sides] * count

    def see(self, frame: MatLike, time: float) -> Landing | None:
        """Takes the next frame. It runs the nets only while something is changing."""
        if not self._waiting:  # an open throw is judged by the question that it was thrown for
            self._umpire.asked = self._expected
        height, width = frame.shape[:2]
        left, top, right, bottom = self.area.window(width, height)
        frame = frame[top:bottom, left:right]
        snapshot = Snapshot(frame, time)
        last, self._last = self._last, snapshot
        if last is None or self._changed is None or last.shape != snapshot.shape:
            self._history.clear()
            self._tracks.clear()
            self._waiting = None
            self._changed, self._busy_until = snapshot, time + _DOUBT_SECONDS
        elif (stalled := time - last.time > _GAP_SECONDS) or _is_switched(last, snapshot):
            self._history.clear()  # so that nothing counts as having been seen to arrive
            self._tracks.forget_the_new()
            self._waiting = None
            self._interrupted, self._busy_until = stalled, time + _DOUBT_SECONDS
        motion = Motion(self._changed, snapshot)
        self._history.add(snapshot, motion)
        if snapshot.is_dark:
            self._tracks.forget_the_new()
            self._changed, self._waiting, self._interrupted = snapshot, None, False
            return None
        if motion or any(motion.pan):
            self._busy_until = time + _REST_SECONDS
        elif time > self._busy_until and all(
            track.known and not track.may_be_gone for track in self._tracks.all
        ):
            if self._changed not in self._history.calm:
                self._history.calm.append(self._changed)
            self._interrupted = False
            return None
        if motion or any(motion.pan):  # so that a slow drift adds up, until it can be seen
            self._changed = snapshot
        self._tracks.pan(motion.pan)
        if any(motion.pan):
            self._umpire.frames.clear()
        settling = any(not t.known and t.is_unchanged(snapshot) for t in self._tracks.all)
        if motion and not settling and time - self._read_at < _GLANCE_SECONDS:
            return None
        self._read_at = time
        self._umpire.frames.append((time, frame))
        self._tracks.follow(self._read(frame, snapshot), snapshot, motion)
        for track in self._tracks.all:
            if not track.known and _has_rested(track, time):
                beside = not self.area.holds(track.last.box.x, track.last.box.y, width, height)
                track.known = beside or not (track.arrived or self._interrupted)
        return self._decide(time, motion)

    def hints(self) -> Hints:
        """For reading the last frame. Spare dice and the table's pattern are not read again until
        their place changes."""
        if (last := self._last) is None:
            return Hints(live=True)
        still = [track for track in self._tracks.all if track.is_unchanged(last)]
        self._scenery = [
            (one, spot) for one, spot in self._scenery if last.spot(one.box).likeness(spot) > 0.9
        ]
        settled = [track.last for track in still if track.known] + [one for one, _ in self._scenery]
        places = [track.last.box for track in still]
        asked, mirrored = set(self._umpire.asked), self._umpire.mirror.mirrored
        return Hints(asked, self.level.flat, settled, live=True, still=places, mirrored=mirrored)

    def _read(self, frame: MatLike, snapshot: Snapshot) -> Sequence[Sighting]:
        reading = self._reader.read(frame, self.hints())
        scenery = [one for one, _ in self._scenery]
        for one in reading.dismissed:
            if all(one.box.overlap(other.box) <= 0.7 for other in scenery):
                self._scenery.append((one, snapshot.spot(one.box)))
        del self._scenery[:-_MOST_SCENERY]
        return reading.sightings

    def _decide(self, time: float, motion: Motion) -> Landing | None:
        waiting, self._waiting = self._waiting, None
        if waiting and waiting.is_snatched(self._history.recent[-1], motion):
            return self._close(waiting, time)
        new = [track for track in self._tracks.all if not track.known]
        rested = [track for track in new if _has_rested(track, time)]
        dice = [track for track in rested if track.agreed().is_die]
        if not dice:
            for track in rested:
                track.known = time - track.since > _PATIENCE_SECONDS
            return None
        unjudged = [die for die in dice if die.free is None]
        self._umpire.look_back(unjudged, new, since=self._closed_at - _REST_SECONDS)
        rested, dice = ([t for t in some if not t.known] for some in (rested, dice))
        if not dice:
            return None
        waited = time - max(track.since for track in dice)
        too_few = self._umpire.are_too_few(dice)
        rolling = any(t.arrived and (t.is_plain or too_few) for t in new if t not in rested)
        hidden = bool(motion) and too_few and any(die.free for die in dice)
        landing = self._umpire.landing(rested, dice)
        if (rolling or hidden) and waited < _PATIENCE_SECONDS:
            self._waiting = _Open(rested, dice, replace(landing, doubt=PERHAPS_MORE))
            return None
        throw = _Open(rested, dice, landing)
        if any(map(self._tracks.may_be_cleared, dice)) and waited < _PATIENCE_SECONDS:
            self._waiting = throw
            return None
        blur = motion and motion.has_tumbling(median(track.last.box.size for track in dice))
        if waited < (_BLUR_SECONDS if blur else _DOUBT_SECONDS if throw.landing.doubt else 0):
            self._waiting = throw
            return None
        return self._close(throw, time)

    def _close(self, throw: _Open, time: float) -> Landing | None:
        dice, self._closed_at = throw.dice, time
        self._tracks.settle(throw.tracks, forget_before=time - _FORGET_SECONDS)
        if sum(die.carried for die in dice) > 1:
            if self._umpire.replay(dice).is_another_view:  # or they were carried on a palm
                self.level.forget()
                self._history.samples.clear()
            return None
        if all(die.carried or (die.pushed and throw.landing.lying) for die in dice):
            return None
        seen, frame = throw.landing.reading.dice, throw.landing.frame
        self._umpire.mirror.learn(frame, seen, self.hints())
        if not throw.landing.lying:
            self.level.learn(seen, max(frame.shape))
            self._umpire.legibility.learn(seen)
        return replace(throw.landing, time=time)


def _is_switched(last: Snapshot, now: Snapshot) -> bool:
    """Whether the light has gone or come. A bare black mat is as dark, and stays so under dice."""
    return last.is_dark != now.is_dark and not (last.is_mostly_dark and now.is_mostly_dark)


def _has_rested(track: Track, time: float) -> bool:
    long_enough = time - track.since >= _REST_SECONDS
    return long_enough and len(track.readings) >= _READINGS
