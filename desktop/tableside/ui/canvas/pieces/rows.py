"""A row of a list, with its key, and a plain button."""

from dataclasses import dataclass

from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.brush import Brush
from tableside.ui.canvas.lettering import SMALL
from tableside.ui.canvas.piece import Piece, Role
from tableside.ui.canvas.pieces.artwork import Artwork, paint_portrait
from tableside.ui.canvas.pieces.caps import paint_key
from tableside.ui.canvas.theme import Ink

ROW = 46
TALL_ROW = 78
"""From about this height the detail goes beneath the label."""
LABEL = 28
LETTER, TICK_BOX = 56, 38
"""The room for each, the same in every row, so that labels line up."""


def _detail_size(label: int) -> int:
    return 28 if label >= 36 else SMALL


def fits_one_line(
    room: float, label: str, detail: str, letter: str = "", size: int = LABEL
) -> bool:
    words = lettering.width(label, size, True) + lettering.width(detail, _detail_size(size))
    return words + 100 + LETTER * bool(letter) <= room


def _paint_tick(brush: Brush, box: Box, ticked: bool) -> None:
    brush.slab(box, "", 5, "gold" if ticked else "faint")
    if ticked:
        x, y = box.x + 10, box.bottom - 7
        brush.line(x - 4, y - 5, x, y, "gold", 3)
        brush.line(x, y, x + 8, y - 10, "gold", 3)


@dataclass(frozen=True)
class ListRow(Piece):
    key: str
    label: str
    detail: str = ""
    letter: str = ""
    ticked: bool = False
    pointed: bool = False
    barred: bool = False
    lettered: bool = False
    """Other rows of its list have letters, so its label lines up with theirs."""
    tickable: bool = False
    art: Artwork | None = None
    disc: Ink = ""
    """Behind the art, where it is someone's face."""
    named: bool = False
    """The label is someone's name, which may be shortened."""
    size: int = 0
    """Of a label that has its detail beside it, however tall the row."""

    @property
    def role(self) -> Role:
        if self.tickable and self.click:
            return "ticked" if self.ticked else "unticked"
        return "button" if self.click else "text"

    @property
    def said(self) -> str:
        state = ("ticked" if self.ticked else "", "not allowed" if self.barred else "")
        words = ", ".join(filter(None, (self.label, self.detail, *state)))
        return f"{words} ({self.key})" if self.key else words

    def _shortened(self, label: str, room: float, size: int) -> str:
        """In "Astrid: Sailor" it is the name that gives way."""
        name, colon, thing = (label, "", "") if self.named else label.rpartition(": ")
        room -= lettering.width(colon + thing, size, self.ticked) * lettering.NARROWED[-1]
        if not name or (colon and room < 120):
            return label
        return lettering.short_name(name, room, size, self.ticked) + colon + thing

    def paint(self, brush: Brush) -> None:
        if self.ticked or self.pointed:
            fill, edge = "picked" if self.ticked else "", "gold" if self.pointed else ""
            brush.slab(self.box.inset(0, 1.5), fill, 10, edge)
        box = self.box.inset(12, 0)
        tall = box.h >= TALL_ROW - 8 and bool(self.detail) and not self.size
        line = box.inset(0, 4).cut_top(min(42, box.h - 37))[0] if tall else box
        letter, line = paint_key(brush, line, self.key, self.ticked).cut_left(
            LETTER * self.lettered, 6 * bool(self.key)
        )
        paint_key(brush, letter, self.letter)
        if self.tickable:
            room, line = line.cut_left(TICK_BOX)
            _paint_tick(brush, room.cut_left(24)[0].centred(24, 24), self.ticked)
        if self.art:
            side = min(box.h - 4, box.h * 0.6 + 18, 76)
            room, line = line.cut_left(side, 14)
            room = Box(room.x, box.middle[1] - side / 2, side, side)
            if self.disc:
                paint_portrait(brush, room, self.art, self.disc, faded=self.barred)
            elif self.art.emblem:
                brush.emblem(
                    room.inset(max(2, side / 2 - 28)),
                    self.art.emblem,
                    "gold" if self.ticked else "quiet",
                )
        size = self.size or (LABEL if box.h >= 38 else SMALL)
        label = f"✓ {self.label}" if self.ticked and not (self.key or self.tickable) else self.label
        ink = "gold" if self.ticked else "quiet"
        if tall:
            brush.text(line._replace(y=line.bottom - 2, h=30), self.detail, SMALL, ink)
        elif self.detail:
            small = _detail_size(size)
            spare = line.w - lettering.width(label, min(size, LABEL), self.ticked) - 20
            short = lettering.width(self.detail, small) <= line.w * 0.42  # and so never cut
            right = line.cut_right(max(spare, line.w * (0.42 if short else 0.2)))[0]
            line = line.cut_right(brush.text(right, self.detail, small, ink, align="right"), 18)[1]
        label = self._shortened(label, line.w, max(min(size, LABEL), size - 12))
        size = lettering.size_to_fit(label, line.w, size, max(SMALL, size - 12), self.ticked)
        taken = brush.text(line, label, size, "quiet" if self.barred else "plain", self.ticked)
        if self.barred:
            brush.line(line.x, line.middle[1] + 2, line.x + taken, line.middle[1] + 2, "quiet")


@dataclass(frozen=True)
class Button(Piece):
    label: str
    name: str = ""
    """For a screen reader, where the label is only a sign."""
    size: int = 30

    @property
    def said(self) -> str:
        return self.name or self.label

    @property
    def repeats(self) -> bool:
        return True

    def paint(self, brush: Brush) -> None:
        brush.slab(self.box, "raised")
        brush.text(self.box, self.label, self.size, bold=True, align="centre")
