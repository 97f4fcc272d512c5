"""What happened, for someone to narrate."""

from dataclasses import dataclass
from functools import lru_cache

from tableside.play.drafts.tell import ROWS_A_PAGE, TellDraft
from tableside.play.faces import emblem_of
from tableside.rules.engine.prompt import Listing, Row
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.brush import Brush
from tableside.ui.canvas.lettering import SMALL
from tableside.ui.canvas.piece import Piece, Pieces, Words, height_of
from tableside.ui.canvas.pieces.artwork import paint_portrait
from tableside.ui.canvas.pieces.headline import snug_headline
from tableside.ui.canvas.pieces.lines import LINE, listing_height, listing_pieces
from tableside.ui.prompts.body import Body
from tableside.ui.prompts.staging import Actor

SIZES = (44, 40, 36, 34, 32, 30, 28, 26)
"""From the handsomest down."""
SNUG = 28
"""Up to this size, a clause has its detail beside it where that fits."""
LISTED = 36
"""The size of rows that make no sentence."""


@lru_cache(256)
def _measured(row: Row, width: float, size: int) -> tuple[float, float, float]:
    """The room for a clause's emblem, and the heights of its label and of the detail beneath."""
    emblem = min(size * 1.7, 64)
    width -= emblem + 16
    one_line = lettering.width(row.label, size, True) + lettering.width(row.detail, SMALL)
    beside = size <= SNUG and one_line + 16 <= width
    detail = 0 if beside else height_of(row.detail, width, SMALL, most=2)
    return emblem, height_of(row.label, width, size, True, 6 if size > 28 else 2), detail


def _clause_height(row: Row, width: float, size: int) -> float:
    _, label, detail = _measured(row, width, size)
    return max(label + detail, size * 1.5) + min(size - 24, 14)


def _lead_height(row: Row, size: int) -> int:
    return size * 2 - 8 if row.lead else 0


def _sentence_height(rows: tuple[Row, ...], width: float, size: int) -> float:
    return sum(_lead_height(row, size) + _clause_height(row, width, size) for row in rows)


@dataclass(frozen=True)
class Clause(Piece):
    """A part of the sentence to narrate from, with its emblem, and its arithmetic small."""

    row: Row
    emblem: str
    size: int
    actor: Actor | None = None
    """Whose row it is, in a roll that several made."""

    @property
    def said(self) -> str:
        return ", ".join(filter(None, (self.row.label, self.row.detail)))

    def paint(self, brush: Brush) -> None:
        row = self.row
        side, label, detail = _measured(row, self.box.w, self.size)
        emblem, words = self.box.cut_left(side, 16)
        if self.actor:
            paint_portrait(brush, emblem.inset(0, 2), self.actor.art, self.actor.disc)
        elif self.emblem:
            brush.emblem(
                emblem.inset(0, 1), self.emblem, "figure" if row.tone == "plain" else row.tone
            )
        top, rest = words.centred(words.w, label + detail).cut_top(label)
        Words(top, row.label, self.size, "plain", True).paint(brush)
        if not detail:
            rest = top.cut_left(lettering.width(row.label, self.size, True), 16)[1].moved(0, 1)
        Words(rest, row.detail, SMALL, "quiet" if row.tone == "plain" else row.tone).paint(brush)


def _passage_height(text: str, width: float, size: int) -> float:
    return sum(height_of(one, width, size) + size / 2 for one in text.splitlines()) - size / 2


def _passage(text: str, box: Box) -> Pieces:
    """As big as fits."""
    fitting = (n for n in range(44, SMALL, -2) if _passage_height(text, box.w, n) <= box.h + 0.5)
    if not (size := next(fitting, 0)):
        return [Words(box, text, SMALL, "gold")]
    pieces: Pieces = []
    for paragraph in text.splitlines():
        cell, box = box.cut_top(height_of(paragraph, box.w, size), size / 2)
        pieces.append(Words(cell, paragraph, size, "gold"))
    return pieces


class TellBody(Body[TellDraft]):
    def _actor(self, row: Row) -> Actor | None:
        cast = self.staging.cast.values() if row.emblem is None else ()
        return next((actor for actor in cast if actor.name == row.label), None)

    @property
    def _is_sentence(self) -> bool:
        return any(
            row.emblem is not None or row.lead or self._actor(row) for row in self.draft.rows
        )

    def _sentence(self, box: Box, size: int) -> Pieces:
        pieces, rows = Pieces(), self.draft.rows
        air = min(14, (box.h - _sentence_height(rows, box.w, size)) / len(rows))
        for row in rows:
            if row.lead:
                line, box = box.cut_top(_lead_height(row, size))
                ink = "danger" if row.tone == "bad" else "gold"
                pieces.append(
                    snug_headline(f"{row.lead}…", line.moved(0, 3), self.staging.font, 80, ink)
                )
            cell, box = box.cut_top(_clause_height(row, box.w, size) + air)
            pieces.append(Clause(cell, row, emblem_of(row), size, self._actor(row)))
        return pieces

    def heights(self, width: float) -> tuple[float, float]:
        if passage := self.draft.prompt.passage:
            return _passage_height(passage, width, SMALL), _passage_height(passage, width, 44)
        rows = self.draft.rows
        least = min(len(rows), ROWS_A_PAGE) * LINE
        if not self._is_sentence:
            return least, listing_height(Listing("", rows), width, LISTED)
        snug = min(_sentence_height(rows, width, 28), 320)
        return max(least, snug), _sentence_height(rows, width, SIZES[len(rows) > 2])

    def pieces(self, box: Box) -> Pieces:
        if passage := self.draft.prompt.passage:
            return _passage(passage, box)
        for size in SIZES if self._is_sentence else ():
            if _sentence_height(self.draft.rows, box.w, size) <= box.h + 0.5:
                return self._sentence(box, size)
        rows = (Row(f"{r.lead} {r.label}".strip(), r.detail, r.tone) for r in self.draft.rows)
        lines = listing_pieces(Listing("", tuple(rows)), box, LISTED, self.draft.turn_page)
        return self.staging.naming(lines)
