"""The ground of someone's panel, with their face and their name."""

from dataclasses import dataclass

from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.brush import Brush
from tableside.ui.canvas.lettering import SMALL
from tableside.ui.canvas.piece import Piece, Words, middled
from tableside.ui.canvas.pieces.artwork import paint_figure, paint_portrait
from tableside.ui.canvas.theme import Ink
from tableside.ui.prompts.staging import Actor

TAG = 28


@dataclass(frozen=True)
class Backing(Piece):
    """Other pieces lie on it."""

    overhang = (3, TAG / 2 + 1)


def paint_tag(brush: Brush, box: Box, text: str, fill: Ink, ink: Ink = "on_mark") -> None:
    """On the top edge of the box."""
    width = min(box.w - 40, lettering.width(text, SMALL, True) + 26)
    tag = Box(box.right - 20 - width, box.y - TAG / 2, width, TAG)
    brush.slab(tag, fill, TAG / 2)
    brush.text(tag.inset(10, 0).moved(0, -1), text, SMALL, ink, True, "centre")


@dataclass(frozen=True)
class Plate(Backing):
    actor: Actor
    seat: int | None
    subtitle: str
    status: str
    active: bool
    aimed_at: bool
    dimmed: bool
    portrait: Box
    line: Box
    numbered: bool = True
    """It shows the seat's number, which is a key."""
    font: str = ""
    """Given for a foe who stands as a figure, with the name beneath."""

    @property
    def said(self) -> str:
        place = f"Seat {self.seat}" if self.seat else "Foe"
        parts = (f"{place}: {self.actor.name}", self.subtitle, self.status)
        return ", ".join(filter(None, (*parts, "aimed at" if self.aimed_at else "")))

    def paint(self, brush: Brush) -> None:
        actor = self.actor
        edge = actor.ink if self.active else "gold" if self.aimed_at else ""
        brush.slab(self.box, "glass", 20, edge or "rule", 4 if edge else 1)
        if self.font:
            paint_figure(brush, self.portrait, actor.art, "figure", faded=self.dimmed)
        else:
            paint_portrait(brush, self.portrait, actor.art, actor.disc, faded=self.dimmed)
        if self.seat and self.numbered:
            badge = Box(self.portrait.x - 5, self.portrait.bottom - 27, 30, 30)
            if self.portrait.w < 60:  # which it would hide
                badge = Box(self.box.x - 1, self.box.y - 12, 30, 30)
            brush.disc(*badge.middle, 15, "panel", actor.ink)
            brush.text(badge, str(self.seat), SMALL, "plain", True, "centre")
        if self.active:
            paint_tag(brush, self.box, self.status or "▶", actor.disc)
        elif self.aimed_at:
            paint_tag(brush, self.box, "target", "mark")
        elif self.status:
            paint_tag(brush, self.box, self.status, "raised", "plain")
        self._paint_name(brush)

    def _paint_name(self, brush: Brush) -> None:
        name, line, ink = self.actor.name, self.line, "quiet" if self.dimmed else "plain"
        size = lettering.size_to_fit(name, line.w, _name_size(line), bold=self.font or True)
        if self.font:
            if len(lettering.wrapped(name, line.w, size, self.font)) > 2:
                name = lettering.short_name(name, line.w * 1.3, size, self.font)
            middled(Words(line, name, size, ink, self.font, "centre"))[0].paint(brush)
            return
        if line.h > 50 and " " in name and lettering.width(name, size, True) * 0.9 > line.w:
            halves = lettering.wrapped(name, line.w, size, True)
            if len(halves) == 2 and " ".join(halves) == name:
                for row, half in zip(line.grid(1, 2), halves, strict=True):
                    brush.text(row, half, size, ink, True)
                return
        short = lettering.short_name(name, line.w, size, True)
        size = lettering.size_to_fit(short, line.w, _name_size(line))
        taken = brush.text(line, short, size, ink, True)
        if subtitle_fits(name, self.subtitle, line):
            brush.text(line.cut_left(taken, 12)[1].moved(0, 2), self.subtitle, ink="quiet")


def _name_size(line: Box) -> int:
    return 28 if line.h <= 40 else 42 if line.h > 50 and line.w > 280 else 34


def subtitle_fits(name: str, subtitle: str, line: Box) -> bool:
    spare = line.w - lettering.width(name, _name_size(line), True) - 12
    return spare >= min(130, lettering.width(subtitle, SMALL))
