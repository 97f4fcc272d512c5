"""A character's or a foe's panel, down to its essentials where room is short."""

from dataclasses import dataclass
from functools import partial
from math import ceil

from tableside.rules.engine.view import Count, Health, Panel
from tableside.rules.engine.words import number
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.brush import Brush
from tableside.ui.canvas.lettering import NARROWED, SMALL
from tableside.ui.canvas.piece import Graphic, Piece, Pieces, Words
from tableside.ui.canvas.theme import Ink
from tableside.ui.prompts.staging import Staging
from tableside.ui.table.by_hand import ByHand
from tableside.ui.table.controls import Controls
from tableside.ui.table.people.conditions import (
    BADGE,
    LEAST_ROW,
    condition_pieces,
    conditions_width,
)
from tableside.ui.table.people.entries import ENTRY, entry_pieces, news_of
from tableside.ui.table.people.plate import Plate

BAR, COUNTS, NAME = 16, 36, 42
GAP = 16
ROOMY = 190
"""From this height a panel has its big name and numbers."""
WIDE = 800
"""From this width a panel's small print stands beside its name and numbers."""


@dataclass(frozen=True)
class Tally(Piece):
    owner: str
    count: Count
    size: int

    @property
    def said(self) -> str:
        count = self.count
        value = count.value if count.of is None else f"{count.value} of {count.of}"
        return f"{self.owner}'s {count.label}: {value}"

    def paint(self, brush: Brush) -> None:
        taken = brush.text(self.box, number(self.count.value), self.size, self.count.tone, True)
        baseline = (self.size - SMALL) * 0.364
        brush.text(
            self.box.cut_left(taken, 6)[1].moved(0, baseline), _unit(self.count), ink="quiet"
        )


@dataclass(frozen=True)
class HealthBar(Graphic):
    owner: str
    health: Health
    ink: Ink

    @property
    def said(self) -> str:
        health = self.health
        return f"{self.owner}: {health.state or f'{health.left} of {health.of}'}"

    def paint(self, brush: Brush) -> None:
        bar = self.box.centred(self.box.w, 12)
        brush.slab(bar, "rule", 6)
        if (share := min(1, self.health.left / max(1, self.health.of))) > 0:
            brush.slab(bar._replace(w=max(12, bar.w * share)), self.ink, 6)


def _unit(count: Count) -> str:
    return count.label if count.of is None else f"/{count.of} {count.label}"


def _tallies(panel: Panel, row: Box, by_hand: ByHand, *, centred: bool) -> Pieces:
    def width(count: Count, size: int) -> float:
        return (
            lettering.width(number(count.value), size, True)
            + lettering.width(_unit(count), SMALL)
            + 7
        )

    counts, size = panel.counts, int(row.h * 0.92)
    while size > 28 and sum(width(count, size) + 12 for count in counts) - 12 > row.w:
        size -= 4
    while counts[1:] and sum(width(count, size) for count in counts) * 0.75 > row.w:
        counts = counts[:-1]  # rather than cut a number short
    widths = [width(count, size) for count in counts]
    gap = max(6, min((row.w - sum(widths)) / max(len(counts) - 1, 1), 28))
    squeeze = min(1, (row.w - 6 * (len(counts) - 1)) / sum(widths))
    if centred:
        row = row.centred(min(row.w, sum(widths) + gap * (len(counts) - 1)), row.h)
    pieces: Pieces = []
    for count, wide in zip(counts, widths, strict=True):
        box, row = row.cut_left(wide * squeeze, gap)
        click = by_hand.offer(f"{panel.id} {count.label}", box, count.edits, panel.seat)
        pieces.append(Tally(box, panel.name, count, size, click=click))
    return pieces


def details_height(panel: Panel, most_entries: int) -> float:
    """Of all that comes beneath the name."""
    state = bool(panel.health and panel.health.state and not panel.seat)
    rows = state + bool(panel.conditions) + min(len(panel.entries), most_entries)
    return BAR * bool(panel.health) + COUNTS * bool(panel.counts) + ENTRY * rows


