"""Seeded films of people at a table: they throw, gather, place, turn and fidget."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from tableside.dice.camera.capture.videos import video_frames
from tableside.dice.camera.nets.labels import LOGO
from tableside.dice.camera.reading import OUTCOMES, SIDES
from tableside.dice.camera.watching.watcher import Watcher
from tests.dice.camera.films import FPS, need_the_renderer
from tests.dice.camera.studio import Hand, Studio
from training import colours, numbered, solids
from training.colours import linear
from training.render import Pattern

TRICKS = ("place", "uncover", "turn", "flick", "push", "palm", "hover", "cocked", "pale")


@dataclass
class Act:
    """A stretch of film, which lasts until the next one begins."""

    name: str
    start: float
    asked: tuple = (1, 6)
    """The count and sides that the game is asking for meanwhile."""
    dice: list = field(default_factory=list)
    """The only sides and faces that may be taken as a throw, sorted."""
    rest: float = 0


@dataclass(eq=False)
class Die:
    sides: int
    face: int
    solid: np.ndarray

    @property
    def at(self):
        return self.solid["at"][:2].astype(float)

    def moved(self, by, roll=0.0, height=0.0):
        """Its solid, `by` away, and rolled that way by `roll` radians."""
        solid = self.solid.copy()
        solid["at"] += (*by, height + 0.2 * abs(np.sin(2 * roll)))
        if roll:
            pivot = np.array([-by[1], by[0], 0.3 * np.hypot(*by)]) + 1e-6
            solid["axis"] = solid["axis"] @ cv2.Rodrigues(pivot / np.linalg.norm(pivot) * roll)[0].T
        return solid


class Sitting:
    """With pipped dice, or with a set of numbered ones besides, seen from a little closer."""

    def __init__(self, seed, path, *, polyhedral=False, camouflage=False, scale=1):
        need_the_renderer()
        self.rng = rng = np.random.default_rng([13, seed])
        closer = {"die_px": (42, 52), "steepest": 25} if polyhedral else {}
        self.studio = Studio(rng, camouflage=camouflage, scale=scale, **closer)
        self.types = SIDES if polyhedral else [6]
        self._pipped = not polyhedral or rng.random() < 0.5
        self._makes, self._room = {}, 1.65 if polyhedral else 1.5
        self._ways = rng.uniform(0, 2 * np.pi, 2).tolist()
        self.acts, self.lying, self._frames, self._hand = [], [], 0, None
        self._writer = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"MJPG"), FPS, self.studio.size)
        self._begin("start")
        self.spares = []
        for _ in range(rng.choice([0, 0, 1, 2])):
            self.spares.append(self._die(self._free_place()))
        self._wait(0.7)

    def play(self, throws):
        """A trick comes before every other throw or so."""
        for _ in range(throws):
            if self.rng.random() < 0.5:
                getattr(self, self.rng.choice(TRICKS))()
            if len(self.lying) > 3 or self.rng.random() < 0.8:
                self.gather()
            self.throw()
        return self.close()

    def close(self):
        self._wait(0.6)
        self._writer.release()
        return self.acts

    # What people do

    def throw(self, count=None, name="throw", change=None, sides=None):
        rng = self.rng
        count = count or rng.choice([1, 2, 3, 5], p=[0.25, 0.45, 0.2, 0.1])
        act, way, first = self._begin(name), self._way(), len(self.lying)
        sides = sides or rng.choice(self.types)
        types = [100, 10] if sides == 100 else [sides] * count
        count = len(types)
        for one in types:
            self.lying.append(self._die(self._free_place(self.lying[first:]), one))
        dice, self.lying = self.lying[first:], self.lying[:first]
        if change:
            change(dice[-1])
        act.asked = (1 if sides == 100 else count, int(sides))
        act.dice = sorted((die.sides, die.face) for die in dice)
        ahead = _towards(way)
        nearest = min((die.at for die in dice), key=lambda at: at @ ahead)
        style = rng.choice(
            ["from afar", "in view", "close", "between frames"], p=[0.35, 0.45, 0.17, 0.03]
        )
        start = nearest - ahead * rng.uniform(
            *{"close": (4, 6), "in view": (6, 9)}.get(style, (10, 14))
        )
        hands = []
        if style in ("in view", "close"):
            self._reach("fist", start - ahead, way, 0.3)
            self._wait(rng.choice([0, 0.2, 0.6]))
            stay = [Hand("open", start - 2.5 * ahead, way)] * rng.choice([1, 3, 14])
            hands = stay + self._path(stay[0], self._outside(stay[0]), rng.uniform(0.25, 0.5))
        seconds = (
            rng.uniform(0.35, 0.8) * rng.uniform(0.7, 1.2, count) * (style != "between frames")
        )
        froms = start + rng.normal(0, 0.5, (count, 2))
        act.rest = self.now + seconds.max()

        def at(time):
            lefts = [max(0, 1 - time / long) ** 1.6 if long else 0 for long in seconds]
            backs = [
                (one - die.at) * left for one, die, left in zip(froms, dice, lefts, strict=True)
            ]
            return [
                die.moved(back, np.hypot(*back) * 1.3)
                for die, back in zip(dice, backs, strict=True)
            ]

        for step in range(int((seconds.max() + rng.uniform(0.7, 1.1)) * FPS)):
            self._hand, time = hands.pop(0) if hands else None, step / FPS
            if time < seconds.max():
                self._shoot(*(at(time + share * self.studio.shutter) for share in (0, 0.5, 1)))
            else:
                self.lying[first:] = dice
                self._shoot()
        self._leave()

    def cocked(self):
        """A lone die comes to rest against something, 30° to 40° from flat."""

        def tip(die):
            die.solid = solids.tipped(
                die.solid, self.rng.uniform(0.52, 0.7), self.rng.uniform(0, 7)
            )

        self.gather()
        self.throw(1, "cocked", tip, sides=6)
        self.acts[-1].dice = []

    def pale(self):
        """One of the dice has the colour of the table, and its marks are faint."""

        def bleach(die):
            body = self.studio.table_colour
            die.solid["body"], die.solid["pattern"] = linear(body), Pattern.PLAIN
            die.solid["ink"] = linear(body * self.rng.uniform(0.75, 1))

        self.gather()
        self.throw(self.rng.integers(2, 4), "pale", bleach)

    def gather(self):
        """The hand picks them up one by one, or drags them away; it may leave one behind."""
        if not self.lying:
            return
        self._begin("gather")
        way, drags = self._way(), self.rng.random() < 0.5
        for die in self.lying[int(self.rng.random() < 0.15) :]:
            self._reach("open", die.at - _towards(way) * drags * 3, way, 0.17)
            self.lying.remove(die)
        self._leave(carrying=lambda by: [die.moved(by)] * drags if self._hand else [])
        self._wait(self.rng.uniform(0.15, 0.6))

    def place(self):
        self._begin("place")
        die, way = self._die(self._free_place()), self._way()
        self._reach("pinch", die.at, way, self.rng.uniform(0.3, 0.9), lambda by: [die.moved(by)])
        self.lying.append(die)
        self._let_go()

    def uncover(self):
        """Dice are left from under a hand."""
        self._begin("uncover")
        die = self._die(self._free_place())
        self._reach(self.rng.choice(["fist", "open"]), die.at, self._way(), 0.3)
        self.lying.append(die)
        self._let_go()

    def turn(self, pose="pinch", reach=0.2):
        old = self._take_hold("turn" if pose == "pinch" else "flick", pose)
        by = _towards(self._hand.way) * reach
        new, steps = self._die(old.at + by, old.sides), self.rng.integers(2, 6)
        for left in np.linspace(1, 0, steps + 1)[1:-1]:
            self._hand = replace(self._hand, at=old.at + by * (1 - left) * 0.3)
            self._shoot([new.moved(-by * left, left * np.pi / 2)])
        self.lying.append(new)
        self._let_go()

    def flick(self):
        """One finger tips a die over."""
        self.turn("point", self.rng.uniform(1, 2))

    def push(self):
        die = self._take_hold("push", "point")
        by = _towards(self._hand.way) * self.rng.uniform(1, 4)
        die.solid = die.moved(by)
        self._reach("point", die.at, self._hand.way, 0.4, lambda by: [die.moved(by)])
        self.lying.append(die)
        self._let_go()

    def palm(self):
        self._begin("palm")
        at = self.studio.place(3)
        dice = [self._die(at + side) for side in ((-0.8, -0.2), (0.8, 0.2))]
        there = Hand("open", at, self._way())
        outside = self._outside(there)
        held = [there] * int(self.rng.uniform(0.4, 3) * FPS)
        for hand in self._path(outside, there, 0.5) + held + self._path(there, outside, 0.4):
            self._hand = hand
            self._shoot(on_palm=[die.moved(self._hand.at - at, height=3) for die in dice])
        self._hand = None
        self._wait(0.3)

    def hover(self):
        self._begin("hover")
        over = self.lying[-1].at if self.lying else self.studio.place()
        self._reach("open", over, self._way(), 0.4)
        self._let_go()

    # How it is filmed

    @property
    def now(self):
        return self._frames / FPS

    def _begin(self, name):
        self.acts.append(Act(name, self.now))
        return self.acts[-1]

    def _way(self):
        return self._ways[self.rng.integers(2)]

    def _die(self, at, sides=None):
        rng, sides = self.rng, int(sides or self.rng.choice(self.types))
        while sides not in self._makes:
            make = solids.die(rng) if sides == 6 and self._pipped else numbered.die(rng, sides)
            ink, body = (colours.lightness(np.sqrt(one)) for one in (make["ink"][1], make["body"]))
            if abs(ink - body) > 0.3 and LOGO not in make["mark"]:  # a logo is asked about
                self._makes[sides] = make
        face = int(rng.choice([face for its, face in OUTCOMES if its == sides]))
        maker = solids if sides == 6 and self._pipped else numbered
        shown = maker.showing(self._makes[sides], face)
        return Die(sides, face, solids.placed(shown, at, rng.uniform(0, 2 * np.pi)))

    def _free_place(self, near=()):
        while True:
            at = near[0].at + self.rng.normal(0, 2.5, 2) if near else self.studio.place()
            gaps = [np.hypot(*(at - die.at)) for die in self.lying + self.spares]
            if self.studio.is_in_view(at, 1.5) and min(gaps, default=9) > self._room:
                return at

    def _take_hold(self, name, pose):
        if not self.lying:
            self.place()
        self._begin(name)
        self._reach(pose, self.lying[-1].at, self._way(), 0.4)
        self._wait(self.rng.choice([0, 0.3, 2]))
        return self.lying.pop()

    def _let_go(self):
        self._wait(self.rng.choice([0, 0.3, 1, 2.5]))
        self._leave(self.rng.choice([0.15, 0.4, 1.2]))
        self._wait(0.6)

    def _outside(self, hand):
        at = hand.at
        while self.studio.is_in_view(at, -5):
            at = at - _towards(hand.way)
        return replace(hand, at=at)

    def _path(self, start, end, seconds):
        shares = np.linspace(0, np.pi, max(2, round(seconds * FPS)) + 1)[1:]
        return [replace(end, at=end.at + (start.at - end.at) * (1 + np.cos(s)) / 2) for s in shares]

    def _reach(self, pose, at, way, seconds, carrying=lambda by: []):
        there = Hand(pose, at, way)
        for hand in self._path(self._hand or self._outside(there), there, seconds):
            self._hand = hand
            self._shoot(carrying(self._hand.at - at))

    def _leave(self, seconds=0.3, carrying=lambda by: []):
        if start := self._hand:
            for hand in self._path(start, self._outside(start), seconds):
                self._hand = hand
                self._shoot(carrying(self._hand.at - start.at))
            self._hand = None

    def _wait(self, seconds):
        for _ in range(round(seconds * FPS)):
            self._shoot()

    def _shoot(self, *moving, on_palm=()):
        still = [die.solid for die in self.spares + self.lying]
        self._writer.write(self.studio.frame(still, moving, self._hand, on_palm))
        self._frames += 1


def _towards(way):
    return np.array([np.cos(way), np.sin(way)])


def watched(path, acts, reader):
    """What the camera reports of a film, told all along what the game is asking for."""
    watcher, landings = Watcher(reader), []
    for frame, time in video_frames(path):
        watcher.expect(*next(act.asked for act in reversed(acts) if act.start <= time))
        if landing := watcher.see(frame, time):
            landings.append(landing)
    return landings


def verdicts(acts, landings):
    """Each act with what came of it, and the landing that says so.

    "taken" is hands-free and right, and "wrong" is hands-free and anything else.
    """
    found = {}
    for landing in landings:
        dice = sorted(die.outcome for die in landing.reading.dice)
        begun = [index for index, act in enumerate(acts) if act.start <= landing.time]
        late = [i for i in begun if acts[i].dice == dice and landing.time < acts[i].rest + 2]
        index = (late or begun)[-1]
        if landing.lying or landing.doubt:
            found.setdefault(index, ("offered" if landing.lying else "asked", landing))
        else:
            right = late and found.get(index, ("",))[0] not in ("taken", "wrong")
            found[index] = ("taken" if right else "wrong", landing)
    return [(act, *found.get(index, ("nothing", None))) for index, act in enumerate(acts)]
