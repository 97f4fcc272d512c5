"""Turns frames into throws: dice that moved, came to rest and were read alike several times."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.area import WHOLE, Area
from tableside.dice.camera.box import Box
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import OUTCOMES, PERHAPS_MORE, UNASKED, Hints, Reading, Sighting
from tableside.dice.camera.watching.closer import needs_a_closer_look, pooled, turned_views
from tableside.dice.camera.watching.hands import Hands
from tableside.dice.camera.watching.history import History
from tableside.dice.camera.watching.level import Level
from tableside.dice.camera.watching.motion import Motion, Snapshot, Spot
from tableside.dice.camera.watching.replay import Replay
from tableside.dice.camera.watching.strays import came_alone, strays
from tableside.dice.camera.watching.tracks import Track, Tracks

PERHAPS_PLACED = "Some of the dice may have been set down by hand."
PERHAPS_KNOCKED = "A die that lay there may have been knocked."
PERHAPS_MISTYPED = "A die may have been taken for another type."
PERHAPS_COCKED = "This die is the first here, so the camera cannot tell whether it lies flat."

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
class Landing:
    reading: Reading
    frame: MatLike
    """The part of the frame that was read, to which the reading's boxes refer."""
    time: float
    doubt: str
    """Why the table must be asked; empty when it need not be."""
    lying: bool
    """The dice were set down or turned by hand, or came while the camera was not looking."""


@dataclass(frozen=True)
class _Open:
    """A throw that is at rest and not yet reported."""

    tracks: list[Track]
    dice: list[Track]
    """Those of the tracks that are more likely dice than not."""
    landing: Landing

    def is_snatched(self, time: float, motion: Motion) -> bool:
        """Whether a hand has come down on it, so that waiting longer would lose it."""
        lost = (die for die in self.dice if die.seen_at < time)
        return any(motion.share_near(die.last.box, 2) > 0.3 for die in lost)


