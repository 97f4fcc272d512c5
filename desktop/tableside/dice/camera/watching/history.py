"""The frames that are remembered."""

from collections import deque

import cv2

from tableside.dice.camera.box import Box
from tableside.dice.camera.watching.motion import Motion, Snapshot

_RECENT_SECONDS = 1.6
_SAMPLE_SECONDS, _SAMPLES = 1.3, 15
_DIE, _DRIFT = 24, 3
"""Pixels across a die's image, and how many of them it may drift between frames."""


class History:
    def __init__(self) -> None:
        self.recent: deque[Snapshot] = deque()
        self.samples: deque[Snapshot] = deque(maxlen=_SAMPLES)
        """Far enough apart that a hand is in one place in few of them."""
        self.calm: deque[Snapshot] = deque(maxlen=4)
        """The table, the last few times that all on it was at rest."""
        self.pauses: deque[float] = deque(maxlen=60)
        """The times of the last frames in which nothing moved."""

    def add(self, snapshot: Snapshot, motion: Motion) -> None:
        for earlier in {*self.recent, *self.samples, *self.calm}:
            earlier.pan(motion.pan)
        if not motion:
            self.pauses.append(snapshot.time)
        self.recent.append(snapshot)
        while len(self.recent) > 1 and snapshot.time - self.recent[1].time > _RECENT_SECONDS:
            self.recent.popleft()
        if not self.samples:  # or the first hand to linger would soon pass for the table
            self.samples += [snapshot] * 3
        elif snapshot.time - self.samples[-1].time > _SAMPLE_SECONDS:
            self.samples.append(snapshot)

    def clear(self) -> None:
        for snapshots in (self.recent, self.samples, self.calm):
            snapshots.clear()

    def since_arrival(self, box: Box) -> int:
        """How many of the recent frames show the die in this box as the last one does.

        On a plain table a camera can drift unnoticed, so its very image is followed a little way.
        """
        spot, image = self.recent[-1].spot(box), self.recent[-1].patch(box, 1, _DIE)
        for count, past in enumerate(reversed(self.recent)):
            around = past.patch(box, 1 + 2 * _DRIFT / _DIE, _DIE + 2 * _DRIFT)
            _, best, _, at = cv2.minMaxLoc(cv2.matchTemplate(around, image, cv2.TM_CCOEFF_NORMED))
            if best > 0.9:
                box = box.moved(*((pixel - _DRIFT) * box.size / _DIE for pixel in at))
            elif past.spot(box).likeness(spot) < 0.8:
                return count
        return len(self.recent)
