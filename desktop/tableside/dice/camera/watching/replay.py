"""The last moments again, lined up, beside the table as it usually looks."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import cv2
import numpy as np

from tableside.dice.camera.box import Box
from tableside.dice.camera.inputs import shrunk
from tableside.dice.camera.watching.changes import (
    FAINT,
    NOISIEST,
    Change,
    Levels,
    Mask,
    blobs,
    edges,
    logs_of,
    relit,
    widened,
)
from tableside.dice.camera.watching.history import History
from tableside.dice.camera.watching.motion import Snapshot

DIE = 12
"""Pixels across a die in a replay."""
_LONG_AGO_SECONDS = 5
_FEWEST_SAMPLES = 7

Place = tuple[float, float]
"""In a replay's pixels."""


class Replay:
    """The history with the camera's moves undone, at a scale at which a die is DIE across."""

    def __init__(self, history: History, die_size: float, before: float) -> None:
        """The usual table is learnt from the frames that were taken `before` the dice came."""
        self.frames = list(history.recent)[::-1]
        """The newest first."""
        self.now = self.frames[0]
        self._samples = [one for one in history.samples if one.time < before] or self.frames[-1:]
        self._lately = next((one for one in self.frames if one.time < before), self.frames[-1])
        self._scale = min(DIE / die_size, self.now.small.shape[1] / self.now.shape[1])
        self.die = die_size * self._scale
        """DIE, unless the dice are smaller than that in the frames that were kept."""
        some = {*self._samples[::5], self._samples[-1]}
        self.swaying = any(one.move_to(self.now) is not None for one in some)
        """The frames have to be lined up. That is never exact, so fine patterns are blurred."""
        self._from_table: dict[Snapshot, Change] = {}
        self._from_now: dict[Snapshot, Change] = {}
        self._logs: dict[Snapshot, Levels] = {}
        height, width = self.logs(self.now).shape[:2]
        self._down, self._across = np.ogrid[:height, :width]

    @cached_property
    def table(self) -> Levels:
        now = self.logs(self.now)
        lit = [relit(logs, now) for logs in map(self.logs, self._samples)]
        rough = _median(lit)
        # Hands come from the same side each time, so even a median may show a piece of one.
        lit.sort(key=lambda logs: np.count_nonzero(np.abs(logs - rough) > 0.08))
        table = _median(lit[: max(_FEWEST_SAMPLES, len(lit) * 3 // 5)])
        lately = relit(self.logs(self._lately), now)
        for gone in self._taken_away(table, lately):
            table[gone] = lately[gone]
        return table

    @cached_property
    def smooth_table(self) -> Levels:
        """Blurred as `Change.smooth` is."""
        return np.asarray(cv2.GaussianBlur(self.table, (0, 0), 2))

    @cached_property
    def _most_noise(self) -> float:
        """A hand and its shadow can fill so much of one frame that they would pass for noise."""
        noise = min(Change(self.logs(one), self.table).noise for one in (self.now, self._lately))
        return min(NOISIEST, 0.03 + 2 * noise)

    @property
    def is_another_view(self) -> bool:
        """Whether the camera was moved, which changes more of the picture than an arm does."""
        return self.swaying or bool(self.against_table(self.now).over(0.05).mean() > 0.6)

    def is_bare(self, box: Box) -> bool:
        """Whether that place now looks as the table usually does."""
        changed = self.against_table(self.now).over(FAINT)
        return bool(changed[self.within(0.5, self.place(box))].sum() < 0.1 * self.die**2)

    def _taken_away(self, table: Levels, lately: Levels) -> Iterator[Mask]:
        """Hands and dice that stayed long enough to be learnt, and left before these dice came."""
        still = ~self.against_now(self._lately).over(0.05)
        edges_lately, edges_then = widened(edges(lately)), widened(edges(table))
        old = [one for one in self._samples if self.now.time - one.time > _LONG_AGO_SECONDS]
        for blob in blobs(Change(lately, table).over(0.08), self.die):
            mask = blob.mask.astype(np.uint8)
            outline = cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > 0
            if still[outline].mean() < 0.55 or not blob.touches(still):
                continue
            lost_its_outline = edges_then[outline].mean() > 1.5 * edges_lately[outline].mean()
            as_now = (
                self.against_now(one).over(0.05)[blob.mask & still].mean() < 0.2 for one in old
            )
            if lost_its_outline or (blob.area > 2 and sum(as_now) > 1):
                yield (blob.mask | outline) & still

    def logs(self, snapshot: Snapshot) -> Levels:
        if snapshot not in self._logs:
            small = snapshot.lined_up_with(self.now) if self.swaying else snapshot.small
            picture = shrunk(small, self._scale * snapshot.shape[1] / small.shape[1])
            self._logs[snapshot] = logs_of(picture, 1.4 if self.swaying else 0.6)
        return self._logs[snapshot]

    def against_table(self, snapshot: Snapshot) -> Change:
        if snapshot not in self._from_table:
            self._from_table[snapshot] = Change(self.logs(snapshot), self.table, self._most_noise)
        return self._from_table[snapshot]

    def against_now(self, snapshot: Snapshot) -> Change:
        if snapshot not in self._from_now:
            self._from_now[snapshot] = Change(self.logs(snapshot), self.logs(self.now))
        return self._from_now[snapshot]

    def place(self, box: Box) -> Place:
        return box.x * self._scale - 0.5, box.y * self._scale - 0.5

    def box(self, x: float, y: float) -> Box:
        size = self.die / self._scale
        return Box((x + 0.5) / self._scale, (y + 0.5) / self._scale, size, size)

    def inset(self, place: Iterable[float]) -> float:
        """How many dice it is from the nearest edge."""
        x, y = place
        return min(x + 1, y + 1, self._across.size - x, self._down.size - y) / self.die

    def within(self, reach: float, *places: Place) -> Mask:
        """What is no more than `reach` dice from any of these."""
        near = np.zeros((self._down.size, self._across.size), bool)
        for x, y in places:
            near |= (self._across - x) ** 2 + (self._down - y) ** 2 <= (reach * self.die) ** 2
        return near


def _median(pictures: list[Levels]) -> Levels:
    middle: Levels = np.sort(pictures, axis=0)[len(pictures) // 2].copy()
    return middle
