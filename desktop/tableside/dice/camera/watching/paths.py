"""The way by which a die came to its place, followed back from frame to frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import dist

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.inputs import Floats
from tableside.dice.camera.watching.changes import FAINT, PLAIN, Change, Levels, edges, widened
from tableside.dice.camera.watching.motion import Snapshot
from tableside.dice.camera.watching.replay import Place, Replay

_FACE = 16
"""Pixels across the patch by which a die is known again."""
_FACE_DICE = 0.6
_SAME, _PERSPECTIVE = 0.88, 0.13
"""How well a die matches its own image, and how much less for each die further that it moves."""
_LAST_SPEED = 24
"""In dice a second: the fastest that one goes just before it stops."""
_LONGEST_LOST = 4
"""Frames in which it may go unseen while it is all but in its place."""
_LONGEST_SLIDE = 2.5
"""In dice."""


@dataclass(frozen=True)
class Step:
    frame: Snapshot
    at: Place
    rolling: list[Place]
    """Where that frame shows anything like this die on the move, the nearest to `at` first."""


def way_back(replay: Replay, place: Place, frames: Sequence[Snapshot]) -> Iterator[Step]:
    """`frames` go back from the first that shows it at rest. It ends where the die is lost."""
    step, speed, lost = Step(frames[0], place, [place]), np.zeros(2), 0
    yield step
    for later, frame in pairwise(frames):
        at, rolling = step.at, _rolling(replay, place, frame, later)
        rolling.sort(key=partial(dist, at + speed))
        reach = _LAST_SPEED * (later.time - frame.time) * replay.die + 2 * np.hypot(*speed)
        if rolling and dist(rolling[0], at) < reach:
            step, speed = Step(frame, rolling[0], rolling), np.subtract(rolling[0], at)
        elif (lost := lost + 1) > _LONGEST_LOST or dist(at, place) > 0.3 * replay.die:
            return
        else:
            step = Step(frame, at, [])
        yield step


def _rolling(replay: Replay, place: Place, frame: Snapshot, later: Snapshot) -> list[Place]:
    """Things on the move that have this die's sharp edges, and its colour or else its size."""
    disc = (round(0.6 * replay.die) | 1,) * 2
    alike = cv2.GaussianBlur(_likeness(replay, place, frame), (0, 0), replay.die / 5)
    alike = np.maximum(alike, _apart(replay, frame))
    peaks = (alike > 0.42) & (alike >= cv2.dilate(alike, np.ones(disc, np.uint8)))
    moving = Change(replay.logs(frame), replay.logs(later)).over(FAINT)
    moving &= replay.against_now(frame).over(FAINT)
    peaks &= (cv2.blur(moving.astype(np.float32), disc) > 0.25) | replay.within(0.25, place)
    sharp = cv2.blur(edges(replay.logs(frame)), (round(replay.die) | 1,) * 2)
    own = edges(replay.logs(replay.now))[replay.within(0.55, place)].mean()
    down, across = np.nonzero(peaks & (sharp > 0.3 * own))
    return list(zip(across.tolist(), down.tolist(), strict=True))


def _apart(replay: Replay, frame: Snapshot) -> Levels:
    """Up to 1/2: where something fills a die's space, with bare table all round it."""
    things = replay.against_table(frame).things.astype(np.float32)
    inner, outer = (round(dice * replay.die) | 1 for dice in (0.55, 2.1))
    around = cv2.blur(things, (outer, outer))
    return np.asarray(cv2.GaussianBlur(things, (inner, inner), 0) * (around < 0.3) / 2)


def _likeness(replay: Replay, place: Place, frame: Snapshot) -> Levels:
    """From 0 to 1: where that frame differs from the table much as the die in this place does.

    A solid die keeps its colour, and a clear one tints whatever it lies on.
    """
    middle, change = replay.within(0.3, place), replay.against_table(frame)
    tint, table = replay.against_table(replay.now).smooth[middle].mean(axis=0), replay.smooth_table
    found = np.zeros(table.shape[:2], np.float32)
    for wanted in (tint, tint + table[middle].mean(axis=0) - table):
        miss = np.linalg.norm(change.smooth - wanted, axis=-1)
        found = np.maximum(found, 1 - miss / np.maximum(np.linalg.norm(wanted, axis=-1), 1e-3))
    return np.asarray(found * widened(change.over(PLAIN / 2).astype(np.float32)))


def has_turned(replay: Replay, place: Place, step: Step, at_rest: Snapshot) -> bool:
    """In fingers that went unseen, it would have looked there just as it does now, or as it did
    when it stopped, with those fingers still on it."""
    faces = [_face(replay, place, frame) for frame in (replay.now, at_rest)]
    there = step.frame.patch(replay.box(*step.at), 3 * _FACE_DICE, 3 * _FACE)
    way = np.subtract(step.at, place) / replay.die * _FACE / _FACE_DICE
    streaked = (_streaked(face, way * share) for face in faces for share in (0, 0.12, 0.25))
    best = max(_found(there, face)[0] for face in streaked)
    return best <= _SAME - _PERSPECTIVE * max(0, dist(step.at, place) / replay.die - 1)


def was_carried(replay: Replay, place: Place, frames: Sequence[Snapshot]) -> bool:
    """Whether it glided in without turning, as on a hand that looks just like the table."""
    die, at, speed = _face(replay, place, replay.now), np.array(place), np.zeros(2)
    pixel = replay.die * _FACE_DICE / _FACE
    for frame in frames[1:]:
        reach = round((1.3 * replay.die + np.hypot(*speed) / 2) / pixel)
        side, guess = _FACE + 2 * reach, at + speed
        around = frame.patch(replay.box(*guess), side * _FACE_DICE / _FACE, side)
        best, corner = _found(around, die)
        if best <= _SAME:
            return replay.inset(guess + speed / 2) < 0.5 < dist(at, place) / replay.die
        found = guess + np.subtract(corner, reach) * pixel
        at, speed = found, found - at
        if dist(at, place) > _LONGEST_SLIDE * replay.die:
            return True
    return False


def _face(replay: Replay, place: Place, frame: Snapshot) -> MatLike:
    return frame.patch(replay.box(*place), _FACE_DICE, _FACE)


def _streaked(face: MatLike, way: Floats) -> MatLike:
    """As if it had moved so far while the shutter was open."""
    streak, (x, y) = np.zeros((_FACE + 1,) * 2, np.float32), (way / 2).astype(int)
    cv2.line(streak, (_FACE // 2 - x, _FACE // 2 - y), (_FACE // 2 + x, _FACE // 2 + y), 1)
    return cv2.filter2D(face, -1, streak / streak.sum())


def _found(around: MatLike, face: MatLike) -> tuple[float, Sequence[int]]:
    _, best, _, corner = cv2.minMaxLoc(cv2.matchTemplate(around, face, cv2.TM_CCOEFF_NORMED))
    return best, corner
