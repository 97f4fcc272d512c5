"""The lines of small print on a panel."""

from dataclasses import replace

from tableside.rules.engine.view import Entry, Panel
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.lettering import SMALL
from tableside.ui.canvas.piece import Pieces
from tableside.ui.canvas.pieces.dice import pips_width, snug_width
from tableside.ui.canvas.pieces.lines import Line
from tableside.ui.table.by_hand import ByHand
from tableside.ui.table.people.plate import Plate, subtitle_fits

ENTRY = 30


def _is_live(entry: Entry) -> bool:
    """It changes in play, or is news."""
    return bool(entry.pips or entry.value or entry.edits) or entry.tone in ("bad", "gold")


def news_of(panel: Panel, *, on_tv: bool) -> list[Entry]:
    """A player's lines, where they stand beneath the name. The TV, where nothing can be changed,
    leaves out the quiet ones that only the sheet needs."""
    live = (entry for entry in panel.entries if _is_live(entry))
    return [entry for entry in live if not on_tv or entry.pips or entry.tone != "quiet"]


def _is_worn(entry: Entry) -> bool:
    return bool(entry.pips and entry.pips.shape == "die" and entry.pips.filled < entry.pips.of)


def _pips_fit(entry: Entry, room: float) -> bool:
    label = lettering.width(entry.label, SMALL)
    return not entry.pips or min(label, room * 0.7) + snug_width(entry.pips) + 12 <= room


def _as_number(entry: Entry) -> Entry:
    if not (pips := entry.pips):
        return entry
    value = str(pips.filled) if pips.filled == pips.of else f"{pips.filled}/{pips.of}"
    return replace(entry, pips=None, value=value)


def _placed(entries: list[Entry], box: Box, rows: int) -> list[tuple[Box, Entry]]:
    """Numbers run on along a row. Pips have a row each, and line up to be compared."""
    shapes = [entry.pips.shape for entry in entries if entry.pips]
    if "die" in shapes and rows < min(3, len(shapes)):
        entries = list(map(_as_number, entries))
    entries = [entry if _pips_fit(entry, box.w) else _as_number(entry) for entry in entries]
    pipped = [(entry.label, entry.pips) for entry in entries[:rows] if entry.pips]
    labels = max((lettering.width(label, SMALL) for label, _ in pipped), default=0) + 15
    if any(labels + pips_width(pips, box.w) > box.w for _, pips in pipped):
        labels = box.w  # they line up on the right instead
    placed: list[tuple[Box, Entry]] = []
    free, rest = box.rows(ENTRY, rows), None
    for entry in entries:
        is_number = bool(entry.value) and not entry.pips
        wide = lettering.width(f"{entry.label}{entry.value}", SMALL) + 15
        if entry.pips:
            wide = max(wide, labels) + pips_width(entry.pips, box.w)
        if not (is_number and rest and wide <= rest.w):
            if not free:
                break
            rest = free.pop(0)
        cell, rest = rest.cut_left(min(wide, rest.w), 26)
        rest = rest if is_number else None
        placed.append((cell, entry))
    return placed


def _most_needed(entries: list[Entry], box: Box, rows: int) -> list[tuple[Box, Entry]]:
    """Where some must be left out, dice that have been lost are not."""
    placed = _placed(entries, box, rows)
    if any(map(_is_worn, entries[len(placed) :])):
        return _placed(sorted(entries, key=_is_worn, reverse=True), box, rows)
    return placed


def _chosen(panel: Panel, box: Box, plate: Plate, alone: bool) -> list[tuple[Box, Entry]]:
    """What is live may take every row. The rest, which the sheet has too, only fills a gap."""
    rows, player = int(box.h / ENTRY + 0.1), Entry(panel.subtitle, tone="quiet")
    unsaid = plate.font or not subtitle_fits(panel.name, panel.subtitle, plate.line)
    still = [player] if panel.subtitle and unsaid else []
    if not panel.seat:
        return _most_needed([*panel.entries, *still], box, rows)
    placed = _most_needed(news_of(panel, on_tv=not (plate.numbered or alone)), box, rows)
    if alone or not placed:
        still += [entry for entry in panel.entries if not _is_live(entry)]
    still = [entry for entry in still if lettering.width(entry.label, SMALL) <= box.w]
    taken = placed[-1][0].bottom - box.y if placed else 0
    calm = rows if rows > 3 else min(rows, 2 - bool(panel.conditions))
    return placed + _placed(still, box.cut_top(taken)[1], calm - round(taken / ENTRY))


def entry_pieces(panel: Panel, box: Box, plate: Plate, by_hand: ByHand, alone: bool) -> Pieces:
    """`alone` in a column, they stand in the middle of its height."""
    placed, pieces, own = _chosen(panel, box, plate, alone), Pieces(), plate.actor.ink
    spare = box.right - max((cell.right for cell, _ in placed), default=0)
    for cell, entry in placed:
        down = (box.bottom - placed[-1][0].bottom) / 2 - 6 if alone else 0
        cell = cell.moved(spare / 2 if plate.font else 0, down)
        name = f"{panel.id} {entry.label}"
        click = by_hand.offer(name, cell, entry.edits, panel.seat, reached=entry.reached)
        ink = own if entry.pips and entry.tone == "quiet" else entry.tone
        if panel.dimmed or (entry.value and ink == "plain"):
            ink = "quiet"
        value_ink = "quiet" if panel.dimmed else "plain"
        pieces.append(
            Line(cell, entry.label, entry.value, entry.pips, ink, value_ink, own, click=click)
        )
    return pieces
