"""What moves after a move: tokens fly, dice land, and a moment has its banner.

It all plays over a table that is already as it will stay, so nothing waits for it.
"""

import math
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from PySide6.QtCore import Qt

from tableside.play.snapshot import Snapshot
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.brush import Brush
from tableside.ui.canvas.piece import Animated, Piece, Pieces, Words
from tableside.ui.canvas.pieces.dice import DieFace
from tableside.ui.prompts.staging import Staging
from tableside.ui.table.moments import banner_pieces
from tableside.ui.table.people.plate import Plate
from tableside.ui.table.scene.tokens import Tokens, chip

MOST_FLYING = 8
CONFETTI = 16


def _eased(share: float) -> float:
    return 1 - (1 - share) ** 3


def _round(*boxes: Box) -> Box:
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    return Box(left, top, max(b.right for b in boxes) - left, max(b.bottom for b in boxes) - top)


def _band(middle: Box, pieces: Pieces) -> Box:
    """For a banner. A line of the story is wholly beneath it, or not at all."""
    band = middle.inset(-8, -14).cut_bottom(10)[1]
    lines = (piece.box for piece in pieces if isinstance(piece, Words))
    cut = (line for line in lines if line.holds(band.x + 20, band.bottom))
    return band._replace(h=next((line.bottom for line in cut), band.bottom) - band.y)


def _paint_chip(brush: Brush, box: Box, turn: float, opacity: float) -> None:
    """`turn` spins it about its upright axis."""
    stamp = chip(brush.theme["token"], 96)
    brush.painter.setOpacity(opacity)
    seen = box.centred(box.w * max(0.18, abs(math.cos(turn))), box.h)
    brush.painter.drawPixmap(seen.rect, stamp, stamp.rect().toRectF())
    brush.painter.setOpacity(1)


@dataclass(frozen=True)
class FlyingToken(Animated):
    seconds = 0.6
    ARC = 110

    start: Box
    end: Box

    @classmethod
    def between(cls, start: Box, end: Box, began: float) -> "FlyingToken":
        return cls(
            _round(start, end, start.moved(0, -cls.ARC), end.moved(0, -cls.ARC)), began, start, end
        )

    def moving(self, age: float) -> Iterator[Box]:
        share = age / self.seconds
        way = share * share * (3 - 2 * share)
        box = Box(*(a + (b - a) * way for a, b in zip(self.start, self.end, strict=True)))
        yield box.moved(0, -self.ARC * math.sin(math.pi * share))

    def paint_at(self, brush: Brush, age: float) -> None:
        share = age / self.seconds
        _paint_chip(brush, next(self.moving(age)), share * 2 * math.pi, min(1, 5 * (1 - share)))


@dataclass(frozen=True)
class LandingDie(Animated):
    seconds = 0.24

    die: DieFace

    def paint_at(self, brush: Brush, age: float) -> None:
        left = 1 - _eased(age / self.seconds)
        box = self.die.box.inset(-self.die.box.w * 0.2 * left)
        replace(self.die, box=box, tilt=self.die.tilt * (1 + 4 * left)).paint(brush)


@dataclass(frozen=True)
class Confetti(Animated):
    seconds = 4.5

    def _chips(self, age: float) -> Iterator[tuple[Box, float]]:
        rng, room = random.Random(CONFETTI), self.box
        for n in range(CONFETTI):
            size, delay, fall = rng.uniform(34, 72), rng.uniform(0, 1.7), rng.uniform(2, 2.8)
            sway, spin = rng.uniform(-70, 70), rng.uniform(4, 9)
            if 0 <= (share := (age - delay) / fall) < 1:
                x = room.x + room.w * (n + 0.5) / CONFETTI + sway * share
                y = room.y - size + (room.h + size) * share * (0.5 + 0.5 * share)
                yield Box(x - size / 2, y, size, size), spin * share + n

    def moving(self, age: float) -> Iterator[Box]:
        return (box for box, _ in self._chips(age))

    def paint_at(self, brush: Brush, age: float) -> None:
        for box, turn in self._chips(age):
            _paint_chip(brush, box, turn, 1)


