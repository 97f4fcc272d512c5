"""Rendered films of a table, scripted in die edges from the middle of the picture."""

import shutil
import struct
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np
import pytest

from training import grounds, numbered, solids
from training.colours import linear
from training.render import Camera, Kind, Lamp, Pattern, render

FPS = 15
PLACES = [(-3.5, 0.5), (0.5, -1.5), (4, 1), (-1, 2.5), (2.5, -3), (-5.5, -2.5)]
IVORY, RED, BLACK = (0.85, 0.92, 0.95), (0.12, 0.1, 0.75), (0.1, 0.1, 0.1)
FELT, OAK, SLATE = (0.25, 0.42, 0.15), (0.3, 0.48, 0.66), (0.16, 0.15, 0.15)


def need_the_renderer():
    if not shutil.which("cc"):
        pytest.skip("the renderer needs a C compiler")


@dataclass
class Lying:
    face: int
    at: tuple
    turn: float = 0.3
    tip: float = 0
    colour: tuple = IVORY
    height: float = 0
    sides: int | None = None
    """Of a numbered die."""

    def solid(self):
        tipped = solids.tipped(self._numbered() if self.sides else self._pipped(), self.tip, 0)
        tipped["at"][2] += self.height
        return solids.placed(tipped, self.at, self.turn)

    def _numbered(self):
        rng = np.random.default_rng(0)
        die = numbered.die(rng, self.sides, plain=True, colour=self.colour, base=False)
        return numbered.showing(die, self.face)

    def _pipped(self):
        body = np.array(self.colour, np.float32)
        die = solids.solid(np.random.default_rng(0), Kind.DIE, (0.5, 0.5, 0.5), body)
        die["pattern"], die["rounding"], die["shine"], die["dimple"] = Pattern.PLAIN, 0.1, 0.2, 0.4
        die["ink"] = linear(np.array(BLACK if self.colour == IVORY else IVORY))
        die["pip"] = die["one_pip"] = 0.18
        die["mirror"] = 0
        die["spread"] = die["two_spread"] = die["six_across"] = die["six_along"] = 0.5
        return solids.showing(die, self.face)


@cache
def _grain_and_noise(size):
    """The table's and the sensor's, and the generator as they left it."""
    rng = np.random.default_rng(1)
    grain = 0.85 + 0.15 * grounds.cloud(rng, 60, 9) + 0.1 * grounds.cloud(rng, 150)
    return grain, rng.normal(0, 2, (7, size[1], size[0], 3)).round().astype(np.int16), rng


