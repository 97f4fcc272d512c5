"""The frames that are remembered."""

from collections import deque

from tableside.dice.camera.box import Box
from tableside.dice.camera.watching.motion import Motion, Snapshot

_RECENT_SECONDS = 1.6
_SAMPLE_SECONDS, _SAMPLES = 1.3, 15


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
        """How many of the recent frames show this place as the last one does."""
        now = self.recent[-1].spot(box)
        unlike = (past.spot(box).likeness(now) < 0.8 for past in reversed(self.recent))
        return next((count for count, differs in enumerate(unlike) if differs), len(self.recent))