class Watcher:
    def __init__(self, reader: Reader, area: Area = WHOLE) -> None:
        self.area = area
        self.level = Level()
        self._reader = reader
        self._expected: Sequence[int] = ()
        self._asked: Sequence[int] = ()
        """As `_expected`, but an open throw is judged by the question that it was thrown for."""
        self._history = History()
        self._tracks = Tracks(self._history)
        self._frames: deque[tuple[float, MatLike]] = deque(maxlen=3)
        """The last that were read, each with its time, since the camera last moved."""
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
        if not self._waiting:
            self._asked = self._expected
        height, width = frame.shape[:2]
        left, top, right, bottom = self.area.window(width, height)
        frame = frame[top:bottom, left:right]
        snapshot = Snapshot(frame, time)
        last, self._last = self._last, snapshot
        if last is None or self._changed is None or last.shape != snapshot.shape:
            self._history.clear()
            self._tracks, self._waiting = Tracks(self._history), None
            self._changed, self._busy_until = snapshot, time + _DOUBT_SECONDS
        elif time - last.time > _GAP_SECONDS or snapshot.is_dark:
            self._history.clear()  # so that nothing counts as having been seen to arrive
            self._tracks.forget_the_new()
            self._waiting = None
            self._interrupted, self._busy_until = not snapshot.is_dark, time + _DOUBT_SECONDS
        if snapshot.is_dark:
            return None
        motion = Motion(self._changed, snapshot)
        self._history.add(snapshot, motion)
        if motion or any(motion.pan):
            self._busy_until = time + _REST_SECONDS
        elif time > self._busy_until and all(
            track.known and not track.may_be_gone for track in self._tracks.all
        ):
            if self._changed not in self._history.calm:
                self._history.calm.append(self._changed)
            self._interrupted = False
            return None
        self._changed = snapshot
        self._tracks.pan(motion.pan)
        if any(motion.pan):
            self._frames.clear()
        settling = any(not t.known and t.is_unchanged(snapshot) for t in self._tracks.all)
        if motion and not settling and time - self._read_at < _GLANCE_SECONDS:
            return None
        self._read_at = time
        self._frames.append((time, frame))
        self._tracks.follow(self._read(frame, snapshot), snapshot, motion)
        for track in self._tracks.all:
            if not track.known and _has_rested(track, time):
                beside = not self.area.holds(track.last.box.x, track.last.box.y, width, height)
                track.known = beside or not (track.arrived or self._interrupted)
        return self._decide(frame, time, motion)

    def _read(self, frame: MatLike, snapshot: Snapshot) -> Sequence[Sighting]:
        """Spare dice and the table's pattern are not read again until their place changes."""
        known = [t.last for t in self._tracks.all if t.known and t.is_unchanged(snapshot)]
        self._scenery = [
            (one, spot)
            for one, spot in self._scenery
            if snapshot.spot(one.box).likeness(spot) > 0.9
        ]
        scenery = [one for one, _ in self._scenery]
        reading = self._reader.read(
            frame, Hints(set(self._asked), self.level.flat, known + scenery, live=True)
        )
        for one in reading.dismissed:
            if all(one.box.overlap(other.box) <= 0.7 for other in scenery):
                self._scenery.append((one, snapshot.spot(one.box)))
        del self._scenery[:-_MOST_SCENERY]
        return reading.sightings

    def _decide(self, frame: MatLike, time: float, motion: Motion) -> Landing | None:
        waiting, self._waiting = self._waiting, None
        if waiting and waiting.is_snatched(time, motion):
            return self._close(waiting, time)
        new = [track for track in self._tracks.all if not track.known]
        rested = [track for track in new if _has_rested(track, time)]
        dice = [track for track in rested if track.agreed().is_die]
        if not dice:
            for track in rested:
                track.known = time - track.since > _PATIENCE_SECONDS
            return None
        self._look_back([die for die in dice if die.free is None], new)
        rested, dice = ([t for t in some if not t.known] for some in (rested, dice))
        if not dice:
            return None
        waited = time - max(track.since for track in dice)
        rolling = any(track.is_plain and track.arrived for track in new if track not in rested)
        hidden = bool(motion) and self._are_too_few(dice) and any(die.free for die in dice)
        landing = self._landing(rested, dice, frame)
        if (rolling or hidden) and waited < _PATIENCE_SECONDS:
            self._waiting = _Open(rested, dice, replace(landing, doubt=PERHAPS_MORE))
            return None
        throw = _Open(rested, dice, landing)
        blur = motion and motion.has_tumbling(median(track.last.box.size for track in dice))
        if waited < (_BLUR_SECONDS if blur else _DOUBT_SECONDS if throw.landing.doubt else 0):
            self._waiting = throw
            return None
        return self._close(throw, time)

    def _are_too_few(self, dice: list[Track]) -> bool:
        return sum(die.agreed().sides in self._asked for die in dice) < len(self._asked)

    def _is_misfit(self, types: list[int]) -> bool:
        """Whether a type is lacking and another is over, as when a d%'s 00 is read as an 8."""
        asked, thrown = Counter(self._asked), Counter(types)
        return bool(asked - thrown and thrown - asked)

    def _are_those_asked_for(self, dice: list[Track]) -> bool:
        """In number and type, and each of them either plain to see or seen thrown."""
        types = sorted(die.agreed().sides for die in dice)
        return types == sorted(self._asked) and all(die.is_plain or die.free for die in dice)

    def _replay(self, dice: list[Track]) -> Replay:
        size = median(die.last.box.size for die in dice)
        return Replay(self._history, size, before=min(die.landed_at for die in dice) - 0.3)

    def _look_back(self, dice: list[Track], new: list[Track]) -> None:
        """Finds out how these came to lie where they do."""
        if not dice:
            return
        at_rest = {die: self._history.since_arrival(die.last.box) for die in dice}
        for die, frames in at_rest.items():
            die.landed_at = self._history.recent[-frames].time
        hands = Hands(self._replay(dice), _boxes(new), _boxes(self._spares))
        for die, frames in at_rest.items():
            in_sight = die.arrived and frames < len(self._history.recent)
            straggler = die.landed_at < self._closed_at - _REST_SECONDS
            same = self._tracks.lay_there(die)
            could_be = in_sight and not straggler
            die.free = could_be and hands.let_go(die.last.box, frames, lay_there=same)
            die.touched = not die.free and hands.touched(die.last.box, frames)
            # A spare die that the reader lost for a while, and that a hand has just uncovered.
            die.known = die.arrived and not die.free and same

    @property
    def _spares(self) -> list[Track]:
        """The dice in view that are no part of this throw."""
        now = self._history.recent[-1].time
        return [t for t in self._tracks.all if t.known and t.last.is_die and t.seen_at == now]

    def _landing(self, tracks: list[Track], dice: list[Track], frame: MatLike) -> Landing:
        if self._are_those_asked_for(dice):  # then faint shapes beside them are no dice
            seen = [replace(self._looked_into(die, dice), presence=1) for die in dice]
        else:
            seen = [self._looked_into(track, dice) for track in tracks]
        seen = [self._as_asked(one, seen) for one in seen]
        beside = seen + [spare.last for spare in self._spares]
        seen = [self.level.judged(one, beside, max(frame.shape)) for one in seen]
        free = sum(bool(die.free) for die in dice)
        tipped = [self._tracks.tipped_into(die) for die in dice]
        lying = not free or (all(tipped) and len(set[Track]().union(*tipped)) >= len(dice))
        overlooked = [] if lying else self._overlooked(tracks, dice)
        seen += map(_unread, overlooked or ())
        reading = Reading(tuple(seen))
        doubt = reading.doubt or (PERHAPS_MORE if overlooked is None else "")
        if not doubt and any(self.level.cannot_tell(die, beside) for die in reading.dice):
            doubt = PERHAPS_COCKED
        wanted = {die.sides in self._asked for die in reading.dice}
        if not (doubt or lying) and True in wanted and self._is_misfit(reading.sides):
            doubt = PERHAPS_MISTYPED
        if not (doubt or lying) and self._asked and any(tipped):
            doubt = PERHAPS_KNOCKED
        if not (doubt or lying) and (2 * free < len(dice) or any(d.touched for d in dice)):
            doubt = PERHAPS_PLACED
        return Landing(reading, frame, self._history.recent[-1].time, doubt, lying)

    def _looked_into(self, track: Track, dice: list[Track]) -> Sighting:
        seen = track.agreed()
        if track not in dice or not needs_a_closer_look(seen):
            return seen
        if not track.turned_views:
            beside = (other.agreed() for other in dice if other is not track)
            flat = self.level.flat + [other for other in beside if other.is_clear]
            frames = [frame for time, frame in self._frames if time > track.since]
            hints = Hints(set(self._asked), flat)
            track.turned_views = turned_views(self._reader, frames, seen, hints)
        return pooled(seen, track.turned_views)

    def _as_asked(self, die: Sighting, thrown: list[Sighting]) -> Sighting:
        """Beside a clear d%, the other die of a D100 is likelier the d10, and vice versa."""
        others = [one.sides for one in thrown if one is not die and one.is_clear]
        if len(set(self._asked)) < 2 or not (wanted := Counter(self._asked) - Counter(others)):
            return die
        chances = np.multiply(die.chances, [1 if s in wanted else UNASKED for s, _ in OUTCOMES])
        return replace(die, chances=tuple((chances * sum(die.chances) / chances.sum()).tolist()))

    def _overlooked(self, tracks: list[Track], dice: list[Track]) -> list[Box] | None:
        """Where there may be more dice; None if the game wants some and they could be anywhere."""
        missed = self._are_too_few(dice)
        if self._asked and not missed:
            return []
        glimpsed = [t for t in self._tracks.all if t.arrived and not (t.known or t in tracks)]
        began = min(die.landed_at for die in dice) - _DOUBT_SECONDS
        glimpsed += [spare for spare in self._spares if spare.moved_at > began]
        if missed and glimpsed:
            return _boxes(glimpsed)
        replay, seen, spares = self._replay(dice), _boxes(tracks), _boxes(self._spares)
        found = [] if replay.swaying else strays(replay, seen + spares)
        return None if missed and not (found or came_alone(replay, seen, spares)) else found

    def _close(self, throw: _Open, time: float) -> Landing | None:
        dice, self._closed_at = throw.dice, time
        self._tracks.settle(throw.tracks, forget_before=time - _FORGET_SECONDS)
        if sum(die.carried for die in dice) > 1:
            if self._replay(dice).is_another_view:  # or they were carried on a palm
                self.level.forget()
                self._history.samples.clear()
            return None
        if all(die.carried or (die.pushed and throw.landing.lying) for die in dice):
            return None
        if not throw.landing.lying:
            self.level.learn(throw.landing.reading.dice)
        return replace(throw.landing, time=time)


def _has_rested(track: Track, time: float) -> bool:
    long_enough = time - track.since >= _REST_SECONDS
    return long_enough and len(track.readings) >= _READINGS


def _boxes(tracks: list[Track]) -> list[Box]:
    return [track.last.box for track in tracks]


def _unread(box: Box) -> Sighting:
    return Sighting(box, presence=0.3, chances=(0.0,) * len(OUTCOMES))