class Film:
    def __init__(self, *, table=FELT, colour=IVORY, tilt=15, roll=0, size=(640, 360), die_px=32):
        need_the_renderer()
        self.camera = Camera(*size, die_px, np.radians(tilt), np.radians(roll), 35)
        self.colour, self.light = colour, 1.0
        self.dice, self.clutter, self.frames = [], [], []
        self._hand, self._pan = None, np.zeros(2)
        grain, self._noise, rng = _grain_and_noise(size)
        self._rng = deepcopy(rng)
        self._sheet = cv2.convertScaleAbs(grain[..., None] * np.array(table), alpha=255)
        self._ground = grounds.laid(self._sheet, self.camera, 0.6, 0.2)

    @property
    def now(self):
        return len(self.frames) / FPS

    def picture(self, blur=0.6):
        things = [die.solid() for die in self.dice] + self.clutter
        if self._hand is not None:
            things += solids.hand(np.random.default_rng(2), np.array(self._hand), np.pi / 2, 1.1)
            arm = solids.solid(self._rng, Kind.ROD, (9, 1.7, 1.7), np.sqrt(things[-9]["body"]))
            arm["pattern"], arm["shine"] = Pattern.PLAIN, 0
            things.append(solids.placed(arm, np.add(self._hand, (0, -9)), np.pi / 2))
        light, _ = render(self._ground, things, self.camera, Lamp())
        shown = cv2.convertScaleAbs(cv2.sqrt(light), alpha=255 * self.light)
        shift = np.column_stack([np.eye(2), self._pan * self.camera.die_px])
        shown = cv2.warpAffine(shown, shift, shown.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        return cv2.GaussianBlur(shown, (0, 0), blur)

    def wait(self, seconds, blur=0.6):
        picture = self.picture(blur)
        for _ in range(max(1, round(seconds * FPS))):
            noise = self._noise[len(self.frames) % len(self._noise)]
            self.frames.append(cv2.add(picture, noise, dtype=cv2.CV_8U))
        return self

    def lay(self, *faces, at=PLACES, tip=0):
        """Dice that are simply there. A numbered one is given as its sides and face."""
        for die, place in zip(faces, at, strict=False):
            sides, face = die if isinstance(die, tuple) else (None, die)
            turn = self._rng.uniform(0, 6)
            self.dice.append(Lying(face, place, turn, tip, self.colour, sides=sides))
        return self

    def throw(self, *faces, at=PLACES, tips=None, late=0, rest=0.8):
        """They tumble in from the near edge; the last rolls on for `late` seconds more."""
        first = len(self.dice)
        ends = self.lay(*faces, at=at).dice[first:]
        for die, tip in zip(ends, tips or (), strict=False):
            die.tip = tip
        steps = [4] * (len(faces) - 1) + [4 + round(late * FPS)]
        for step in range(max(steps)):
            self.dice[first:] = [
                self._tumbling(die, 1 - step / count) if step < count else die
                for die, count in zip(ends, steps, strict=True)
            ]
            self.wait(0, blur=1.6 if step < 4 else 0.6)
        self.dice[first:], self.rested_at = ends, self.now
        return self.wait(rest)

    def _tumbling(self, die, left):
        face, (turn, tip) = int(self._rng.integers(1, 7)), self._rng.uniform(0.2, 0.8, 2)
        face = die.face if die.sides else face
        return replace(die, face=face, at=(die.at[0], die.at[1] - 6 * left), turn=turn * 9, tip=tip)

    def reach(self, to, steps=3):
        """Moves the palm over a place, or with None takes the hand away."""
        start = self._hand if self._hand is not None else (to[0], -13)
        for self._hand in np.linspace(start, to or (start[0], -13), steps + 1)[1:]:
            self.wait(0)
        if to is None:
            self._hand = None
        return self

    def gather(self, *which, rest=0.3):
        """Picks up those dice, counted in the order they came, or all of them."""
        for die in [self.dice[index] for index in which] or list(self.dice):
            self.reach(die.at, steps=2)
            self.dice.remove(die)
        return self.reach(None, steps=2).wait(rest)

    def knock_table(self):
        for _ in range(2):
            for die in self.dice:
                die.at = tuple(np.add(die.at, self._rng.uniform(0.05, 0.25, 2)))
                die.turn += self._rng.uniform(0, 0.3)
            self.wait(0, blur=2)
        return self.wait(0.8)

    def tip_over(self, index, face, by, steps=3):
        """A die that lies there rolls a little way, to show another face."""
        start = np.array(self.dice[index].at)
        for done in np.linspace(0, 1, steps + 1)[1:]:
            at, tip = tuple(start + np.multiply(by, done)), (1 - done) * 1.2
            self.dice[index] = replace(self.dice[index], face=face, at=at, tip=tip)
            self.wait(0, blur=1.2 if tip else 0.6)
        return self

    def knock_camera(self, by):
        for _ in range(3):
            self._pan = self._pan + np.array(by) / 3
            self.wait(0, blur=5)
        return self.wait(0.8)

    def dim(self, light, seconds=0.7):
        self.light = light
        return self.wait(seconds)

    def save_without_stills(self, path):
        """An AVI in which a frame that repeats the one before is an empty chunk, as in a screen
        recording."""
        data = self.save(path).read_bytes()
        start = at = data.index(b"movi") + 4
        chunks = b""
        for before, frame in zip([None, *self.frames], self.frames, strict=False):
            end = at + 8 + (struct.unpack_from("<I", data, at + 4)[0] + 1) // 2 * 2
            still = before is not None and cv2.absdiff(before, frame).max() < 25
            chunks, at = chunks + (b"00dc\0\0\0\0" if still else data[at:end]), end
        path.write_bytes(data[: start - 8] + struct.pack("<I", len(chunks) + 4) + b"movi" + chunks)
        return path

    def save(self, path):
        size = self.frames[0].shape[1::-1]
        writer = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"MJPG"), FPS, size)
        for frame in self.frames:
            writer.write(frame)
        writer.release()
        return path