def _bar_and_counts(panel: Panel, room: float, whole: Box) -> tuple[float, float]:
    """Their heights. The bar gives way to the numbers, or else to the first line of dice."""
    big = bool(panel.seat) and whole.h >= ROOMY
    snug = room < BAR + COUNTS * bool(panel.counts) + ENTRY
    counts = (70 if whole.w >= WIDE else 50) if big else min(COUNTS - 2 * snug, room)
    counts *= bool(panel.counts) and room >= ENTRY
    bar = BAR + 4 * big - 4 * snug
    needed = bar + (counts or (ENTRY - 3) * bool(panel.entries)) - 0.5
    return bar if panel.health and (room >= needed or bar <= room < ENTRY - 3) else 0, counts


def _details(panel: Panel, box: Box, plate: Plate, by_hand: ByHand) -> tuple[Pieces, Box]:
    """The bar, the counts and the conditions; and the room left beneath them."""
    pieces, centred = Pieces(), bool(plate.font)
    bar, counts = _bar_and_counts(panel, box.h, plate.box)
    if bar and panel.health:
        row, box = box.cut_top(bar)
        ink = plate.actor.disc if panel.seat else "token"
        pieces.append(HealthBar(row, panel.name, panel.health, ink))
    if counts:
        row, box = box.cut_top(counts)
        pieces += _tallies(panel, row, by_hand, centred=centred)
    free, taken = int((box.h + ENTRY - LEAST_ROW + 0.01) / ENTRY), int(bool(panel.conditions))
    if panel.conditions[1:] and conditions_width(panel) * 0.9 > box.w:
        taken += free > 1 + bool(panel.entries and plate.numbered)
    state = panel.health.state if panel.health and not panel.seat else ""
    if state and free > taken + len(panel.entries):  # the bar says much the same
        row, box = box.cut_top(min(ENTRY, box.h))
        pieces.append(Words(row, state, ink="quiet", align="centre" if centred else "left"))
    if taken and free:
        rows, box = box.cut_top(min(ENTRY * taken, box.h))
        pieces += condition_pieces(panel, rows.grid(1, taken), by_hand, centred=centred)
    return pieces, box


def _beside_the_name(panel: Panel, line: Box) -> tuple[Box, Box]:
    """Room for conditions that have no row of their own, and what is left for the name."""
    name = min(lettering.width(panel.name, SMALL, True), line.w * (0.45 if panel.seat else 0.7))
    return line.cut_right(max(BADGE, min(conditions_width(panel), line.w - name - 12)), 10)


def _name_comes_first(panel: Panel, inside: Box) -> bool:
    """A foe's long name has the whole top of a narrow panel, and the face goes beneath it."""
    if panel.seat or inside.w >= 384 or inside.h < 70 or not details_height(panel, 1):
        return False
    return lettering.width(panel.name, SMALL, True) * NARROWED[-1] > inside.w - 50