@dataclass(frozen=True)
class Banner(Animated):
    seconds = 2.6
    FADE = 0.2

    pieces: tuple[Piece, ...]
    still: bool

    @property
    def said(self) -> str:
        return " ".join(filter(None, (piece.said for piece in self.pieces)))

    def _showing(self, age: float) -> float:
        return 1 if self.still else min(1, age / self.FADE, (self.seconds - age) / self.FADE)

    def moving(self, age: float) -> tuple[Box, ...]:
        settled = self._showing(age) == 1 and self._showing(age - 0.1) == 1
        return () if settled else (self.box,)

    def paint_at(self, brush: Brush, age: float) -> None:
        brush.painter.save()
        brush.painter.setClipRect(
            self.box.centred(self.box.w, self.box.h * _eased(self._showing(age))).rect,
            Qt.ClipOperation.IntersectClip,
        )
        for piece in self.pieces:
            piece.paint(brush)
        brush.painter.restore()


class Motion:
    """Remembers the table as it was before the last move."""

    def __init__(self, wanted: Callable[[], bool]) -> None:
        self._wanted = wanted
        self._question: int | None = None
        self._tokens: dict[str, Tokens] = {}
        self._playing: Pieces = []

    def over(
        self, snapshot: Snapshot, pieces: Pieces, room: Box, middle: Box, staging: Staging
    ) -> Pieces:
        if self._question != snapshot.question:
            just_opened, self._question = self._question is None, snapshot.question
            self._playing = (
                [] if just_opened else [*self._begin(snapshot, pieces, room, middle, staging)]
            )
        self._tokens = {piece.id: piece for piece in pieces if isinstance(piece, Tokens)}
        return self._playing

    def _begin(
        self, snapshot: Snapshot, pieces: Pieces, room: Box, middle: Box, staging: Staging
    ) -> Iterator[Animated]:
        now, held = time.monotonic(), snapshot.prompt.moment
        moments = [event.moment for event in snapshot.events if event.moment]
        if moments and not held:
            band = _band(middle, pieces)
            shown = tuple(banner_pieces(moments[-1], band, staging))
            yield Banner(band, now, shown, still=not self._wanted())
        if not self._wanted():
            return
        if held and held.kind == "victory":
            yield Confetti(room.inset(-80, 0), now)
        yield from self._flights(snapshot, pieces, now)
        if any(event.kind == "roll" for event in snapshot.events):
            dice = [piece for piece in pieces if isinstance(piece, DieFace) and piece.tilt]
            for die in dice[:MOST_FLYING]:
                yield LandingDie(die.box.inset(-die.box.w * 0.55), now, die)

    def _flights(self, snapshot: Snapshot, pieces: Pieces, now: float) -> Iterator[Animated]:
        """Tokens that are lost go to whoever is acting, and new ones drop in."""
        view = snapshot.view
        counts = {one.id: one.count for one in view.troubles}
        for n, pool in enumerate(view.pools):
            counts[pool.label] = pool.count - (0 if n else sum(counts.values()))
        taker = next((p.portrait for p in pieces if isinstance(p, Plate) and p.active), None)
        lying = {piece.id: piece for piece in pieces if isinstance(piece, Tokens)}
        flights = []
        for id, before in self._tokens.items():
            for place in before.places[counts.get(id, before.count) : before.count][::-1]:
                end = taker.centred(30, 30) if taker else place.moved(40, -60)
                flights.append((place, end))
            for place in lying[id].places[before.count : lying[id].count] if id in lying else ():
                flights.append((place.moved(-30, -50).inset(-place.w * 0.3), place))
        for n, (start, end) in enumerate(flights[:MOST_FLYING]):
            yield FlyingToken.between(start, end, now + n * 0.07)
