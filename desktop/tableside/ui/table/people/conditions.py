"""The conditions on a panel, each an emblem and its name."""

from dataclasses import dataclass

from tableside.rules.engine.view import Entry, Panel
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Boxes
from tableside.ui.canvas.brush import Brush
from tableside.ui.canvas.lettering import NARROWED, SMALL
from tableside.ui.canvas.piece import Piece, Pieces
from tableside.ui.canvas.theme import Ink
from tableside.ui.table.by_hand import ByHand

BADGE, GAP = 28, 8
LEAST_ROW = 26


@dataclass(frozen=True)
class Condition(Piece):
    owner: str
    text: str
    shown: str
    """As much of the text as there is room for."""
    emblem: str
    ink: Ink

    @property
    def said(self) -> str:
        return f"{self.owner}: {self.text}"

    def paint(self, brush: Brush) -> None:
        badge, rest = self.box.cut_left(BADGE, 5)
        brush.emblem(badge, self.emblem, self.ink)
        brush.text(rest, self.shown, ink=self.ink)


def _text(entry: Entry) -> str:
    return f"{entry.label} {entry.value}".strip()


def _widths(texts: list[str], share: float = 1) -> list[float]:
    return [BADGE + (lettering.width(text, SMALL) * share + 7) * bool(text) for text in texts]


def _across(widths: list[float]) -> float:
    return sum(widths) + GAP * (len(widths) - 1)


def conditions_width(panel: Panel) -> float:
    """In one row, with nothing left out."""
    return _across(_widths([_text(entry) for entry in panel.conditions]))


def _fitted(entries: tuple[Entry, ...], room: float) -> tuple[list[str], list[float]]:
    """Their words and widths. They are narrowed, then lose their counts, and then their names,
    the last first."""
    names = [entry.label for entry in entries]
    fewer = ([*names[:n], *[""] * (len(names) - n)] for n in range(len(names), 0, -1))
    for texts in ([_text(entry) for entry in entries], *fewer):
        for share in NARROWED:
            if _across(widths := _widths(texts, share)) <= room + 0.5:
                return texts, widths
    widths = _widths([""] * len(names))
    if (spare := room - _across(widths)) > 90:  # a long one is cut short
        return texts, [BADGE + spare, *widths[1:]]
    return [""] * len(names), widths


def condition_pieces(panel: Panel, rows: Boxes, by_hand: ByHand, *, centred: bool) -> Pieces:
    pieces, left = Pieces(), panel.conditions
    for n, row in enumerate(rows):
        count = min(-(-len(left) // (len(rows) - n)), max(1, int((row.w + GAP) / (BADGE + GAP))))
        entries, left = left[:count], left[count:]
        texts, widths = _fitted(entries, row.w)
        rest = row.centred(_across(widths), row.h) if centred else row
        for entry, shown, wide in zip(entries, texts, widths, strict=True):
            box, rest = rest.cut_left(wide, GAP)
            name, face = f"{panel.id} {entry.label}", entry.face
            click = by_hand.offer(name, box, entry.edits, panel.seat, reached=entry.reached)
            emblem, text = face.look.emblem if face else "", _text(entry)
            pieces.append(
                Condition(box, panel.name, text, shown, emblem, entry.tone, click=click, face=face)
            )
    return pieces