@dataclass(frozen=True)
class Panels:
    staging: Staging
    controls: Controls
    active: str | None
    target: str

    def air(self, panels: tuple[Panel, ...], cell: Box) -> float:
        """What to leave above the players' names, unless the fullest panel needs it."""
        if cell.h < ROOMY or cell.w < 420:
            return 0
        wide = cell.w >= WIDE

        def needed(panel: Panel) -> float:
            lines = 0 if wide else len(news_of(panel, on_tv=self.controls.on_tv))
            rows = ENTRY * (lines + bool(panel.conditions))
            return NAME + 12 * wide + sum(_bar_and_counts(panel, cell.h, cell)) + rows

        return 14 if all(cell.h - needed(panel) >= 40 for panel in panels) else 0

    def pieces(self, panel: Panel, box: Box, *, figure: float = 0, air: float = 0) -> Pieces:
        """With the height of a `figure`, it stands above the name."""
        roomy, pieces, column = box.h >= ROOMY, Pieces(), None
        inside = box.inset(18 if box.w > 340 else 12, 0).cut_bottom(4)[1]
        inside = inside.cut_top(16 + air if roomy else 8)[1]
        if figure:
            cut_short = lettering.width(panel.name, SMALL, self.staging.font) > inside.w
            second_line = 22 if cut_short else 0
            portrait, inside = inside.cut_top(figure - second_line)
            line, inside = inside.cut_top(NAME + second_line)
        elif _name_comes_first(panel, inside):
            line, inside = inside.cut_top(36)
            portrait, inside = inside.cut_left(min(inside.h - 4, 44), 10)
            portrait = portrait._replace(h=portrait.w)
        elif box.w >= 420 or (box.w >= 320 and not panel.entries and len(panel.counts) < 2):
            side = min(box.h - 20, box.w * 0.25, 164)
            portrait, inside = inside.cut_left(side, 14)
            portrait = Box(portrait.x, box.middle[1] - side / 2, side, side)
            if box.w >= WIDE and panel.entries:
                inside, column = inside.cut_left(inside.w * (0.53 if panel.counts else 0.4), 28)
                column = column._replace(y=column.y - air, h=column.h + air)
            name = (NAME + 12 * (box.w >= WIDE)) if roomy else min(34, inside.h)
            if not (details_height(panel, 0 if column else 1) or panel.subtitle):
                name = min(56, inside.h)  # it is all there is
                inside = inside._replace(y=box.middle[1] - name / 2, h=name)
            line, inside = inside.cut_top(name)
        else:
            name = 62 if roomy else min(40, inside.h)
            line, inside = inside.cut_top(name - 6 * bool(panel.health and inside.h > 60))
            portrait, line = line.cut_left(line.h, 10)
        if panel.counts and inside.h < ENTRY:
            row, line = line.cut_right(line.w * 0.5, 8)
            pieces += _tallies(panel, row, self.controls.by_hand, centred=False)
        beneath = inside.h - sum(_bar_and_counts(panel, inside.h, box))
        if panel.conditions and beneath + 0.01 < LEAST_ROW:
            row, line = _beside_the_name(panel, line)
            pieces += condition_pieces(panel, [row], self.controls.by_hand, centred=False)
        plate = Plate(
            box,
            self.staging.cast[panel.id],
            panel.seat,
            panel.subtitle,
            panel.status,
            panel.id == self.active,
            panel.id == self.target,
            panel.dimmed,
            portrait,
            line,
            not self.controls.on_tv,
            self.staging.font if figure else "",
            click=self.controls.answers(panel.id) or partial(self.controls.open_sheet, panel.id),
            face=panel.face,
        )
        for entry in panel.unseen:
            label = f"{panel.name}'s {entry.label}: {entry.value}"
            self.controls.by_hand.offer(f"{panel.id} {entry.label}", box, entry.edits, label=label)
        details, inside = _details(panel, inside, plate, self.controls.by_hand)
        entries = entry_pieces(panel, column or inside, plate, self.controls.by_hand, bool(column))
        return [plate, *pieces, *details, *entries]


def _seat_rows(count: int, width: float) -> int:
    return 2 if count > 6 or width / max(count, 1) < 280 else 1


def seats_height(panels: tuple[Panel, ...], room: Box) -> float:
    """Of the whole band of players' panels."""
    if not panels:
        return 0
    if _seat_rows(len(panels), room.w) > 1:
        return 252 if room.h > 1000 else 190
    if room.h <= 1000:
        return 152 if room.h > 900 else 122
    return 204 if panels[0].counts else 218


def seat_cells(count: int, box: Box) -> list[Box]:
    rows = _seat_rows(count, box.w + 48)
    return box.grid(max(2, ceil(count / rows)), rows, GAP)
