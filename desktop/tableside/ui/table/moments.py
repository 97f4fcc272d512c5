"""A moment that takes the stage: a victory, a last blow, the opening of a scene."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QRadialGradient

from tableside.campaign.story.honours import Award
from tableside.rules.engine.event import Moment
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.brush import Brush
from tableside.ui.canvas.lettering import SMALL
from tableside.ui.canvas.piece import Piece, Pieces, Slab, Words, height_of, middled
from tableside.ui.canvas.pieces.artwork import paint_portrait
from tableside.ui.canvas.pieces.dice import DieFace
from tableside.ui.canvas.pieces.headline import HEIGHT, headline, headline_size
from tableside.ui.canvas.theme import Ink, mixed
from tableside.ui.prompts.staging import Actor, Staging
from tableside.ui.prompts.verdict import TILTS

ABOVE = 46
MOST_DICE = 4


@lru_cache(2)  # the window's and the TV's
def _burst(ground: str, light: str, scale: float, w: int, h: int) -> QPixmap:
    stamp = QPixmap(w, h)
    stamp.fill(Qt.GlobalColor.transparent)
    glow = QRadialGradient(w / 2, h / 2, w * 0.6)
    edge = QRectF(stamp.rect()).adjusted(*(2 * scale * way for way in (1, 1, -1, -1)))
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        glow.setStops([(0, QColor(mixed(ground, light, 0.7))), (1, QColor(ground))])
        painter.setBrush(glow)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.drawRoundedRect(edge, 24 * scale, 24 * scale)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        painter.setBrush(QColor(light))
        painter.setOpacity(0.45)
        for degrees in range(4, 360, 15):
            painter.drawPie(
                edge.adjusted(-w, h / 2 - 1.5 * w, w, 1.5 * w - h / 2), degrees * 16, 112
            )
    return stamp


@dataclass(frozen=True)
class Burst(Piece):
    """The rays behind a moment that passes."""

    ink: Ink

    def paint(self, brush: Brush) -> None:
        inks = brush.theme["panel"], brush.theme["burst"]
        brush.stamp(self.box, lambda w, h: _burst(*inks, w / self.box.w, w, h))
        brush.slab(self.box.inset(2), "", 24, self.ink, 3)


def _ink(moment: Moment) -> Ink:
    return "danger" if moment.kind == "fall" else "gold"


def banner_pieces(moment: Moment, box: Box, staging: Staging) -> Pieces:
    return [Burst(box, _ink(moment)), *moment_pieces(moment, box.inset(24), staging)]


def _plaque(moment: Moment, box: Box, staging: Staging) -> Pieces:
    """Who did it, in a line or two, and with which dice. It is no wider than it needs."""
    actor, side, faces = staging.cast.get(moment.who or ""), box.h - 40, moment.faces[:MOST_DICE]
    die, size = side * 0.8, int(box.h * (0.24 if actor or faces or moment.text else 0.34))
    beside = 52 + (side + 26 if actor else 0) + (len(faces) * die * 1.18 + 20 if faces else 0)
    needed = max(lettering.width(moment.title, size, True), lettering.width(moment.text, 30)) + 4
    box = box.centred(min(box.w, beside + needed), box.h)
    pieces, inside = Pieces([Slab(box, "glass", 24)]), box.inset(26, 20)
    if actor:
        face, inside = inside.cut_left(side, 26)
        pieces.append(actor.portrait(face))
    if faces:
        row, inside = inside.cut_right(len(faces) * die * 1.18, 20)
        cells = zip(row.grid(len(faces), 1), faces, TILTS, strict=False)
        pieces += [DieFace(cell.centred(die, die), face, tilt=tilt) for cell, face, tilt in cells]
    if not moment.text:
        return [*pieces, middled(Words(inside, moment.title, size, bold=True))[0]]
    size = lettering.size_to_fit(moment.title, inside.w, size, 28)
    title = size * 1.3 if moment.title else 0
    small = 30 if height_of(moment.text, inside.w, 30) <= inside.h - title else SMALL
    text = height_of(
        moment.text, inside.w, small, most=lettering.lines_in(inside.h + 20 - title, small)
    )
    top, rest = inside.centred(inside.w, title + text).cut_top(title)
    ink = "quiet" if moment.title else "plain"
    return [
        *pieces,
        Words(top, moment.title, size, bold=True),
        Words(rest, moment.text, small, ink),
    ]


def moment_pieces(moment: Moment, box: Box, staging: Staging) -> Pieces:
    """As big as the box allows."""
    plaque = min(200, box.h * 0.32) if moment.title or moment.text else 0
    if not (moment.who or moment.faces or (moment.title and moment.text)):
        plaque *= 0.7
    above = ABOVE if moment.above else 0
    room = box._replace(h=box.h - plaque - above - 24).inset(20, 0)
    size = headline_size(moment.headline, room, staging.font, 330)
    spare = box.h - above - size * HEIGHT - plaque - 24
    box = box.moved(
        0, min(spare / 2, 70 if moment.kind == "victory" else spare)
    )  # above the sunrise
    line, box = box.cut_top(above, 6)
    title, box = box.cut_top(size * HEIGHT, 18)
    pieces: Pieces = [
        headline(moment.headline, title.inset(20, 0), staging.font, size, _ink(moment), "centre")
    ]
    if above:
        line = line.centred(min(line.w, lettering.width(moment.above, 28) + 48), line.h)
        pieces += [
            Slab(line, "glass", ABOVE / 2),
            Words(line.inset(20, 4), moment.above, 28, align="centre"),
        ]
    return pieces + (_plaque(moment, box._replace(h=plaque), staging) if plaque else [])


@dataclass(frozen=True)
class Honour(Piece):
    actor: Actor
    award: Award | None
    font: str

    @property
    def said(self) -> str:
        award = self.award
        return f"{self.actor.name}: {award.title}, {award.text}" if award else self.actor.name

    def paint(self, brush: Brush) -> None:
        actor, award, box = self.actor, self.award, self.box.inset(18, 8)
        brush.slab(self.box, "glass", 20)
        face, box = box.cut_left(min(box.h - 8, box.w * 0.28, 130), 16)
        paint_portrait(brush, face, actor.art, actor.disc)
        name, rest = box.centred(box.w, min(box.h, 132) if award else 44).cut_top(
            min(44, box.h / 3)
        )
        called = lettering.short_name(actor.name, name.w, SMALL, True)
        brush.text(
            name, called, lettering.size_to_fit(called, name.w, int(name.h * 0.78)), bold=True
        )
        if award:
            text, title = rest.cut_bottom(min(32, rest.h / 2))
            size = lettering.size_to_fit(
                award.title, title.w - 6, int(title.h * 0.8), bold=self.font
            )
            brush.text(title, award.title, size, actor.ink, self.font)
            brush.text(text, award.text, ink="quiet")
