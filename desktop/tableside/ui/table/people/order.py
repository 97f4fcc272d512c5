"""The turn order, as a row of faces."""

import re
from dataclasses import dataclass

from tableside.rules.engine.view import Turn
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.brush import Brush
from tableside.ui.canvas.lettering import SMALL
from tableside.ui.canvas.piece import Piece, Pieces, Words
from tableside.ui.canvas.pieces.artwork import paint_portrait
from tableside.ui.prompts.staging import Actor, Staging

HEIGHTS = (88, 72, 58, 46)
GAP = 8
LONGEST_NAME = 320


@dataclass(frozen=True)
class Place(Piece):
    """A face, and beside it the name if the box is wider than that."""

    turn: Turn
    actor: Actor | None

    @property
    def said(self) -> str:
        turn = self.turn
        state = "now" if turn.now else "out" if turn.out else ""
        return f"In the turn order: {', '.join(filter(None, (turn.label, turn.detail, state)))}"

    def paint(self, brush: Brush) -> None:
        turn, box = self.turn, self.box
        face, line = box.cut_left(box.h, 6) if self.actor else box.cut_left(14)
        if box.w > box.h:
            brush.slab(box, "mark" if turn.now else "glass", box.h / 2)
            ink, line = "on_mark" if turn.now else "quiet", line.cut_right(16)[1]
            if turn.detail:
                line = line.cut_right(brush.text(line, turn.detail, ink=ink, align="right"), 8)[1]
            name = lettering.short_name(turn.label, line.w, SMALL, turn.now)
            brush.text(line, name, SMALL, ink if turn.now or turn.out else "plain", turn.now)
        if self.actor:
            paint_portrait(brush, face, self.actor.art, self.actor.disc, faded=turn.out)
        if box.w <= box.h and (copy := re.search(r"\d{1,2}$", turn.label)):  # Goblin 2
            badge = Box(face.right - 26, face.bottom - 26, 28, 28)
            brush.disc(*badge.middle, 14, "panel")
            brush.text(badge.inset(-4, 0), copy[0], SMALL, "plain", True, "centre")
        if turn.out:
            brush.line(box.x + 8, box.bottom - 8, box.x + box.h - 8, box.y + 8, "plain", 3)


def _named_width(turn: Turn, face: float) -> float:
    detail = min(lettering.width(turn.detail, SMALL), 140) + 8 if turn.detail else 0
    name = lettering.short_name(turn.label, LONGEST_NAME, SMALL, turn.now)
    return face + min(lettering.width(name, SMALL, turn.now), LONGEST_NAME) + detail + 24


def order_pieces(order: tuple[Turn, ...], box: Box, staging: Staging) -> Pieces:
    """Everyone is named if all fit, and otherwise only whoever is up. Where not even the faces
    fit, it starts from them."""

    def laid(turns: tuple[Turn, ...], row: Box, *, all_named: bool) -> Pieces:
        pieces: Pieces = []
        for turn in turns:
            actor, side = staging.cast.get(turn.who), row.h if turn.now else max(46, row.h * 0.78)
            named = all_named or turn.now or not actor
            cell, row = row.cut_left(
                _named_width(turn, side if actor else 14) if named else side, GAP
            )
            if row.w < -GAP:
                break
            pieces.append(Place(cell.centred(cell.w, side), turn, actor))
        return pieces

    if len(pieces := laid(order, box, all_named=True)) == len(order):
        return pieces
    for height in (height for height in HEIGHTS if height <= box.h + 0.5):
        box = box.centred(box.w, height)
        if len(pieces := laid(order, box, all_named=False)) == len(order):
            return pieces
    now = next((n for n, turn in enumerate(order) if turn.now), 0)
    more, box = box.cut_right(60)
    pieces = laid(order[now:] + order[:now], box, all_named=False)
    return [
        *pieces,
        Words(more.centred(60, 32), f"+{len(order) - len(pieces)}", ink="quiet", align="right"),
    ]
