"""Index cards, which shrink to chips when there are many."""

import zlib
from dataclasses import dataclass
from math import ceil

from tableside.rules.engine.view import Card, Countdown, Pips
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.brush import Brush
from tableside.ui.canvas.lettering import HANDWRITING, SMALL
from tableside.ui.canvas.piece import Piece, Pieces, Slab, Words, height_of, middled
from tableside.ui.canvas.pieces.dice import paint_clock, paint_pips, pips_text, pips_width
from tableside.ui.prompts.staging import Staging
from tableside.ui.table.controls import Controls

CHIP = 42
URGENT = 10
"""Seconds."""
SIZES = ((164, 22), (140, 20), (112, 18))
"""The height of cards, and the gap between them."""
NARROW = 860
"""Below this width, as when the text is made larger, one card fewer lies in a row."""


@dataclass(frozen=True)
class IndexCard(Piece):
    overhang = (7, 13)  # it lies askew, and has a shadow

    card: Card
    names: tuple[str, ...] = ()
    """Of those whom it mentions. They are shortened before any of its words is cut."""

    @property
    def said(self) -> str:
        card = self.card
        parts = (card.title, card.header, card.note, pips_text(card.pips) if card.pips else "")
        kind = "Timer" if card.countdown else "Counter" if card.counts else "Card"
        return f"{kind}: {', '.join(filter(None, parts))}"

    def paint(self, brush: Brush) -> None:
        if self.card.pips and self.card.pips.shape == "clock":
            self._paint_clock(brush, self.card.pips)
            return
        if self.card.counts or self.card.countdown:
            self._paint_figure(brush, self.card.countdown)
            return
        if self.box.h <= CHIP + 1:
            self._paint_chip(brush)
            return
        card, painter = self.card, brush.painter
        painter.save()
        painter.translate(*self.box.middle)
        painter.rotate((zlib.crc32(card.id.encode()) % 7 - 3) * 0.6)  # as if laid by hand
        box = Box(0, 0, 0, 0).centred(self.box.w, self.box.h)
        brush.slab(box.moved(2, 5), "shadow", 8)
        brush.slab(box, "card", 8, "shadow", 1)
        head, body = box.cut_top(38 if card.header or card.pips else 24)
        brush.line(head.x + 14, head.bottom, head.right - 14, head.bottom, "token", 1.5)
        line = self._paint_pips(brush, head.inset(16, 0))
        brush.text(line, lettering.short_name(card.header, line.w, SMALL), ink="card_quiet")
        body = body.inset(16, 5)
        most = lettering.lines_in(body.h - 34, SMALL)
        small = lettering.with_short_names(card.note, self.names, body.w, SMALL, lines=most)
        note = height_of(small, body.w, SMALL, most=most)
        most = max(1, lettering.lines_in(body.h - note, SMALL))
        big = lettering.with_short_names(card.title, self.names, body.w, SMALL, HANDWRITING, most)
        title, rest = middled(Words(body, big, 32 if note else 40, "card_ink", HANDWRITING), note)
        title.paint(brush)
        if note:
            Words(rest, small, SMALL, "card_quiet").paint(brush)
        painter.restore()

    def _paint_clock(self, brush: Brush, clock: Pips) -> None:
        brush.slab(self.box, "glass", min(18, self.box.h / 3), "rule", 1)
        box = self.box.inset(12, 5)
        face, box = box.cut_left(min(max(30, box.h - 14), box.w * 0.3), 14)
        paint_clock(brush, face.centred(face.w, face.w), clock)
        note = 30 if box.h > 90 else 0
        title, rest = middled(Words(box, self.card.title, 28, bold=True), note)
        title.paint(brush)
        if note:
            brush.text(rest, self.card.note, ink="quiet")

    def _paint_figure(self, brush: Brush, time: Countdown | None) -> None:
        """A counter or a timer: its name, and the number as large as there is room for."""
        card, urgent = self.card, time is not None and time.left <= URGENT
        stopped = time is not None and bool(time.left) and not time.running
        ink = "bad" if urgent else "quiet" if stopped else "gold"
        brush.slab(self.box, "glass", min(18, self.box.h / 3), "bad" if urgent else "rule", 1)
        box, figure = self.box.inset(14, 5), card.note.partition(",")[0]
        if box.h < 80:
            taken = brush.text(box, f"‖ {figure}" if stopped else figure, 26, ink, True, "right")
            brush.text(box.cut_right(taken, 10)[1], card.title, bold=True)
            return
        bar, box = box.cut_bottom(14)
        if time:
            brush.slab(bar := bar._replace(h=6), "rule", 3)
            if time.left:
                brush.slab(bar._replace(w=max(6, bar.w * time.left / time.seconds)), "token", 3)
        title = height_of(card.title, box.w, SMALL, True, 2 if box.h > 120 else 1)
        name, box = box.cut_bottom(title, 0)
        figure = card.note if stopped else figure
        size = lettering.size_to_fit(figure, box.w, min(72, int(box.h * 0.86)))
        brush.text(box, figure, size, ink, True, "centre")
        Words(name, card.title, SMALL, bold=True, align="centre").paint(brush)

    def _paint_pips(self, brush: Brush, line: Box, share: float = 0.45) -> Box:
        if self.card.pips:
            pips, line = line.cut_right(pips_width(self.card.pips, line.w * share), 8)
            paint_pips(brush, pips, self.card.pips, "card_ink")
        return line

    def _paint_chip(self, brush: Brush) -> None:
        card = self.card
        brush.slab(self.box, "card", 6, "shadow", 1)
        brush.slab(self.box.cut_left(5)[0], "token", 2)
        # Beside an owner the pips become a number, which leaves room to say whose it is.
        line = self._paint_pips(brush, self.box.inset(13, 0), 0.12 if card.header else 0.45)
        title = lettering.with_short_names(card.title, self.names, line.w, SMALL, True)
        taken = brush.text(line, title, ink="card_ink", bold=True)
        if (rest := line.cut_left(taken, 10)[1]).w >= min(110, lettering.width(card.header, SMALL)):
            brush.text(rest, card.header, ink="card_quiet", align="right")


