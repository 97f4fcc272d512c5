"""What is made of dice that have come to rest: how they came, what they show, and any doubt."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.box import Box
from tableside.dice.camera.closer import closer_look, needs_a_closer_look, pooled
from tableside.dice.camera.mirror import Mirror
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import (
    OUTCOMES,
    PERHAPS_MORE,
    UNASKED,
    Hints,
    Reading,
    Sighting,
    unread,
)
from tableside.dice.camera.watching.hands import Hands
from tableside.dice.camera.watching.history import History
from tableside.dice.camera.watching.legibility import Legibility
from tableside.dice.camera.watching.level import Level
from tableside.dice.camera.watching.replay import Replay
from tableside.dice.camera.watching.strays import came_alone, strays
from tableside.dice.camera.watching.track import Track
from tableside.dice.camera.watching.tracks import TIPPING_SECONDS, Tracks

PERHAPS_PLACED = "Some of the dice may have been set down by hand."
PERHAPS_KNOCKED = "A die that lay there may have been knocked."
PERHAPS_MISTYPED = "A die may have been taken for another type."
PERHAPS_COCKED = "This die is the first here, so the camera cannot tell whether it lies flat."

_ROLLING_SECONDS = 0.45
"""What moved this long before a die stopped, or stopped so long after, may be of its throw."""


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


class Umpire:
    def __init__(self, reader: Reader, history: History, tracks: Tracks, level: Level) -> None:
        self.asked: Sequence[int] = ()
        """The sides of each die that the game wanted when these were thrown."""
        self.frames: deque[tuple[float, MatLike]] = deque(maxlen=3)
        """The last that were read, each with its time, since the camera last moved."""
        self.mirror, self.legibility = Mirror(reader), Legibility()
        self._reader, self._history, self._tracks, self._level = reader, history, tracks, level

    def look_back(self, dice: list[Track], new: list[Track], since: float) -> None:
        """Finds out how these came to lie where they do. This throw began after `since`."""
        if not dice:
            return
        at_rest = {die: self._history.since_arrival(die.last.box) for die in dice}
        for die, frames in at_rest.items():
            die.landed_at = self._history.recent[-frames].time
        replay = self.replay(dice)
        # The more dice came, the more change they explain, so a cloth's pattern must not count.
        new = [one for one in new if one in dice or not replay.is_bare(one.last.box)]
        hands = Hands(replay, _boxes(new), _boxes(self._spares))
        lone = sum(track.last.is_die for track in new) <= 1
        for die, frames in at_rest.items():
            in_sight = die.arrived and frames < len(self._history.recent)
            could_be, same = in_sight and die.landed_at >= since, self._tracks.lay_there(die)
            box = die.last.box
            die.free = could_be and hands.let_go(box, frames, lay_there=same, lone=lone)
            die.touched = not die.free and (not could_be or hands.touched(box, frames))
            # A spare die that the reader lost for a while, and that has just been uncovered.
            die.known = die.arrived and same and (not die.free or self._tracks.never_left(die))
            die.known |= die.free and self._tracks.is_counted(die)
            for other in self._tracks.tipped_into(die):
                die.from_afar = die.free and hands.came_from_afar(box, frames)
                other.found |= die.known and other.last.outcome == die.last.outcome
                other.emptied_at = other.emptied_at or hands.cleared_at(
                    other.last.box, other.lay_until, die.landed_at - TIPPING_SECONDS
                )

    def landing(self, tracks: list[Track], dice: list[Track]) -> Landing:
        """`dice` are those of the `tracks` that are more likely dice than not."""
        time, frame = self.frames[-1]
        if wanted := self._those_asked_for(dice):  # then faint shapes beside them are no dice
            dice = wanted
            seen = [replace(self._looked_into(die, dice), presence=1) for die in dice]
        else:
            seen = [self._looked_into(track, dice) for track in tracks]
        seen = [self.legibility.judged(self._as_asked(one, seen)) for one in seen]
        lain = self._spares if self._level.flat else self._tracks.lain
        beside = seen + [other.last for other in lain]
        seen = [self._level.judged(one, beside, max(frame.shape)) for one in seen]
        tipped = [self._tracks.tipped_into(die) for die in dice]
        all_tipped = all(tipped) and len(set[Track]().union(*tipped)) >= len(dice)
        lying = all_tipped or not any(die.free for die in dice)
        overlooked = [] if lying else self._overlooked(tracks, dice)
        reading = Reading((*seen, *map(unread, overlooked or ())))
        doubt = reading.doubt or (PERHAPS_MORE if overlooked is None else "")
        in_play = bool(self.asked)
        if any(self._level.cannot_tell(die, beside, in_play=in_play) for die in reading.dice):
            doubt = doubt or PERHAPS_COCKED
        if not lying:
            doubt = doubt or self._doubt_of_the_throw(reading, dice, knocked=any(tipped))
        return Landing(reading, frame, time, doubt, lying)

    def are_too_few(self, dice: list[Track]) -> bool:
        return sum(die.agreed().sides in self.asked for die in dice) < len(self.asked)

    def replay(self, dice: list[Track]) -> Replay:
        size = median(die.last.box.size for die in dice)
        return Replay(self._history, size, before=min(die.landed_at for die in dice) - 0.3)

    def _doubt_of_the_throw(self, reading: Reading, dice: list[Track], *, knocked: bool) -> str:
        asked, thrown = Counter(self.asked), Counter(reading.sides)
        # One type is lacking and another is over, as when a d%'s 00 is read as an 8.
        if asked & thrown and asked - thrown and thrown - asked:
            return PERHAPS_MISTYPED
        if asked and knocked:
            return PERHAPS_KNOCKED
        free = [die.landed_at for die in dice if die.free]
        added = any(die.touched or die.landed_at > max(free) + _ROLLING_SECONDS for die in dice)
        return PERHAPS_PLACED if added or 2 * len(free) < len(dice) else ""

    def _those_asked_for(self, dice: list[Track]) -> list[Track]:
        """The dice without any faint ones of other types, if that leaves just what the game wants,
        each of them either plain to see or seen thrown."""
        left = [die for die in dice if die.is_plain or die.agreed().sides in self.asked]
        fit = sorted(die.agreed().sides for die in left) == sorted(self.asked)
        return left if fit and all(die.is_plain or die.free for die in left) else []

    @property
    def _spares(self) -> list[Track]:
        """The dice in view that are no part of this throw."""
        now = self._history.recent[-1].time
        return [one for one in self._tracks.lain if one.seen_at == now]

    def _looked_into(self, track: Track, dice: list[Track]) -> Sighting:
        seen = track.agreed()
        if track not in dice:
            return seen
        if seen.pipped:
            if track.lean is None:
                frame, hints = self.frames[-1][1], self._hints(track, dice)
                track.lean = self._reader.posed(frame, seen, hints).lean
            seen = replace(seen, lean=track.lean)
        if not needs_a_closer_look(seen):
            return seen
        if not track.closer_views or track.closer_views[0].pipped != seen.pipped:
            frames = [frame for time, frame in self.frames if time > track.since]
            track.closer_views = closer_look(self._reader, frames, seen, self._hints(track, dice))
        return pooled(seen, track.closer_views)

    def _hints(self, track: Track, dice: list[Track]) -> Hints:
        beside = (other.agreed() for other in dice if other is not track)
        flat = self._level.flat + [one for one in beside if one.is_clear]
        return Hints(set(self.asked), flat, mirrored=self.mirror.mirrored)

    def _as_asked(self, die: Sighting, thrown: list[Sighting]) -> Sighting:
        """Beside a clear d%, the other die of a D100 is far likelier the d10, and vice versa.
        Both can bear a 10, and then only their side faces differ."""
        others = [one.sides for one in thrown if one is not die and one.is_clear]
        if len(set(self.asked)) < 2 or not (wanted := Counter(self.asked) - Counter(others)):
            return die
        odds = [1 if sides in wanted else UNASKED**2 for sides, _ in OUTCOMES]
        chances = np.multiply(die.chances, odds)
        return replace(die, chances=tuple((chances * sum(die.chances) / chances.sum()).tolist()))

    def _overlooked(self, tracks: list[Track], dice: list[Track]) -> list[Box] | None:
        """Where there may be more dice; None if the game wants some and they could be anywhere."""
        missed = self.are_too_few(dice)
        if self.asked and not missed:
            return []
        glimpsed = [t for t in self._tracks.all if t.arrived and not (t.known or t in tracks)]
        began = min(die.landed_at for die in dice) - _ROLLING_SECONDS
        glimpsed += [spare for spare in self._spares if spare.moved_at > began]
        if missed and glimpsed:
            return _boxes(glimpsed)
        replay, seen, spares = self.replay(dice), _boxes(tracks), _boxes(self._spares)
        found = [] if replay.swaying else strays(replay, seen + spares)
        return None if missed and not (found or came_alone(replay, seen, spares)) else found


def _boxes(tracks: list[Track]) -> list[Box]:
    return [track.last.box for track in tracks]
