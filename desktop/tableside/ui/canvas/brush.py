"""The few marks that everything is drawn with."""

from collections.abc import Callable
from functools import cache
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from tableside.text.direction import anchored, is_right_to_left
from tableside.ui.canvas import lettering
from tableside.ui.canvas.art import emblem
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.theme import Ink, Theme

Align = Literal["left", "centre", "right"]
_SHARE_BEFORE = {"left": 0, "centre": 0.5, "right": 1}
_DIRECTIONS = Qt.LayoutDirection.LeftToRight, Qt.LayoutDirection.RightToLeft
_HALF_CAPITAL = 0.364
"""Of Inter's size: the drop from the middle of a line to its baseline."""


@cache  # put on Qt's own function, it would have PySide parse the signatures of the whole class
def _colour(name: str) -> QColor:
    return QColor.fromString(name)


class Brush:
    def __init__(self, painter: QPainter, theme: Theme, scale: float, now: float = 0) -> None:
        self.painter, self.theme, self.scale, self.now = painter, theme, scale, now
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(scale, scale)

    def colour(self, ink: Ink) -> QColor:
        return _colour(self.theme[ink])

    def dip(self, fill: Ink = "", edge: Ink = "", thickness: float = 2) -> None:
        """Set the painter up for a shape."""
        self.painter.setBrush(self.colour(fill) if fill else Qt.BrushStyle.NoBrush)
        self.painter.setPen(QPen(self.colour(edge), thickness) if edge else Qt.PenStyle.NoPen)

    def slab(
        self, box: Box, fill: Ink = "", radius: float = 10, edge: Ink = "", thickness: float = 2
    ) -> None:
        self.dip(fill, edge, thickness)
        self.painter.drawRoundedRect(box.rect, radius, radius)

    def stamp(self, box: Box, draw: Callable[[int, int], QPixmap]) -> None:
        """`draw` takes the size in the screen's own pixels, and should keep what it gives."""
        ratio = self.scale * self.painter.device().devicePixelRatio()
        stamp = draw(max(1, round(box.w * ratio)), max(1, round(box.h * ratio)))
        # On whole pixels it is copied, which is sharper and far quicker than being resampled.
        x, y = round(box.x * ratio) / ratio, round(box.y * ratio) / ratio
        place = QRectF(x, y, stamp.width() / ratio, stamp.height() / ratio)
        self.painter.drawPixmap(place, stamp, QRectF(stamp.rect()))

    def emblem(self, box: Box, id: str, ink: Ink) -> None:
        side = min(box.w, box.h)
        self.stamp(box.centred(side, side), lambda pixels, _: emblem(id, self.theme[ink], pixels))

    def disc(
        self, x: float, y: float, r: float, fill: Ink = "", edge: Ink = "", thickness: float = 2
    ) -> None:
        self.dip(fill, edge, thickness)
        self.painter.drawEllipse(QPointF(x, y), r, r)

    def line(self, x: float, y: float, x2: float, y2: float, ink: Ink, width: float = 2) -> None:
        self.dip(edge=ink, thickness=width)
        self.painter.drawLine(QPointF(x, y), QPointF(x2, y2))

    def text(
        self,
        box: Box,
        text: str,
        size: int = lettering.SMALL,
        ink: Ink = "plain",
        bold: lettering.Weight = False,
        align: Align = "left",
    ) -> float:
        """One line, never markup, narrowed or cut short to fit. Gives the width that it took."""
        line, share = lettering.fitted(text, box.w, size, bold)
        width, painter = lettering.width(line, size, bold) * share, self.painter
        if line:
            painter.setFont(lettering.font(size, bold))
            painter.setPen(self.colour(ink))
            x = box.x + (box.w - width) * _SHARE_BEFORE[align]
            y = box.y + box.h / 2 + size * _HALF_CAPITAL
            painter.setLayoutDirection(_DIRECTIONS[is_right_to_left(text)])
            if share < 1:
                painter.save()
                painter.scale(share, 1)
            painter.drawText(QPointF(x / share, y), anchored(line))
            if share < 1:
                painter.restore()
        return width
