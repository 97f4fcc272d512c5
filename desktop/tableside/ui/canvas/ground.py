"""The picture behind everything, toned down so that any text can be written on it."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from threading import Thread

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPixmap,
    QRadialGradient,
    qGray,
    qRgba,
)

from tableside.ui.canvas.art import backdrop_image
from tableside.ui.canvas.pieces.artwork import Artwork
from tableside.ui.canvas.theme import mixed

BRIGHTEST = 72
"""The grey that stays within `BACKDROP_LUMINANCE`, with a margin for `NIGHT`."""
DUSK = 78
"""The mean grey to which a brighter picture of the table's own is brought."""
DAWN = ("#080a22", "#41236a", "#b8404c", "#f58a38", "#ffe2a0")
BRIGHTEST_IN_GLORY = 124
SKY = 0.46
"""The share of the height, from the top, in which a victory's headline stands."""
NIGHT = (4, 6, 40)
"""What bright parts are darkened with: under plain black, a moon turns muddy."""
WASH = 206
"""The light theme's white over the picture, out of 255."""


@dataclass(frozen=True)
class Scenery:
    art: Artwork
    light: bool = False
    glory: bool = False
    """Only a huge headline is written on it, so it may be brighter."""
    plain: str = field(default="#000000", compare=False)
    """The colour that stands in until it is drawn."""


def _lay_over(image: QImage, shade: Callable[[int], int]) -> None:
    """`shade` gives what is laid over a pixel of each grey."""
    shades = image.convertToFormat(QImage.Format.Format_Grayscale8)
    shades.reinterpretAsFormat(QImage.Format.Format_Indexed8)
    shades.setColorTable([shade(grey) for grey in range(256)])
    with QPainter(image) as painter:
        painter.drawImage(0, 0, shades)


def dimmed(image: QImage, brightest: int) -> QImage:
    """Bright parts are darkened most, and dark ones hardly at all, so that colours stay rich."""

    def shade(grey: int) -> int:
        kept = (1 + (grey / brightest) ** 2.5) ** -0.4
        return qRgba(*NIGHT, min(255, round(255 * (1 - kept) + 0.5)))

    _lay_over(image, shade)
    return image


def _filling(picture: QImage, size: QSize) -> QImage:
    mode = Qt.AspectRatioMode.KeepAspectRatioByExpanding
    picture = picture.scaled(size, mode, Qt.TransformationMode.SmoothTransformation)
    image, middle = QImage(size, QImage.Format.Format_RGB32), QRect(0, 0, *size.toTuple())
    image.fill(Qt.GlobalColor.black)
    middle.moveCenter(picture.rect().center())
    with QPainter(image) as painter:
        painter.drawImage(image.rect(), picture, middle)
    return image


def _at_dusk(image: QImage) -> QImage:
    """A daylight photo is darkened evenly first, or `dimmed` would leave it all one grey."""
    mode = Qt.TransformationMode.SmoothTransformation
    grey = qGray(image.scaled(1, 1, Qt.AspectRatioMode.IgnoreAspectRatio, mode).pixel(0, 0))
    if grey > DUSK:
        with QPainter(image) as painter:
            painter.fillRect(image.rect(), QColor(0, 0, 0, round(255 * (1 - DUSK / grey))))
    return image


def _at_sunrise(image: QImage) -> None:
    """Any picture takes the colours of `DAWN`. The glow lights only what is light already, so it
    rises behind the skyline."""
    sun = QPointF(image.width() / 2, image.height() * 0.68)
    glow = QRadialGradient(sun, image.width() * 0.9)
    glow.setStops([(0, QColor(190, 190, 190)), (1, QColor(110, 110, 110))])
    sky = QLinearGradient(0, image.height() * SKY, 0, image.height() * (SKY + 0.2))
    sky.setStops([(0, QColor(*[BRIGHTEST_IN_GLORY] * 3)), (1, QColor(255, 255, 255))])
    reach = QRectF(sun, sun).adjusted(*(image.width() * way for way in (-1, -1, 1, 1)))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_ColorDodge)
        painter.fillRect(image.rect(), glow)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(255, 255, 255, 36))
        for degrees in range(4, 180, 12):
            painter.drawPie(reach, degrees * 16, 5 * 16)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
        painter.fillRect(image.rect(), sky)

    def colour(grey: int) -> int:
        step, share = divmod(grey, 256 // (len(DAWN) - 1))
        return QColor(mixed(DAWN[step], DAWN[step + 1], share * (len(DAWN) - 1) / 256)).rgb()

    _lay_over(image, colour)


def _washed(image: QImage) -> QImage:
    """Brightened first, or a night scene would wash out to grey."""
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Screen)
        for _ in range(2):
            painter.drawImage(0, 0, image.copy())
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.fillRect(image.rect(), QColor(255, 255, 255, WASH))
    return image


def drawn(scenery: Scenery, picture: bytes | None, size: QSize) -> QImage:
    own = QImage.fromData(picture or b"")
    image = (
        backdrop_image(scenery.art.emblem, *size.toTuple()) if own.isNull() else _filling(own, size)
    )
    if not own.isNull() and (scenery.glory or not scenery.light):
        image = _at_dusk(image)
    if scenery.glory:
        _at_sunrise(image)
    if scenery.light:
        return _washed(image)
    return image if scenery.glory else dimmed(image, BRIGHTEST)


class Ground(QObject):
    """It is drawn on a thread, so that a new scene holds up no key."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: tuple[Scenery, QSize] | None = None
        self._begun: tuple[Scenery, QSize] | None = None
        self._shown: tuple[Scenery, QSize] | None = None
        self._pixmap = QPixmap()
        self._job: Future[QImage] | None = None
        self._poll = QTimer(self, interval=15)
        self._poll.timeout.connect(self._go_on)

    def want(self, scenery: Scenery, size: QSize) -> None:
        if self._wanted != (scenery, size):
            self._wanted = scenery, size
            self._poll.start()

    def finish(self) -> None:
        """Wait until what is wanted is shown."""
        while self._poll.isActive():
            if self._job:
                self._job.result()
            self._go_on()

    def _go_on(self) -> None:
        if self._job and self._job.done():
            self._pixmap, self._shown = QPixmap.fromImage(self._job.result()), self._begun
            self._job = None
            self.changed.emit()
        if self._job:
            return
        if not self._wanted or self._wanted == self._shown:
            self._poll.stop()
            return
        scenery, size = self._begun = self._wanted
        job = self._job = Future()
        picture = scenery.art.content
        Thread(target=lambda: job.set_result(drawn(scenery, picture, size)), name="ground").start()

    def paint(self, painter: QPainter, rect: QRect) -> None:
        """The last scenery stays until the next is ready, if text is as safe on it."""
        if not self._wanted:
            return
        wanted, shown = self._wanted[0], self._shown and self._shown[0]
        if shown and shown.light == wanted.light and shown.glory <= wanted.glory:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.drawPixmap(rect, self._pixmap)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        else:
            painter.fillRect(rect, QColor(wanted.plain))