def _chips_height(rows: int) -> float:
    return rows * (CHIP + 6) - 6


def _cards_height(count: int, across: int, height: int, gap: int) -> float:
    return ceil(count / across) * (height + gap) - gap


def _most_across(width: float) -> int:
    return 3 if width < NARROW else 4


def chips_height(count: int, width: float) -> float:
    """To show them all, as small as they go."""
    return _chips_height(ceil(count / _most_across(width)))


def card_heights(count: int, width: float) -> tuple[float, ...]:
    """From the handsomest layout to the smallest."""
    most = _most_across(width)
    whole = (_cards_height(count, most, *size) for size in SIZES)
    chips = (_chips_height(rows) for rows in range(ceil(count / (most - 1)), 0, -1))
    return (*whole, *chips)


def card_pieces(
    title: str, cards: tuple[Card, ...], box: Box, staging: Staging, controls: Controls
) -> Pieces:
    count, pieces = len(cards), Pieces([Slab(box, "", name=title)])
    across = _most_across(box.w)
    fitting = (size for size in SIZES if _cards_height(count, across, *size) <= box.h + 0.5)
    if size := next(fitting, None):
        height, gap = size
        if box.w < NARROW or any(card.note or card.pips for card in cards):  # they need the width
            across = min(across, max(across - 1, count))
        rows = ceil(count / across)
        cells = box._replace(h=rows * (height + gap) - gap).grid(across, rows, gap)
    else:
        rows = max(1, int((box.h + 6.5) / (CHIP + 6)))
        across -= count <= (across - 1) * rows
        cells = box._replace(h=_chips_height(rows)).grid(across, rows, 10, 6)
    if len(cells) < count:
        pieces.append(controls.more_line(cells.pop(), count - len(cells), "table"))
    for cell, card in zip(cells, cards, strict=False):
        hold = controls.by_hand.offer(f"card {card.id}", cell, card.edits)
        names = staging.names_in(card.title, card.note)
        pieces.append(IndexCard(cell, card, names, click=controls.answers(card.id) or hold))
    return pieces
