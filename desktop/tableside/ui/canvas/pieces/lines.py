"""A label with a value or pips beside it: the line that panels, sheets and listings are made of."""

from dataclasses import dataclass
from math import ceil

from tableside.rules.engine.prompt import Listing
from tableside.rules.engine.view import Pips
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.brush import Brush
from tableside.ui.canvas.lettering import LEADING, SMALL
from tableside.ui.canvas.piece import Act, Piece, Pieces, Words, heading, height_of
from tableside.ui.canvas.pieces.dice import paint_pips, pips_text, pips_width, snug_width
from tableside.ui.canvas.theme import Ink

LINE = 32
TITLE = 38


@dataclass(frozen=True)
class Line(Piece):
    """In a box of two lines or more, what does not fit on one wraps."""

    label: str
    value: str = ""
    pips: Pips | None = None
    ink: Ink = "plain"
    value_ink: Ink = "quiet"
    pips_ink: Ink = "gold"
    size: int = SMALL
    named: bool = False
    """The label is someone's name, which gives way to the value."""

    @property
    def said(self) -> str:
        pips = pips_text(self.pips) if self.pips else ""
        return ", ".join(filter(None, (self.label, self.value, pips)))

    def _pips_width(self, room: float) -> float:
        if not self.pips:
            return 0
        spare = room - lettering.width(f"{self.label}{self.value}", self.size) - 12
        return pips_width(self.pips, min(room * 0.6, max(spare, snug_width(self.pips)))) + 10

    def _fits(self, room: float) -> bool:
        value = lettering.width(self.value, SMALL) + 14 if self.value else 0
        words = lettering.width(self.label, self.size) + value
        return "\n" not in self.value and words + self._pips_width(room) <= room

    def _aside(self, room: float) -> float:
        """The room for a short value, which stays beside a label that wraps."""
        width = lettering.width(self.value, SMALL) + 14
        return width if self.value and "\n" not in self.value and width < room / 5 else 0

    def height(self, room: float, most: int = 3) -> float:
        """What it needs, with at most so many lines of value."""
        if self._fits(room):
            return self.size * 2 - 16
        aside = self._aside(room)
        label = height_of(self.label, room - self._pips_width(room) - aside, self.size, most=2)
        return label + (0 if aside else height_of(self.value, room, SMALL, most=most)) + 4

    def _shown(self, room: float, lines: int = 1) -> str:
        if self.named and len(lettering.wrapped(self.label, room, self.size)) > lines:
            return lettering.short_name(self.label, room, self.size)
        return self.label

    def paint(self, brush: Brush) -> None:
        box, step = self.box, self.size * LEADING
        wraps = box.h >= step + SMALL * LEADING and not self._fits(box.w)
        line = box.cut_top(step)[0] if wraps else box
        if self.pips:
            room, line = line.cut_right(self._pips_width(box.w) - 10, 10)
            paint_pips(brush, room, self.pips, self.pips_ink)
        if wraps:
            aside, line = line.cut_right(self._aside(box.w))
            spare = box.h - SMALL * LEADING * bool(self.value and not aside.w)
            most = min(2, lettering.lines_in(spare, self.size))
            label = self._shown(line.w, most)
            h = height_of(label, line.w, self.size, most=most)
            Words(line._replace(h=h), label, self.size, self.ink).paint(brush)
            if aside.w:
                brush.text(aside, self.value, SMALL, self.value_ink, align="right")
            else:
                Words(box.cut_top(h)[1], self.value, SMALL, self.value_ink).paint(brush)
            return
        if self.value:
            spare = line.w - lettering.width(self.label, self.size) - 14
            right = line.cut_right(max(spare, line.w * (0.62 if self.named else 0.42)))[0]
            taken = brush.text(right, self.value, SMALL, self.value_ink, align="right")
            line = line.cut_right(taken, 14)[1]
        brush.text(line, self._shown(line.w), self.size, self.ink)


def more_line(box: Box, count: int, key: str = "", click: Act | None = None) -> Words:
    """The key or the click shows them."""
    text = f"{count} more ({key})" if click else f"and {count} more"
    return Words(box, text, SMALL, "quiet", click=click)


def _lines(listing: Listing, size: int) -> list[Line]:
    nowhere = Box(0, 0, 0, 0)
    return [Line(nowhere, r.label, r.detail, ink=r.tone, size=size) for r in listing.rows]


def listing_height(listing: Listing, room: float, size: int = SMALL) -> float:
    """In one column, with nothing cut short."""
    return TITLE * bool(listing.title) + sum(line.height(room) for line in _lines(listing, size))


def packed_height(listing: Listing) -> float:
    """In two columns, a line a row."""
    return TITLE * bool(listing.title) + LINE * ceil(len(listing.rows) / 2)


def listing_pieces(
    listing: Listing, box: Box, size: int = SMALL, more: Act | None = None
) -> Pieces:
    """Whole if it fits; otherwise a line a row, in two columns if there is the width."""
    pieces: Pieces = []
    while size > SMALL and listing_height(listing, box.w, size) > box.h + 0.5:
        size = max(SMALL, size - 4)
    whole = listing_height(listing, box.w, size) <= box.h + 0.5
    if listing.title and box.h >= TITLE + LINE:
        title, box = box.cut_top(TITLE)
        pieces.append(heading(title, listing.title))
    lines = _lines(listing, size)
    if whole and box.w < 900:
        cells = []
        for line in lines:
            cell, box = box.cut_top(line.height(box.w))
            cells.append(cell)
    else:
        fitting = int(box.h / LINE + 0.05)
        narrow = all(line.height(box.w * 0.47) <= size * 2 - 16 for line in lines)
        columns = 2 if box.w >= 600 and (len(lines) > fitting or narrow) else 1
        down = min(fitting, ceil(len(lines) / columns))
        step = size * 2 - 16 if whole else LINE
        cells = [
            cell for column in box.grid(columns, 1, box.w / 18) for cell in column.rows(step, down)
        ]
    if cells and len(cells) < len(lines):
        pieces.append(more_line(cells.pop(), len(lines) - len(cells), "PgDn", more))
    return pieces + [
        Line(cell, line.label, line.value, ink=line.ink, size=size)
        for cell, line in zip(cells, lines, strict=False)
    ]
