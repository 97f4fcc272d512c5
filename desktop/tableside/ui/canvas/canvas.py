"""The widget that shows pieces, scaled to fill it."""

import time
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from tableside.keys_first import key_pressed
from tableside.ui.canvas.box import Box, Boxes
from tableside.ui.canvas.brush import Brush
from tableside.ui.canvas.editor import Editor
from tableside.ui.canvas.ground import Ground, Scenery
from tableside.ui.canvas.keys import REPEATING, Held, key_of
from tableside.ui.canvas.mouse import MouseButton, Wheel, piece_at, same_control
from tableside.ui.canvas.piece import Animated, Field, Piece, Pieces
from tableside.ui.canvas.stand_ins import StandIns
from tableside.ui.canvas.theme import Theme, theme_for

WIDTH, HEIGHT = 1920, 1080
LIT_OVERHANG = 5
FRAME_MILLIS = 16


class Canvas(QWidget):
    pressed = Signal(str)
    """A `Key`, or one from `Wheel`."""
    changed = Signal()
    """It was resized, clicked or typed in, so the pieces may be out of date."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.theme: Theme = theme_for()
        self.zoom = 1.0
        self.pieces: Pieces = []
        self.editor: Editor | None = None
        self.ground = Ground(self)
        self.ground.changed.connect(self.update)
        self._scenery: Scenery | None = None
        self._now, self._moving, self._playing = 0.0, Boxes(), set[Animated]()
        self._frames = QTimer(self, interval=FRAME_MILLIS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._next_frame)
        self._lit: Box | None = None
        self._wheel = Wheel()
        self._held = Held()
        self._shown: set[Piece] = set()
        self._mouse_button = MouseButton()
        self._mouse_at = QPointF()
        self.stand_ins = StandIns(self, lambda p: _pixels(p.box, self.scale), self._click_if_shown)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def scale(self) -> float:
        return max(0.1, min(self.width() / WIDTH, self.height() / HEIGHT)) * self.zoom

    @property
    def room(self) -> Box:
        return Box(0, 0, round(self.width() / self.scale), round(self.height() / self.scale))

    def restyle(self, theme: Theme, zoom: float, scenery: Scenery) -> None:
        if (theme, zoom, scenery) != (self.theme, self.zoom, self._scenery):
            self.theme, self.zoom, self._scenery = theme, zoom, scenery
            self._want_ground()
            self.update()

    def _want_ground(self) -> None:
        if self._scenery:
            self.ground.want(self._scenery, self.size() * self.devicePixelRatioF())

    def show_pieces(self, pieces: Pieces) -> None:
        scale, shown = self.scale, set(pieces)
        for piece in shown ^ self._shown:
            if not isinstance(piece, Animated):
                self.update(_pixels(piece.box, scale, *piece.overhang))
            elif not self._frames.isActive():
                self._frames.start()
        self.pieces, self._shown = pieces, shown
        if self._lit and not any(p.click and p.box == self._lit for p in pieces):
            self._light(None)
        self.stand_ins.follow(pieces)
        self._lay_editor(next((p for p in pieces if isinstance(p, Field) and p.typed), None))

    @property
    def has_a_field(self) -> bool:
        return self.editor is not None and not self.editor.isHidden()

    @property
    def has_new_words(self) -> bool:
        return bool(self.editor and self.has_a_field and self.editor.document().isUndoAvailable())

    def take_focus(self) -> None:
        (self.editor if self.editor and self.has_a_field else self).setFocus()

    def _lay_editor(self, field: Field | None) -> None:
        if field:
            typed = field.typed

            def tell(text: str) -> None:
                assert typed
                typed(text)
                self.changed.emit()

            self.editor = self.editor or Editor(self, self._press, self._held)
            rect = _pixels(field.inside, self.scale)
            self.editor.cover(replace(field, typed=tell), rect, self.theme, self.scale)
        elif self.editor:
            self.editor.put_away()
        if self.isVisible():
            self.take_focus()

    def _under(self, event: QMouseEvent) -> Piece | None:
        at = event.position() / self.scale
        return piece_at(self.pieces, at.x(), at.y())

    def _click(self, piece: Piece | None) -> None:
        if piece and piece.click:
            piece.click()
            self.changed.emit()

    def _click_if_shown(self, piece: Piece) -> None:
        self._click(next((p for p in self.pieces if p.click and same_control(p, piece)), None))

    def _light(self, box: Box | None) -> None:
        for lit in filter(None, (self._lit, box)):
            self.update(_pixels(lit, self.scale, LIT_OVERHANG, LIT_OVERHANG))
        self._lit = box

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            double = event.type() == QEvent.Type.MouseButtonDblClick  # Qt sends those here too
            piece = self._under(event)
            held = piece if piece and piece.is_held else None
            self._mouse_button.press(None if held else piece, double=double)
            self._click(held)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        piece = self._under(event)
        if event.button() == Qt.MouseButton.LeftButton and self._mouse_button.release(piece):
            self._click(piece)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        # A mouse that merely lies over a list must not move what the keyboard points at.
        if event.globalPosition() == self._mouse_at:
            return
        self._mouse_at, piece = event.globalPosition(), self._under(event)
        if self.cursor().shape() != Qt.CursorShape.BlankCursor:
            self.setCursor(Qt.CursorShape.PointingHandCursor) if piece else self.unsetCursor()
        box = piece.box if piece and piece.box.h < self.room.h / 2 else None
        if box != self._lit:
            self._light(box)
            if piece and piece.hover:
                piece.hover()
                self.changed.emit()

    def leaveEvent(self, _: QEvent) -> None:
        self._light(None)

    def _press(self, event: QKeyEvent, repeat: bool) -> bool:
        key = key_of(event)
        if key and (not repeat or (key in REPEATING and not self._held.is_late(event))):
            self.pressed.emit(key)
        return bool(key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key_pressed()
        self._press(event, self._held.pressed(event))

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._held.released(event)

    def focusInEvent(self, _: QFocusEvent) -> None:
        """Qt's own would repaint everything, each time that a field comes or goes."""

    focusOutEvent = focusInEvent

    def focusNextPrevChild(self, _: bool) -> bool:
        return False  # Tab is a key like any other

    def wheelEvent(self, event: QWheelEvent) -> None:
        if key := self._wheel.turned(event):
            self.pressed.emit(key)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._want_ground()
        self.stand_ins.setGeometry(self.rect())
        self.changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        region, scale = event.region(), self.scale
        with QPainter(self) as painter:
            self.ground.paint(painter, self.rect())
            brush = Brush(painter, self.theme, scale, self._now)
            for piece in self.pieces:
                if region.intersects(room := _pixels(piece.box, scale, *piece.overhang)):
                    # Qt draws faster within one rectangle than within the region's dozens.
                    painter.setWorldMatrixEnabled(False)
                    painter.setClipRect(room)
                    painter.setWorldMatrixEnabled(True)
                    piece.paint(brush)
            if self._lit:
                painter.setClipping(False)
                brush.slab(self._lit.inset(-4, 0), "hover")

    def _next_frame(self) -> None:
        """Only what moves is repainted, and nothing is laid out again."""
        now = self._now = time.monotonic()
        coming = {p for p in self.pieces if isinstance(p, Animated) and now < p.began + p.seconds}
        playing = {piece for piece in coming if piece.began <= now}
        moving = [box for piece in playing for box in piece.moving(now - piece.began)]
        for box in (*self._moving, *moving, *(piece.box for piece in playing ^ self._playing)):
            self.update(_pixels.__wrapped__(box, self.scale, 1, 1))
        self._moving, self._playing = moving, playing
        if not coming:
            self._frames.stop()


@lru_cache(1024)
def _pixels(box: Box, scale: float, across: float = 0, down: float = 0) -> QRect:
    x, y, w, h = box.inset(-across, -down)
    return QRectF(x * scale, y * scale, w * scale, h * scale).toAlignedRect()
