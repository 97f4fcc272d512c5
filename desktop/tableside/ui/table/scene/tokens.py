"""Tokens, lying in fives."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QRadialGradient

from tableside.ui.canvas.box import Box, Boxes
from tableside.ui.canvas.brush import Brush
from tableside.ui.canvas.piece import Piece

SMALLEST_TOKEN = 20
GROUP = 5


@lru_cache(16)
def chip(colour: str, pixels: int) -> QPixmap:
    stamp = QPixmap(pixels, pixels)
    stamp.fill(Qt.GlobalColor.transparent)
    middle, r = QPointF(pixels / 2, pixels * 0.47), pixels * 0.43
    light = QRadialGradient(QPointF(pixels * 0.38, pixels * 0.3), pixels * 0.8)
    light.setColorAt(0, QColor(colour).lighter(112))
    light.setColorAt(1, QColor(colour).darker(122))
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(0, 0, 0, 110))
        painter.drawEllipse(middle + QPointF(0, pixels * 0.06), r, r)
        painter.setBrush(light)
        painter.drawEllipse(middle, r, r)
        painter.setPen(QPen(QColor(255, 240, 228, 235), pixels * 0.055, c=Qt.PenCapStyle.FlatCap))
        inlay = QRectF(middle.x() - r * 0.72, middle.y() - r * 0.72, r * 1.44, r * 1.44)
        for degrees in range(0, 360, 45):
            painter.drawArc(inlay, degrees * 16, 28 * 16)
    return stamp


def row_length(count: int) -> float:
    """In tokens, with the gaps between the fives."""
    return count + (count - 1) // GROUP * 0.3


@lru_cache(64)
def _places(count: int, box: Box, biggest: float) -> Boxes:
    """As big as fit. A heap too big to count is cut short: the number tells the rest."""
    size = min(biggest, box.h)
    while True:
        groups = max(1, int((box.w + size * 0.3) / (size * (GROUP + 0.3))))
        across = max(count, 1) if size * row_length(count) <= box.w + 0.5 else groups * GROUP
        rows = max(1, int(box.h / size))
        fits = count <= across * rows and size * min(count, GROUP) <= box.w + 0.5
        if fits or size <= SMALLEST_TOKEN:
            break
        size -= 2
    used = min(rows, ceil(count / across))
    top = box.y + (box.h - used * size) / 2
    places = (divmod(n, across) for n in range(min(count, across * rows)))
    return [
        Box(box.x + (c + c // GROUP * 0.3) * size, top + r * size, size, size) for r, c in places
    ]


@dataclass(frozen=True)
class Tokens(Piece):
    overhang = (8, 16)

    id: str
    """Of the pool or the trouble that they lie on."""
    count: int
    start: int = 0
    change: int = 0
    """What the action being chosen would do."""
    biggest: float = 72

    @property
    def places(self) -> Boxes:
        return _places(
            max(self.count, self.start, self.count + self.change), self.box, self.biggest
        )

    def paint(self, brush: Brush) -> None:
        after, colour = max(0, self.count + self.change), brush.theme["token"]
        for n, place in enumerate(self.places):
            x, y, r = place.middle[0], place.y + place.h * 0.47, place.w * 0.43
            if n >= self.count:
                edge, thickness = ("gold", 3) if n < after else ("faint", 1.5)
                brush.disc(x, y, r if n < after else r * 0.62, edge=edge, thickness=thickness)
                continue
            lifted = min(8, place.y - self.box.y + 1) if n >= after else 0  # clear of any words
            if lifted:
                brush.disc(x, y - lifted, r + place.w * 0.14, "mark")
            brush.stamp(
                place.inset(-place.w * 0.05).moved(0, -lifted),
                lambda pixels, _: chip(colour, pixels),
            )
